"""Prints concordance lines: aligned on the match in a table, and one row a token as data."""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from itertools import islice
from typing import Literal

from rich.cells import cell_len, set_cell_size

import binolex
from binolex.cli.options import OutputFormat
from binolex.cli.render import note_if_more, show
from binolex.cli.tables import bold, pad, shortened, terminal_width
from binolex.cli.terminal import note, printable

Layout = Literal["aligned", "sentences", "passages"]

_WIDTH_IN_A_PIPE = 170
_COUNTED = "+"
_TELLING = ("author", "genre", "year")


def show_lines(
    lines: Iterator["binolex.Line"],
    keys: Sequence[str],
    output: OutputFormat,
    limit: int | None,
    marks: bool | None,
    layout: Layout,
) -> None:
    """`marks` says when a table marks its counted lines.

    True is always, False is only if some line is counted, and None is never.
    """
    if output == "table":
        shown = list(islice(lines, limit))
        is_marked = marks is not None and any(marks or line.counted for line in shown)
        if shown and layout != "aligned":
            (_as_passages if layout == "passages" else _as_sentences)(shown)
        else:
            _aligned(shown, is_marked)
        if is_marked:
            marked = sum(line.counted for line in shown)
            note(f"{_COUNTED} marks a line that is counted: {marked} of these.")
        note_if_more(lines, limit)
        return
    omitted = ["metadata", "counted_span", *["before", "after"] * (layout != "passages")]
    names = [field.name for field in fields(binolex.Line) if field.name not in omitted]
    rows = ([*(getattr(line, n) for n in names), *map(line.metadata.get, keys)] for line in lines)
    show(
        [*names, *(f"meta_{key}" if key in names else key for key in keys)],
        rows,
        output,
        limit,
        exact=True,
    )


def _aligned(lines: list["binolex.Line"], is_marked: bool) -> None:
    if not lines:
        note("No lines.")
        return
    room = terminal_width() or _WIDTH_IN_A_PIPE
    middle = min(max(cell_len(line.match) for line in lines), room // 3)
    scored = any(line.score is not None for line in lines)
    labels = [_label(line) for line in lines]
    label_width = min(max(map(cell_len, labels)), room // 3 if terminal_width() else 200)
    side = max(
        (room - middle - min(label_width, room // 3) - 2 - 6 * scored - 2 * is_marked) // 2, 4
    )
    for line, label in zip(lines, labels, strict=True):
        left, match = _tail(printable(line.left), side), printable(line.match)
        right = set_cell_size(printable(line.right), max(side + middle - cell_len(match), 0))
        score = pad("" if line.score is None else f"{line.score:.2f}", 6) * scored
        mark = pad(_COUNTED * line.counted, 2) * is_marked
        facts = f"{mark}{score}{shortened(label, label_width)}"
        print(f"{pad(left, side, True)}{bold(match)}{right}  {facts}")


def _as_sentences(lines: list["binolex.Line"]) -> None:
    for line in lines:
        print(f"{_sentence(line)}  ({_label(line)}){f' {_COUNTED}' * line.counted}")


def _as_passages(lines: list["binolex.Line"]) -> None:
    for line in lines:
        parts = printable(line.before or ""), _sentence(line), printable(line.after or "")
        print(f"{_label(line)}{f' {_COUNTED}' * line.counted}")
        print(*filter(None, parts), end="\n\n")


def _sentence(line: "binolex.Line") -> str:
    match = bold(printable(line.match)) if terminal_width() else f"«{printable(line.match)}»"
    return f"{printable(line.left)}{match}{printable(line.right)}"


def _label(line: "binolex.Line") -> str:
    """The line's id, such metadata as is short and new, and the document."""
    telling = [line.metadata[key] for key in _TELLING if key in line.metadata]
    values = map(str, telling or line.metadata.values())
    shown = [value for value in values if len(value) <= 24 and value not in line.document]
    return printable(f"{line.id} " + " · ".join([*shown[-3:], line.document]))


def _tail(text: str, width: int) -> str:
    text = text[-width:]
    while cell_len(text) > width:
        text = text[1:]
    return text
