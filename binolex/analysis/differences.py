"""Tests whether two selections give a pair different shares, and says how they differ."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from scipy.stats import chi2_contingency, false_discovery_control

from binolex.counts.capitals import Capitals
from binolex.counts.interface import Counts
from binolex.counts.phrases import Phrase
from binolex.counts.shares import Tally

# A pair is tested only with this many damped uses on each side.
LEAST_TESTED = 5
SIGNIFICANT = 0.05
_CLOSE = 0.05


class Wording(NamedTuple):
    close: str
    opposite: str
    only_first_frozen: str
    only_second_frozen: str
    other: str


OVER_TIME = Wording("steady", "reversed", "thawed", "froze", "shifted")
SIDE_BY_SIDE = Wording("alike", "opposite", "frozen in first", "frozen in second", "different")


@dataclass(frozen=True)
class Difference:
    """A pair on two sides, with the counts, share and interval of the order shown on each."""

    binomial: str
    change: str  # "unclear" if chance would explain it
    first_ab: int
    first_ba: int
    first_share: float
    second_ab: int
    second_ba: int
    second_share: float
    p: float
    q: float  # the false discovery rate if this pair and those above it are believed
    first_low: float
    first_high: float
    second_low: float
    second_high: float


def differences(
    first: Counts, second: Counts, phrases: list[tuple[Phrase, Phrase]], wording: Wording
) -> list[Difference]:
    """A row for each pair that is common enough on both sides, with the lowest p first."""
    tested, capitals = [], Capitals(first.subcorpus.store, first.language)
    for mine, theirs in phrases:
        if min(sum(mine.counts), sum(theirs.counts)) < LEAST_TESTED:
            continue
        if len(mine.items) == 2 and first.tally(mine).share + second.tally(theirs).share < 1:
            mine, theirs = mine.turned(), theirs.turned()
        one, two = first.tally(mine), second.tally(theirs)
        if min(one.total, two.total, sum(one.likely), sum(two.likely)) >= LEAST_TESTED:
            name = first.joiner.join(capitals.of_phrase(mine))
            tested.append((chi_square_p(one.likely, two.likely), name, one, two))
    tested.sort(key=lambda row: row[:2])
    rates = false_discovery_control([p for p, *_ in tested]).tolist() if tested else []
    return [
        Difference(
            binomial=name,
            change=describe(one, two, q, wording),
            **_side("first", one),
            **_side("second", two),
            p=p,
            q=q,
        )
        for (p, name, one, two), q in zip(tested, rates, strict=True)
    ]


def _side(name: str, tally: Tally) -> dict[str, Any]:
    low, high = tally.interval
    figures = {"ab": tally.ab, "ba": tally.ba, "share": tally.share, "low": low, "high": high}
    return {f"{name}_{figure}": value for figure, value in figures.items()}


def describe(first: Tally, second: Tally, q: float, wording: Wording) -> str:
    if q >= SIGNIFICANT:
        return wording.close if abs(first.share - second.share) < _CLOSE else "unclear"
    (first_low, first_high), (second_low, second_high) = first.interval, second.interval
    if min(first_high, second_high) < 0.5 < max(first_low, second_low):
        return wording.opposite
    was_frozen, is_frozen = first.reversibility == "frozen", second.reversibility == "frozen"
    if was_frozen == is_frozen:
        return wording.other
    return wording.only_second_frozen if is_frozen else wording.only_first_frozen


def chi_square_p(first: tuple[float, float], second: tuple[float, float]) -> float:
    """With Yates's correction. Two sides that both lack an order do not differ."""
    has_both_orders = all(map(sum, zip(first, second, strict=True)))
    return float(chi2_contingency([first, second]).pvalue) if has_both_orders else 1.0
