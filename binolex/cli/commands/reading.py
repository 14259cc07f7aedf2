"""Commands that read text and n-gram files into the store."""

import re
import time
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Context, Option

import binolex
from binolex.cli import options
from binolex.cli.hints import with_hint
from binolex.cli.render import show_records
from binolex.cli.session import session_of
from binolex.cli.terminal import counted, note, progress_bar, warn
from binolex.errors import RequestError

_MOST_FILES_LISTED, _MOST_FAILURES_LISTED = 20, 3
_ABOUT, _SCALE = "Metadata", "Large corpora"

Paths = Annotated[
    list[Path], Argument(metavar="PATH...", help="Files, folders and archives, or - for stdin.")
]
Corpus = Annotated[str, Option(metavar="NAME", help="The corpus to add to.")]
Origin = Annotated[
    str | None,
    Option(metavar="TEXT", help="What the corpus is and where it is from.", rich_help_panel=_ABOUT),
]
Licence = Annotated[
    str | None, Option(metavar="TEXT", help="The corpus's terms.", rich_help_panel=_ABOUT)
]
Scheduler = Annotated[
    str | None,
    Option(
        metavar="ADDRESS", help="Read on this Dask cluster, a file a task.", rich_help_panel=_SCALE
    ),
]


def ingest(
    context: Context,
    paths: Paths,
    corpus: Corpus = "main",
    input_format: options.InputFormat = None,
    encoding: options.Encoding = None,
    language: options.Language = None,
    text_column: options.TextColumn = None,
    columns: Annotated[
        str | None,
        Option(
            metavar="NAMES",
            help="Of vertical text, as in word,lemma,tag.",
            rich_help_panel=options.READING,
        ),
    ] = None,
    stage_directions: Annotated[
        bool,
        Option(
            "--stage-directions",
            help="Keep those of plays and subtitles.",
            rich_help_panel=options.READING,
        ),
    ] = False,
    date_order: Annotated[
        Literal["day-first", "month-first"] | None,
        Option(help="For a date such as 04/06/2011.", rich_help_panel=_ABOUT),
    ] = None,
    parser: Annotated[
        Literal["detector", "spacy"],
        Option(help="What finds the binomials of raw text.", rich_help_panel=options.READING),
    ] = "detector",
    spacy_model: options.SpacyModel = None,
    metadata: Annotated[
        Path | None,
        Option(
            metavar="FILE", help="A sheet with a row for each file or id.", rich_help_panel=_ABOUT
        ),
    ] = None,
    fields: Annotated[
        list[str] | None,
        Option("--set", metavar="KEY=VALUE", help="For every document.", rich_help_panel=_ABOUT),
    ] = None,
    origin: Origin = None,
    licence: Licence = None,
    jobs: Annotated[
        int | None,
        Option(
            min=1,
            metavar="N",
            help="Processes to use. By default, up to 4.",
            rich_help_panel=_SCALE,
        ),
    ] = None,
    only_binomials: Annotated[
        bool,
        Option(
            "--only-binomials",
            help="Keep only the sentences with a binomial.",
            rich_help_panel=_SCALE,
        ),
    ] = False,
    scheduler: Scheduler = None,
    output: options.Format = "table",
) -> None:
    """Read files and folders into a corpus.

    Example: binolex ingest texts/ --corpus novels --set genre=fiction
    """
    from binolex.corpus.ingest.workers import default_jobs

    started, pairs = time.monotonic(), [field.partition("=") for field in fields or ()]
    if not all(key.strip() and value.strip() for key, _, value in pairs):
        raise RequestError("Write metadata as --set KEY=VALUE, as in --set genre=fiction.")
    with session_of(context).creating() as store, progress_bar("Reading") as progress:
        outcomes = binolex.ingest(
            store,
            paths,
            corpus=corpus,
            input_format=input_format,
            encoding=encoding,
            text_column=text_column,
            columns=columns,
            stage_directions=stage_directions,
            date_order=date_order,
            language=language,
            parser=parser,
            spacy_model=spacy_model,
            only_binomials=only_binomials,
            metadata=metadata,
            fields={key: value for key, _, value in pairs},
            origin=origin,
            licence=licence,
            jobs=jobs or default_jobs(),
            scheduler=scheduler,
            progress=progress,
        )
    _summarise(outcomes, corpus, started, output, ("document", "sentence", "word", "binomial"))


