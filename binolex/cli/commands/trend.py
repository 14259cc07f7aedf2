"""The command that follows an order, or a rate, through time."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import binolex
from binolex.cli import options
from binolex.cli.plots.figures import check_plot
from binolex.cli.plots.frequencies import plot_rate_trend
from binolex.cli.plots.studies import plot_set_trend, plot_trend
from binolex.cli.render import row_limit, show_records
from binolex.cli.sample import with_text
from binolex.cli.selecting import (
    DOCUMENTS,
    KINDS,
    OptionalUnit,
    note_corpora,
    note_left_out,
    note_tokens,
    note_unmatched,
    selecting,
)
from binolex.cli.studies import (
    DIFFERENCE_COLUMNS,
    how_many_differ,
    note_slope,
    show_periods,
    show_rates,
    show_set,
)
from binolex.cli.terminal import note
from binolex.cli.typed_items import items_in, joiner_of
from binolex.counts.meaning import as_meant
from binolex.errors import RequestError
from binolex.store.select.selection import Selection
from binolex.store.select.subcorpus import pooled
from binolex.text.items import as_pair
from binolex.text.spelling import has_wildcard


@selecting(*DOCUMENTS, *KINDS, "pos", "phrases")
def trend(
    selection: Selection,
    words: Annotated[
        list[str] | None,
        Argument(
            metavar="[A B C... | PATTERN]",
            help="Words, names or phrases, for their order; or one word or pattern, for its rate. "
            "With none, the pairs that changed most.",
        ),
    ] = None,
    step: Annotated[int, Option(min=1, metavar="YEARS", help="The length of a period.")] = 10,
    literal: Annotated[
        bool, Option("--literal", help='Take "night and day" for a pattern, and give its rate.')
    ] = False,
    split: Annotated[
        int | None, Option(metavar="YEAR", help="Test the years before this against the rest.")
    ] = None,
    pairs: Annotated[
        Path | None, options.sheet_option("Follow each pair of this sheet, and all together.")
    ] = None,
    only_pooled: options.Pooled = False,
    columns: options.PairColumns = None,
    encoding: options.Encoding = None,
    unit: OptionalUnit = None,
    plot: options.Plot = None,
    force: options.Force = False,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Follow a pair's order or a pattern's rate through time, or list the pairs that changed most.

    Example: binolex trend night day --step 20 --plot trend.png
    """
    if words and pairs:
        raise RequestError("Give words or --pairs, and not both.")
    if not pairs and (named := options.used({"pooled": only_pooled, "columns": columns})):
        raise RequestError(f"Add --pairs FILE, or leave out {named}.")
    if plot and not (words or pairs):
        raise RequestError("--plot draws a pair, a pattern or a set. Give words, or --pairs FILE.")
    check_plot(plot, force)
    if words and (literal or _is_pattern(selection, words)):
        selection, pattern = with_text(selection), " ".join(words)
        rates = binolex.rate_trend(selection, pattern, step=step, unit=unit or "form")
        show_rates(rates, "year", output, limit)
        if any(period.count for period in rates):
            note_slope(rates[0], "the rate")
        else:
            note("No dated text has it.")
        note_unmatched(selection, pattern, unit or "form")
        if plot:
            plot_rate_trend(plot, rates, pattern, step)
        note_tokens(selection, by_time=True)
        return
    selection = selection.counting(unit)
    if pairs:
        sheet = binolex.read_sheet(pairs, options.listed(columns), encoding)
        shares = binolex.set_trend(selection, sheet, step=step)
        show_set(shares, "year", only_pooled, output, limit)
        if plot:
            plot_set_trend(plot, shares, step)
    elif words:
        selection, items = items_in(selection, words)
        periods = binolex.trend(selection, *items, step=step)
        phrase = joiner_of(selection).join(as_pair(items))
        selection, _ = as_meant(selection, items)
        show_periods(periods, phrase, output, limit)
        if any(period.p_ab is not None for period in periods):
            note_slope(periods[0], "the odds of this order")
        else:
            note(f'No dated text joins them. --literal gives the rate of "{" ".join(words)}".')
        if split is not None:
            _note_split(selection, items, split)
        if plot:
            plot_trend(plot, periods, phrase, step)
    else:
        found, limit = binolex.changes(selection, split=split), row_limit(limit, output)
        show_records(binolex.Difference, found.differences, output, limit, table=DIFFERENCE_COLUMNS)
        note(f"The first half is before {found.split}. {how_many_differ(found.differences)}")
    note_corpora(selection)
    note_left_out(selection, by_time=True)


def _is_pattern(selection: Selection, arguments: list[str]) -> bool:
    from binolex.analysis.matching import spells_coordination

    has_wildcards = any(map(has_wildcard, " ".join(arguments).split()))
    return has_wildcards or not spells_coordination(arguments, pooled(selection).language)


def _note_split(selection: Selection, items: list[str], split: int) -> None:
    found = binolex.changes(selection, split=split, pair=tuple(items)).differences
    if not found:
        note(f"There are too few uses on one side of {split} to test the two halves.")
    for own in found:
        shares = f"{own.first_share:.2f} before {split} and {own.second_share:.2f} from then on"
        note(f'"{own.binomial}" has the share {shares}: {own.change}, with p = {own.p:.2g}.')
