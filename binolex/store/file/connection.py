"""An open file, with a connection for each thread, and SQLite's failures as messages."""

import re
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from binolex.errors import StoreError

if TYPE_CHECKING:
    import sqlite_utils

LOCK_WAIT_SECONDS = 5.0
# A query mostly reads a page once, and fresh memory for a larger cache would only cost it time.
_READING_KIB, _WRITING_KIB, _MAPPED_BYTES = 16 * 1024, 128 * 1024, 128 * 1024**2

# SQL that follows `documents`, whose sentences have consecutive ids.
WITH_SENTENCES = """CROSS JOIN sentences
    ON sentences.id BETWEEN first_sentence AND first_sentence + documents.sentences - 1"""

# A list for IN, from the JSON array that is bound to :listed.
LISTED = "(SELECT value FROM json_each(:listed))"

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
_LEAST_SQLITE = (3, 31)
_MOST_VALUES = 999  # that SQLite binds to one statement
_MISSING_PART = re.compile(r"no such (?:module|table|function): (?:main\.)?(fts5|json)")


def cut_short(path: Path) -> StoreError:
    return StoreError(f"{path} {_FAILURES[sqlite3.SQLITE_CORRUPT]}.")


def _unfit_sqlite(lack: str) -> StoreError:
    return StoreError(
        f"This Python's SQLite ({sqlite3.sqlite_version}) {lack}, and the store is not at fault. "
        "Use a Python from python.org, conda-forge or uv."
    )


class _Connection(sqlite3.Connection):
    """Closes itself once its thread has ended and nothing is left to read from it."""

    def __init__(self, address: str) -> None:
        self.address = ""
        if sqlite3.sqlite_version_info < _LEAST_SQLITE:
            raise _unfit_sqlite("is older than {}.{}".format(*_LEAST_SQLITE))
        super().__init__(
            address, LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False, uri=True
        )
        self.address = address
        self.execute(f"PRAGMA cache_size = -{_READING_KIB}")
        self.execute("PRAGMA synchronous = NORMAL")
        if "immutable=1" in address:  # which nothing can cut short while it is mapped
            self.execute(f"PRAGMA mmap_size = {_MAPPED_BYTES}")

    def __del__(self) -> None:
        if self.address:
            self.close()


class Database:
    def __init__(self, path: Path, address: str) -> None:
        self.path, self.address = path, address
        # Models that have been read, by kind, so that the next query need not read them again.
        self.loaded: dict[str, Any] = {}
        # Bytes of text that searches may keep for the next. A program that asks once sets it to 0.
        self.room_for_text = 512 * 1024**2
        self.before_writing: Callable[[], None] = lambda: None
        self.on_close = ExitStack()
        self._thread = threading.local()
        self._connecting, self._writing = threading.Lock(), threading.RLock()

    @property
    def connection(self) -> sqlite3.Connection:
        """The calling thread's own connection."""
        held: _Connection | None = getattr(self._thread, "connection", None)
        if held is None or held.address != self.address:
            with self._connecting, self.explaining_failures():
                if not self.address:
                    raise StoreError(f"{self.path} has been closed. Open it again.")
                held = self._thread.connection = _Connection(self.address)
        return held

    def rows(self, sql: str, parameters: Parameters = ()) -> Iterator[Any]:
        with self.explaining_failures():
            cursor = self.connection.execute(sql, parameters)
            while rows := cursor.fetchmany(256):
                yield from rows

    def named_rows(self, sql: str, parameters: Parameters = ()) -> list[dict[str, Any]]:
        with self.explaining_failures():
            cursor = self.connection.execute(sql, parameters)
            names = [column[0] for column in cursor.description]
            return [dict(zip(names, row, strict=True)) for row in cursor]

    def column(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        return [value for (value,) in self.rows(sql, parameters)]

    def value(self, sql: str, parameters: Parameters = ()) -> Any:
        """The first column of the first row, or None."""
        with self.explaining_failures():
            row = self.connection.execute(sql, parameters).fetchone()
        return row[0] if row else None

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, which takes the write lock at once. Threads wait their turn."""
        with self._writing:
            self.before_writing()
            with self.explaining_failures(), self.connection as connection:
                connection.execute(f"PRAGMA cache_size = -{_WRITING_KIB}")
                connection.execute("BEGIN IMMEDIATE")
                yield connection

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Queries inside see one state of the store, whatever is written meanwhile."""
        connection = self.connection
        connection.execute("SAVEPOINT snapshot")
        try:
            yield
        finally:
            connection.execute("RELEASE snapshot")

    @contextmanager
    def explaining_failures(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            if missing := _MISSING_PART.match(str(error)):
                raise _unfit_sqlite(f"was built without {missing[1].upper()}") from error
            failure = _FAILURES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
            if failure is None and self.address:
                raise
            raise StoreError(f"{self.path} {failure or 'has been closed'}.") from error

    def close(self) -> None:
        with self._connecting:
            if own := getattr(self._thread, "connection", None):
                own.close()
            # Closing another thread's connection could crash Python. Each closes itself once idle.
            self.address, self._thread = "", threading.local()
        self.on_close.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def tables(connection: sqlite3.Connection) -> "sqlite_utils.Database":
    """sqlite-utils, for plain changes to a row. It is imported late, since it loads pandas."""
    import sqlite_utils

    return sqlite_utils.Database(connection, execute_plugins=False, recursive_triggers=False)


def numbers(ids: Iterable[int]) -> str:
    """A list for SQL's IN."""
    return f"({','.join(map(str, ids))})"


def insertion(table: str, columns: Sequence[str]) -> str:
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"


def insert_rows(
    connection: sqlite3.Connection,
    table: str,
    columns: Sequence[str],
    rows: Iterable[Iterable[object]],
    on_conflict: str = "",
) -> None:
    """Inserts many rows with each statement, since a statement costs more than a row does."""
    # With OR FAIL, SQLite keeps no copy of the pages for undoing one statement alone.
    start = f"INSERT OR FAIL INTO {table} ({', '.join(columns)}) VALUES"
    places, values = f"({','.join('?' * len(columns))})", chain.from_iterable(rows)
    while some := list(islice(values, _MOST_VALUES - _MOST_VALUES % len(columns))):
        listed = ",".join([places] * (len(some) // len(columns)))
        connection.execute(f"{start} {listed} {on_conflict}", some)
