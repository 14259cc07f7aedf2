"""Commands that run the thesis's experiments."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

import binolex
from binolex.cli import options
from binolex.cli.plots import check_plot, plot_zipf
from binolex.cli.render import show_records, show_tables
from binolex.cli.session import note_corpora, note_model, selected
from binolex.cli.terminal import note, progress_bar


def sparsity(
    context: Context,
    corpora: options.Corpora = None,
    where: options.Where = None,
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
    store = selected(context, corpora, where)
    found = binolex.evaluate_sparsity(store, seed=seed)
    if plot:
        plot_zipf(plot, found.zipf)
    show_tables({"zipf": found.zipf, "widths": found.widths}, output, limit)
    note(f"The slope of log count against log rank is {found.slope:.2f}. Shares are percentages.")
    note_corpora(store)


def measures(
    context: Context,
    corpora: options.Corpora = None,
    seed: options.Seed = 0,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Compare the structural measures, on real text and on shuffled text.

    Example: binolex evaluate measures
    """
    store = selected(context, corpora)
    show_records(binolex.MeasureScore, binolex.evaluate_measures(store, seed=seed), output, limit)
    note_model(store, "classes")


def gaps(
    context: Context,
    file: Annotated[
        Path, Argument(metavar="FILE", help="A table with the columns left, word and right.")
    ],
    baselines: Annotated[bool, Option(help="Score the n-gram estimators too.")] = True,
    corpora: options.Corpora = None,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Score gap filling, beside the estimators that the thesis discusses.

    Example: binolex evaluate gaps gaps.tsv
    """
    store = selected(context, corpora)
    with progress_bar("Filling gaps") as progress:
        scores = binolex.evaluate_gaps(store, file, baselines=baselines, progress=progress)
    show_records(binolex.GapScore, scores, output, limit)
    note_model(store, "classes")


def classes(
    context: Context,
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Tagged text or treebanks.")],
    universal: Annotated[
        bool, Option("--universal", help="Score against the 17 universal tags, not the file's own.")
    ] = False,
    corpora: options.Corpora = None,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Score the word classes against gold tags: many-to-one and V-measure.

    Example: binolex evaluate classes brown.tagged
    """
    store = selected(context, corpora)
    scores = binolex.evaluate_classes(store, files, universal=universal)
    show_records(binolex.ClassScore, scores, output, limit)
    note_model(store, "classes")
