"""The small records that pass between the layers, from extraction to the store and back."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum, IntFlag
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from binolex.arrays import Ints

WordPair = tuple[str, str]
Span = tuple[int, int]  # from a start up to, but not including, an end
Unit = Literal["lemma", "form"]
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
TEXT_FIELDS = ("text", "content", "body", "sentence", "utterance", "full_text", "fulltext")


def no_progress(done: int, total: int) -> None:
    pass


class Holds(IntFlag):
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

    @classmethod
    def of(cls, form: str, pos: str) -> "Kind":
        return cls.HYPHENATED if "-" in form else cls.NAME if pos == "PROPN" else cls.WORD


class TokenType(NamedTuple):
    """What equal tokens share."""

    form: str
    lemma: str
    pos: str | None = None  # of Universal Dependencies
    xpos: str | None = None  # the input's own tag


class Conjunct(NamedTuple):
    form: str
    lemma: str
    pos: str
    kind: int
    own_lemma: str = ""  # what the token was read as, where its phrase has another lemma

    def as_read(self) -> "Conjunct":
        return self._replace(lemma=self.own_lemma, own_lemma="") if self.own_lemma else self

    def under(self, lemma: str) -> "Conjunct":
        own = self.own_lemma or self.lemma
        return self._replace(lemma=lemma, own_lemma="" if own == lemma else own)


class BinomialToken(NamedTuple):
    sentence: int
    char_start: int
    char_end: int
    first: Conjunct
    second: Conjunct
    conjunction: tuple[str, str]  # the word, and its role: and, or, nor
    in_list: bool
    method: str
    score: float | None

    @property
    def is_counted(self) -> bool:
        """Whether it is among the paper's tokens: "and" between two plain words."""
        return self.conjunction[1] == "and" and not (self.first.kind or self.second.kind)

    @property
    def is_echo(self) -> bool:
        return self.first.form == self.second.form


class Coordination(NamedTuple):
    """A list, or two items that are more than the paper's "word and word"."""

    sentence: int
    spans: tuple[Span, ...]  # of the items, in characters
    items: tuple[str, ...]  # in lower case
    conjunction: tuple[str, str]
    pos: str  # PROPN if any item is a name
    method: str
    score: float | None


class Pooling(NamedTuple):
    """Of a row that stands for several documents. schema/002_phrases.sql explains the columns."""

    pooled: int
    weight: int
    again_in_order: int
    again_in_phrase: int


class Found(NamedTuple):
    binomials: list[BinomialToken]  # and pairs of adjectives
    coordinations: list[Coordination]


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
    binomials: list[BinomialToken]
    unkept: "Ints | None" = None  # each type's count in sentences that are not stored
    coordinations: list[Coordination] = field(default_factory=list)
    holds: Holds = Holds.NOTHING
    note: str = ""  # for the user, on how it was read

    @property
    def quoted_sentences(self) -> set[int]:
        """Those that have a pair or a list."""
        return {t.sentence for t in self.binomials} | {t.sentence for t in self.coordinations}

    @classmethod
    def of_counts(cls, types: list[TokenType], counts: "Ints") -> "Batch":
        return cls([], [], types, counts[:0], counts[:0], binomials=[], unkept=counts)
