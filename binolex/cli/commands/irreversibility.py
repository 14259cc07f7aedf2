"""The command that scores how fixed the commonest pairs are."""

from pathlib import Path
from statistics import fmean, median
from typing import Annotated, Literal

from typer import Option

import binolex
from binolex.cli import options
from binolex.cli.plots.figures import check_plot
from binolex.cli.plots.studies import plot_distribution
from binolex.cli.regression import note_collinearity
from binolex.cli.render import row_limit, show_records
from binolex.cli.selecting import PAIRS, note_counts, selecting
from binolex.cli.shares import note_pairs_left_out
from binolex.cli.terminal import counted, note
from binolex.errors import RequestError
from binolex.store.select.selection import Selection

_FIRST_PAIRS, _USUAL_PAIRS = 10, 500
_EFFECT = (
    *("constraint", "applies", "percent", "percent_p", "score_obeyed", "score_broken"),
    *("weight", "low", "high", "p"),
)


@selecting(*PAIRS)
def irreversibility(
    selection: Selection,
    top: Annotated[
        int, Option(min=1, metavar="N", help="How many of the commonest pairs.")
    ] = _USUAL_PAIRS,
    min_count: Annotated[int, Option(min=1, metavar="N", help="Both orders together.")] = 50,
    table: Annotated[
        Literal["pairs", "distribution", "constraints"] | None,
        Option(help="Only this one of the three. As data, the default is pairs."),
    ] = None,
    pairs: Annotated[
        Path | None, options.sheet_option("Study this sheet's pairs, with its coded constraints.")
    ] = None,
    coded: options.Coded = None,
    columns: options.PairColumns = None,
    encoding: options.Encoding = None,
    plot: options.Plot = None,
    force: options.Force = False,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Score how fixed the commonest pairs are, and test what predicts it, as Mollin did.

    Example: binolex irreversibility --top 100 --plot scores.png
    """
    if pairs and top != _USUAL_PAIRS:
        raise RequestError("All of a sheet's pairs are studied. Leave out --top, or --pairs.")
    check_plot(plot, force)
    sheet = binolex.read_sheet(pairs, options.listed(columns), encoding) if pairs else None
    found = binolex.irreversibility(
        selection, sheet, coded=options.listed(coded), top=top, min_count=min_count
    )
    is_overview = table is None and output == "table"
    if table in (None, "pairs"):
        shown = _FIRST_PAIRS if is_overview and limit is None else row_limit(limit, output)
        show_records(binolex.ScoredPair, found.pairs, output, shown, spread="codes")
    if is_overview or table == "distribution":
        print(end="\n" * is_overview)
        show_records(
            binolex.ScoreBand, found.distribution, output, table=("band", "pairs", "percent")
        )
    if is_overview or table == "constraints":
        print(end="\n" * is_overview)
        show_records(binolex.ConstraintEffect, found.constraints, output, table=_EFFECT)
        note("A weight is the points of the score that obeying adds, with its 95% interval.")
        note_collinearity(found.constraints)
    if plot:
        plot_distribution(plot, found.distribution)
    note_pairs_left_out(found.left_out)
    scores = [pair.irreversibility for pair in found.pairs]
    least = min(pair.count_ab + pair.count_ba for pair in found.pairs)
    note(
        f"{counted(len(scores), 'pair')} with {counted(least, 'use')} or more. The mean score is "
        f"{fmean(scores):.1f}, and the median {median(scores):.1f}."
    )
    note_counts(selection)
