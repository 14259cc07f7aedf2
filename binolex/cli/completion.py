"""Completes commands, options, their values, paths, metadata, tags and the corpus's own words."""

import glob
import re
from collections.abc import Iterable, Iterator
from typing import Any

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from typer import Context
from typer.core import TyperGroup

from binolex.cli.session import Session
from binolex.errors import BinolexError
from binolex.index.attributes import Attributes
from binolex.paths import from_home
from binolex.records import ROLES
from binolex.store.read.words import commonest_words
from binolex.store.select.corpora import all_corpora
from binolex.store.select.metadata import ALWAYS, DATED, documents_by_value, metadata_keys
from binolex.text.tagsets import UNIVERSAL

_PATH_NAMES = ("FILE", "PATH", "GOLD", "TREEBANK", "STORE")
_MOST_WORDS = 30
_BEFORE_TAG = re.compile(r""".*(?:_|pos!?=["'])(?:\w+\|)*""")
_BEFORE_VALUE = re.compile(r"(?P<key>[^=<>!]+)[=<>!]+(?:.*,)?")


class ShellCompleter(Completer):
    def __init__(self, tree: TyperGroup, session: Session) -> None:
        self._tree, self._session = tree, session

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        *before, typed = document.text_before_cursor.lstrip().split(" ")
        is_quoted, typed = typed.startswith(('"', "'")), typed.lstrip("\"'")
        try:
            candidates = list(self._candidates([word for word in before if word], typed))
        except BinolexError:  # there may be no store yet
            return
        for candidate in candidates:
            if candidate.lower().startswith(typed.lower()) and candidate.isprintable():
                needs_quotes = " " in candidate and not is_quoted
                yield Completion(f'"{candidate}"' if needs_quotes else candidate, -len(typed))

    def _candidates(self, before: list[str], typed: str) -> Iterable[str]:
        command: Any = self._tree
        for word in before:
            command = getattr(command, "commands", {}).get(word, command)
        if before[-1:] == ["--where"] or before[:1] == ["where"]:
            return self._conditions(typed)
        if before[-1:] == ["--by"]:
            return self._keys()
        if before[-1:] == ["--conjunction"]:
            return ROLES
        if before[-1:] == ["--pos"]:
            return [tag.lower() if typed.islower() else tag for tag in UNIVERSAL]
        if typed.startswith("-"):
            return [name for p in command.params for name in p.opts if name.startswith("--")]
        if isinstance(command, TyperGroup):
            return [*command.commands, *([] if before else ["help", "where", "exit"])]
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
        if parameter.name in ("first", "second"):
            corpora = [corpus.name for corpus in all_corpora(self._session.store())]
            return [*corpora, *self._conditions(typed)]
        if option and option.name not in ("pattern", "near"):
            return [item.value for item in option.shell_complete(Context(command), typed)]
        return self._in_pattern(typed)

    def _in_pattern(self, typed: str) -> list[str]:
        if tag := _BEFORE_TAG.match(typed):
            is_own = "xpos" in tag[0]
            tags = (
                Attributes(self._session.store(), "").numbering("xpos").values
                if is_own
                else UNIVERSAL
            )
            return [tag[0] + name for name in tags if name]
        prefix = glob.escape(typed.lower())
        return commonest_words(self._session.store(), f"{prefix}*", _MOST_WORDS) if typed else []

    def _keys(self) -> list[str]:
        own = metadata_keys(self._session.store(), "1")
        return sorted({*own, *ALWAYS, *(DATED if "year" in own else ())})

    def _conditions(self, typed: str) -> list[str]:
        if (started := _BEFORE_VALUE.match(typed)) is None:
            return [f"{key}=" for key in self._keys()]
        store = self._session.store()
        values = map(str, documents_by_value(store, all_corpora(store), started["key"]))
        return [started[0] + value for value in sorted(values)]


def _paths(typed: str) -> list[str]:
    folder = typed[: max(typed.rfind("/"), typed.rfind("\\")) + 1]
    try:
        entries = sorted(from_home(folder).iterdir())
    except OSError:
        return []
    return [folder + entry.name + "/" * entry.is_dir() for entry in entries]
