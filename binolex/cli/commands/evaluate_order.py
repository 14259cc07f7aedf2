"""Commands that score the ordering of binomials."""

from itertools import groupby
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import binolex
from binolex.cli import options
from binolex.cli.plots.figures import check_plot
from binolex.cli.plots.models import plot_calibration, plot_curve
from binolex.cli.render import show, show_records, show_tables
from binolex.cli.selecting import (
    DOCUMENTS,
    note_counts,
    selecting,
)
from binolex.cli.studies import note_collinearity
from binolex.cli.tables import Row
from binolex.cli.terminal import note, progress_bar
from binolex.store.select.selection import Selection

Gold = Annotated[str, Argument(metavar="GOLD", help="A sheet of counts, or a corpus in the store.")]
_WEIGHT = ("constraint", "weight", "standard_error", "low", "high", "p", "vif", "applies", "agrees")


@selecting(*DOCUMENTS, "unit", "adjectives", "names", "phrases")
def order(
    selection: Selection,
    gold: Annotated[
        list[str],
        Argument(
            metavar="GOLD...",
            help="CSV files (a, b, count_ab, count_ba), or names of corpora in the store.",
        ),
    ],
    model: options.Model = None,
    lexicalised: Annotated[
        Path | None, Option(metavar="FILE", help="A sheet of fixed phrases, for Table 1.")
    ] = None,
    group_by: Annotated[
        str | None,
        Option(metavar="GOLD", help="Whose counts group Table 2. By default, the first's."),
    ] = None,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Score an order model against majority orders, as in the paper's Tables 1 and 2.

    Example: binolex evaluate order gold.csv --model backoff --lexicalised fixed.csv
    """
    result = binolex.evaluate_order(
        selection,
        gold,
        model=model,
        lexicalised=lexicalised,
        group_by=group_by,
    )
    sources = list(dict.fromkeys(cell.gold for cell in result.cells))
    rows = [
        list(cells) for _, cells in groupby(result.cells, lambda cell: (cell.table, cell.group))
    ]
    if output == "table":
        titles = {1: f"Table 1: {result.model}", 2: f"Table 2: by {result.grouped_by}"}
        for table, title in titles.items():
            header = [title, *(name for source in sources for name in ("n", f"{source} %"))]
            show(header, [_readable(row) for row in rows if row[0].table == table], output, limit)
            print()
        note("Accuracy by type, with its 95% interval.")
    else:
        figures = ("n", "accuracy", "low", "high")
        suffixes = [f"_{source}" for source in sources] if len(sources) > 1 else [""]
        header = ["table", "group", *(name + suffix for suffix in suffixes for name in figures)]
        data = (
            [row[0].table, row[0].group, *(getattr(cell, name) for cell in row for name in figures)]
            for row in rows
        )
        show(header, data, output, limit)
    _note_fairness(result.cross_validated)
    note_counts(selection.select(*result.corpora))


def _readable(cells: list["binolex.Accuracy"]) -> Row:
    row: list[object] = [cells[0].group]
    for cell in cells:
        row += [cell.n, f"{cell.accuracy:5.1f} ({cell.low:.0f}-{cell.high:.0f})" if cell.n else ""]
    return row


@selecting(*DOCUMENTS, "unit", "adjectives", "names", "phrases")
def models(
    selection: Selection,
    gold: Gold,
    ablate: Annotated[
        bool, Option("--ablate", help="Show what each source of evidence adds.")
    ] = False,
    plot: options.Plot = None,
    force: options.Force = False,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Score all the order models side by side, on seen and unseen pairs, with calibration.

    Example: binolex evaluate models gold.csv --plot calibration.png
    """
    check_plot(plot, force)
    found = binolex.evaluate_models(selection, gold, ablate=ablate)
    show_tables(
        {"models": found.scores, "calibration": found.calibration, "ablation": found.ablation},
        output,
        limit,
    )
    if plot:
        plot_calibration(plot, found.calibration)
    _note_fairness(found.cross_validated)
    note_counts(selection.select(*found.corpora))


def _note_fairness(cross_validated: bool) -> None:
    if cross_validated:
        note("The mixing weights were fitted on these pairs, so they are cross-validated here.")


@selecting(*DOCUMENTS)
def curve(
    selection: Selection,
    gold: Gold,
    model: options.Model = None,
    plot: options.Plot = None,
    force: options.Force = False,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Show how accuracy grows with the corpus. A model other than backoff is built for each size.

    Example: binolex evaluate curve gold.csv --plot curve.png
    """
    check_plot(plot, force)
    with progress_bar("Reading ever more") as progress:
        points = binolex.learning_curve(
            selection, gold, model=model or "backoff", progress=progress
        )
    show_records(binolex.CurvePoint, points, output, limit)
    if plot:
        plot_curve(plot, points)


@selecting(*DOCUMENTS, "adjectives", "phrases", "lists")
def tokens(
    selection: Selection,
    held_out: Annotated[
        str | None,
        Argument(
            metavar="[PATH]",
            help="Text, or a corpus, that the models have not read. With none, a tenth of the "
            "documents is held out, and the models are built on the rest in a copy of the store.",
        ),
    ] = None,
    sample: Annotated[
        int, Option(min=0, metavar="N", help="Score this many tokens; 0 means all.")
    ] = 2000,
    seed: options.Seed = 0,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Restore the pairs or lists of held-out documents; words also in their context.

    Example: binolex evaluate tokens unseen.txt
    """
    with progress_bar("Restoring") as progress:
        scores = binolex.evaluate_tokens(
            selection, held_out, sample=sample, seed=seed, progress=progress
        )
    is_of_words = selection.counted.items == "words"
    omitted = ["items" if is_of_words else "context"]
    show_records(binolex.TokenScore, scores, output, limit, omitted=omitted)


@selecting("corpus")
def constraints(
    selection: Selection,
    sheet: Annotated[
        Path, Argument(metavar="FILE", help="Pairs with count_ab, count_ba and your codes.")
    ],
    coded: options.Coded = None,
    columns: options.PairColumns = None,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Fit Benor and Levy's regression on a sheet with your own coded constraints.

    Example: binolex evaluate constraints coded.csv --coded power,iconicity
    """
    read = binolex.read_sheet(sheet, options.listed(columns))
    fitted = binolex.fit_constraints(selection, read, options.listed(coded))
    if output == "table":
        show_records(binolex.ConstraintWeight, fitted.weights, output, limit, table=_WEIGHT)
        print(f"\nCross-validated accuracy: {fitted.accuracy:.1f}% of {fitted.pairs:,} pairs.")
    else:
        rows = [[*vars(weight).values(), fitted.accuracy] for weight in fitted.weights]
        show([*vars(fitted.weights[0]), "cross_validated_accuracy"], rows, output, limit)
    if own := [weight.constraint for weight in fitted.weights if weight.source == "sheet"]:
        note(f"From the sheet's columns: {', '.join(own)}.")
    note("Weights are log odds, with robust standard errors and 95% intervals.")
    note_collinearity(fitted.weights)


@selecting(*DOCUMENTS)
def adjectives(
    selection: Selection,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Show how often adjectives before a noun have the order that they have as a binomial.

    Example: binolex evaluate adjectives
    """
    show_records(binolex.AdjectiveAgreement, binolex.evaluate_adjectives(selection), output, limit)
    note_counts(selection)
