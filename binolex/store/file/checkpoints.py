"""Lets another core move a large commit from the write-ahead log into the file.

SQLite would do that as part of the commit, which for a large file takes seconds.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from binolex.errors import StoreError
from binolex.store.file.connection import Database


@contextmanager
def checkpoints_put_off(store: Database) -> Iterator[None]:
    """The log then grows until `checkpoint` is called."""
    pages = store.value("PRAGMA wal_autocheckpoint")
    store.value("PRAGMA wal_autocheckpoint = 0")
    try:
        yield
    finally:
        store.value(f"PRAGMA wal_autocheckpoint = {pages}")


def checkpoint(store: Database) -> None:
    """If it fails, as on a full disk, the commit is still safe in the log."""
    with suppress(sqlite3.Error, StoreError):
        store.value("PRAGMA wal_checkpoint(PASSIVE)")
