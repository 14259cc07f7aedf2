"""Reads on a second thread, while SQLite keeps the first busy with a long query.

Two connections cannot share a snapshot, but theirs are alike if nothing was written between them.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from contextvars import ContextVar
from functools import cache
from typing import NamedTuple, TypeVar

from binolex.store.file.connection import Database

Result = TypeVar("Result")


class _Watch(NamedTuple):
    store: Database
    was_written: Callable[[], bool]


_watch: ContextVar[_Watch | None] = ContextVar("watch", default=None)


@contextmanager
def shared_snapshot(store: Database) -> Iterator[None]:
    """A snapshot in which `read_meanwhile` may use a second thread."""
    if store.connection.in_transaction:  # which may be older than any write that could be noticed
        yield
        return
    with store.explaining_failures(), closing(sqlite3.connect(store.address, uri=True)) as watcher:

        def version() -> object:
            """It changes with each commit of any other connection."""
            return watcher.execute("PRAGMA data_version").fetchall()

        before = version()
        token = _watch.set(_Watch(store, lambda: version() != before))
        try:
            with store.snapshot():
                store.value("PRAGMA user_version")  # a snapshot starts at its first read
                yield
        finally:
            _watch.reset(token)


@contextmanager
def read_meanwhile(store: Database, job: Callable[[], Result]) -> Iterator[Callable[[], Result]]:
    """Gives a function that returns the job's result. The job only reads, and may be run twice.

    Outside a `shared_snapshot`, or once the store has been written to, the caller does the job.
    """
    watch = _watch.get()
    if watch is None or watch.store is not store or watch.was_written():
        yield cache(job)
        return
    with store.meanwhile(job) as future:

        def result() -> Result:
            future.exception()  # waits for it
            return job() if watch.was_written() else future.result()

        yield cache(result)
