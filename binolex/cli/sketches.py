"""Prints a sketch, with its relations side by side."""

from collections.abc import Sequence
from itertools import groupby, pairwise, zip_longest

from rich.cells import cell_len

import binolex
from binolex.cli.tables import bold, pad, terminal_width
from binolex.cli.terminal import note, printable

_WIDTH_IN_A_PIPE, _GAP, _LONGEST_WORDING = 120, 4, 30


def show_sketch(rows: Sequence["binolex.SketchRow"], other: str | None) -> None:
    if not rows:
        note("No rows.")
        return
    title = " and ".join(filter(None, [rows[0].headword, other]))
    print(bold(printable(title)), f"({rows[0].pos})" if rows[0].pos else "")
    blocks = [_block(list(own), other) for _, own in groupby(rows, lambda row: row.relation)]
    room = terminal_width() or _WIDTH_IN_A_PIPE
    while blocks:
        widths = [cell_len(block[0]) + _GAP for block in blocks]
        fitting = max(sum(sum(widths[: n + 1]) - _GAP <= room for n in range(len(blocks))), 1)
        print()
        for number, parts in enumerate(zip_longest(*blocks[:fitting], fillvalue="")):
            line = "".join(map(pad, parts, widths)).rstrip()
            print(line if number else bold(line))
        del blocks[:fitting]


def _block(rows: list["binolex.SketchRow"], other: str | None) -> list[str]:
    """Lines of one width."""
    figures = [rows[0].headword, other] if other else ["count", "log_dice"]
    lines = [[rows[0].relation, *figures, ""]]
    for before, row in pairwise([rows[0], *rows]):
        if row.goes_with != before.goes_with:
            lines.append(["", "", "", ""])
        own = [row.count, row.other_count] if other else [row.count, f"{row.log_dice:.1f}"]
        wording = (
            row.wording
            if len(row.wording) <= _LONGEST_WORDING
            else f"{row.wording[: _LONGEST_WORDING - 1]}…"
        )
        lines.append(
            [row.word, *map(str, own), wording + (f" {row.share:.0%}" if row.share else "")]
        )
    cells = [list(map(printable, line)) for line in lines]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(pad, line, widths, (False, True, True, False))) for line in cells]
