"""The figures that describe or score a model."""

from collections.abc import Sequence
from pathlib import Path

import binolex
from binolex.cli.plots.figures import GREY, INK, SMALL, label, log_scale, new_axes
from binolex.cli.terminal import printable


def plot_calibration(path: Path, bins: Sequence["binolex.CalibrationBin"]) -> None:
    title = f"Calibration of the model “{bins[0].model}”"
    x, y = "Predicted share of an order (mean)", "Observed share (mean)"
    with new_axes(path, title, x, y, (4.5, 4.5)) as axes:
        axes.plot([0, 1], [0, 1], color=GREY, linewidth=0.7, linestyle="dashed")
        axes.plot([b.mean_p for b in bins], [b.mean_share for b in bins], "o-", color=INK, ms=4)
        for tenth in bins:
            label(axes, f"n = {tenth.n:,}", (tenth.mean_p, tenth.mean_share), (6, -9))
        axes.set(xlim=(0, 1), ylim=(0, 1))


def plot_curve(path: Path, points: Sequence["binolex.CurvePoint"]) -> None:
    title = f"Learning curve of the model “{points[0].model}”"
    y = f"Percent of the test pairs (n = {points[0].pairs:,})"
    with new_axes(path, title, "Words of text (log scale)", y) as axes:
        words, right, seen = zip(*((p.words, p.accuracy, p.seen) for p in points), strict=True)
        axes.plot(words, right, "o-", color=INK, ms=4, label="Commoner order predicted")
        axes.plot(words, seen, "s--", color=INK, mfc="white", ms=4, label="Found in the text")
        log_scale(axes.xaxis)
        axes.set_ylim(0, 100)
        axes.legend()


def plot_zipf(path: Path, points: Sequence["binolex.ZipfPoint"]) -> None:
    with new_axes(path, "", "Rank of the word (log scale)", "Frequency (log scale)") as axes:
        axes.plot([p.rank for p in points], [p.count for p in points], "o-", color=INK, ms=3)
        for point in points[::3]:
            label(axes, f"“{point.word[:20]}” {point.count:,}", (point.rank, point.count), (4, 4))
        log_scale(axes.xaxis)
        log_scale(axes.yaxis)


def plot_tree(
    path: Path, tree: Sequence["binolex.Branch"], tips: Sequence["binolex.Branch"]
) -> None:
    """`tips` are the nodes at which the drawing stops."""
    with new_axes(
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
                axes.plot([x1, x, x, x2], [y1, y1, y2, y2], color=INK, linewidth=0.8)
        depth = 1 - min(x for x, _ in places.values())
        for row, tip in enumerate(tips):
            axes.text(
                0.2,
                -row,
                printable(f"{tip.number}  {tip.tag}  {tip.pattern}"[:32]),
                va="center",
                fontsize=SMALL,
            )
            axes.text(1.3 * depth, -row, f"{tip.count:,}", va="center", ha="right", fontsize=SMALL)
            axes.text(1.4 * depth, -row, printable(tip.members[:70]), va="center", fontsize=SMALL)
        for place, heading in ((0.2, "Class and typical context"), (1.4 * depth, "Typical words")):
            axes.text(place, 1.2, heading, va="center", fontsize=SMALL, weight="bold")
        axes.text(
            1.3 * depth, 1.2, "Tokens", va="center", ha="right", fontsize=SMALL, weight="bold"
        )
        axes.set(xlim=(-depth, 3.4 * depth), ylim=(-len(tips), 2))
        axes.set_axis_off()
