"""The figures of a study of binomials."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from textwrap import wrap
from typing import Any

import binolex
from binolex.cli.plots.figures import GREY, INK, SMALL, count_column, label, new_axes, require_rows
from binolex.cli.terminal import printable

MOST_KEY_PAIRS = 25
_LABEL_WIDTH = 60
_SCORE_AXIS = "Irreversibility score (percent of uses in the commoner order)"
_MOST_LINES, _LINE_HEIGHT = 20, 0.045
_MARKS = "s^vD<>P*Xp"  # filled, and then hollow
_MOST_LEVEL_COUNTS, _MOST_COUNTS = 14, 50  # that fit above a plot, level and upright


def plot_trend(path: Path, periods: Sequence["binolex.Period"], phrase: str, step: int) -> None:
    with new_axes(path, "", year_label(step), f"Share of “{phrase}”") as axes:
        _draw_shares(axes, periods, step, "Share, with its 90% interval")


def plot_set_trend(path: Path, shares: "binolex.SetShares", step: int) -> None:
    lines: dict[str, list[tuple[float, float]]] = defaultdict(list)
    uses = Counter[str]()
    for row in (row for row in shares.each if row.p_ab is not None):
        lines[row.binomial].append((_middle(row), row.p_ab or 0))
        uses[row.binomial] += row.count_ab + row.count_ba
    drawn = {name: lines[name] for name, _ in uses.most_common(_MOST_LINES)}
    which = "Single pairs" if len(drawn) == len(lines) else f"The {len(drawn)} commonest pairs"
    with new_axes(path, "", year_label(step), "Share of the order given", (7, 4.5)) as axes:
        ends = sorted(drawn, key=lambda name: drawn[name][-1][1])
        heights = _spread([drawn[name][-1][1] for name in ends])
        for number, (name, height) in enumerate(zip(ends, heights, strict=True)):
            # A line to the label would pass for data where a pair ends early, so a mark joins them.
            mark = {"color": GREY, "marker": _MARKS[number % len(_MARKS)], "ms": 3.5}
            mark["mfc"] = GREY if number < len(_MARKS) else "white"
            axes.plot(*zip(*drawn[name], strict=True), linewidth=0.7, **mark)
            beside = {"transform": axes.get_yaxis_transform(), "clip_on": False}
            axes.plot(1.03, height, **mark, **beside)
            axes.text(1.05, height, printable(name[:30]), va="center", fontsize=SMALL, **beside)
        axes.plot([], [], color=GREY, linewidth=0.7, label=which)
        _draw_shares(axes, shares.pooled, step, "All pairs, with the 90% interval")


def _spread(heights: list[float]) -> list[float]:
    """Labels as near these rising heights as they can be without touching."""
    spread = [max(height, number * _LINE_HEIGHT) for number, height in enumerate(heights)]
    for number in reversed(range(len(spread))):
        above = spread[number + 1] - _LINE_HEIGHT if number + 1 < len(spread) else 1
        spread[number] = min(spread[number], above)
    return spread


def year_label(step: int) -> str:
    return "Year" if step == 1 else f"Year (the middle of the text in each {step} years)"


def _middle(period: "binolex.Period") -> float:
    return period.middle_year or 0


def _draw_shares(axes: Any, periods: Sequence["binolex.Period"], step: int, name: str) -> None:
    used = [period for period in periods if period.p_ab is not None]
    axes.set_ylim(0, 1)
    if not used:
        axes.text(0.5, 0.5, "No uses", ha="center", transform=axes.transAxes)
        return
    has_authors = any(period.witnesses for period in used)
    few = "Under 5 authors or documents" if has_authors else "Under 20 uses"
    for is_thin, legend in ((False, name), (True, few)):
        if rows := [period for period in used if period.thin == is_thin]:
            years = [_middle(period) for period in rows]
            lows, highs = [row.low for row in rows], [row.high for row in rows]
            axes.vlines(years, lows, highs, INK, "dotted" if is_thin else "solid", linewidth=1)
            fill, shares = "white" if is_thin else INK, [row.p_ab for row in rows]
            axes.plot(years, shares, "o", color=INK, mfc=fill, ms=5, label=legend, clip_on=False)
    axes.axhline(0.5, color=GREY, linewidth=0.6, linestyle="dashed", zorder=0)
    counts = {_middle(period): period.count_ab + period.count_ba for period in used}
    finish_years(axes, counts, step, "Uses, in both orders")


def finish_years(axes: Any, counts: Mapping[float, int], step: int, about: str) -> None:
    """Writes each year's count above the plot, where there is room, and the legend below."""
    axes.xaxis.get_major_locator().set_params(integer=True)
    axes.ticklabel_format(axis="x", useOffset=False)
    span = max(counts) - min(counts) + step
    labelled = [min(counts)]
    for year in sorted(counts):
        if year - labelled[-1] >= span / _MOST_COUNTS:
            labelled.append(year)
    is_crowded = any(b - a < span / _MOST_LEVEL_COUNTS for a, b in pairwise(labelled))
    top = axes.secondary_xaxis("top", xlabel=about)
    texts = [f"{counts[year]:,}" for year in labelled]
    top.set_xticks(labelled, texts, fontsize=SMALL, rotation=90 if is_crowded else 0)
    top.spines["top"].set_visible(False)
    top.tick_params(length=0, pad=6)
    axes.figure.legend(loc="outside lower center", ncols=2, columnspacing=1, handletextpad=0.2)


