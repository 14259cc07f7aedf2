"""Opens a store, and turns SQLite's failures into messages."""

import os
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from binolex.errors import StoreError
from binolex.store.migrations import APPLICATION_ID, FORMAT_VERSION, migrate

LOCK_WAIT_SECONDS = 5.0
STARTER = Path(__file__).parents[1] / "data" / "starter.db"
CACHE_KIB = 128 * 1024

Parameters = Sequence[object] | Mapping[str, object]

_FAILURES = {
    sqlite3.SQLITE_BUSY: "is locked: another program is writing to it. Try again when that is done",
    sqlite3.SQLITE_NOTADB: "is not a binolex store, nor any SQLite file. Check the path",
    sqlite3.SQLITE_CORRUPT: "is damaged or cut short. Copy it again, or ingest into a new store",
    sqlite3.SQLITE_FULL: "cannot grow: the disk is full. Free some space and run the command again",
    sqlite3.SQLITE_IOERR: "met a disk error; the disk may be full. Check it, then try again",
    sqlite3.SQLITE_READONLY: "is read-only. Copy it to a folder that you can write to",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check that its folder exists and lets you in",
}


@dataclass(frozen=True)
class Store:
    """An open store, and the part of it that queries look at."""

    path: Path
    connection: sqlite3.Connection
    corpora: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    # Models that have been read, by kind, so that the next query need not read them again.
    loaded: dict[str, Any] = field(default_factory=dict, repr=False)

    def select(self, *corpora: str) -> Self:
        """The same store, with queries confined to the named corpora."""
        return replace(self, corpora=corpora)

    def where(self, *conditions: str) -> Self:
        """The same store, confined to the documents that also meet these, as in "genre=book"."""
        return replace(self, conditions=(*self.conditions, *conditions))

    def whole(self) -> Self:
        return replace(self, corpora=(), conditions=())

    def rows(self, sql: str, parameters: Parameters = ()) -> Iterator[Any]:
        with self.explaining_failures():
            cursor = self.connection.execute(sql, parameters)
            while rows := cursor.fetchmany(256):
                yield from rows

    def value(self, sql: str, parameters: Parameters = ()) -> Any:
        """The first column of the first row, or None."""
        with self.explaining_failures():
            row = self.connection.execute(sql, parameters).fetchone()
        return row[0] if row else None

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, which takes the write lock at once."""
        with self.explaining_failures(), self.connection:
            self.connection.execute("BEGIN IMMEDIATE")
            yield self.connection

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Queries inside see one state of the store, whatever another program writes."""
        self.connection.execute("SAVEPOINT snapshot")
        try:
            yield
        finally:
            self.connection.execute("RELEASE snapshot")

    @contextmanager
    def explaining_failures(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            failure = _FAILURES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
            if failure is None:
                raise
            raise StoreError(f"{self.path} {failure}.") from error

    def close(self) -> None:
        self.connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def open_store(path: str | os.PathLike[str], *, create: bool = False) -> Store:
    """Open the store at `path`. A missing one is an error unless `create` is set."""
    path = Path(path).expanduser()
    if path.is_dir():
        raise StoreError(f"{path} is a folder, not a store. Name a file, such as binolex.db.")
    if not create and not path.exists():
        raise StoreError(
            f"There is no store at {path}. Check the path, or make one.", see="ingest()"
        )
    try:
        connection = sqlite3.connect(
            _address(path, create), uri=True, timeout=LOCK_WAIT_SECONDS, isolation_level=None
        )
    except sqlite3.Error as error:
        raise StoreError(f"{path} {_FAILURES[sqlite3.SQLITE_CANTOPEN]}.") from error
    store = Store(path, connection)
    try:
        with store.explaining_failures():
            _prepare(store, create)
    except BaseException:
        store.close()
        raise
    return store


def open_starter() -> Store:
    """The store that ships with binolex: counts and models, no sentences, and never written to."""
    return open_store(STARTER)


def _address(path: Path, create: bool) -> str:
    resolved = path.resolve()
    writable = os.access(resolved, os.W_OK) and os.access(resolved.parent, os.W_OK)
    writable &= resolved != STARTER.resolve()
    if path.exists() and not writable and not Path(f"{resolved}-wal").exists():
        # Otherwise SQLite wants side files, which it could not make here, or not remove.
        return f"{resolved.as_uri()}?immutable=1"
    return f"{resolved.as_uri()}?mode={'rwc' if create else 'rw'}"


def _prepare(store: Store, create: bool) -> None:
    application, version, objects = next(
        store.rows(
            """SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)
            FROM pragma_application_id, pragma_user_version"""
        )
    )
    blank = not (application or objects)
    if blank and not create:
        raise StoreError(
            f"{store.path} is empty, not a binolex store. Fill it first.", see="ingest()"
        )
    if not blank and application != APPLICATION_ID:
        raise StoreError(
            f"{store.path} is another program's SQLite file, not a binolex store. Check the path."
        )
    if version > FORMAT_VERSION:
        raise StoreError(
            f"{store.path} was written by a newer binolex (format {version}; this one reads up to "
            f"{FORMAT_VERSION}). Upgrade binolex to open it."
        )
    store.connection.execute(f"PRAGMA cache_size = -{CACHE_KIB}")
    store.connection.execute("PRAGMA synchronous = NORMAL")
    if blank:
        store.connection.execute("PRAGMA page_size = 8192")
        store.connection.execute("PRAGMA journal_mode = WAL")
    if version < FORMAT_VERSION:
        with store.writing() as connection:
            migrate(connection)
