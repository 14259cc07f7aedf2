"""The store that commands work on, kept open from one command of the shell to the next."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import typer

from binolex.bundled import STARTER
from binolex.paths import from_home
from binolex.store.file.opening import open_store
from binolex.store.select.corpora import all_corpora
from binolex.store.select.selection import Store

DEFAULT_STORE = Path("binolex.db")
EVERYTHING = "all"  # in the place of a condition
_SAMPLE = Path("\0")  # which no store can have


class Session:
    def __init__(self) -> None:
        self.named: Path | None = None
        self.in_shell = False
        self.kept_conditions: dict[Path, tuple[str, ...]] = {}  # the shell's last --where
        self._open: dict[Path, Store] = {}

    @property
    def path(self) -> Path:
        return from_home(self.named or os.environ.get("BINOLEX_DB") or DEFAULT_STORE)

    @property
    def conditions(self) -> tuple[str, ...]:
        return self.kept_conditions.get(self.path, ())

    def store(self) -> Store:
        """For a query. With no store named and none here, it is the starter."""
        unnamed = not (self.named or os.environ.get("BINOLEX_DB"))
        return self._opened(STARTER if unnamed and not self.path.exists() else self.path)

    def named_or_starter(self) -> Store:
        """For `check`: a small store that happens to lie here would let every slip pass."""
        return self._opened(self.path if self.named else STARTER)

    def own_store(self) -> Store:
        return self._opened(self.path)

    def sample(self, open_it: Callable[[], Store]) -> Store:
        if _SAMPLE not in self._open:
            self._open[_SAMPLE] = open_it()
        return self._opened(_SAMPLE)

    def _opened(self, path: Path, create: bool = False) -> Store:
        if path not in self._open:
            self._open[path] = open_store(path, create=create)
        if not self.in_shell:
            self._open[path].room_for_text = 0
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


def own_store(context: typer.Context) -> Store:
    """For a command that writes, which never takes the starter."""
    return session_of(context).own_store()
