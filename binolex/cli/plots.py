"""Draws results as PNG, SVG or PDF, with matplotlib, which is an optional extra."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import binolex
from binolex.cli.terminal import note, printable
from binolex.errors import RequestError
from binolex.store.files import new_file, refuse_to_replace

_SUFFIXES = (".png", ".svg", ".pdf")
_INK, _FAINT = "#1f5f8b", "#8a8a8a"
# Corpus text in a label must stay text, even with two dollar signs in it.
_STYLE: Any = {"text.parse_math": False, "axes.spines.top": False, "axes.spines.right": False}


def check_plot(path: Path | None, force: bool) -> None:
    """Before the work, so that none is wasted."""
    if path is None:
        return
    if path.suffix.lower() not in _SUFFIXES:
        raise RequestError(f"A plot's name must end in {', '.join(_SUFFIXES)}, unlike {path}.")
    refuse_to_replace(path, force)
    if find_spec("matplotlib") is None:
        raise RequestError(
            '--plot needs matplotlib. In the binolex folder, run: pip install ".[plot]"'
        )


@contextmanager
def _axes(
    path: Path, title: str, x: str, y: str, size: tuple[float, float] = (7, 4.2)
) -> Iterator[Any]:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    with rc_context(_STYLE), new_file(path, force=True) as draft:
        figure = Figure(figsize=size, layout="constrained")
        yield figure.add_subplot(title=printable(title), xlabel=x, ylabel=printable(y))
        figure.savefig(draft, dpi=150)
    note(f"Wrote {path}.")


def _log_scale(axis: Any) -> None:
    axis.axes.set(**{f"{axis.axis_name}scale": "log"})
    axis.set_major_formatter("{x:,.0f}")
    axis.set_minor_formatter("")


def plot_trend(path: Path, periods: Sequence["binolex.Period"], phrase: str, step: int) -> None:
    with _axes(
        path, f"“{phrase}” over time, with 90% intervals", "year", "share of this order"
    ) as axes:
        for thin, label in ((False, "enough witnesses"), (True, "thin")):
            rows = [
                (float(p.group or 0) + step / 2, p.p_ab, p.low or 0, p.high or 0)
                for p in periods
                if p.thin == thin and p.p_ab is not None
            ]
            if rows:
                years, shares, lows, highs = zip(*rows, strict=True)
                colour = _FAINT if thin else _INK
                axes.vlines(years, lows, highs, colour, linestyles="dotted" if thin else "solid")
                axes.plot(
                    years,
                    shares,
                    "o",
                    color=colour,
                    mfc="white" if thin else colour,
                    label=label,
                    clip_on=False,
                )
        axes.axhline(0.5, color=_FAINT, linewidth=0.5)
        axes.set_ylim(0, 1)
        axes.figure.legend(loc="outside lower center", ncols=2, frameon=False)


def plot_calibration(path: Path, bins: Sequence["binolex.CalibrationBin"]) -> None:
    with _axes(
        path, f"Calibration of {bins[0].model}", "mean p_ab", "mean gold share", (5, 5)
    ) as axes:
        axes.plot([0, 1], [0, 1], color=_FAINT, linewidth=0.7)
        axes.plot([b.mean_p for b in bins], [b.mean_share for b in bins], "o-", color=_INK)
        for tenth in bins:
            axes.annotate(
                f"n = {tenth.n}",
                (tenth.mean_p, tenth.mean_share),
                (6, -10),
                textcoords="offset points",
                fontsize=8,
            )
        axes.set(xlim=(0, 1), ylim=(0, 1))


def plot_curve(path: Path, points: Sequence["binolex.CurvePoint"]) -> None:
    with _axes(
        path, f"Learning curve of {points[0].model}", "words read", "percent of gold pairs"
    ) as axes:
        words = [point.words for point in points]
        axes.plot(words, [p.accuracy for p in points], "o-", color=_INK, label="ordered rightly")
        axes.plot(words, [p.seen for p in points], "o--", color=_FAINT, label="seen")
        _log_scale(axes.xaxis)
        axes.set_ylim(0, 100)
        axes.legend(frameon=False)


def plot_zipf(path: Path, points: Sequence["binolex.ZipfPoint"]) -> None:
    with _axes(path, "Word frequency against rank", "rank", "count") as axes:
        axes.plot(
            [p.rank for p in points], [p.count for p in points], "o-", color=_INK, markersize=3
        )
        for point in points[::3]:
            axes.annotate(
                printable(point.word[:20]),
                (point.rank, point.count),
                (4, 4),
                textcoords="offset points",
                fontsize=8,
            )
        _log_scale(axes.xaxis)
        _log_scale(axes.yaxis)


def plot_tree(
    path: Path, tree: Sequence["binolex.Branch"], tips: Sequence["binolex.Branch"]
) -> None:
    """`tips` are the nodes at which the drawing stops."""
    with _axes(
        path, f"{tree[0].kind.capitalize()} classes", "", "", (10, 0.8 + 0.19 * len(tips))
    ) as axes:
        places = {tip.number: (0.0, float(-row)) for row, tip in enumerate(tips)}
        for branch in reversed(tree):  # children before their parents
            below = [
                places[b.number] for b in tree if b.parent == branch.number and b.number in places
            ]
            if branch.number not in places and len(below) == 2:
                (x1, y1), (x2, y2) = below
                places[branch.number] = x, _ = min(x1, x2) - 1, (y1 + y2) / 2
                axes.plot([x1, x, x, x2], [y1, y1, y2, y2], color=_INK, linewidth=0.8)
        depth = 1 - min(x for x, _ in places.values())
        for row, tip in enumerate(tips):
            axes.text(
                0.2,
                -row,
                printable(f"{tip.number}  {tip.pattern}"[:30]),
                va="center",
                fontsize=8,
                color=_FAINT,
            )
            axes.text(depth, -row, printable(tip.members[:70]), va="center", fontsize=8)
        axes.set(xlim=(-depth, 3.2 * depth), ylim=(-len(tips), 1))
        axes.set_axis_off()
