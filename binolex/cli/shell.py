"""The shell: every command with the same syntax, on a store that stays open."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import typer
from typer.core import TyperGroup

from binolex.cli.session import Session
from binolex.cli.terminal import note, printable, warn
from binolex.errors import RequestError

# A quotation mark opens only at a word's start, so "cook's" needs none. Backslashes are left for
# Windows paths, except before the closing mark.
_ARGUMENT = re.compile(
    r"""(?P<option>--[\w-]+=)?(?:"(?P<double>(?:\\"(?!\s|$)|\\"(?=.*")|[^"])*)"|'(?P<single>.*?)')(?=\s|$)|\S+"""
)
_REDIRECTION = re.compile(r"[12&]?>.*|\|.*|<|&&|[^-=<]+>[^=]*\.[A-Za-z]+")
# CQL needs no quotation marks around it, and ends where the options begin.
_BARE_CQL = re.compile(
    r"""(?:<s>\s*)?[(@\s]*(?:\[|"[^"\s]+"(?:%\w+|[?*+{]|\s+[\[(])).*?(?=\s--?[a-z]|$)"""
)
_WITH_PATTERNS = [
    [name] for name in ("concord", "freq", "collocates", "trend", "binomials", "compare")
]


def split_arguments(line: str) -> list[str]:
    arguments: list[str] = []
    place = 0
    while match := _ARGUMENT.search(line, place):
        cql = _BARE_CQL.match(line, match.start()) if arguments[:1] in _WITH_PATTERNS else None
        place = (cql or match).end()
        if cql:
            arguments.append(cql[0])
        elif match["double"] is not None:
            arguments.append((match["option"] or "") + match["double"].replace('\\"', '"'))
        elif match["single"] is not None:
            arguments.append((match["option"] or "") + match["single"])
        elif match[0].startswith('"'):
            raise RequestError('A quotation is not closed. Add " at its end.')
        elif _REDIRECTION.fullmatch(match[0]):
            raise RequestError(
                f"This shell has no pipes or redirection, so cannot do {match[0]!r}. "
                "--output FILE saves the rows. To search for the sign, put it in quotation marks."
            )
        else:
            arguments.append(match[0])
    return arguments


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
            arguments = split_arguments(line)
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
