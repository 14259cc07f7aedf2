"""The interface of every order model."""

from dataclasses import dataclass
from typing import Literal, Protocol

from binolex.ordering.counts import PairCounts
from binolex.ordering.reversibility import Reversibility

Evidence = Literal["observed", "positional", "analogy", "constraints", "alphabetical"]


@dataclass(frozen=True)
class Prediction:
    p_ab: float  # exactly one half when nothing but the alphabet decides
    low: float
    high: float
    evidence: Evidence
    reversibility: Reversibility


class OrderModel(Protocol):
    name: str

    def predict(self, a: str, b: str, seen: PairCounts) -> Prediction:
        """For two different lower-cased words. Swapping them must give 1 - p."""
