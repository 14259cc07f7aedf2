"""The figures of a pattern's frequency."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import binolex
from binolex.cli.plots.figures import INK, SMALL, new_axes
from binolex.cli.plots.studies import year_label
from binolex.cli.terminal import printable
from binolex.errors import RequestError

MOST_BARS = 40
_PER_MILLION = "Per million words"


def plot_frequencies(path: Path, rows: Sequence[tuple[str, int, float]], title: str) -> None:
    """Each row has a name, a count and a rate."""
    with _bar_axes(path, rows[:MOST_BARS], title, _PER_MILLION):
        pass


def plot_rates(path: Path, rates: Sequence["binolex.Rate"], title: str) -> None:
    if len(rates) > MOST_BARS:
        rates = sorted(rates, key=lambda rate: -(rate.per_million or 0))[:MOST_BARS]
    rows = [
        ("(none)" if rate.group is None else str(rate.group), rate.count, rate.per_million or 0)
        for rate in rates
    ]
    with _bar_axes(path, rows, title, f"{_PER_MILLION}, with the 90% interval") as axes:
        axes.hlines(*_intervals(range(len(rates)), rates), INK, linewidth=1)


def plot_rate_trend(
    path: Path, rates: Sequence["binolex.RatePeriod"], pattern: str, step: int
) -> None:
    about = f"{_PER_MILLION}, with the 90% interval"
    with new_axes(path, pattern[:80], year_label(step), about) as axes:
        years = [rate.middle_year or 0 for rate in rates]
        axes.plot(years, [rate.per_million for rate in rates], "o", color=INK, ms=4, clip_on=False)
        highest = max(rate.per_million or 0 for rate in rates) or 1
        axes.vlines(*_intervals(years, rates), INK, linewidth=1)
        axes.set_ylim(0, min(axes.get_ylim()[1], 2 * highest))
        axes.xaxis.get_major_locator().set_params(integer=True)
        axes.ticklabel_format(axis="x", useOffset=False)


def _intervals(places: Sequence[float], rates: Sequence["binolex.Rate"]) -> list[list[Any]]:
    known = [(at, rate) for at, rate in zip(places, rates, strict=True) if rate.low is not None]
    return [[at for at, _ in known], [own.low for _, own in known], [own.high for _, own in known]]


@contextmanager
def _bar_axes(
    path: Path, rows: Sequence[tuple[str, int, float]], title: str, about: str
) -> Iterator[Any]:
    if not rows:
        raise RequestError("There are no rows to plot.")
    names, counts, rates = zip(*rows, strict=True)
    with new_axes(path, title[:80], about, "", (6.5, 1.3 + 0.22 * len(rows))) as axes:
        places = range(len(rows))
        axes.barh(places, rates, color="0.75", edgecolor=INK, linewidth=0.6)
        axes.set_yticks(places, [printable(name[:40]) for name in names], fontsize=9)
        axes.set_ylim(len(rows) - 0.4, -0.6)
        right = axes.secondary_yaxis("right", ylabel="Count")
        right.set_yticks(places, [f"{count:,}" for count in counts], fontsize=SMALL)
        right.spines["right"].set_visible(False)
        right.tick_params(length=0)
        yield axes
        axes.set_xlim(0, min(axes.get_xlim()[1], 2 * max(rates) or 1))
