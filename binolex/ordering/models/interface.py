"""The interface of every order model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from binolex.counts.text import PairCounts
from binolex.store.pairs import WordPair

Evidence = Literal["observed", "positional", "analogy", "constraints", "context", "alphabetical"]


class Prediction(NamedTuple):
    p_ab: float  # exactly one half when nothing but the alphabet decides
    evidence: Evidence
    # How many observations the probability is worth. None leaves the interval to the counts.
    strength: float | None = None


@dataclass(frozen=True)
class Reason:
    """One part of an answer. The pulls, in log odds toward "a and b", sum to the answer's own."""

    source: str
    pull: float | None
    detail: str


class OrderModel(Protocol):
    name: str

    def predict(
        self, pairs: Sequence[WordPair], seen: Sequence[PairCounts], own_counts: bool = True
    ) -> list[Prediction]:
        """For pairs of different lower-cased words. Swapping the two must give 1 - p."""

    def explain(self, pair: WordPair, seen: PairCounts) -> list[Reason]: ...
