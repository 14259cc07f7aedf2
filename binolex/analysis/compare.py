"""Compares two corpora or subcorpora, as in the paper's section 4.2."""

from collections.abc import Callable
from dataclasses import dataclass

from binolex.analysis.differences import OVER_TIME, SIDE_BY_SIDE, Difference, differences
from binolex.analysis.sides import apart
from binolex.counts.interface import Counts
from binolex.counts.meaning import as_meant
from binolex.counts.phrases import Phrase
from binolex.counts.selecting import counts_of
from binolex.errors import RequestError, check_optional_number
from binolex.records import Unit, Words
from binolex.store.select.selection import Counted, Selectable, selection_of

FREQUENT = 40
RATIOS = (0.3, 0.1)


@dataclass(frozen=True)
class Agreement:
    """One of the paper's figures: how many `pairs`, `of` those that it applies to."""

    measure: str
    pairs: int
    of: int
    percent: float | None


@dataclass(frozen=True)
class Comparison:
    """How far two sides agree on order, and the pairs that are common on both."""

    agreement: list[Agreement]
    differences: list[Difference]


@dataclass(frozen=True)
class Changes:
    """The pairs that are common in both halves. `split` is the first year of the later."""

    split: int
    differences: list[Difference]


def compare(
    first: Selectable,
    second: Selectable,
    *,
    unit: Unit | None = None,
    counted: Counted | None = None,
) -> Comparison:
    """The pairs and their counts are the first selection's, and the ratios the second's."""
    one, two = map(
        counts_of, apart(*(selection_of(side, unit, counted) for side in (first, second)))
    )
    if one.language != two.language:
        raise RequestError(f"One side is in {one.language!r} and the other in {two.language!r}.")
    if one.selection.unit != two.selection.unit:
        raise RequestError("One side counts lemmas and the other forms. Choose one.", see="unit")
    phrases = _counterparts(one, two)
    mine, theirs = {}, {}
    for own, other in phrases:
        if (counts := one.plain(own)) and any(counts):
            mine[own.items] = counts
            if counts := two.plain(other):
                theirs[own.items] = counts
    return Comparison(_agreement(mine, theirs), differences(one, two, phrases, SIDE_BY_SIDE))


def changes(
    store: Selectable,
    *,
    split: int | None = None,
    pair: Words | None = None,
    unit: Unit | None = None,
    counted: Counted | None = None,
) -> Changes:
    """Compares the years before `split`, by default the median document's, with the rest.

    With a `pair`, only that is tested, so that its q is corrected for no other. It may also be a
    list, whose order as given is set against all its other orders.
    """
    check_optional_number("split", split, 1)
    selection = selection_of(store, unit, counted)
    selection, typed = as_meant(selection, pair) if pair else (selection, None)
    split = split or counts_of(selection).middle_year()
    early, late = (counts_of(selection.where(f"year{side}{split}")) for side in ("<", ">="))
    if typed:
        phrases = [(early.find([typed.items])[0], late.find([typed.items])[0])]
    else:
        phrases = _counterparts(early, late)
    return Changes(split, differences(early, late, phrases, OVER_TIME))


def _counterparts(first: Counts, second: Counts) -> list[tuple[Phrase, Phrase]]:
    if first.selection.counted.items == "lists":
        raise RequestError("Only pairs can be compared. Follow a list by itself.", see="trend()")
    own = list(first.phrases().values())
    return list(zip(own, second.counterparts(own, first), strict=True))


def _agreement(
    mine: dict[Words, tuple[int, int]], theirs: dict[Words, tuple[int, int]]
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
