"""The pairs and lists of a draft whose order its writer was free to choose."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from binolex.corpus.extraction.extractor import Extractor
from binolex.corpus.readers.pieces import Prose, Setting, letters_in
from binolex.records import ADJECTIVES, Coordination, Shape, Span
from binolex.text.items import DETERMINERS, can_be_in_item
from binolex.text.languages import ENGLISH
from binolex.text.lemmas import lemmatise
from binolex.text.sentences import passages, split_sentences
from binolex.text.tagger import tag_chances
from binolex.text.tokens import split_tokens, tokenise

_OBJECTS = DETERMINERS | {"me", "him", "it", "us", "them"}
_FINITE = frozenset("is are was were has have had will would can could".split())  # noqa: SIM905
_SAID_OF_THEM = frozenset(["are", "were", "be", "been"])
_NEW_CLAUSE = re.compile(r", (?:and|but|so) |\b(?:because|although)\b")
_PARALLEL_WITHIN = 6  # words
_LIKELY_NOUN = 0.7  # the chance of that tag, out of context
_NEARBY = 40  # characters that hold a word or two


class Context(NamedTuple):
    """The prose around some items."""

    sentence: int  # its number in the draft
    setting: Setting
    paragraph: str  # up to the items
    previous: str  # the sentence before theirs
    before: str  # their own, up to them
    after: str
    following: str  # the next sentence
    later: str  # the few after that
    has_parallel: bool  # whether another pair or list lines up with them

    @property
    def rest(self) -> str:
        """Their sentence without them."""
        return f"{self.before} {self.after}"


class Candidate(NamedTuple):
    items: tuple[str, ...]  # in lower case
    written: tuple[str, ...]
    spans: tuple[Span, ...]  # in the source
    conjunction: tuple[str, str]
    pos: str
    context: Context
    # The phrase pair that it ends, as "pepper and salt" does "black pepper and salt".
    longer: "Candidate | None" = None
    is_free: bool = True  # false if it may be two words that only stand side by side


def candidates(prose: Prose, extractor: Extractor) -> Iterator[Candidate]:
    split = [split_sentences(passage, extractor.language) for passage in passages([prose.text])]
    texts = [text for sentences in split for text in sentences]
    starts, first = list(accumulate(map(letters_in, texts), initial=0)), 0
    for sentences in split:
        tokens = tokenise(sentences, extractor.language)
        extractor.check_language(tokens)
        yield from _Passage(prose, texts, starts, first, extractor.language).of(extractor(tokens))
        first += len(sentences)


class _Passage:
    def __init__(
        self, prose: Prose, texts: list[str], starts: list[int], first: int, language: str
    ) -> None:
        """It has the draft's sentences from `first` on. `starts` counts the letters before each."""
        self.prose, self.texts, self.starts, self.first = prose, texts, starts, first
        self.language = language
        self._by_sentence: dict[int, list[Coordination]] = defaultdict(list)

    def of(self, found: list[Coordination]) -> Iterator[Candidate]:
        found = [c for c in found if c.type.conjunction[1] != ADJECTIVES]
        pairs = [token for token in found if token.type.shape == Shape.WORDS]
        others = [token for token in found if not token.type.shape.is_bare]
        for token in (*others, *pairs):
            self._by_sentence[token.sentence].append(token)
        longer = {}  # by where the last item starts
        for token in others:
            candidate = longer[token.sentence, token.spans[-1][0]] = self._candidate(token)
            if token.type.shape != Shape.FRAMED:
                yield candidate
        for token in pairs:
            around = longer.get((token.sentence, token.spans[-1][0]))
            own = self._candidate(token)._replace(longer=around)
            is_tail = token.in_list or (around is not None and len(around.items) > 2)
            goes_on = around is not None and around.items[-1] != own.items[-1]
            is_free = own.is_free and not (is_tail or goes_on or self._is_by_chance(token))
            yield own._replace(is_free=is_free)

    def _candidate(self, token: Coordination) -> Candidate:
        number = self.first + token.sentence
        text, start = self.texts[number], self.starts[number]
        letters = [[start + letters_in(text[:edge]) for edge in span] for span in token.spans]
        return Candidate(
            items=token.type.forms,
            written=tuple(text[start:end] for start, end in token.spans),
            spans=tuple(self.prose.span(start, end) for start, end in letters),
            conjunction=token.type.conjunction,
            pos=token.type.pos,
            context=Context(
                sentence=number,
                setting=self.prose.setting(letters[0][0]),
                paragraph=self.prose.paragraph_before(letters[0][0]),
                previous=self.texts[number - 1] if number else "",
                before=text[: token.spans[0][0]],
                after=text[token.spans[-1][1] :],
                following=" ".join(self.texts[number + 1 : number + 2]),
                later=" ".join(self.texts[number + 2 : number + 5]),
                has_parallel=any(
                    _are_parallel(token, o, text) for o in self._by_sentence[token.sentence]
                ),
            ),
            is_free=token.type.conjunction[0] != "&",
        )

    def _is_by_chance(self, token: Coordination) -> bool:
        """Whether the words around suggest that one of the two belongs with its other neighbour."""
        if self.language != ENGLISH:
            return False
        text, (start, _), (_, end) = self.texts[self.first + token.sentence], *token.spans
        previous = "".join(split_tokens(text[max(start - _NEARBY, 0) : start])[-1:]).lower()
        following = "".join(split_tokens(text[end : end + _NEARBY])[:1]).lower()
        noun_before, noun_after = tag_chances([previous, following], "NOUN") > _LIKELY_NOUN
        if token.type.pos == "NOUN":
            # "melt the butter and bread the chicken", "order and law enforcement"
            is_modifier = noun_before and lemmatise(previous, "NOUN", ENGLISH) == previous
            is_compound = is_modifier or noun_after
            return bool(is_compound) or (following in _OBJECTS and previous in DETERMINERS)
        # "he went there and here is why"
        return token.type.pos == "ADV" and following in _FINITE and can_be_in_item(previous)


def _are_parallel(one: Coordination, two: Coordination, text: str) -> bool:
    """As many other items, close by or said of the first: "… are a surgeon and a teacher"."""
    first, second = sorted([one.spans, two.spans])
    gap = text[first[-1][1] : second[0][0]]
    between, is_in_one_clause = gap.split(), not _NEW_CLAUSE.search(gap)
    is_near = len(between) <= _PARALLEL_WITHIN or not _SAID_OF_THEM.isdisjoint(between[-3:])
    are_alike = len(one.spans) == len(two.spans) and one.type.forms != two.type.forms
    return bool(between) and is_in_one_clause and is_near and are_alike
