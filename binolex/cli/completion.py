"""Completes commands, options, their values, paths and the corpus's own words."""

import glob
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from typer import Context
from typer.core import TyperGroup

from binolex.cli.session import Session
from binolex.errors import BinolexError
from binolex.store.read.words import commonest_words
from binolex.store.select.corpora import all_corpora

_PATH_NAMES = ("FILE", "PATH", "GOLD", "TREEBANK", "STORE")
_MOST_WORDS = 30


class ShellCompleter(Completer):
    def __init__(self, tree: TyperGroup, session: Session) -> None:
        self._tree, self._session = tree, session

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        *before, typed = document.text_before_cursor.lstrip().split(" ")
        typed = typed.lstrip("\"'")
        try:
            candidates = list(self._candidates([word for word in before if word], typed))
        except BinolexError:  # there may be no store yet
            return
        for candidate in candidates:
            if candidate.lower().startswith(typed.lower()) and candidate.isprintable():
                yield Completion(candidate, -len(typed))

    def _candidates(self, before: list[str], typed: str) -> Iterable[str]:
        command: Any = self._tree
        for word in before:
            command = getattr(command, "commands", {}).get(word, command)
        if typed.startswith("-"):
            return [name for p in command.params for name in p.opts if name.startswith("--")]
        if isinstance(command, TyperGroup):
            return [*command.commands, *([] if before else ["help", "exit"])]
        option = next(
            (p for p in command.params if before[-1] in p.opts and not getattr(p, "is_flag", True)),
            None,
        )
        parameter = option or next(
            (p for p in command.params if p.param_type_name == "argument"), None
        )
        if parameter is None:
            return []
        if parameter.name in ("corpus", "corpora"):
            return [corpus.name for corpus in all_corpora(self._session.store())]
        if any(name in (parameter.metavar or "") for name in _PATH_NAMES):
            return _paths(typed)
        if option:
            return [item.value for item in option.shell_complete(Context(command), typed)]
        prefix = glob.escape(typed.lower())
        return commonest_words(self._session.store(), f"{prefix}*", _MOST_WORDS) if typed else []


def _paths(typed: str) -> list[str]:
    folder = typed[: max(typed.rfind("/"), typed.rfind("\\")) + 1]
    try:
        entries = sorted(Path(folder).expanduser().iterdir())
    except OSError:
        return []
    return [folder + entry.name + "/" * entry.is_dir() for entry in entries]
