"""The store that commands work on, kept open from one command of the shell to the next."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import typer

from binolex.cli.terminal import note
from binolex.store.connection import Store, open_store
from binolex.store.corpora import all_corpora, scope_of
from binolex.store.models import ModelKind, find_model, model_caveat

DEFAULT_STORE = Path("binolex.db")


class Session:
    def __init__(self) -> None:
        self.named: Path | None = None
        self.in_shell = False
        self._open: dict[Path, Store] = {}

    @property
    def path(self) -> Path:
        return (self.named or Path(os.environ.get("BINOLEX_DB") or DEFAULT_STORE)).expanduser()

    def store(self, *, create: bool = False) -> Store:
        if self.path not in self._open:
            self._open[self.path] = open_store(self.path, create=create)
        return self._open[self.path]

    @contextmanager
    def creating(self) -> Iterator[Store]:
        """The store, made if it is missing. It is not left behind if nothing went into it."""
        existed = self.path.exists()
        store = self.store(create=True)
        try:
            yield store
        finally:
            if not existed and not all_corpora(store):
                self._open.pop(self.path).close()
                self.path.unlink()

    def close(self) -> None:
        while self._open:
            self._open.popitem()[1].close()


def session_of(context: typer.Context) -> Session:
    session: Session = context.obj
    return session


def selected(context: typer.Context, corpora: list[str] | None = None) -> Store:
    return session_of(context).store().select(*corpora or ())


def note_corpora(store: Store) -> None:
    names = scope_of(store).names
    note(f"From the {'corpus' if len(names) == 1 else 'corpora'} {', '.join(names)}.")


def own_store(context: typer.Context, corpora: list[str] | None = None) -> Store:
    """The store for a command that writes to it."""
    return session_of(context).store().select(*corpora or ())


def note_model(store: Store, kind: ModelKind) -> None:
    if record := find_model(store, kind):
        note(
            model_caveat(store, record) or f"From the {kind} model of {', '.join(record.corpora)}."
        )
