"""How a pair's order, or a pattern's rate, moves over time."""

from dataclasses import dataclass
from typing import get_args

from binolex.analysis.frequencies import Rate, by_document, rates_in
from binolex.analysis.groups import GroupCounts
from binolex.counts.meaning import as_meant
from binolex.counts.searching import counting_search
from binolex.counts.selecting import counts_of
from binolex.counts.text import periods_of
from binolex.errors import check_choice, check_number
from binolex.records import TokenUnit, Unit
from binolex.store.select.selection import Counted, Selectable, selection_of


@dataclass(frozen=True)
class Period(GroupCounts):
    """`group` is the period's first year. A thin one rests on too few witnesses to cite."""

    thin: bool


def trend(
    store: Selectable,
    a: str,
    b: str,
    *more: str,
    step: int = 10,
    unit: Unit | None = None,
    counted: Counted | None = None,
) -> list[Period]:
    """A row for each period of `step` years that has text. Documents with no year are left out.

    For a list, the order given is set against all the others.
    """
    check_number("step", step, 1)
    selection, pair = as_meant(selection_of(store, unit, counted), (a, b, *more))
    with selection.store.snapshot():
        periods = counts_of(selection).over_time(pair.items, step)
    return [Period(**vars(GroupCounts.of(found)), thin=found.tally.is_thin) for found in periods]


def rate_trend(
    store: Selectable, pattern: str, *, step: int = 10, unit: TokenUnit = "form"
) -> list[Rate]:
    """A pattern's rate in each period of `step` years that has text."""
    check_number("step", step, 1)
    check_choice("unit", unit, get_args(TokenUnit))
    selection = selection_of(store)
    with selection.store.snapshot():
        search = counting_search(selection, pattern, by_lemma=unit == "lemma", needs_text=True)
        return rates_in(periods_of(search.text.subcorpus, step), by_document(search))