def ngrams(
    context: Context,
    paths: Paths,
    corpus: Corpus,
    cutoff: Annotated[
        int | None,
        Option(
            min=0,
            metavar="N",
            help="The least count that is listed: 40 for published sets, else the smallest.",
        ),
    ] = None,
    complete: Annotated[
        bool, Option("--complete", help="Vouch that no file of the set is missing.")
    ] = False,
    encoding: options.Encoding = None,
    language: options.Language = None,
    origin: Origin = None,
    licence: Licence = None,
    scheduler: Scheduler = None,
    output: options.Format = "table",
) -> None:
    """Import trigram counts: Web 1T, Google Books 2012 or 2020, or a plain table.

    To list the n-grams of your own text, see `binolex freq --length 3`.

    Example: binolex ngrams 3gms/ --corpus web1t
    """
    started = time.monotonic()
    with session_of(context).creating() as store, progress_bar("Reading") as progress:
        outcomes = binolex.import_ngrams(
            store,
            paths,
            corpus=corpus,
            language=(language or "en").lower(),
            encoding=encoding,
            cutoff=cutoff,
            complete=complete,
            origin=origin,
            licence=licence,
            scheduler=scheduler,
            progress=progress,
        )
    _summarise(outcomes, corpus, started, output, ("binomial",))


def _summarise(
    outcomes: list["binolex.Ingested"],
    corpus: str,
    started: float,
    output: options.OutputFormat,
    nouns: tuple[str, ...],
) -> None:
    if output != "table":
        show_records(binolex.Ingested, outcomes, output, omitted=["see"])
    failed = [outcome for outcome in outcomes if outcome.status == "failed"]
    remarks: dict[tuple[str, str], list[str]] = {}
    for outcome in outcomes:
        if outcome.note and outcome.status != "failed":
            remark = with_hint(f"{outcome.note}.", outcome.see)
            remarks.setdefault((outcome.status.capitalize(), remark), []).append(outcome.path)
    for (status, remark), paths in remarks.items():
        for path in paths if len(paths) <= _MOST_FILES_LISTED else [counted(len(paths), "file")]:
            note(f"{status} {path}: {remark}")
    causes: dict[str, list[binolex.Ingested]] = {}
    for outcome in failed:
        cause = re.sub(r"\d+|'[^']*'|, line \d+", "", outcome.note.removeprefix(outcome.path))
        causes.setdefault(cause, []).append(outcome)
    for first, *others in causes.values():
        for outcome in [first, *others] if len(others) < _MOST_FAILURES_LISTED else [first]:
            warn(with_hint(f"Error: {outcome.note}", outcome.see))
        if len(others) >= _MOST_FAILURES_LISTED:
            note(
                f"The same holds for {counted(len(others), 'more file')}; --format csv lists them."
            )
    if read := [outcome for outcome in outcomes if outcome.format]:
        sizes = ", ".join(
            counted(sum(getattr(o, f"{noun}s") for o in read), noun) for noun in nouns
        )
        seconds = time.monotonic() - started
        files, formats = counted(len(read), "file"), ", ".join(sorted({o.format for o in read}))
        note(f"Read {files} ({formats}) into {corpus} in {seconds:.1f} s: {sizes}.")
    if failed:
        if len(outcomes) > 1:
            warn(f"{len(failed):,} of {len(outcomes):,} files failed, and nothing of them went in.")
        raise typer.Exit(1)
