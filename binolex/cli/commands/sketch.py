"""The command that gives a word's collocates by grammatical relation."""

from typing import Annotated

from typer import Argument, Option

import binolex
from binolex.cli import options
from binolex.cli.plots.figures import check_plot
from binolex.cli.plots.sketches import plot_sketch
from binolex.cli.render import show_records
from binolex.cli.sample import with_text
from binolex.cli.selecting import DOCUMENTS, note_corpora, note_tokens, selecting
from binolex.cli.sketches import show_sketch
from binolex.cli.terminal import note
from binolex.store.select.selection import Selection
from binolex.store.select.subcorpus import pooled

_ROWS, _ROWS_OF_EACH = 10, 6
_OF_A_DIFFERENCE = ("other_count", "other_log_dice", "goes_with", "lead")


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
        show_sketch(rows, other)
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
