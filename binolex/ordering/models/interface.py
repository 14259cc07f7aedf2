"""The interface of every order model."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from binolex.counts.interface import PairCounts
from binolex.counts.shares import Tally
from binolex.counts.strata import Balance, Balanced, Weights
from binolex.records import WordPair

Evidence = Literal[
    "observed",
    "indirect",
    "positional",
    "analogy",
    "like words",
    "the words themselves",
    "rank",
    "scale",
    "constraints",
    "parts",
    "context",
    "alphabetical",
]

COUNTING_MODELS = ("backoff", "damped")  # which need no build
_NO_USES = Weights()


class Prediction(NamedTuple):
    p_ab: float
    evidence: Evidence
    # The counts that give its interval, or else how many observations it is worth.
    basis: Tally | float
    tie_break: float = 0  # where p_ab is one half, a positive value still favours "a and b"
    uses: Weights = _NO_USES  # of the two items together, as the model weighs them

    @property
    def log_odds(self) -> float:
        return math.log(self.p_ab / (1 - self.p_ab))

    def favours_first(self, pair: WordPair) -> bool:
        margin = self.p_ab - 0.5 or self.tie_break
        return margin > 0 if margin else pair[0] < pair[1]


@dataclass(frozen=True)
class Reason:
    """One part of an answer. The pulls, in log odds toward "a and b", sum to the answer's own."""

    source: str
    pull: float | None
    detail: str


class OrderModel(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def balance(self) -> Balance: ...

    def predict(
        self, pairs: Sequence[WordPair], seen: Sequence[PairCounts], own_counts: bool = True
    ) -> list[Prediction]:
        """For pairs of different lower-cased words. Swapping the two must give 1 - p."""

    def explain(self, pair: WordPair, seen: PairCounts) -> list[Reason]: ...


def describe_counts(tally: Tally) -> str:
    if tally.caveat and tally.lone:
        return tally.caveat
    counts, weights = f"{tally.ab:,} to {tally.ba:,}", (tally.weight_ab, tally.weight_ba)
    if weights == (tally.ab, tally.ba):
        return counts
    return f"{counts}, or {weights[0]:,.1f} to {weights[1]:,.1f} with repeats damped"


def describe_balance(tally: Tally, own: Balanced) -> str:
    if own.present == (tally.weight_ab, tally.weight_ba):
        return ""
    return f"; {own.present.ab:,.1f} to {own.present.ba:,.1f} today, with groups balanced"
