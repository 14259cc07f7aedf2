"""The command that follows an order through time."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import binolex
from binolex.cli import options
from binolex.cli.differences import DIFFERENCE, how_many_differ
from binolex.cli.plots.figures import check_plot
from binolex.cli.plots.studies import plot_set_trend, plot_trend
from binolex.cli.render import row_limit, show_records
from binolex.cli.selecting import PAIRS, note_corpora, note_left_out, selecting
from binolex.cli.shares import show_periods, show_set
from binolex.cli.terminal import note
from binolex.cli.typed_items import items_in
from binolex.counts.meaning import as_meant
from binolex.errors import RequestError
from binolex.store.select.selection import Selection
from binolex.store.select.subcorpus import pooled
from binolex.text.items import as_pair
from binolex.text.languages import joiner_for


@selecting(*PAIRS, "phrases")
def trend(
    selection: Selection,
    words: Annotated[
        list[str] | None,
        Argument(
            metavar="[A B C...]",
            help="Words, names or phrases. With none, the pairs that changed most.",
        ),
    ] = None,
    step: Annotated[int, Option(min=1, metavar="YEARS", help="The length of a period.")] = 10,
    split: Annotated[
        int | None, Option(metavar="YEAR", help="For the list: where the later half begins.")
    ] = None,
    pairs: Annotated[
        Path | None, options.sheet_option("Follow each pair of this sheet, and all together.")
    ] = None,
    only_pooled: options.Pooled = False,
    columns: options.PairColumns = None,
    encoding: options.Encoding = None,
    plot: options.Plot = None,
    force: options.Force = False,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Show the share of a pair's or a set's order over time, or list the pairs that changed most.

    Example: binolex trend night day --step 20 --plot trend.png
    """
    if words and pairs:
        raise RequestError("Give words or --pairs, and not both.")
    if not pairs and (named := options.used({"pooled": only_pooled, "columns": columns})):
        raise RequestError(f"Add --pairs FILE, or leave out {named}.")
    if plot and not (words or pairs):
        raise RequestError("--plot draws a pair or a set. Give two words, or --pairs FILE.")
    check_plot(plot, force)
    if pairs:
        sheet = binolex.read_sheet(pairs, options.listed(columns), encoding)
        shares = binolex.set_trend(selection, sheet, step=step)
        show_set(shares, "year", only_pooled, output, limit)
        if plot:
            plot_set_trend(plot, shares, step)
    elif words:
        selection, items = items_in(selection, words)
        periods = binolex.trend(selection, *items, step=step)
        joiner = joiner_for(selection.counted.conjunction, pooled(selection).language)
        phrase, (selection, _) = joiner.join(as_pair(items)), as_meant(selection, items)
        show_periods(periods, phrase, output, limit)
        if plot:
            plot_trend(plot, periods, phrase, step)
    else:
        found, limit = binolex.changes(selection, split=split), row_limit(limit, output)
        show_records(binolex.Difference, found.differences, output, limit, table=DIFFERENCE)
        note(f"The first half is before {found.split}. {how_many_differ(found.differences)}")
    note_corpora(selection)
    note_left_out(selection, by_time=True)
