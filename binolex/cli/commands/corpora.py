"""Commands that describe, query, join and share stores."""

import sys
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Context, Option

import binolex
from binolex.cli import options
from binolex.cli.commands.reading import Licence, Origin
from binolex.cli.render import show, show_records
from binolex.cli.sample import sample_store
from binolex.cli.selecting import DOCUMENTS, By, Corpora, selecting
from binolex.cli.session import own_store, session_of
from binolex.cli.terminal import counted, note
from binolex.errors import RequestError
from binolex.paths import from_home
from binolex.store.select.corpora import find_corpus
from binolex.store.select.selection import Selection
from binolex.text.spelling import field_name

_KEPT = {  # what a counts-only export says, without and with each --keep
    "words": (
        "Ordinary words and their pairs are kept. Names, other words and phrases of over three "
        "words need three documents; no e-mail address, URL or run of five digits is kept.",
        "Every word is kept. Phrases of over three words need three documents.",
    ),
    "id": ("Documents have numbers for ids.", "Documents keep their ids."),
    "files": (
        "Files have numbers for names, and neither digests nor, if short, their own word counts.",
        "Files keep their names, digests and word counts, which can confirm a guess at a text.",
    ),
}


@selecting(*DOCUMENTS)
def info(
    selection: Selection,
    sources: Annotated[bool, Option("--sources", help="List the files of each corpus.")] = False,
    models: Annotated[bool, Option("--models", help="List the built models.")] = False,
    by: By = None,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Show what the store holds.

    Example: binolex info --by genre
    """
    if by:
        show_records(
            binolex.GroupSize,
            binolex.group_sizes(selection, by),
            output,
            limit,
            renamed={"group": by},
        )
    elif models:
        records = binolex.models(selection)
        shown = list(map(_without_notice, records)) if output == "table" else records
        show_records(binolex.ModelRecord, shown, output, limit)
    elif sources:
        columns = ("corpus", "source", "format", "documents", "words", "settings")
        show_records(binolex.SourceInfo, binolex.sources(selection), output, limit, table=columns)
    else:
        show_records(binolex.CorpusInfo, binolex.info(selection), output, limit)
    path = selection.store.path
    note(f"{path}: {path.stat().st_size / 1e6:,.1f} MB.")


def _without_notice(record: "binolex.ModelRecord") -> "binolex.ModelRecord":
    """A licence is too long for a table. The data formats have it."""
    return replace(record, settings={k: v for k, v in record.settings.items() if k != "notice"})


def remove(
    context: Context,
    corpus: Annotated[str, Argument(help="The corpus's name.")],
    files: Annotated[
        list[str] | None,
        Option(
            "--source", metavar="FILE", help="Only this file, by path or name. Repeat for more."
        ),
    ] = None,
    gone: Annotated[bool, Option("--gone", help="Only the files that no longer exist.")] = False,
    yes: Annotated[bool, Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Delete a corpus, or some of its files, from the store. The files are not touched.

    Example: binolex remove drafts
    """
    store = own_store(context)
    find_corpus(store, corpus)
    chosen = [*(files or ()), *(binolex.gone_files(store, corpus) if gone else ())]
    if gone and not chosen:
        note(f"No file of {corpus} has gone.")
        return
    what = f"{counted(len(chosen), 'file')} of {corpus}" if chosen else f"the corpus {corpus}"
    if not yes and sys.stdin.isatty():
        typer.confirm(f"Delete {what} from {store.path}?", abort=True, err=True)
    dropped = (
        binolex.remove_sources(store, corpus, chosen)
        if chosen
        else binolex.remove_corpus(store, corpus)
    )
    note(f"Removed {what}.")
    for kind in dropped:
        step = "order --adjectives" if kind == "adjectives" else kind
        note(f"The {kind} model was learned from it, and went too. Run `binolex build {step}`.")


def sql(
    context: Context,
    query: Annotated[str, Argument(help="One SELECT statement.")],
    sample: Annotated[
        bool, Option("--sample", help="Query the bundled sample, which has sentences and tokens.")
    ] = False,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Run a read-only SQL query. docs/store.md describes the views.

    Example: binolex sql "SELECT * FROM binomial_orders WHERE a = 'pepper'"
    """
    session = session_of(context)
    store = sample_store(session) if sample else session.store()
    result = binolex.sql(store, query)
    show(result.columns, result.rows, output, limit, exact=True)
    if store.is_starter:
        note("From the bundled starter, which has counts but no text. --sample queries some text.")
    elif store.is_sample:
        note(f"From the bundled sample, whose store is {store.path}.")


def merge(
    context: Context,
    stores: Annotated[
        list[Path] | None, Argument(metavar="[STORE]...", help="Stores to add to this one.")
    ] = None,
    starter: Annotated[
        bool, Option("--starter", help="Add the starter store's counts and model.")
    ] = False,
    corpora: Corpora = None,
) -> None:
    """Add other stores to this one. A source that is in both counts once.

    Example: binolex merge colleague.db
    """
    if not (stores or starter):
        raise RequestError("Name a store to merge into this one, or give --starter.")
    with ExitStack() as stack:
        # All are opened first, so that one bad store changes nothing.
        others = [stack.enter_context(binolex.open_store(path)) for path in stores or ()]
        others += [stack.enter_context(binolex.open_starter())] if starter else []
        with session_of(context).creating() as store:
            for other in others:
                for merged in binolex.merge(store, other.select(*corpora or ())):
                    note(f"{other.path.name}: {_what_merged(merged)}.")


def _what_merged(merged: "binolex.Merged") -> str:
    facts = [f"added {counted(merged.added, 'source')} to {merged.corpus}"]
    if merged.updated:
        facts.append(f"updated {merged.updated:,} from a fuller or later copy")
    if merged.skipped:
        facts.append(f"skipped {merged.skipped:,} that it held already")
    return "; ".join(facts)


@selecting(*DOCUMENTS, exports=True)
def export(
    selection: Selection,
    file: Annotated[Path, Argument(metavar="FILE", help="The store to write.")],
    counts_only: Annotated[
        bool, Option("--counts-only", help="Leave out the text, and all that could rebuild it.")
    ] = False,
    keep: Annotated[
        list[str] | None,
        Option(
            metavar="KEY",
            help="With --counts-only, keep this too: a key of metadata, or id, files or words.",
        ),
    ] = None,
    force: options.Force = False,
) -> None:
    """Write the store, or a selection of it, as one compact file with no paths in it.

    Example: binolex export study.db --counts-only
    """
    done = binolex.export(selection, file, counts_only=counts_only, keep=keep or (), force=force)
    note(f"Wrote {file}: {from_home(file).stat().st_size / 1e6:,.1f} MB.")
    if counts_only:
        note(f"Metadata kept: {', '.join(done.keys_kept) or 'none'}.")
        named = set(map(field_name, keep or ()))
        for name, (by_default, when_kept) in _KEPT.items():
            note(when_kept if name in named else f"{by_default} --keep {name} keeps them.")
    if done.keys_left_out:
        note(f"Metadata left out: {', '.join(done.keys_left_out)}. --keep KEY keeps one.")
    for kind in done.models_left_out:
        note(f"The {kind} model read text that the export lacks, so is left out. Build it again.")
    if unlicensed := [corpus.corpus for corpus in binolex.info(selection) if not corpus.licence]:
        note(f"No licence is recorded for {', '.join(unlicensed)}. `binolex describe` records one.")


def describe(
    context: Context,
    corpus: Annotated[str, Argument(help="The corpus's name.")],
    origin: Origin = None,
    licence: Licence = None,
    output: options.Format = "table",
) -> None:
    """Record where a corpus came from, and its terms. Both travel with an export.

    Example: binolex describe novels --licence "CC BY 4.0"
    """
    store = own_store(context)
    binolex.describe_corpus(store, corpus, origin, licence)
    show_records(binolex.CorpusInfo, binolex.info(store.select(corpus)), output)
