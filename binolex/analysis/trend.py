"""How a pair's order moves over time."""

from dataclasses import dataclass

from binolex.analysis.groups import GroupCounts
from binolex.counts.selecting import counts_of
from binolex.errors import check_number
from binolex.records import Unit
from binolex.store.selection import Counted, Selectable, selection_of
from binolex.text.typed_pairs import as_words


@dataclass(frozen=True)
class Period(GroupCounts):
    """`group` is the period's first year. A thin one rests on too few witnesses to cite."""

    thin: bool


def trend(
    store: Selectable,
    a: str,
    b: str,
    *,
    step: int = 10,
    unit: Unit | None = None,
    counted: Counted | None = None,
) -> list[Period]:
    """A row for each period of `step` years that has text. Documents with no year are left out."""
    check_number("step", step, 1)
    selection = selection_of(store, unit, counted)
    with selection.store.snapshot():
        counts = counts_of(selection)
        periods = counts.over_time(as_words(a, b, counts.language), step)
    return [Period(**vars(GroupCounts.of(found)), thin=found.tally.is_thin) for found in periods]
