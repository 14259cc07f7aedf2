"""The one registry of commands, which drives dispatch, help and completion."""

import logging
import sqlite3
from functools import cache
from pathlib import Path
from typing import Annotated

import typer
from typer import Context, Option
from typer.core import TyperGroup

from binolex.cli.commands import (
    binomials,
    build,
    check,
    classes,
    compare,
    concord,
    corpora,
    correct,
    evaluate_extraction,
    evaluate_order,
    evaluate_usage,
    freq,
    irreversibility,
    order,
    reading,
    sentences,
    sketch,
    trend,
    usage,
)
from binolex.cli.help import PlainCommand, PlainGroup
from binolex.cli.hints import with_hint
from binolex.cli.saving import saving
from binolex.cli.selecting import Command
from binolex.cli.session import Session, session_of
from binolex.cli.terminal import be_quiet, note, point_at, warn
from binolex.errors import BinolexError, PatternError


def shell(context: Context) -> None:
    """Run commands one after another, with history and completion.

    Example: binolex shell
    """
    from binolex.cli.shell import run_shell

    raise typer.Exit(run_shell(command_tree(), session_of(context), run))


COMMANDS: dict[str, list[Command]] = {
    "Binomials": [
        order.order,
        binomials.binomials,
        check.check,
        check.lsp,
        compare.compare,
        trend.trend,
        irreversibility.irreversibility,
    ],
    "Patterns": [concord.concord, freq.freq, usage.collocates, sketch.sketch],
    "Usage": [
        usage.modes,
        usage.similar,
        sentences.fill,
        sentences.judge,
        sentences.tag,
        usage.contexts,
        classes.classes,
    ],
    "The store": [
        reading.ingest,
        reading.ngrams,
        corpora.info,
        corpora.describe,
        corpora.remove,
        corpora.merge,
        corpora.export,
        corpora.sql,
        shell,
    ],
}


def _evaluate() -> None:
    """Score a model against gold data, or run one of the thesis's experiments.

    Example: binolex evaluate order gold.csv
    """


# Each group's own function, and its commands.
GROUPS: dict[str, tuple[Command, list[Command]]] = {
    "build": (build.everything, [build.classes, build.order]),
    "correct": (
        correct.overview,
        [correct.reject, correct.add, correct.sheet, correct.mark, correct.undo, correct.list_],
    ),
    "evaluate": (
        _evaluate,
        [
            evaluate_order.order,
            evaluate_order.models,
            evaluate_order.curve,
            evaluate_order.tokens,
            evaluate_order.constraints,
            evaluate_order.adjectives,
            evaluate_extraction.extraction,
            evaluate_usage.classes,
            evaluate_usage.gaps,
            evaluate_usage.measures,
            evaluate_usage.sparsity,
        ],
    ),
}


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print("binolex", version("binolex"))
        raise typer.Exit


def _root(
    context: Context,
    db: Annotated[
        Path | None,
        Option(metavar="FILE", help="The store. By default, $BINOLEX_DB or binolex.db here."),
    ] = None,
    quiet: Annotated[
        bool, Option("--quiet", "-q", help="Print no notes, but only results and errors.")
    ] = False,
    version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Which way round two words go, how fixed that order is, and how a word is used."""
    context.with_resource(be_quiet(quiet))
    if db is not None:
        session_of(context).named = db


@cache
def command_tree(only: str | None = None) -> TyperGroup:
    """Making them all would be a twentieth of a quick query's time, so `only` may name one."""
    app = typer.Typer(
        cls=PlainGroup,
        add_completion=False,
        no_args_is_help=True,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_root)
    for panel, commands in COMMANDS.items():
        for command in commands:
            if only in (None, command.__name__):
                app.command(cls=PlainCommand, rich_help_panel=panel)(saving(command))
    for name, (own, commands) in () if only else GROUPS.items():
        group = typer.Typer(
            cls=PlainGroup,
            callback=own,
            invoke_without_command=True,
            no_args_is_help=name != "build",
        )
        for command in commands:
            group.command(command.__name__.rstrip("_"), cls=PlainCommand)(saving(command))
        app.add_typer(group, name=name, rich_help_panel="Models and corrections")
    return typer.main.get_group(app)


class _Notes(logging.Handler):
    """Shows what the library says of its own accord, as when it migrates a store."""

    def emit(self, record: logging.LogRecord) -> None:
        note(record.getMessage())


logging.getLogger("binolex").addHandler(_Notes())


def run(arguments: list[str], session: Session) -> int:
    """Run one command and return its exit status. Errors for users are caught only here."""
    shared, own = _divided(arguments)
    plain = {command.__name__ for commands in COMMANDS.values() for command in commands}
    failure = check.FAILED if own[:1] == ["check"] else 1
    try:
        tree = command_tree(own[0] if plain.intersection(own[:1]) else None)
        tree.main(shared + own, "binolex", obj=session)
    except SystemExit as end:
        return int(end.code or 0)
    except BinolexError as error:
        warn(with_hint(f"Error: {error}", error.see))
        if isinstance(error, PatternError):
            point_at(error.pattern, *error.place)
        return failure
    except BrokenPipeError:
        raise
    except OSError as error:  # no room for the output or a temporary file, or a disk that failed
        place = f" ({error.filename})" if error.filename else ""
        warn(f"Error: {error.strerror or error}{place}. Check the disk, and where TMPDIR points.")
        return failure
    except sqlite3.Error as error:
        warn(f"Error: {session.path} seems damaged ({error}). Copy it again, or make a new store.")
        return failure
    return 0


def _divided(arguments: list[str]) -> tuple[list[str], list[str]]:
    """--db and --quiet, which may stand after the command too, and the rest."""
    shared, own, remaining = [], [], iter(arguments)
    for argument in remaining:
        if argument == "--":
            own += [argument, *remaining]
        elif argument == "--db" and (path := next(remaining, None)) is not None:
            shared += [argument, path]
        elif argument.startswith("--db=") or argument in ("--quiet", "-q"):
            shared.append(argument)
        else:
            own.append(argument)
    return shared, own
