"""Reads the pair or the list that a user says was missed, from its place in a sentence."""

import re

from binolex.errors import RequestError
from binolex.records import Span
from binolex.store.write.anchors import CorrectedToken
from binolex.text.items import (
    DETERMINERS,
    PREPOSITIONS,
    can_be_item,
    is_article,
    item_form,
    longer_type,
    pair_type,
    word_item,
)
from binolex.text.languages import linking_words
from binolex.text.spelling import can_be_conjunct, fold

_TOKEN = re.compile(r"(?i)and/or|(?:\w\.){2,}|[^\W_]+(?:[-‐‑'’][^\W_]+)*|[^\s_*]")
_MOST_CHARACTERS = 600
_FRAME = DETERMINERS | PREPOSITIONS


def token_in(text: str, start: int, end: int | None, pos: str, language: str) -> CorrectedToken:
    """With no `end`, the last item is one word."""
    roles, stop = linking_words(language), min(end or len(text), start + _MOST_CHARACTERS)
    tokens = [(fold(m[0], language), m.span()) for m in _TOKEN.finditer(text, start, stop)]
    joiners = [place for place, (word, _) in enumerate(tokens) if word in roles]
    items: list[list[tuple[str, Span]]] = [[]]
    if joiners and not text[start - 1 : start].isalnum():
        last = joiners[-1] if end else joiners[0]
        tokens = tokens if end else tokens[: last + 2]
        for place, token in enumerate(tokens):
            if token[0] == "," or token[0] in roles:
                items += [[]] if items[-1] else []
            elif items[-1] or place in (0, len(tokens) - 1) or not _is_frame(token[0], language):
                items[-1].append(token)
    spans = [(item[0][1][0], item[-1][1][1]) for item in items if item]
    forms = [item_form(text[one:two], language) for one, two in spans]
    is_whole = len(items) > 1 and all(items) and spans[0][0] == start
    starts_early = is_whole and len(items[0]) > 1 and _is_frame(items[0][0][0], language)
    if not is_whole or starts_early or not all(map(can_be_item, forms)):
        raise RequestError(
            f'The line must start at "word and word", or at a phrase pair or a list, but reads '
            f"{text[start:stop][:40]!r}. Find its id word for word.",
            see="concord(literal=True)",
        )
    conjunction = tokens[last][0], roles[tokens[last][0]]
    if last == 1 and items[1:] == [tokens[2:3]] and can_be_conjunct("".join(forms)):
        first, second = (word_item(form, pos, None, language) for form in forms)
        return CorrectedToken.of(pair_type(first, second, conjunction), tuple(spans))
    if len(set(forms)) < len(forms):
        raise RequestError("An item stands twice in that line, so it has no order to count.")
    return CorrectedToken.of(longer_type(tuple(forms), pos, conjunction, language), tuple(spans))


def _is_frame(word: str, language: str) -> bool:
    return word in _FRAME or is_article(word, language)
