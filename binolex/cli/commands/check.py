"""The commands that check drafts: from the terminal, and for an editor."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Context, Option

import binolex
from binolex.cli import options, reports
from binolex.cli.hints import with_hint
from binolex.cli.render import show_records
from binolex.cli.selecting import Corpora, Where, note_counts
from binolex.cli.session import session_of
from binolex.cli.terminal import counted, note, warn
from binolex.errors import RequestError
from binolex.store.select.selection import Selection

FAILED = 2  # so that a script can tell a failure from a finding

Config = Annotated[
    Path | None, Option(metavar="FILE", help="The house style, in the place of the nearest.")
]


def check(
    context: Context,
    files: Annotated[
        list[Path] | None,
        Argument(
            metavar="[PATH]...",
            help="Text, Markdown, reStructuredText, LaTeX, HTML or Word, or folders of them. "
            "With none, or -, stdin.",
        ),
    ] = None,
    fix: Annotated[bool, Option("--fix", help="Mend what is not in doubt, in the files.")] = False,
    diff: Annotated[bool, Option("--diff", help="Show what --fix would change.")] = False,
    strictness: Annotated[
        Literal["lenient", "normal", "strict"] | None,
        Option(help="How lopsided an order must be. By default, the house style's, or normal."),
    ] = None,
    exclude: Annotated[
        list[str] | None, Option(metavar="GLOB", help="Leave these paths, as in .gitignore.")
    ] = None,
    config: Config = None,
    exit_zero: Annotated[
        bool, Option("--exit-zero", help="Only warn: exit with 0 even if findings remain.")
    ] = False,
    encoding: options.Encoding = None,
    corpus: Corpora = None,
    where: Where = None,
    output: Annotated[
        Literal["table", "csv", "tsv", "json", "github", "sarif"],
        Option("--format", help="github is for GitHub Actions, and sarif for code scanning."),
    ] = "table",
    limit: options.Limit = None,
) -> None:
    """Find pairs, lists and adjectives in a draft that are in an unusual order.

    It asks the starter, unless --db or the house style names a store. It exits with 1 if
    findings remain.

    Example: binolex check draft.md --diff
    """
    if diff and (fix or output != "table"):
        raise RequestError("--diff prints only a diff, so goes without --fix and --format.")
    selection = _selection(context, corpus, where)
    result = binolex.check(
        selection,
        files or ["-"],
        encoding=encoding,
        style=binolex.read_style(config) if config else None,
        strictness=strictness,
        exclude=exclude or (),
        fix="write" if fix else "diff" if diff else None,
    )
    shown = result.findings[: limit or None]
    if diff:
        reports.print_diff(result)
    elif output == "sarif":
        reports.print_sarif(shown, result.skipped)
    elif output == "table" or output == "github":
        for found in shown:
            print(reports.line(found) if output == "table" else reports.annotation(found))
    else:
        show_records(binolex.Finding, result.findings, output, limit)
    for file in result.skipped:
        label = "Error" if file.is_error else "Skipped"
        warn(with_hint(f"{label}: {file.file}: {file.reason}", file.see))
    fixed = sum(found.fixed for found in result.findings)
    summary = (
        f"{counted(len(result.findings), 'finding')} in {counted(result.binomials, 'binomial')}"
    )
    note(f"{summary}; {fixed:,} fixed." if fix else f"{summary}.")
    for path in result.stores:
        if path == str(selection.store.path):
            note_counts(selection)
        else:
            note(f"From {path}, which the house style names.")
    has_failed = any(file.is_error for file in result.skipped)
    raise typer.Exit(FAILED if has_failed else int(len(result.findings) > fixed and not exit_zero))


def lsp(
    context: Context,
    config: Config = None,
    corpus: Corpora = None,
    where: Where = None,
    stdio: Annotated[
        bool, Option("--stdio", help="Has no effect. Some editors give it to every server.")
    ] = False,
) -> None:
    """Run a language server, which an editor starts to show the findings of check as you type.

    It asks the starter, unless --db or the house style names a store.

    Example: binolex lsp
    """
    if session_of(context).in_shell:
        raise RequestError("The language server is for an editor to start, and not for the shell.")
    try:
        from binolex.checking.server import serve
    except ImportError as error:
        raise RequestError(
            'The language server needs pygls. In the binolex folder, run: pip install ".[lsp]"'
        ) from error
    style = binolex.read_style(config) if config else None
    selection = _selection(context, corpus, where)
    if sys.stdin.isatty():
        note("Waiting for an editor on stdin. Ctrl-D ends it.")
    raise typer.Exit(0 if serve(selection, style) else 1)  # as the protocol asks


def _selection(context: Context, corpora: list[str] | None, where: list[str] | None) -> Selection:
    store = session_of(context).named_or_starter()
    return Selection(store, tuple(corpora or ()), tuple(where or ()))
