"""The small records that pass between the layers, from extraction to the store and back."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum, IntFlag
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from binolex.arrays import Ints

WordPair = tuple[str, str]
Words = tuple[str, ...]  # the forms, or the lemmas, of any number of items
Span = tuple[int, int]  # from a start up to, but not including, an end
Unit = Literal["lemma", "form"]
TokenUnit = Literal["form", "lemma", "pos"]  # what makes two matches the same wording
Attribute = Literal["form", "word", "lemma", "pos", "xpos"]  # as in the view `tokens`
Strategy = Literal["standard", "longest"]  # CQP's
Sort = Literal[
    "count",
    "documents",
    "sentences",
    "fixedness",
    "balance",
    "dispersion",
    "mi",
    "log_dice",
    "alphabetical",
]
Value = str | int | float
Metadata = dict[str, Value]
Progress = Callable[[int, int], None]  # is told the work done, and the total

ADJECTIVES = "adjectives"  # in the place of a conjunction: two adjectives before a noun
AND_OR = "and/or"
ROLES = ("and", "or", "nor", AND_OR)  # what a conjunction of any language is counted under
USUAL_SPAN, WIDEST_SPAN = 5, 20  # tokens on one side of a word, in which its collocates stand
TEXT_FIELDS = ("text", "content", "body", "sentence", "utterance", "full_text", "fulltext")


def no_progress(done: int, total: int) -> None:
    pass


class Coverage(IntFlag):
    """What can be counted in a source. The values are stored."""

    NOTHING = 0
    COMMON_WORDS = 1
    RARE_WORDS = 2
    AND_PAIRS = 4  # "and" between plain words
    OTHER_PAIRS = 8  # other conjunctions, names and hyphenated words
    ADJECTIVE_PAIRS = 16
    PAIR_SENTENCES = 32
    OTHER_SENTENCES = 64
    COMMON_PHRASES = 128  # phrase pairs and lists that are short, or are in several documents
    RARE_PHRASES = 256
    RARE_PAIRS = 512  # which an abridged store lacks, of all kinds
    TAGS = 1024

    WORDS = COMMON_WORDS | RARE_WORDS
    PAIRS = AND_PAIRS | OTHER_PAIRS
    SENTENCES = PAIR_SENTENCES | OTHER_SENTENCES
    PHRASES = COMMON_PHRASES | RARE_PHRASES
    EVERYTHING = WORDS | PAIRS | ADJECTIVE_PAIRS | SENTENCES | PHRASES | RARE_PAIRS | TAGS


class Kind(IntEnum):
    """Only plain words are in the paper's counts."""

    WORD = 0
    NAME = 1
    HYPHENATED = 2


class Shape(IntEnum):
    """The values are stored."""

    ECHO = 0  # "more and more", which has no order
    WORDS = 1
    FRAMED = 2  # "the cat and the dog"
    PHRASES = 3
    LIST = 4

    @property
    def is_bare(self) -> bool:
        """Whether it is two words, with nothing but the conjunction between."""
        return self <= Shape.WORDS


class TokenType(NamedTuple):
    """What equal tokens share."""

    form: str
    lemma: str
    pos: str | None = None  # of Universal Dependencies
    xpos: str | None = None  # the input's own tag


class Item(NamedTuple):
    """A word or a phrase of a coordination, in lower case."""

    form: str
    lemma: str
    pos: str  # PROPN if any item is a name; empty in n-grams
    own_lemma: str = ""  # what it was read as, where its phrase has another lemma

    def as_read(self) -> "Item":
        """The item under its own lemma again, which undoes `under`."""
        return self._replace(lemma=self.own_lemma, own_lemma="") if self.own_lemma else self

    def under(self, lemma: str) -> "Item":
        """The item counted under another lemma, with its own kept: see store/write/lemmas.py."""
        own = self.own_lemma or self.lemma
        return self._replace(lemma=lemma, own_lemma="" if own == lemma else own)


def _is_letter(item: Item) -> bool:
    """As in "a and b", which are labels. A character of Chinese is a word, and has no case."""
    return len(item.form) == 1 and item.form.islower()


class CoordinationType(NamedTuple):
    """What equal coordinations share. Two adjectives before a noun are one too."""

    items: tuple[Item, ...]
    conjunction: tuple[str, str]  # the word, and its role
    shape: Shape

    @property
    def forms(self) -> Words:
        return tuple([item.form for item in self.items])

    @property
    def pos(self) -> str:
        return self.items[0].pos

    @property
    def kind(self) -> Kind:
        if self.shape <= Shape.FRAMED and "-" in self.items[0].form + self.items[1].form:
            return Kind.HYPHENATED
        are_letters = self.shape != Shape.ECHO and all(map(_is_letter, self.items))
        return Kind.NAME if self.pos == "PROPN" or are_letters else Kind.WORD

    @property
    def is_binomial(self) -> bool:
        """Whether the paper counts it: "and" between two different plain words."""
        return self.shape == Shape.WORDS and self.conjunction[1] == "and" and not self.kind


class Coordination(NamedTuple):
    sentence: int
    spans: tuple[Span, ...]  # of the items, in characters
    type: CoordinationType
    method: str
    score: float | None = None
    in_list: bool = False  # whether it is the tail of a list


@dataclass(frozen=True)
class Document:
    name: str
    metadata: Metadata = field(default_factory=dict)
    place: int | None = None  # in its file; by default, after the last
    stands_for: int = 1  # more, if it pools the counts of several


class Part(NamedTuple):
    """The next sentences of a batch. With no document, they continue the last one."""

    document: Document | None
    sentences: int
    words: int


@dataclass
class Batch:
    parts: list[Part]
    texts: list[str]
    types: list[TokenType]
    tokens: "Ints"  # indexes into types, sentence after sentence
    ends: "Ints"  # where each sentence's tokens end
    coordinations: list[Coordination] = field(default_factory=list)
    unkept: "Ints | None" = None  # each type's count in sentences that are not stored
    holds: Coverage = Coverage.NOTHING
    note: str = ""  # for the user, on how it was read

    @classmethod
    def of_counts(cls, types: list[TokenType], counts: "Ints") -> "Batch":
        return cls([], [], types, counts[:0], counts[:0], unkept=counts)
