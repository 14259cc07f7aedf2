"""Prints the results that several commands share: shares and rates by group, and their tests."""

import math
from collections.abc import Sequence
from dataclasses import fields

import binolex
from binolex.cli.options import OutputFormat
from binolex.cli.render import show, show_records
from binolex.cli.tables import Row
from binolex.cli.terminal import note

_SHARE_BAR, _MOST_NAMED = 21, 10
_STEEPEST = 100  # beyond which the exponential could overflow
_FIGURES = ("count_ab", "count_ba", "witnesses", "p_ab", "low", "high", "")  # the last is a bar
_DATED = ("middle_year", "trend_slope", "trend_p")

_RATE_BAR = 24

DIFFERENCE_COLUMNS = (
    *("binomial", "change", "first_ab", "first_ba", "first_share"),
    *("second_ab", "second_ba", "second_share", "p", "q"),
)


def show_periods(
    periods: Sequence["binolex.Period"], phrase: str, output: OutputFormat, limit: int | None
) -> None:
    if output == "table":
        show(["year", *_FIGURES], map(_figures, periods), output, limit)
        note(f'p_ab is the share of "{phrase}".')
    else:
        show_records(binolex.Period, periods, output, limit, renamed={"group": "year"})


def note_slope(period: "binolex.Period | binolex.RatePeriod", measure: str) -> None:
    if period.trend_p is None:
        note("The slope has no test: that needs five authors or documents, and a finite slope.")
    else:
        note(f"The change in {measure} is {_slope(period)}, allowing for the habits of authors.")


def _slope(period: "binolex.Period | binolex.RatePeriod") -> str:
    change = math.expm1(min(10 * (period.trend_slope or 0), _STEEPEST))
    return f"{change:+.1%} in ten years, with p = {period.trend_p:.2g}"


def show_set(
    found: "binolex.SetShares", key: str, only_pooled: bool, output: OutputFormat, limit: int | None
) -> None:
    """A table leaves out the groups that lack a pair, and data has a row for every one."""
    each = [] if only_pooled else found.each
    if output == "table":
        rows = [row for row in each if row.pairs] + found.pooled
        header = ["binomial", key, *_FIGURES, "pairs"]
        show(header, ([row.binomial, *_figures(row), row.pairs] for row in rows), output, limit)
    else:
        own = [field.name for field in fields(binolex.SetShare) if field.name not in _DATED]
        is_dated = any(row.middle_year is not None for row in found.pooled)
        names = list(dict.fromkeys(["binomial", *own, *_DATED * is_dated]))
        data = ([getattr(row, name) for name in names] for row in (*each, *found.pooled))
        show([key if name == "group" else name for name in names], data, output, limit)
    slopes = {row.binomial: _slope(row) for row in each if row.trend_p is not None}
    for name, slope in slopes.items() if output == "table" else ():
        note(f'The change in the odds of "{name}" is {slope}.')
    note_pairs_left_out(found.left_out)
    note("Shares are of the orders given. A pooled 90% interval allows for pairs and for authors.")


def note_pairs_left_out(reasons: Sequence[str]) -> None:
    for reason in reasons[:_MOST_NAMED]:
        note(f"Left out {reason}.")
    if len(reasons) > _MOST_NAMED:
        note(f"Left out {len(reasons):,} rows in all.")


def _figures(period: "binolex.Period") -> Row:
    counts = period.count_ab, period.count_ba, period.witnesses or None
    group = "(none)" if period.group is None else period.group
    return [group, *counts, period.p_ab, period.low, period.high, _bar(period)]


def _bar(period: "binolex.Period") -> str:
    """The share from 0 to 1, inside its interval."""
    if period.p_ab is None:
        return "no uses"
    low, share, high = (
        round((_SHARE_BAR - 1) * (v or 0)) for v in (period.low, period.p_ab, period.high)
    )
    line, point = "·○" if period.thin else "─●"
    cells = (point if n == share else line if low <= n <= high else " " for n in range(_SHARE_BAR))
    return f"|{''.join(cells)}|{' thin' * period.thin}"


def show_rates(
    rates: Sequence["binolex.Rate"], key: str, output: OutputFormat, limit: int | None
) -> None:
    if output != "table":
        show_records(
            type(rates[0]) if rates else binolex.Rate, rates, output, limit, renamed={"group": key}
        )
        return
    highest = max((rate.per_million or 0 for rate in rates), default=0) or 1
    rows = (
        [
            "(none)" if rate.group is None else rate.group,
            *(rate.count, rate.per_million, rate.low, rate.high, rate.documents, rate.words),
            "█" * round(_RATE_BAR * (rate.per_million or 0) / highest),
        ]
        for rate in rates
    )
    show(
        [key, "count", "per_million", "low", "high", "documents", "words", ""], rows, output, limit
    )


def how_many_differ(differences: list["binolex.Difference"]) -> str:
    from binolex.analysis.differences import SIGNIFICANT

    common, sure = len(differences), sum(own.q < SIGNIFICANT for own in differences)
    return f"Pairs common on both sides: {common:,}. Different at q < {SIGNIFICANT}: {sure:,}."


def note_collinearity(
    rows: Sequence["binolex.ConstraintWeight | binolex.ConstraintEffect"],
) -> None:
    from binolex.analysis.regression import COLLINEAR

    for row in rows:
        if row.note:
            note(f"{row.constraint}: {row.note}.")
    if factors := [row.vif for row in rows if row.vif]:
        verdict = (
            "which is low enough for the weights to be read one by one"
            if max(factors) < COLLINEAR
            else f"and from {COLLINEAR} up a constraint's own weight is unsteady: merge or drop one"
        )
        note(
            f"Collinearity: the largest variance inflation factor is {max(factors):.1f}, {verdict}."
        )
