"""What extraction hands to the store: a run of sentences from one source."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Metadata = dict[str, str | int | float]
TEXT_FIELDS = ("text", "content", "body", "sentence", "utterance", "full_text", "fulltext")


class Kind(IntEnum):
    """Only plain words are in the paper's counts."""

    WORD = 0
    NAME = 1
    HYPHENATED = 2


class Conjunct(NamedTuple):
    form: str
    lemma: str
    pos: str
    kind: int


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


@dataclass(frozen=True)
class Document:
    name: str
    metadata: Metadata = field(default_factory=dict)


class Part(NamedTuple):
    """The next sentences of a batch. With no document, they continue the last one."""

    document: Document | None
    sentences: int
    words: int


@dataclass
class Batch:
    parts: list[Part]
    texts: list[str]
    forms: list[str]
    words: list[str]  # each form, folded
    tokens: "NDArray[np.int32]"  # indexes into forms, sentence after sentence
    ends: "NDArray[np.int64]"  # where each sentence's tokens end
    binomials: list[BinomialToken]
    unkept: "NDArray[np.int64] | None" = None  # each form's count in sentences that are not stored
    note: str = ""

    @classmethod
    def of_counts(cls, forms: list[str], words: list[str], counts: "NDArray[np.int64]") -> "Batch":
        return cls([], [], forms, words, counts[:0].astype("int32"), counts[:0], [], counts)
