"""The commands that order two words, a sheet of pairs, or the binomials of a draft."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Context, Option

import binolex
from binolex.cli import options
from binolex.cli.answers import note_unknown_words, show_answer
from binolex.cli.render import show_records
from binolex.cli.session import note_corpora, note_order_model, selected
from binolex.cli.sheets import show_sheet
from binolex.cli.terminal import counted, note, printable
from binolex.errors import RequestError
from binolex.store.corpora import scope_of
from binolex.text.languages import joiner_for

_SHEET = "A sheet of pairs"


def order(
    context: Context,
    words: Annotated[list[str] | None, Argument(metavar="[A B]", help="Two words.")] = None,
    explain: Annotated[bool, Option("--explain", help="Show each part of the evidence.")] = False,
    around: Annotated[
        str | None,
        Option("--context", metavar="TEXT", help='Where the pair stands: "the _ centuries BC".'),
    ] = None,
    model: options.Model = None,
    pairs: Annotated[
        Path | None,
        Option(metavar="FILE", help="Add norms to each row of this sheet.", rich_help_panel=_SHEET),
    ] = None,
    columns: options.PairColumns = None,
    fit: Annotated[
        bool,
        Option(
            "--fit",
            help="Add p_fitted, from constraints fitted on the sheet's counts.",
            rich_help_panel=_SHEET,
        ),
    ] = False,
    coded: options.Coded = None,
    encoding: options.Encoding = None,
    corpora: options.Corpora = None,
    where: options.Where = None,
    by: options.By = None,
    unit: options.Unit = "lemma",
    conjunction: options.Conjunction = "and",
    adjectives: options.Adjectives = False,
    names: options.Names = False,
    hyphenated: options.Hyphenated = False,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Say which way round two words go, how surely, and on what evidence.

    Example: binolex order pepper salt --explain
    """
    if bool(words) == bool(pairs):
        raise RequestError("Give two words, as in `order pepper salt`, or else --pairs FILE.")
    if (pairs or by) and (explain or around is not None or (pairs and by)):
        raise RequestError("--explain and --context are for two words, without --pairs or --by.")
    store = selected(context, corpora, where)
    what = options.counted(conjunction, adjectives, names, hyphenated)
    if pairs:
        sheet = binolex.read_sheet(pairs, options.listed(columns), encoding)
        fitted = (
            binolex.fit_constraints(store, sheet, options.listed(coded)) if fit or coded else None
        )
        show_sheet(store, sheet, model, unit, what, fitted, output, limit)
    elif by:
        rows = binolex.order_by_group(store, *two_words(words or []), by, unit=unit, counted=what)
        show_records(binolex.GroupCounts, rows, output, limit, renamed={"group": by})
    else:
        a, b = two_words(words or [])
        answer = binolex.order(store, a, b, model=model, unit=unit, counted=what, context=around)
        reasons = (
            binolex.explain(store, a, b, model=model, unit=unit, counted=what, context=around)
            if explain
            else []
        )
        show_answer(answer, reasons, joiner_for(what.conjunction, scope_of(store).language), output)
        note_unknown_words(store, answer)
    note_corpora(store)
    if not by:
        note_order_model(store, model, what)


def two_words(typed: list[str]) -> tuple[str, str]:
    """Takes "A B", and also "A and B"."""
    words = " ".join(typed).split() if len(typed) != 2 else typed
    if len(words) == 3 and words[1].lower() in ("and", "&"):
        del words[1]
    if len(words) == 3 and words[1].lower() in ("or", "nor"):
        raise RequestError(f"Give the two words, and then --conjunction {words[1].lower()}.")
    if len(words) != 2:
        raise RequestError(f"Give two words, as in `order pepper salt`, not {' '.join(typed)!r}.")
    return words[0], words[1]


def check(
    context: Context,
    files: Annotated[
        list[Path] | None,
        Argument(metavar="[FILE]...", help="Text or Markdown. With none, or -, stdin."),
    ] = None,
    encoding: options.Encoding = None,
    corpora: options.Corpora = None,
    where: options.Where = None,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Find binomials in a draft that go against a frozen order. Exits with 1 if there are any.

    Example: binolex check draft.md
    """
    try:
        store = selected(context, corpora, where)
        result = binolex.check(store, files or ["-"], encoding=encoding)
    except binolex.BinolexError as error:
        error.exit_status = 2  # so that a script can tell a failure from a finding
        raise
    if output != "table":
        show_records(binolex.Finding, result.findings, output, limit)
    for found in result.findings[: limit or None] if output == "table" else ():
        documents = counted(found.documents_usual, "document")
        evidence = f"{found.count_usual:,} to {found.count_found:,}, in {documents}"
        place = f"{found.file}:{found.line}:{found.column}"
        print(printable(f'{place}: "{found.found}" is usually "{found.usual}" ({evidence})'))
    note(f"{counted(len(result.findings), 'finding')} in {counted(result.binomials, 'binomial')}.")
    note_corpora(store)
    raise typer.Exit(1 if result.findings else 0)