def plot_keyness(
    path: Path, rows: Sequence["binolex.Keyness | binolex.Keyword"], first: str, second: str
) -> None:
    require_rows(rows)
    rows = sorted(rows, key=lambda row: row.log_ratio)
    about = [
        "Log ratio (base 2), with its 95% interval",
        *wrap(f"A: {first}. B: {second}.", _LABEL_WIDTH),
        "Above 0, it is commoner in A than in B.",
    ]
    height = 0.8 + 0.22 * (len(rows) + len(about))
    with new_axes(path, "", "\n".join(about), "", (6.5, height)) as axes:
        places = range(len(rows))
        axes.hlines(places, [r.low for r in rows], [r.high for r in rows], INK, linewidth=1)
        axes.plot([row.log_ratio for row in rows], places, "o", color=INK, ms=4)
        axes.axvline(0, color=GREY, linewidth=0.6, linestyle="dashed")
        axes.locator_params(axis="x", nbins=6, integer=True)
        names = (row.binomial if isinstance(row, binolex.Keyness) else row.match for row in rows)
        axes.set_yticks(places, [printable(name[:40]) for name in names], fontsize=9)
        label(axes, "Uses, A : B", (1, 1), (4, 4), xycoords="axes fraction", weight="bold")
        counts = [f"{row.first_count:,} : {row.second_count:,}" for row in rows]
        count_column(axes, places, counts)


def plot_distribution(path: Path, bands: Sequence["binolex.ScoreBand"]) -> None:
    with new_axes(
        path, "", _SCORE_AXIS, f"Binomials (n = {sum(band.pairs for band in bands):,})"
    ) as axes:
        names = [band.band.replace(" to ", "–\n") for band in bands]
        axes.bar(names, [band.pairs for band in bands], color="0.75", edgecolor=INK, linewidth=0.6)
        for place, band in enumerate(bands):
            label(axes, f"{band.pairs:,}", (place, band.pairs), (0, 3), ha="center")
        axes.tick_params(axis="x", labelsize=9)
        axes.yaxis.get_major_locator().set_params(integer=True)


def plot_scores_by_group(path: Path, studies: Mapping[str, "binolex.Irreversibility"]) -> None:
    drawn = list(studies.items())[:MOST_KEY_PAIRS]
    with new_axes(path, "", _SCORE_AXIS, "", (6.5, 1.2 + 0.35 * len(drawn))) as axes:
        axes.boxplot(
            [[pair.irreversibility for pair in study.pairs] for _, study in drawn],
            tick_labels=[f"{printable(name[:40])} (n = {len(own.pairs):,})" for name, own in drawn],
            orientation="horizontal",
            medianprops={"color": INK},
            flierprops={"markersize": 3},
        )
        axes.invert_yaxis()
