"""The figures of a pattern's frequency."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import binolex
from binolex.cli.plots.figures import INK, count_column, new_axes, require_rows
from binolex.cli.plots.studies import finish_years, year_label
from binolex.cli.terminal import printable

MOST_BARS = 40
_LONGEST_TITLE = 60
_RATE_LEGENDS = ("Rate, with its 90% interval", "No interval: no match, or one document")
_PER_MILLION = "Per million words"


def plot_frequencies(path: Path, rows: Sequence[tuple[str, int, float]], title: str) -> None:
    """Each row has a name, a count and a rate."""
    with _bar_axes(path, rows[:MOST_BARS], _titled(title, len(rows)), _PER_MILLION):
        pass


def plot_rates(path: Path, rates: Sequence["binolex.Rate"], title: str) -> None:
    title = _titled(title, len(rates))
    if len(rates) > MOST_BARS:
        rates = sorted(rates, key=lambda rate: -(rate.per_million or 0))[:MOST_BARS]
    rows = [
        ("(none)" if rate.group is None else str(rate.group), rate.count, rate.per_million or 0)
        for rate in rates
    ]
    with _bar_axes(path, rows, title, f"{_PER_MILLION}, with the 90% interval") as axes:
        end, intervals, cut = _intervals(range(len(rates)), rates)
        axes.hlines(*intervals, INK, linewidth=1)
        axes.plot([end] * len(cut), cut, ">", color=INK, ms=4, clip_on=False)
        axes.set_xlim(0, end)


def plot_rate_trend(
    path: Path, rates: Sequence["binolex.RatePeriod"], pattern: str, step: int
) -> None:
    with new_axes(path, pattern[:_LONGEST_TITLE], year_label(step), _PER_MILLION) as axes:
        years = [rate.middle_year or 0 for rate in rates]
        for is_bare, legend in enumerate(_RATE_LEGENDS):
            if own := [rate for rate in rates if (rate.low is None) == is_bare]:
                points = [rate.middle_year for rate in own], [rate.per_million for rate in own]
                fill = "white" if is_bare else INK
                axes.plot(*points, "o", color=INK, mfc=fill, ms=4, label=legend, clip_on=False)
        end, intervals, cut = _intervals(years, rates)
        axes.vlines(*intervals, INK, linewidth=1)
        axes.plot(cut, [end] * len(cut), "^", color=INK, ms=4, clip_on=False)
        axes.set_ylim(0, end)
        counts = {year: rate.count for year, rate in zip(years, rates, strict=True)}
        finish_years(axes, counts, step, "Matches")


def _titled(title: str, rows: int) -> str:
    return title[:_LONGEST_TITLE] + f" (the top {MOST_BARS} of {rows:,})" * (rows > MOST_BARS)


def _intervals(
    places: Sequence[float], rates: Sequence["binolex.Rate"]
) -> tuple[float, list[list[Any]], list[float]]:
    """Where the axis ends, the lines to draw, and the places of those that run past its end."""
    known = {at: rate for at, rate in zip(places, rates, strict=True) if rate.low is not None}
    lows, highs = [own.low for own in known.values()], [own.high or 0 for own in known.values()]
    highest = max(rate.per_million or 0 for rate in rates) or 1
    end = min(1.05 * max([highest, *highs]), 2 * highest)
    cut = [at for at, high in zip(known, highs, strict=True) if high > end]
    return end, [list(known), lows, highs], cut


@contextmanager
def _bar_axes(
    path: Path, rows: Sequence[tuple[str, int, float]], title: str, about: str
) -> Iterator[Any]:
    require_rows(rows)
    names, counts, rates = zip(*rows, strict=True)
    with new_axes(path, title, about, "", (6.5, 1.3 + 0.22 * len(rows))) as axes:
        places = range(len(rows))
        axes.barh(places, rates, color="0.75", edgecolor=INK, linewidth=0.6)
        axes.set_yticks(places, [printable(name[:40]) for name in names], fontsize=9)
        axes.set_ylim(len(rows) - 0.4, -0.6)
        count_column(axes, places, [f"{count:,}" for count in counts], "Count")
        yield axes
