"""Compares two corpora or subcorpora, as in the paper's section 4.2."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from binolex.counts.ngrams import NgramCounts
from binolex.counts.text import Tally
from binolex.counts.witnesses import PairUses, Witnesses, uses_by_pair
from binolex.errors import RequestError
from binolex.store.connection import Store
from binolex.store.corpora import Scope, scope_of
from binolex.store.pairs import Counted, Unit, WordPair
from binolex.text.languages import joiner_for

FREQUENT = 40
RATIOS = (0.3, 0.1)
# A pair is tested only with this much independent evidence on each side.
LEAST_TESTED = 5


Change = Literal["froze", "thawed", "reversed", "steady", "unclear"]


@dataclass(frozen=True)
class Agreement:
    measure: str
    pairs: int
    of: int
    percent: float | None


@dataclass(frozen=True)
class Difference:
    """The shares are of the order shown, with each author's repeats damped."""

    binomial: str
    change: Change
    first_ab: int
    first_ba: int
    first_share: float
    second_ab: int
    second_ba: int
    second_share: float
    p: float
    q: float  # the false discovery rate if this pair and those above it are believed


@dataclass(frozen=True)
class Comparison:
    agreement: list[Agreement]
    differences: list[Difference]


def compare(
    first: Store, second: Store, *, unit: Unit = "lemma", counted: Counted | None = None
) -> Comparison:
    """The pairs and their counts are the first's, and the ratios the second's."""
    one, two, counted = scope_of(first), scope_of(second), counted or Counted()
    if one.language != two.language:
        raise RequestError(f"One side is in {one.language!r} and the other in {two.language!r}.")
    own = uses_by_pair(one, counted, unit)
    pairs = {pair: uses.counts for pair, uses in own.items()}
    mine, theirs = _Side(one, counted, unit, own), _Side(two, counted, unit)
    if one.is_ngrams:  # its lemmas are its forms, and it can be sure of only some pairs
        pairs = {p: (t.ab, t.ba) for p in pairs if not (t := mine.tally(p)).lone}
    others = {pair: theirs.counts(pair) for pair in pairs}
    known = {pair: counts for pair, counts in others.items() if counts is not None}
    joiner = joiner_for(counted.conjunction, one.language)
    tested = [pair for pair in known if min(sum(pairs[pair]), sum(known[pair])) >= LEAST_TESTED]
    rows = [(own[pair].commonest_forms(), mine.tally(pair), theirs.tally(pair)) for pair in tested]
    return Comparison(_agreement(pairs, known), differences(rows, joiner))


class _Side:
    def __init__(
        self,
        scope: Scope,
        counted: Counted,
        unit: Unit,
        uses: dict[WordPair, PairUses] | None = None,
    ) -> None:
        self._unit = unit
        self._ngrams = NgramCounts(scope, counted) if scope.is_ngrams else None
        if self._ngrams is None:
            self._witnesses = Witnesses(scope)
            self._uses = uses_by_pair(scope, counted, unit) if uses is None else uses

    def counts(self, pair: WordPair) -> tuple[int, int] | None:
        """None when an order lies in an n-gram file that was not loaded."""
        if self._ngrams is None:
            return self._uses[pair].counts if pair in self._uses else (0, 0)
        found = self.tally(pair)
        return None if found.lone else (found.ab, found.ba)

    def tally(self, pair: WordPair) -> Tally:
        if self._ngrams:
            return self._ngrams.pairs([pair])[0].by(self._unit)
        return self._witnesses.tally(self._uses[pair].forward, self._uses[pair].backward)


def _agreement(
    mine: dict[WordPair, tuple[int, int]], theirs: dict[WordPair, tuple[int, int]]
) -> list[Agreement]:
    def row(measure: str, pairs: int, of: int) -> Agreement:
        return Agreement(measure, pairs, of, 100 * pairs / of if of else None)

    decided = [
        (mine[p], other) for p, other in theirs.items() if len(set(mine[p])) == len(set(other)) == 2
    ]
    groups: dict[str, Callable[[tuple[int, int]], bool]] = {
        "same order": lambda _: True,
        f"same order, count above {FREQUENT}": lambda counts: sum(counts) > FREQUENT,
    }
    rows = [row("missing from the second", sum(not any(c) for c in theirs.values()), len(theirs))]
    if len(theirs) < len(mine):
        rows.insert(0, row("in files that were not loaded", len(mine) - len(theirs), len(mine)))
    members = {name: [(a, b) for a, b in decided if holds(a)] for name, holds in groups.items()}
    # The paper sets aside the pairs that the reference corpus shows to be reversible.
    members |= {
        f"same order, ratio under {r}": [(a, b) for a, b in decided if min(b) / max(b) < r]
        for r in RATIOS
    }
    return rows + [
        row(name, sum((a[0] > a[1]) == (b[0] > b[1]) for a, b in both), len(both))
        for name, both in members.items()
    ]


def differences(rows: Sequence[tuple[WordPair, Tally, Tally]], joiner: str) -> list[Difference]:
    """Most surely different first."""
    found = []
    for forms, *tallies in rows:
        sides = [_cautious(tally) for tally in tallies]
        if min(map(sum, sides)) >= LEAST_TESTED:
            step = 1 if sides[0][0] / sum(sides[0]) + sides[1][0] / sum(sides[1]) >= 1 else -1
            cells = [
                (*(t.ab, t.ba)[::step], side[::step][0] / sum(side))
                for t, side in zip(tallies, sides, strict=True)
            ]
            found.append((chi_square_p(*sides[0], *sides[1]), joiner.join(forms[::step]), cells))
    found.sort()
    rates = false_discovery_rates([p for p, *_ in found])
    return [
        Difference(
            name,
            _change(one[2], two[2], p),
            int(one[0]),
            int(one[1]),
            one[2],
            int(two[0]),
            int(two[1]),
            two[2],
            p,
            q,
        )
        for (p, name, (one, two)), q in zip(found, rates, strict=True)
    ]


def _change(first: float, second: float, p: float) -> Change:
    if abs(abs(first - 0.5) - abs(second - 0.5)) < 0.05 and abs(first - second) < 0.2:
        return "steady"
    if p >= 0.05:
        return "unclear"
    if min(first, second) < 0.4 and max(first, second) > 0.6:
        return "reversed"
    return "froze" if abs(second - 0.5) > abs(first - 0.5) else "thawed"


def _cautious(tally: Tally) -> tuple[float, float]:
    return tally.weight_ab + tally.hidden_ab / 2, tally.weight_ba + tally.hidden_ba / 2


def chi_square_p(a: float, b: float, c: float, d: float) -> float:
    """For the table (a, b), (c, d), with Yates's correction."""
    total, margins = a + b + c + d, (a + b) * (c + d) * (a + c) * (b + d)
    excess = max(abs(a * d - b * c) - total / 2, 0)
    return math.erfc(math.sqrt(total * excess**2 / margins / 2)) if margins else 1.0


def false_discovery_rates(ascending: Sequence[float]) -> list[float]:
    """Benjamini and Hochberg's adjustment of sorted p values."""
    rates, least = [], 1.0
    for rank in range(len(ascending), 0, -1):
        least = min(least, ascending[rank - 1] * len(ascending) / rank)
        rates.append(least)
    return rates[::-1]
