"""The store that commands work on, kept open from one command of the shell to the next."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import typer

from binolex.cli.terminal import note
from binolex.counts.text import Counts
from binolex.ordering.models.loading import default_is_learned, order_record
from binolex.store.connection import STARTER, Store, open_store
from binolex.store.corpora import all_corpora, scope_of
from binolex.store.models import ModelKind, find_model, model_caveat
from binolex.store.pairs import Counted

DEFAULT_STORE = Path("binolex.db")


class Session:
    def __init__(self) -> None:
        self.named: Path | None = None
        self.in_shell = False
        self._open: dict[Path, Store] = {}

    @property
    def path(self) -> Path:
        return (self.named or Path(os.environ.get("BINOLEX_DB") or DEFAULT_STORE)).expanduser()

    def store(self) -> Store:
        """For a query. With no store named and none here, it is the starter."""
        unnamed = not (self.named or os.environ.get("BINOLEX_DB"))
        return self._opened(STARTER if unnamed and not self.path.exists() else self.path)

    def own_store(self) -> Store:
        return self._opened(self.path)

    def _opened(self, path: Path, create: bool = False) -> Store:
        if path not in self._open:
            self._open[path] = open_store(path, create=create)
        return self._open[path]

    @contextmanager
    def creating(self) -> Iterator[Store]:
        """The store, made if it is missing. It is not left behind if nothing went into it."""
        existed = self.path.exists()
        store = self._opened(self.path, create=True)
        try:
            yield store
        finally:
            if not existed and not all_corpora(store):
                self._open.pop(self.path).close()
                # Its log stays if another program has it open, and is perhaps filling it.
                if not Path(f"{self.path}-wal").exists():
                    self.path.unlink()

    def close(self) -> None:
        while self._open:
            self._open.popitem()[1].close()


def session_of(context: typer.Context) -> Session:
    session: Session = context.obj
    return session


def selected(
    context: typer.Context, corpora: list[str] | None = None, where: list[str] | None = None
) -> Store:
    store = session_of(context).store()
    if store.path == STARTER:
        note("There is no store here, so this is the bundled starter store.")
    return store.select(*corpora or ()).where(*where or ())


def own_store(
    context: typer.Context, corpora: list[str] | None = None, where: list[str] | None = None
) -> Store:
    """For a command that writes, which never takes the starter."""
    return session_of(context).own_store().select(*corpora or ()).where(*where or ())


def note_corpora(store: Store) -> None:
    corpora = scope_of(store).corpora
    names = ", ".join(f"{c.name} ({c.origin})" if c.origin else c.name for c in corpora)
    part = f", where {' and '.join(store.conditions)}" * bool(store.conditions)
    note(f"From the {'corpus' if len(corpora) == 1 else 'corpora'} {names}{part}.")


def note_model(store: Store, kind: ModelKind) -> None:
    if record := find_model(store, kind):
        note(
            model_caveat(store, record) or f"From the {kind} model of {', '.join(record.corpora)}."
        )
    else:
        note_corpora(store)


def note_order_model(store: Store, model: str | None, counted: Counted) -> None:
    counts = Counts(scope_of(store), counted)
    record = order_record(counts)
    used = default_is_learned(counts) if model is None else model != "backoff"
    if used and record and (caveat := model_caveat(store, record)):
        note(caveat)
