"""Lays out rows for a terminal."""

import math
import shutil
import sys
from collections.abc import Sequence

import typer
from rich.cells import cell_len, set_cell_size

from binolex.cli.terminal import note, printable

Row = Sequence[object]
# rich wraps long cells well, but is slow on long tables.
_MOST_WRAPPED_ROWS = 1_000


def plain_value(value: object) -> object:
    if isinstance(value, bytes):
        return value.hex()
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _decimals(column: Row) -> int:
    """One number for a column, so that its points line up. Large figures need fewer."""
    sizes = [round(abs(v), 3) for v in column if isinstance(v, float) and v and math.isfinite(v)]
    if max(sizes, default=0) < 10 or min(sizes) < 1:
        return 3
    return 2 if min(sizes) < 10 else 1


def _cell(value: object, decimals: int) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.1e}" if value and abs(value) < 0.001 else f"{value:.{decimals}f}"
    return "" if value is None else printable(str(plain_value(value)))


def terminal_width() -> int | None:
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else None


def print_table(columns: Sequence[str], rows: list[Row]) -> None:
    if not rows:
        note("No rows.")
        return
    by_column = list(zip(*rows, strict=True))
    decimals = list(map(_decimals, by_column))
    lines = [list(map(printable, columns)), *(list(map(_cell, row, decimals)) for row in rows)]
    numeric = [all(isinstance(v, int | float | None) for v in column) for column in by_column]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    room = terminal_width()
    if room and sum(widths) + 2 * len(widths) - 2 > room and len(rows) <= _MOST_WRAPPED_ROWS:
        _wrapped_table(lines, numeric, widths, room)
        return
    for number, cells in enumerate(lines):
        line = "  ".join(map(pad, cells, widths, numeric)).rstrip()
        print(line if number else bold(line))


def _wrapped_table(
    lines: list[list[str]], numeric: list[bool], widths: list[int], room: int
) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False)
    if sum(min(width, 20) + 2 for width in widths) - 2 > room:  # too many columns: a record a block
        table.show_header = False
        for cells in lines[1:]:
            for name, cell in zip(lines[0], cells, strict=True):
                table.add_row(Text(name, style="bold"), Text(cell, overflow="fold"))
            table.add_row()
    else:
        for name, right, width in zip(lines[0], numeric, widths, strict=True):
            table.add_column(
                Text(name),
                justify="right" if right else "left",
                overflow="fold",
                no_wrap=width <= 20,
            )
        for cells in lines[1:]:
            table.add_row(*map(Text, cells))
    Console(width=room).print(table)


def fitted(line: str) -> str:
    """A line of corpus text that is safe to print and does not wrap."""
    line, room = printable(line), terminal_width()
    return shortened(line, room) if room else line


def shortened(text: str, width: int) -> str:
    return text if cell_len(text) <= width else f"{set_cell_size(text, width - 1)}…"


def pad(text: str, width: int, right: bool = False) -> str:
    space = " " * (width - cell_len(text))
    return space + text if right else text + space


def bold(text: str) -> str:
    return typer.style(text, bold=True) if sys.stdout.isatty() else text
