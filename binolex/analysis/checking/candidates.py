"""The pairs and lists of a draft whose order its writer was free to choose."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from binolex.corpus.drafts.pieces import Prose, letters_in
from binolex.corpus.extraction.detector import likely_tags
from binolex.corpus.extraction.extractor import Extractor
from binolex.records import ADJECTIVES, BinomialToken, Coordination, Found, Span
from binolex.store.coordinations import shape_of
from binolex.text.items import DETERMINERS, can_be_in_item
from binolex.text.languages import ENGLISH
from binolex.text.lemmas import lemmatise
from binolex.text.sentences import passages, split_sentences
from binolex.text.tokens import split_tokens, tokenise

# With these, the order carries meaning.
_ORDER_MATTERS = re.compile(r"(?i)\b(?:respectively|in that order|the (?:former|latter))\b")
_OBJECTS = DETERMINERS | {"me", "him", "it", "us", "them"}
_FINITE = frozenset("is are was were has have had will would can could".split())  # noqa: SIM905
_NEARBY = 40  # characters that hold a word or two


class Candidate(NamedTuple):
    items: tuple[str, ...]  # in lower case
    written: tuple[str, ...]
    spans: tuple[Span, ...]  # in the source
    conjunction: tuple[str, str]
    pos: str
    before: str  # the sentence up to it
    # The phrase pair that it ends, as "pepper and salt" does "black pepper and salt".
    longer: "Candidate | None" = None
    is_free: bool = True  # false if it may be two words that only stand side by side


def candidates(prose: Prose, extractor: Extractor) -> Iterator[Candidate]:
    done = 0
    for passage in passages(piece.text for piece in prose.pieces):
        tokens = tokenise(split_sentences(passage, extractor.language))
        extractor.check_language(tokens)
        starts = list(accumulate(map(letters_in, tokens.texts), initial=done))
        yield from _Passage(prose, tokens.texts, starts, extractor.language).of(extractor(tokens))
        done = starts[-1]


class _Passage(NamedTuple):
    prose: Prose
    texts: list[str]
    starts: list[int]  # the letters before each sentence
    language: str

    def of(self, found: Found) -> Iterator[Candidate]:
        longer = {}  # by where the last item starts
        for token in found.coordinations:
            candidate = longer[token.sentence, token.spans[-1][0]] = self._candidate(token)
            if shape_of(token.items) != "framed":
                yield candidate
        for pair in found.binomials:
            if pair.conjunction[1] != ADJECTIVES and not pair.is_echo:
                token = self._as_coordination(pair)
                around = longer.get((token.sentence, token.spans[-1][0]))
                own = self._candidate(token)._replace(longer=around)
                is_tail = pair.in_list or (around is not None and len(around.items) > 2)
                goes_on = around is not None and around.items[-1] != own.items[-1]
                is_free = own.is_free and not (is_tail or goes_on or self._is_by_chance(token))
                yield own._replace(is_free=is_free)

    def _as_coordination(self, pair: BinomialToken) -> Coordination:
        start, end = pair.char_start, pair.char_end
        items = pair.first.form, pair.second.form
        first, second = (len(item.strip("-")) for item in items)
        spans = (start, start + first), (end - second, end)
        return Coordination(pair.sentence, spans, items, pair.conjunction, pair.first.pos, "", None)

    def _candidate(self, token: Coordination) -> Candidate:
        text, before = self.texts[token.sentence], self.starts[token.sentence]
        letters = ([before + letters_in(text[:edge]) for edge in span] for span in token.spans)
        written = tuple(text[start:end] for start, end in token.spans)
        # Capitals in a sentence, unlike those of a heading, mark the title of some other work.
        is_title = token.pos != "PROPN" and all(map(str.istitle, written)) and text.endswith(".")
        return Candidate(
            items=token.items,
            written=written,
            spans=tuple(self.prose.span(start, end) for start, end in letters),
            conjunction=token.conjunction,
            pos=token.pos,
            before=text[: token.spans[0][0]],
            is_free=token.conjunction[0] != "&" and not (is_title or _ORDER_MATTERS.search(text)),
        )

    def _is_by_chance(self, token: Coordination) -> bool:
        """Whether the words around suggest that one of the two belongs with its other neighbour."""
        if self.language != ENGLISH:
            return False
        text, (start, _), (_, end) = self.texts[token.sentence], *token.spans
        previous = "".join(split_tokens(text[max(start - _NEARBY, 0) : start])[-1:]).lower()
        following = "".join(split_tokens(text[end : end + _NEARBY])[:1]).lower()
        tag_before, tag_after = likely_tags([previous, following])
        if token.pos == "NOUN":
            # "melt the butter and bread the chicken", "order and law enforcement"
            is_modifier = tag_before == "NOUN" and lemmatise(previous, "NOUN", ENGLISH) == previous
            is_compound = is_modifier or tag_after == "NOUN"
            return is_compound or (following in _OBJECTS and previous in DETERMINERS)
        # "he went there and here is why"
        return token.pos == "ADV" and following in _FINITE and can_be_in_item(previous)
