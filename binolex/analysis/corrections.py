"""The user's own corrections: a false hit, a missed one, a pair that is a fixed phrase."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, get_args

from binolex.corpus.inputs.tables import open_sheet, read_table
from binolex.counts.marks import Marks
from binolex.errors import InputError, RequestError, check_choice
from binolex.paths import StrPath
from binolex.records import Span, WordPair
from binolex.sheets.marks import mark_status
from binolex.store.read.sentences import fetch_sentence
from binolex.store.select.corpora import all_corpora, find_corpus
from binolex.store.select.selection import Selectable, store_of
from binolex.store.write.anchors import CorrectedToken
from binolex.store.write.corrections import (
    Correction,
    Corrector,
    Verdict,
    token_corrections,
    tokens_at,
)
from binolex.store.write.lemmas import settle_lemmas
from binolex.store.write.marks import marks, set_mark
from binolex.text.items import (
    DETERMINERS,
    PREPOSITIONS,
    as_pair,
    can_be_item,
    is_article,
    item_form,
    longer_type,
    pair_type,
    word_item,
)
from binolex.text.languages import linking_words
from binolex.text.spelling import can_be_conjunct, fold, typed_word
from binolex.text.tagsets import named_pos
from binolex.text.typed_pairs import checked_items

_PLACE = re.compile(r"\s*(\d{1,18})[:@](\d{1,9})(?:-(\d{1,9}))?\s*")
_VERDICTS: dict[str, Verdict] = {
    **dict.fromkeys(("reject", "rejected", "no"), "rejected"),
    **dict.fromkeys(("add", "added"), "added"),
}

_TOKEN = re.compile(r"(?i)and/or|(?:\w\.){2,}|[^\W_]+(?:[-‐‑'’][^\W_]+)*|[^\s_*]")
_MOST_CHARACTERS = 600
_FRAME = DETERMINERS | PREPOSITIONS


def judge_tokens(
    store: Selectable, verdict: Verdict, places: Iterable[str], *, pos: str = "NOUN"
) -> list[tuple[int, str]]:
    """Reject or add tokens by their lines' ids, all or none. Gives the new ids and the pairs."""
    check_choice("verdict", verdict, get_args(Verdict))
    places = [places] if isinstance(places, str) else places
    with _correcting(store) as corrector:
        return [_correct(corrector, verdict, _parse(place), named_pos(pos)) for place in places]


class _Place(NamedTuple):
    sentence_id: int
    start: int
    end: int | None


@contextmanager
def _correcting(store: Selectable) -> Iterator[Corrector]:
    with store_of(store).writing() as connection:
        yield Corrector(store_of(store))
        settle_lemmas(connection)


def _parse(place: str) -> _Place:
    if (match := _PLACE.fullmatch(place)) is None:
        raise RequestError(
            f"{place!r} is not the id of a line. Give one such as 12@34.", see="concord()"
        )
    return _Place(int(match[1]), int(match[2]), int(match[3]) if match[3] else None)


def _correct(
    corrector: Corrector, verdict: Verdict, place: _Place, pos: str, match: str = ""
) -> tuple[int, str]:
    store, (sentence_id, start, end) = corrector.store, place
    sentence = fetch_sentence(store, sentence_id)
    if not sentence.text.startswith(match, start):
        raise RequestError(
            f"Line {sentence_id}@{start} no longer reads {match!r}. Look it up again.",
            see="concord()",
        )
    if len(match.split()) > 2:  # then the match is the whole of a pair or a list
        end = start + len(match)
    here = tokens_at(store, sentence_id, start)
    language = find_corpus(store, sentence.corpus).language
    held = next(((token, out) for token, out in here if end in (None, start + token.length)), None)
    if verdict == "rejected" and not held:  # as in a line of "between * and *"
        inner = (start + word.start() for word in re.finditer(r"\b\w", match))
        inside = [(at, own) for at in inner for own in tokens_at(store, sentence_id, at)]
        within = [(at, own) for at, own in inside if at + own[0].length <= start + len(match)]
        start, held = within[0] if len(within) == 1 else (start, None)
    if held and (verdict == "rejected" or held[1]):
        token = held[0]
    elif verdict == "rejected":
        raise RequestError(
            f"No binomial is counted at {sentence_id}@{start}, so there is none to reject."
        )
    else:
        token = _missed_token(sentence.text, start, end, pos, language)
        if any(other.length == token.length and not out for other, out in here):
            raise RequestError(f"{token.phrase!r} at {sentence_id}@{start} is counted already.")
    return corrector.record(sentence_id, start, verdict, token), token.phrase


def judge_sheet(store: Selectable, path: StrPath) -> list[tuple[int, str]]:
    """Lines of a concordance, with a column `judgement`. All or none."""
    wanted = ("sentence_id", "char_start", "judgement")
    found = []
    is_header = set(wanted).issubset
    with open_sheet(Path(path), is_header) as file, _correcting(store) as corrector:
        table = read_table(file, is_header, ", ".join(wanted))
        for line, cells in table.rows:
            row = dict(zip(table.names, map(str.strip, cells), strict=True))
            try:
                if (typed := typed_word(row["judgement"])) in _VERDICTS:
                    place = _parse("@".join(row[name].removesuffix(".0") for name in wanted[:2]))
                    pos, match = named_pos(row.get("pos") or "NOUN"), row.get("match", "")
                    found.append(_correct(corrector, _VERDICTS[typed], place, pos, match))
                elif typed not in ("", "keep", "yes", "ok"):
                    raise RequestError(f"The judgement {typed!r} is not reject, add or keep.")
            except RequestError as error:
                raise InputError(str(error), line, see=error.see) from error
    return found


def undo_judgements(store: Selectable, ids: Iterable[int]) -> None:
    """Take back corrections of tokens, all or none."""
    with _correcting(store) as corrector:
        for number in ids:
            corrector.undo(number)


def mark_pairs(
    store: Selectable,
    statuses: Mapping[tuple[str, ...], str | None] | Mapping[WordPair, str | None],
) -> None:
    """Mark pairs or lists as lexicalised, semi or both, in any spelling. None takes a mark off."""
    store = store_of(store)
    languages = {corpus.language for corpus in all_corpora(store)}
    typed_in = min(languages) if len(languages) == 1 else ""
    typed = [checked_items(items, typed_in).items for items in statuses]
    with store.writing():
        for language in languages:
            # A stand-in status finds the old marks on other spellings of the same phrases.
            marked = Marks(store, language, dict.fromkeys(typed, "again"))
            for old, was in marks(store).items():
                if was and marked.status(old) == "again":
                    set_mark(store, old, "")
        for items, status in zip(typed, statuses.values(), strict=True):
            set_mark(store, items, mark_status(status) if status else "")


def corrections(store: Selectable) -> list[Correction]:
    """Every correction of a token, and every mark on a pair, in the whole store."""
    store = store_of(store)
    standing = [Marks(store, own) for own in {corpus.language for corpus in all_corpora(store)}]
    return token_corrections(store) + [
        Correction(None, status, " and ".join(as_pair(items)), "", True)
        for items, status in sorted(marks(store).items())
        if status and all(marked.status(items) == status for marked in standing)
    ]


def _missed_token(
    text: str, start: int, end: int | None, pos: str, language: str
) -> CorrectedToken:
    """Reads the pair or the list that a user says was missed, from its place in a sentence.

    With no `end`, the last item is one word.
    """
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
