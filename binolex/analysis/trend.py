"""How a pair's order, or a pattern's rate, moves over time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from binolex.analysis.frequencies import Rate, by_document, rates_in
from binolex.analysis.groups import GroupCounts
from binolex.analysis.slopes import Observation, slope
from binolex.counts.damping import witness_of
from binolex.counts.interface import Counts, periods_of
from binolex.counts.meaning import as_meant
from binolex.counts.searching import counting_search
from binolex.counts.selecting import counts_of
from binolex.errors import check_choice, check_number
from binolex.records import TokenUnit, Unit, Words
from binolex.store.read.learning import authors
from binolex.store.select.selection import Counted, Selectable, selection_of


@dataclass(frozen=True, kw_only=True)
class OverTime:
    middle_year: float | None = None  # halfway between the period's first and last year with text
    # These two are the same in every period.
    trend_slope: float | None = None  # a year's change in the log of the odds, or of the rate
    trend_p: float | None = None


@dataclass(frozen=True)
class _Thin(GroupCounts):
    thin: bool


@dataclass(frozen=True)
class Period(OverTime, _Thin):
    """`group` is the period's first year. A thin one rests on too few authors to cite."""


@dataclass(frozen=True)
class RatePeriod(OverTime, Rate):
    """A pattern's rate in the period whose first year is `group`."""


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
        return periods_for(counts_of(selection), pair.items, step)


def periods_for(counts: Counts, items: Words, step: int) -> list[Period]:
    periods = counts.over_time(items, step)
    if counts.is_text:
        by_year = counts.periods(1)
        year_of = {own: int(year.value or 0) for year in by_year for own in year.sizes}
        (phrase,), years = counts.find([items]), [int(year.value or 0) for year in by_year]
        observations = [
            Observation(
                year_of[use.document],
                witness_of(use.author, use.document),
                hit * use.times,
                use.times,
            )
            for uses, hit in ((phrase.forward, 1), (phrase.backward, 0))
            for use in uses
            if use.document in year_of
        ]
    else:  # n-grams have no authors, so a year stands for one
        yearly = {int(own.value or 0): own.tally for own in counts.over_time(items, 1)}
        years = list(yearly)
        observations = [Observation(year, year, own.ab, own.total) for year, own in yearly.items()]
    (per_year, p), middles = slope(observations, "share"), _middles(years, step)
    return [
        Period(
            **vars(GroupCounts.of(own)),
            middle_year=middles[int(own.value or 0)],
            trend_slope=per_year,
            trend_p=p,
            thin=own.tally.is_thin,
        )
        for own in periods
    ]


def rate_trend(
    store: Selectable, pattern: str, *, step: int = 10, unit: TokenUnit = "form"
) -> list[RatePeriod]:
    """A pattern's rate in each period of `step` years that has text."""
    check_number("step", step, 1)
    check_choice("unit", unit, get_args(TokenUnit))
    selection = selection_of(store)
    with selection.store.snapshot():
        search = counting_search(selection, pattern, by_lemma=unit == "lemma", needs_text=True)
        subcorpus, counts = search.text.subcorpus, by_document(search)
        rates, by_year = rates_in(periods_of(subcorpus, step), counts), periods_of(subcorpus, 1)
        author_of = dict(authors(subcorpus))
    observations = [
        Observation(int(year.value or 0), witness_of(author_of[own], own), counts[own], words)
        for year in by_year
        for own, words in year.sizes.items()
    ]
    per_year, p = slope(observations, "rate")
    middles = _middles([int(year.value or 0) for year in by_year], step)
    return [
        RatePeriod(
            **vars(own), middle_year=middles[int(own.group or 0)], trend_slope=per_year, trend_p=p
        )
        for own in rates
    ]


def _middles(years: Sequence[int], step: int) -> dict[int, float]:
    """By each period's first year. `years` are in order."""
    firsts = {year // step * step: year for year in reversed(years)}
    lasts = {year // step * step: year for year in years}
    return {start: (firsts[start] + lasts[start]) / 2 for start in firsts}
