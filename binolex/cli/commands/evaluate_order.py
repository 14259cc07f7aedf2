"""Commands that score the extraction and the ordering of binomials."""

from itertools import groupby
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Context, Option

import binolex
from binolex.cli import options
from binolex.cli.render import Row, show, show_records
from binolex.cli.session import note_corpora, selected
from binolex.cli.terminal import note


def order(
    context: Context,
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
    corpora: options.Corpora = None,
    unit: options.Unit = "lemma",
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Score an order model against majority orders, as in the paper's Tables 1 and 2.

    Example: binolex evaluate order gold.csv --model backoff --lexicalised fixed.csv
    """
    store = selected(context, corpora)
    result = binolex.evaluate_order(
        store, gold, model=model, unit=unit, lexicalised=lexicalised, group_by=group_by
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
    note_corpora(store.select(*result.corpora))


def _readable(cells: list["binolex.Accuracy"]) -> Row:
    row: list[object] = [cells[0].group]
    for cell in cells:
        row += [cell.n, f"{cell.accuracy:5.1f} ({cell.low:.0f}-{cell.high:.0f})" if cell.n else ""]
    return row


def extraction(
    treebanks: Annotated[list[Path], Argument(metavar="TREEBANK...", help="CoNLL-U or C&C files.")],
    parser: Annotated[
        Literal["detector", "spacy", "tags"],
        Option(help="What is scored. tags reads the treebank's tags, but not its trees."),
    ] = "detector",
    spacy_model: options.SpacyModel = None,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Score the binomials found in a treebank's raw text against its trees.

    Example: binolex evaluate extraction en_ewt-ud-dev.conllu
    """
    scores = binolex.evaluate_extraction(treebanks, parser=parser, spacy_model=spacy_model)
    show_records(binolex.ExtractionScore, scores, output, limit)
