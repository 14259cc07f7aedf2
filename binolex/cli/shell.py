"""The shell: every command with the same syntax, on a store that stays open."""

import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import typer
from typer.core import TyperGroup

from binolex.cli.command_line import split_arguments
from binolex.cli.session import Session
from binolex.cli.terminal import note, printable, warn
from binolex.errors import RequestError


def run_shell(tree: TyperGroup, session: Session, run: Callable[[list[str], Session], int]) -> int:
    """With piped input, the exit status is 1 if any command failed."""
    if session.in_shell:
        raise RequestError("You are in the shell already.")
    session.in_shell, home, failed = True, session.named, False
    interactive = sys.stdin.isatty()
    for line in _typed_lines(tree, session) if interactive else sys.stdin:
        line = line.strip().removeprefix("\ufeff").removeprefix("binolex ")
        if line in ("exit", "quit"):
            break
        if not line or line.startswith("#"):
            continue
        try:
            arguments = split_arguments(line, tree)
            status = run(_command_for(arguments), session)
        except RequestError as error:
            warn(f"Error: {error}")
            status = 1
        except KeyboardInterrupt:
            status = 130
        session.named = home
        if status == 130:
            note("Interrupted.")
            if not interactive:
                return status
        failed |= status != 0
    return int(failed and not interactive)


def _command_for(arguments: list[str]) -> list[str]:
    """`where` sets the conditions, and shows the size of what they select."""
    name, *rest = arguments
    if name == "help":
        return [*rest, "--help"]
    if name.removeprefix("--").partition("=")[0] != "where":
        return arguments
    typed = (own.removeprefix("--where=") for own in arguments if own not in ("where", "--where"))
    return ["info", *(f"--where={condition}" for condition in typed)]


def _typed_lines(tree: TyperGroup, session: Session) -> Iterator[str]:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.history import FileHistory

    from binolex.cli.completion import ShellCompleter

    prompt: PromptSession[str] = PromptSession(
        lambda: printable(" ".join(["binolex", *session.conditions])) + "> ",
        history=FileHistory(path) if (path := _history_file()) else None,
        completer=ShellCompleter(tree, session),
        complete_while_typing=False,
    )
    note("Type help for the commands, Tab to complete, and exit or Ctrl-D to leave.")
    while True:
        try:
            yield prompt.prompt()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


def _history_file() -> Path | None:
    state = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local" / "state") / "binolex"
    path = (Path(typer.get_app_dir("binolex")) if os.name == "nt" else state) / "history"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
    except OSError:
        return None
    return path
