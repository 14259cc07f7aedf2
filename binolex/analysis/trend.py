"""How a pair's order, or a pattern's rate, moves over time, with a test of the slope.

docs/statistics.md has the formula.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

import numpy as np

from binolex.analysis.frequencies import Rate, by_document, rates_in
from binolex.analysis.groups import GroupCounts
from binolex.arrays import Floats, numbered, sigmoid
from binolex.counts.damping import witness_of
from binolex.counts.interface import Counts, periods_of
from binolex.counts.meaning import as_meant
from binolex.counts.searching import counting_search
from binolex.counts.selecting import counts_of
from binolex.errors import check_choice, check_number
from binolex.records import TokenUnit, Unit, Words
from binolex.store.read.learning import authors
from binolex.store.select.selection import Counted, Selectable, selection_of

LEAST_AUTHORS = 5
_NEWTON_STEPS, _CONVERGED = 50, 1e-6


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


class Observation(NamedTuple):
    year: int
    author: Hashable  # or a document whose author is not known
    hits: float
    size: float  # the uses in both orders, or the words


class Slope(NamedTuple):
    per_year: float | None = None  # in the natural logarithm of the odds, or of the rate
    p: float | None = None


def slope(observations: Sequence[Observation], kind: Literal["share", "rate"]) -> Slope:
    """By logistic or Poisson regression, with the error that leaving out each author shows.

    It is empty if there are too few authors, or if no finite slope fits.
    """
    from scipy.special import stdtr  # slow to load

    used = [own for own in observations if own.size]
    names, authors = numbered((own.author for own in used), len(used))
    if len(names) < LEAST_AUTHORS or len({own.year for own in used}) < 2:
        return Slope()
    years, hits, sizes = np.array([(own.year, own.hits, own.size) for own in used], float).T
    weights, outcomes = sizes / sizes.mean(), hits / sizes
    if not np.ptp(outcomes):
        return Slope(0.0, 1.0)
    if kind == "rate":
        outcomes /= np.average(outcomes, weights=weights)
    design = np.column_stack([np.ones(len(used)), (years - years.mean()) / years.std()])
    coefficients = np.zeros(2)
    for _ in range(_NEWTON_STEPS):
        linear = (design @ coefficients).clip(-30, 30)
        fitted = sigmoid(linear) if kind == "share" else np.exp(linear)
        variances = fitted * (1 - fitted) if kind == "share" else fitted
        information = (weights * variances)[:, None, None] * design[:, :, None] * design[:, None, :]
        scores = design * (weights * (outcomes - fitted))[:, None]
        step = (_inverse(information.sum(axis=0)) @ scores.sum(axis=0)).clip(-2, 2)
        coefficients += step
        if np.abs(step).max() < _CONVERGED:
            break
    else:
        return Slope()
    # Mancl and DeRouen 2001. The plain sandwich would let one prolific author make a trend.
    own_information, own_scores = np.zeros((len(names), 2, 2)), np.zeros((len(names), 2, 1))
    np.add.at(own_information, authors, information)
    np.add.at(own_scores, authors, scores[:, :, None])
    without_each = information.sum(axis=0) - own_information
    if (np.linalg.matrix_rank(without_each, rtol=1e-9) < 2).any():
        return Slope()  # the slope rests on one author
    error = np.linalg.norm((_inverse(without_each) @ own_scores)[:, 1])
    p = 2 * stdtr(len(names) - 1, -abs(coefficients[1]) / max(float(error), 1e-300))
    return Slope(float(coefficients[1] / years.std()), float(p))


def _inverse(matrices: Floats) -> Floats:
    inverses: Floats = np.linalg.pinv(matrices, 1e-15, hermitian=True)
    return inverses
