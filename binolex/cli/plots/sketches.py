"""The figure of a sketch: each collocate's logDice with one word, or with each of two."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import binolex
from binolex.cli.plots.figures import GREY, INK, SMALL, count_column, label, new_axes, require_rows
from binolex.cli.terminal import printable

_MOST_ROWS = 60


def plot_sketch(path: Path, rows: Sequence["binolex.SketchRow"], other: str | None) -> None:
    """It has whole relations, as many as fit a page."""
    require_rows(rows)
    places: dict[int, binolex.SketchRow] = {}
    headings: dict[int, str] = {}
    for relation, own in groupby(rows, lambda row: row.relation):
        start, listed = len(places) + len(headings), list(own)[:_MOST_ROWS]
        if not places or len(places) + len(listed) <= _MOST_ROWS:
            headings[start] = relation
            places |= dict(enumerate(listed, start + 1))
    size = len(places) + len(headings)
    with new_axes(path, "", "logDice", "", (6.5, 1.2 + 0.16 * size)) as axes:
        first = {place: row.log_dice for place, row in places.items() if row.log_dice is not None}
        second = {
            at: row.other_log_dice for at, row in places.items() if row.other_log_dice is not None
        }
        both = [place for place in first if place in second]
        axes.hlines(
            both, [first[at] for at in both], [second[at] for at in both], GREY, linewidth=1
        )
        marks = axes.plot(list(first.values()), list(first), "o", color=INK, ms=4)
        if other:
            marks += axes.plot(
                list(second.values()), list(second), "o", color=INK, mfc="white", ms=4
            )
        names = [printable(name) for name in (rows[0].headword, other) if name]
        axes.figure.legend(marks, names, loc="outside upper center", ncols=2)
        axes.set_yticks(
            list(places), [printable(row.word[:30]) for row in places.values()], fontsize=SMALL
        )
        axes.set_ylim(size, -1)
        for place, relation in headings.items():
            label(
                axes,
                relation,
                (0, place),
                (4, -3),
                xycoords=("axes fraction", "data"),
                weight="bold",
            )
        counts = [
            f"{row.count:,}" + (f" : {row.other_count:,}" if other else "")
            for row in places.values()
        ]
        count_column(axes, places, counts, "Count")
