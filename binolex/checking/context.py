"""Some items of a draft that could stand in another order, and the prose around them."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from binolex.corpus.readers.pieces import Prose, Setting, letters_in
from binolex.records import Coordination, Span, Words

_SAID_OF_THEM = frozenset(["are", "were", "be", "been"])
_NEW_CLAUSE = re.compile(r", (?:and|but|so) |\b(?:because|although)\b")
_PARALLEL_WITHIN = 6  # words


@dataclass(eq=False)
class DraftSentence:
    prose: Prose
    texts: list[str]  # of all the draft's sentences
    number: int
    first_letter: int  # in the prose
    coordinations: list[Coordination] = field(default_factory=list)

    @property
    def text(self) -> str:
        return self.texts[self.number]

    def letter_at(self, offset: int) -> int:
        return self.first_letter + letters_in(self.text[:offset])


class Context(NamedTuple):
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


@dataclass(frozen=True, eq=False)
class Candidate:
    """A pair, a list, or two modifiers before a noun. Most pass, so the rest is worked out late."""

    sentence: DraftSentence
    places: tuple[Span, ...]  # of the items, in the sentence
    items: Words  # in lower case
    role: str  # of the conjunction
    pos: str  # empty if it is not known
    is_detected: bool  # the detector may have passed over them only because the order is so odd
    # Whether they are the tail of a longer list, or one of them belongs with its other neighbour.
    is_bound: bool = False
    # Whether a word beside them may be one item's own, as in "black pepper and salt".
    has_modifier: bool = False

    @property
    def is_free(self) -> bool:
        """Whether they are surely items whose order was the writer's to choose."""
        return self.is_detected and not self.is_bound

    @property
    def written(self) -> Words:
        return tuple(self.sentence.text[start:end] for start, end in self.places)

    @cached_property
    def spans(self) -> tuple[Span, ...]:
        """Of the items, in the source."""
        sentence = self.sentence
        return tuple(sentence.prose.span(*map(sentence.letter_at, own)) for own in self.places)

    @cached_property
    def setting(self) -> Setting:
        return self.sentence.prose.setting(self.sentence.letter_at(self.places[0][0]))

    @cached_property
    def context(self) -> Context:
        sentence, (start, _), (_, end) = self.sentence, self.places[0], self.places[-1]
        texts, number = sentence.texts, sentence.number
        return Context(
            paragraph=sentence.prose.paragraph_before(sentence.letter_at(start)),
            previous=texts[number - 1] if number else "",
            before=sentence.text[:start],
            after=sentence.text[end:],
            following=" ".join(texts[number + 1 : number + 2]),
            later=" ".join(texts[number + 2 : number + 5]),
            has_parallel=any(map(self._is_parallel_to, sentence.coordinations)),
        )

    def _is_parallel_to(self, other: Coordination) -> bool:
        """As many other items, close by or said of these: "… are a surgeon and a teacher"."""
        first, second = sorted([self.places, other.spans])
        gap = self.sentence.text[first[-1][1] : second[0][0]]
        between, is_in_one_clause = gap.split(), not _NEW_CLAUSE.search(gap)
        is_near = len(between) <= _PARALLEL_WITHIN or not _SAID_OF_THEM.isdisjoint(between[-3:])
        are_alike = len(self.places) == len(other.spans) and self.items != other.type.forms
        return bool(between) and is_in_one_clause and is_near and are_alike
