"""The command that checks drafts."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Context, Option

import binolex
from binolex.cli import options
from binolex.cli.hints import with_hint
from binolex.cli.render import show_records
from binolex.cli.selecting import Corpora, Where, note_counts
from binolex.cli.session import session_of
from binolex.cli.terminal import counted, note, printable, warn
from binolex.errors import RequestError
from binolex.store.select.selection import Selection

_FAILED = 2  # so that a script can tell a failure from a finding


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
    config: Annotated[
        Path | None, Option(metavar="FILE", help="The house style, in the place of the nearest.")
    ] = None,
    encoding: options.Encoding = None,
    corpus: Corpora = None,
    where: Where = None,
    output: Annotated[
        Literal["table", "csv", "tsv", "json", "github"],
        Option("--format", help="github gives annotations for GitHub Actions."),
    ] = "table",
    limit: options.Limit = None,
) -> None:
    """Find pairs and lists in a draft that go against a settled order. Exits with 1 if any remain.

    It asks the starter, unless --db or the house style names a store.

    Example: binolex check draft.md --diff
    """
    try:
        if diff and (fix or output != "table"):
            raise RequestError("--diff prints only a diff, so goes without --fix and --format.")
        store = session_of(context).named_or_starter()
        selection = Selection(store, tuple(corpus or ()), tuple(where or ()))
        result = binolex.check(
            selection,
            files or ["-"],
            encoding=encoding,
            style=binolex.read_style(config) if config else None,
            strictness=strictness,
            exclude=exclude or (),
            fix="write" if fix else "diff" if diff else None,
        )
    except binolex.BinolexError as error:
        error.exit_status = _FAILED
        raise
    shown = result.findings[: limit or None]
    if diff:
        _print_diff(result)
    elif output == "table" or output == "github":
        for found in shown:
            print(_line(found) if output == "table" else _annotation(found))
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
        if path == str(store.path):
            note_counts(selection)
        else:
            note(f"From {path}, which the house style names.")
    has_failed = any(file.is_error for file in result.skipped)
    raise typer.Exit(_FAILED if has_failed else int(len(result.findings) > fixed))


def _message(found: "binolex.Finding") -> str:
    if found.rule == "house style":
        return f'"{found.found}" is "{found.usual}" in the house style'
    documents = counted(found.documents_usual, "document")
    counts = f" ({found.count_usual:,} to {found.count_found:,}, in {documents})"
    return f'"{found.found}" is usually "{found.usual}"{counts if found.count_usual else ""}'


def _line(found: "binolex.Finding") -> str:
    fixed = " [fixed]" if found.fixed else ""
    return printable(f"{found.file}:{found.line}:{found.column}: {_message(found)}{fixed}")


def _annotation(found: "binolex.Finding") -> str:
    """A workflow command. GitHub takes columns only for a finding on one line."""
    file = _escaped(Path(found.file).as_posix()).replace(":", "%3A").replace(",", "%2C")
    place = f"file={file},line={found.line},endLine={found.end_line}"
    if found.line == found.end_line:
        place += f",col={found.column},endColumn={found.end_column}"
    return printable(f"::warning {place},title=binolex::{_escaped(_message(found))}")


def _escaped(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _print_diff(result: "binolex.Checked") -> None:
    """A pipe gets it exactly, so that `patch` can apply it."""
    is_exact = not sys.stdout.isatty()
    for line in result.diff.split("\n")[:-1]:
        print(line if is_exact else printable(line))
    for found in result.findings:
        if not found.fixable:
            warn(f"{_line(found)} [left to you]")
