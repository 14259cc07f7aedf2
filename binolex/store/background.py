"""Reads on a second thread, while SQLite keeps the first busy with a long query."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TypeVar

from binolex.store.connection import Database

Result = TypeVar("Result")

_TEXT_STATE = """SELECT group_concat(id || digest), (SELECT max(id) FROM documents),
    (SELECT max(id) FROM conjuncts) FROM sources"""


@contextmanager
def read_meanwhile(store: Database, job: Callable[[], Result]) -> Iterator[Callable[[], Result]]:
    """Gives a function that waits for the job's result.

    The thread cannot share the caller's snapshot. If it saw other text, the caller does the job.
    """

    def read() -> tuple[object, Result]:
        with store.snapshot():
            return list(store.rows(_TEXT_STATE)), job()

    with store.meanwhile(read) as future:

        def result() -> Result:
            state, found = future.result()
            return found if state == list(store.rows(_TEXT_STATE)) else job()

        yield cache(result)
