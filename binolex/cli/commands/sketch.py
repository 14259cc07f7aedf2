"""The command that gives a word's collocates by grammatical relation."""

from collections.abc import Sequence
from itertools import groupby, pairwise, zip_longest
from typing import Annotated

from rich.cells import cell_len
from typer import Argument, Option

import binolex
from binolex.cli import options
from binolex.cli.plots.figures import check_plot
from binolex.cli.plots.sketches import plot_sketch
from binolex.cli.render import show_records
from binolex.cli.sample import with_text
from binolex.cli.selecting import DOCUMENTS, note_corpora, note_tokens, selecting
from binolex.cli.tables import bold, pad, terminal_width
from binolex.cli.terminal import note, printable
from binolex.store.select.selection import Selection
from binolex.store.select.subcorpus import pooled

_ROWS, _ROWS_OF_EACH = 10, 6
_OF_A_DIFFERENCE = ("other_count", "other_log_dice", "goes_with", "lead")

_WIDTH_IN_A_PIPE, _MARGIN, _LONGEST_WORDING = 120, 4, 30


@selecting(*DOCUMENTS)
def sketch(
    selection: Selection,
    word: Annotated[str, Argument(help="A word, in any of its forms.")],
    other: Annotated[
        str | None, Argument(metavar="[OTHER]", help="A second word, to set against it.")
    ] = None,
    pos: options.OwnPos = None,
    min_count: Annotated[
        int | None,
        Option(min=0, metavar="N", help="Together with the word. By default 3, and beyond chance."),
    ] = None,
    grammar: options.Grammar = None,
    plot: options.Plot = None,
    force: options.Force = False,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Show a word's collocates by grammatical relation, or how two words differ in them.

    --limit is for each relation.

    Example: binolex sketch bread --limit 5
    """
    from binolex.analysis.sketch_dictionary import LEMMAS, ROWS, is_ready_made
    from binolex.index.grammar import bundled_grammar

    check_plot(plot, force)
    if limit is None:
        limit = _ROWS if other is None else _ROWS_OF_EACH
    if not is_ready_made(selection, word, other, pos, min_count, grammar):
        selection = with_text(selection)
    rows = binolex.sketch(
        selection, word, other, pos=pos, min_count=min_count, grammar=grammar, limit=limit
    )
    if output == "table":
        _show_sketch(rows, other)
    else:
        show_records(binolex.SketchRow, rows, output, omitted=() if other else _OF_A_DIFFERENCE)
    if plot:
        plot_sketch(plot, rows, other)
    if rows:
        first, tag = rows[0], f" --pos {pos}" if pos else ""
        lines = f"concord {first.headword} {first.word} --relation {first.relation}{tag}"
        note(f"For a row's lines: binolex {lines}")
    elif min_count is None:
        note("--min-count 1 shows the rarest collocates too.")
    if not (grammar or bundled_grammar(pooled(selection).language)):
        note("This language has no grammar here, so there is only and_or. --grammar gives one.")
    if selection.store.is_starter:
        note("The lines are from the bundled sample, and so are fewer than these counts.")
        if not 0 < limit <= ROWS:
            note(f"The starter keeps {ROWS} rows of each relation.")
        note_corpora(selection)
    else:
        note_tokens(selection)
    if selection.store.is_sample:
        note(f"From all its text, the starter has only the plain sketches of {LEMMAS:,} lemmas.")


def _show_sketch(rows: Sequence["binolex.SketchRow"], other: str | None) -> None:
    if not rows:
        note("No rows.")
        return
    title = " and ".join(filter(None, [rows[0].headword, other]))
    print(bold(printable(title)), f"({rows[0].pos})" if rows[0].pos else "")
    blocks = [_block(list(own), other) for _, own in groupby(rows, lambda row: row.relation)]
    room = terminal_width() or _WIDTH_IN_A_PIPE
    while blocks:
        widths = [cell_len(block[0]) + _MARGIN for block in blocks]
        fitting = max(sum(sum(widths[: n + 1]) - _MARGIN <= room for n in range(len(blocks))), 1)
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
