"""Commands that run the thesis's experiments."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import binolex
from binolex.cli import options
from binolex.cli.plots.figures import check_plot
from binolex.cli.plots.models import plot_zipf
from binolex.cli.render import show_records, show_tables
from binolex.cli.selecting import (
    DOCUMENTS,
    note_corpora,
    note_model,
    selecting,
)
from binolex.cli.terminal import note, progress_bar
from binolex.store.select.selection import Selection


@selecting(*DOCUMENTS)
def sparsity(
    selection: Selection,
    plot: options.Plot = None,
    force: options.Force = False,
    seed: options.Seed = 0,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Show the Zipf curve, and how many contexts of each width are seen once or never.

    Example: binolex evaluate sparsity
    """
    check_plot(plot, force)
    found = binolex.evaluate_sparsity(selection, seed=seed)
    if plot:
        plot_zipf(plot, found.zipf)
    show_tables({"zipf": found.zipf, "widths": found.widths}, output, limit, summaries=["widths"])
    note(f"The slope of log count against log rank is {found.slope:.2f}. Shares are percentages.")
    note_corpora(selection)


@selecting("corpus")
def measures(
    selection: Selection,
    seed: options.Seed = 0,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Compare the structural measures, on real text and on shuffled text.

    Example: binolex evaluate measures
    """
    show_records(
        binolex.MeasureScore, binolex.evaluate_measures(selection, seed=seed), output, limit
    )
    note_model(selection, "classes")


@selecting("corpus")
def gaps(
    selection: Selection,
    file: Annotated[
        Path, Argument(metavar="FILE", help="A table with the columns left, word and right.")
    ],
    baselines: Annotated[bool, Option(help="Score the n-gram estimators too.")] = True,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Score gap filling, beside the estimators that the thesis discusses.

    Example: binolex evaluate gaps gaps.tsv
    """
    with progress_bar("Filling gaps") as progress:
        scores = binolex.evaluate_gaps(selection, file, baselines=baselines, progress=progress)
    show_records(binolex.GapScore, scores, output, limit)
    note_model(selection, "classes")


@selecting("corpus")
def classes(
    selection: Selection,
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Tagged text or treebanks.")],
    universal: Annotated[
        bool, Option("--universal", help="Score against the 17 universal tags, not the file's own.")
    ] = False,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Score the word classes against gold tags: many-to-one and V-measure.

    Example: binolex evaluate classes brown.tagged
    """
    scores = binolex.evaluate_classes(selection, files, universal=universal)
    show_records(binolex.ClassScore, scores, output, limit)
    note_model(selection, "classes")
