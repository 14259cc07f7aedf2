"""The command that counts a pattern, or lists the words."""

from dataclasses import replace
from typing import Annotated, Literal

from typer import Argument, Option

import binolex
from binolex.cli import options
from binolex.cli.plots.figures import check_plot
from binolex.cli.plots.frequencies import plot_frequencies, plot_rates
from binolex.cli.render import one_more, row_limit, show_records
from binolex.cli.sample import note_whole_count, with_text
from binolex.cli.selecting import DOCUMENTS, By, note_tokens, note_unmatched, selecting
from binolex.cli.studies import show_rates
from binolex.errors import RequestError
from binolex.store.select.selection import Selection


@selecting(*DOCUMENTS)
def freq(
    selection: Selection,
    query: Annotated[
        list[str] | None,
        Argument(metavar="[PATTERN]", help=f"{options.ABOUT_A_PATTERN} With none, all words."),
    ] = None,
    total: Annotated[bool, Option("--total", help="One row, for all the matches.")] = False,
    by: By = None,
    unit: Annotated[
        Literal["form", "lemma", "pos"], Option(help="What makes two matches the same wording.")
    ] = "form",
    slot: options.Slot = None,
    length: Annotated[
        int | None, Option(min=1, metavar="N", help="List the runs of so many words: n-grams.")
    ] = None,
    strategy: options.Strategy = None,
    min_count: Annotated[int, Option(min=1, metavar="N", help="Leave out rarer wordings.")] = 1,
    plot: options.Plot = None,
    force: options.Force = False,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Count a pattern's matches, or list the words or the n-grams of your text.

    To import published counts of n-grams, see `binolex ngrams`.

    Example: binolex freq "{eat} _NOUN" --slot 2
    """
    pattern, strategy = " ".join(query) if query else None, strategy or "standard"
    of_wordings = {"slot": slot is not None, "min-count": min_count > 1}
    if (total or by) and (named := options.used(of_wordings)):
        raise RequestError(f"A total counts every match. Leave out {named}.")
    if by and (pattern is None or length):
        raise RequestError(
            "--by gives a pattern's rate. For a word list of one part, give --where."
        )
    check_plot(plot, force)
    selection = with_text(selection)
    title = pattern or (f"Runs of {length} words" if length else "Words")
    if pattern:
        note_unmatched(selection, pattern, unit)
    if by and pattern:
        rates = binolex.rates(selection, pattern, by, unit=unit, strategy=strategy)
        show_rates(rates, by, output, limit)
        if plot:
            plot_rates(plot, rates, title)
    elif total:
        found = binolex.total(selection, pattern, unit=unit, length=length, strategy=strategy)
        show_records(binolex.Total, [found], output)
        if plot:
            plot_frequencies(plot, [("all", found.count, found.per_million or 0)], title)
    else:
        limit = row_limit(limit, output)
        rows = binolex.freq(
            selection,
            pattern,
            unit=unit,
            slot=slot,
            length=length,
            strategy=strategy,
            min_count=min_count,
            limit=one_more(limit),
        )
        unknown = ["documents", "dispersion"] * (
            output == "table" and not any(r.documents for r in rows)
        )
        if output == "table":
            rows = [row if row.match else replace(row, match="(nothing)") for row in rows]
        show_records(binolex.Frequency, rows, output, limit, omitted=unknown)
        if plot:
            plot_frequencies(plot, [(r.match, r.count, r.per_million) for r in rows[:limit]], title)
    note_tokens(selection)
    note_whole_count(selection, pattern or "")
