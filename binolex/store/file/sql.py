"""Runs a user's own query, which can read the store and nothing else."""

import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from binolex.errors import RequestError
from binolex.store.select.selection import Selectable, Store, selection_of

_READING = {
    sqlite3.SQLITE_SELECT,
    sqlite3.SQLITE_READ,
    sqlite3.SQLITE_FUNCTION,
    sqlite3.SQLITE_RECURSIVE,
}
_PRAGMAS_ABOUT_A_NAME = {
    *("table_info", "table_xinfo", "table_list", "index_list", "index_info", "index_xinfo"),
    *("foreign_key_list", "integrity_check", "quick_check"),
}
_PRAGMAS_WITHOUT_VALUE = {
    *("application_id", "user_version", "data_version", "journal_mode", "page_count", "page_size"),
}
_STEPS_BETWEEN_SIGNAL_CHECKS = 100_000


@dataclass(frozen=True)
class QueryResult:
    """A query's column names and its rows."""

    columns: list[str]
    rows: Iterator[tuple[Any, ...]]


def sql(store: Selectable, query: str) -> QueryResult:
    """Run one read-only statement. Its rows are fetched as they are read."""
    selection = selection_of(store)
    if selection.corpora or selection.conditions:
        raise RequestError("SQL reads the whole store, not a selection. Put that in its WHERE.")
    stream = _stream(selection.store, query)
    return QueryResult(list(next(stream)), stream)


def _stream(store: Store, query: str) -> Iterator[tuple[Any, ...]]:
    connection = store.connection
    try:
        with store.explaining_failures():
            # A virtual table's first use compiles writes of its own, which would be refused.
            connection.execute("SELECT 1 FROM json_each('[]') LIMIT 0")
            connection.set_authorizer(_authorise)
            # Python sees Ctrl-C only while Python code runs.
            connection.set_progress_handler(lambda: 0, _STEPS_BETWEEN_SIGNAL_CHECKS)
            try:
                cursor = connection.execute(query)
            finally:
                connection.set_authorizer(None)
            yield tuple(column[0] for column in cursor.description or ())
            while rows := cursor.fetchmany(256):
                yield from rows
    except sqlite3.Error as error:
        raise _explained(store, error) from error


def _authorise(action: int, name: str | None, value: str | None, *_: str | None) -> int:
    if action == sqlite3.SQLITE_PRAGMA:
        pragma = (name or "").lower()
        allowed = pragma in _PRAGMAS_ABOUT_A_NAME or (
            pragma in _PRAGMAS_WITHOUT_VALUE and value is None
        )
    else:
        # SQLite asks this when it sets up a table-valued function; nothing is written.
        allowed = action in _READING or (
            action == sqlite3.SQLITE_UPDATE and name == "sqlite_master"
        )
    return sqlite3.SQLITE_OK if allowed else sqlite3.SQLITE_DENY


def _explained(store: Store, error: sqlite3.Error) -> BaseException:
    code = getattr(error, "sqlite_errorcode", None)
    if code == sqlite3.SQLITE_INTERRUPT:
        return KeyboardInterrupt()
    if code == sqlite3.SQLITE_AUTH or "cannot modify" in str(error):
        return RequestError("A query is read-only: it may SELECT, and change nothing.")
    views = store.column("SELECT name FROM sqlite_master WHERE type = 'view'")
    hint = f" The views are: {', '.join(views)}." if "no such table" in str(error) else ""
    return RequestError(f"The query failed: {str(error).rstrip('.')}.{hint}")
