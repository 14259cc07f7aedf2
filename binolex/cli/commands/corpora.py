"""Commands that put corpora into the store, describe them and take them out."""

import sys
import time
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Context, Option

import binolex
from binolex.cli import options
from binolex.cli.render import show, show_records
from binolex.cli.session import selected, session_of
from binolex.cli.terminal import counted, note, progress_bar
from binolex.store.corpora import find_corpus

_MOST_FILES_LISTED = 20


def ingest(
    context: Context,
    paths: Annotated[list[Path], Argument(metavar="PATH...", help="Files and folders.")],
    corpus: Annotated[str, Option(metavar="NAME", help="The corpus to add to.")] = "main",
    input_format: options.InputFormat = None,
    encoding: options.Encoding = None,
    text_column: options.TextColumn = None,
    parser: Annotated[
        Literal["detector", "spacy"],
        Option(help="What finds the binomials of raw text.", rich_help_panel="Reading"),
    ] = "detector",
    spacy_model: options.SpacyModel = None,
    jobs: Annotated[
        int | None, Option(min=1, metavar="N", help="Processes to use. By default, up to 4.")
    ] = None,
    output: options.Format = "table",
) -> None:
    """Read files and folders into a corpus.

    Example: binolex ingest texts/ --corpus novels
    """
    from binolex.corpus.workers import default_jobs

    started = time.monotonic()
    with session_of(context).creating() as store, progress_bar("Reading") as progress:
        outcomes = binolex.ingest(
            store,
            paths,
            corpus=corpus,
            input_format=input_format,
            encoding=encoding,
            text_column=text_column,
            parser=parser,
            spacy_model=spacy_model,
            jobs=jobs or default_jobs(),
            progress=progress,
        )
    if output != "table":
        show_records(binolex.Ingested, outcomes, output)
    summarise(outcomes, corpus, time.monotonic() - started)


def summarise(outcomes: list["binolex.Ingested"], corpus: str, seconds: float) -> None:
    failed = [outcome for outcome in outcomes if outcome.status == "failed"]
    skipped = [outcome for outcome in outcomes if outcome.status == "skipped"]
    for outcome in outcomes:
        listed = outcome.status != "skipped" or len(skipped) <= _MOST_FILES_LISTED
        if outcome.note and outcome.status != "failed" and listed:
            note(f"{outcome.status.capitalize()} {outcome.path}: {outcome.note}.")
    for outcome in failed:
        note(f"Error: {outcome.note}")
    if read := [outcome for outcome in outcomes if outcome.format]:
        sizes = ", ".join(
            counted(sum(getattr(outcome, f"{noun}s") for outcome in read), noun)
            for noun in ("document", "sentence", "word", "binomial")
        )
        files = counted(len(read), "file")
        formats = ", ".join(sorted({outcome.format for outcome in read}))
        note(f"Read {files} ({formats}) into {corpus} in {seconds:.1f} s: {sizes}.")
    if len(skipped) > _MOST_FILES_LISTED:
        note(f"Skipped {len(skipped):,} files that are already in the corpus.")
    if failed:
        if len(outcomes) > 1:
            note(f"{len(failed):,} of {len(outcomes):,} files failed, and nothing of them went in.")
        raise typer.Exit(1)


def info(
    context: Context,
    sources: Annotated[bool, Option("--sources", help="List the files of each corpus.")] = False,
    corpora: options.Corpora = None,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Show what the store holds.

    Example: binolex info --sources
    """
    store = selected(context, corpora)
    if sources:
        show_records(binolex.SourceInfo, binolex.sources(store), output, limit, hidden=["digest"])
    else:
        show_records(binolex.CorpusInfo, binolex.info(store), output, limit)
    note(f"{store.path}: {store.path.stat().st_size / 1e6:,.1f} MB.")


def remove(
    context: Context,
    corpus: Annotated[str, Argument(help="The corpus's name.")],
    yes: Annotated[bool, Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Delete a corpus from the store. Its source files are not touched.

    Example: binolex remove drafts
    """
    store = session_of(context).store()
    find_corpus(store, corpus)
    if not yes and sys.stdin.isatty():
        typer.confirm(f"Delete the corpus {corpus} from {store.path}?", abort=True, err=True)
    dropped = binolex.remove_corpus(store, corpus)
    note(f"Removed the corpus {corpus}.")
    for kind in dropped:
        note(f"The {kind} model was learned from it, and went too. Run `binolex build {kind}`.")


def sql(
    context: Context,
    query: Annotated[str, Argument(help="One SELECT statement.")],
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Run a read-only SQL query. docs/store.md describes the views.

    Example: binolex sql "SELECT * FROM binomial_orders WHERE a = 'pepper'"
    """
    result = binolex.sql(selected(context), query)
    show(result.columns, result.rows, output, limit)
