"""The figures of a study of binomials."""

from collections.abc import Sequence
from pathlib import Path
from textwrap import wrap
from typing import Any

import binolex
from binolex.cli.plots.figures import GREY, INK, SMALL, label, new_axes
from binolex.cli.terminal import printable
from binolex.errors import RequestError

MOST_KEY_PAIRS = 25
_LABEL_WIDTH = 60
_MOST_LEVEL_COUNTS, _MOST_COUNTS = 14, 45  # that fit above a plot, level and upright


def plot_trend(path: Path, periods: Sequence["binolex.Period"], phrase: str, step: int) -> None:
    with new_axes(path, "", _year_label(step), f"Share of “{phrase}”") as axes:
        _draw_shares(axes, periods, step, "Share, with its 90% interval")


def plot_set_trend(path: Path, shares: "binolex.SetShares", step: int) -> None:
    names = list(dict.fromkeys(row.binomial for row in shares.each))
    about = f"Share of the order in “{names[0]}”"
    with new_axes(
        path,
        "",
        _year_label(step),
        f"{about}\nand {len(names) - 1} more pairs" if names[1:] else about,
    ) as axes:
        used = [row for row in shares.each if row.p_ab is not None and not row.thin]
        beside = [_middle(row, step) + step / 5 for row in used]
        axes.plot(
            beside,
            [row.p_ab for row in used],
            "_",
            color=GREY,
            label="Single pairs (not the rarest)",
        )
        _draw_shares(axes, shares.pooled, step, "All pairs, with the 90% interval")


def _year_label(step: int) -> str:
    return "Year" if step == 1 else f"Year (the middle of each {step} years)"


def _middle(period: "binolex.Period", step: int) -> float:
    return float(period.group or 0) + step // 2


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
            years = [_middle(period, step) for period in rows]
            lows, highs = [row.low for row in rows], [row.high for row in rows]
            axes.vlines(years, lows, highs, INK, "dotted" if is_thin else "solid", linewidth=1)
            fill, shares = "white" if is_thin else INK, [row.p_ab for row in rows]
            axes.plot(years, shares, "o", color=INK, mfc=fill, ms=5, label=legend, clip_on=False)
    axes.axhline(0.5, color=GREY, linewidth=0.6, linestyle="dashed", zorder=0)
    axes.xaxis.get_major_locator().set_params(integer=True)
    axes.ticklabel_format(axis="x", useOffset=False)
    span = (_middle(used[-1], step) - _middle(used[0], step)) / step + 1
    labelled = used[:: int(span // _MOST_COUNTS) + 1]
    top = axes.secondary_xaxis("top", xlabel="Uses, in both orders")
    top.set_xticks(
        [_middle(period, step) for period in labelled],
        [f"{period.count_ab + period.count_ba:,}" for period in labelled],
        fontsize=SMALL,
        rotation=90 if span > _MOST_LEVEL_COUNTS else 0,
    )
    top.spines["top"].set_visible(False)
    top.tick_params(length=0, pad=6)
    axes.figure.legend(loc="outside lower center", ncols=2, columnspacing=1, handletextpad=0.2)


def plot_keyness(
    path: Path, rows: Sequence["binolex.Keyness | binolex.Keyword"], first: str, second: str
) -> None:
    if not rows:
        raise RequestError("There are no rows to plot.")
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
        right = axes.secondary_yaxis("right")
        counts = [f"{row.first_count:,} : {row.second_count:,}" for row in rows]
        right.set_yticks(places, counts, fontsize=SMALL)
        right.spines["right"].set_visible(False)
        right.tick_params(length=0)


def plot_distribution(path: Path, bands: Sequence["binolex.ScoreBand"]) -> None:
    about = "Irreversibility score (percent of uses in the commoner order)"
    with new_axes(
        path, "", about, f"Binomials (n = {sum(band.pairs for band in bands):,})"
    ) as axes:
        names = [band.band.replace(" to ", "–\n") for band in bands]
        axes.bar(names, [band.pairs for band in bands], color="0.75", edgecolor=INK, linewidth=0.6)
        for place, band in enumerate(bands):
            label(axes, f"{band.pairs:,}", (place, band.pairs), (0, 3), ha="center")
        axes.tick_params(axis="x", labelsize=9)
        axes.yaxis.get_major_locator().set_params(integer=True)
