"""Runs a function over a stream in other processes, and keeps the results in order."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import TypeVar

from threadpoolctl import threadpool_limits

from binolex.errors import BinolexError

Task = TypeVar("Task")
Result = TypeVar("Result")


def default_jobs() -> int:
    """One process does all the writing, and cannot keep up with more than a few workers."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, 4)


def ordered_map(
    function: Callable[[Task], Result], tasks: Iterable[Task], jobs: int
) -> Generator[Result, None, None]:
    """Like `map`. It reads only a few tasks ahead, so memory stays bounded."""
    if jobs == 1:
        with threadpool_limits(1):
            yield from map(function, tasks)
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker)
    try:
        pending: deque[Future[Result]] = deque()
        for task in tasks:
            with _holding_back_interrupts():
                pending.append(pool.submit(function, task))
            if len(pending) > 2 * jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenProcessPool as error:
        raise BinolexError(
            "A worker process died, perhaps for lack of memory. Try again with one job.", see="jobs"
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _holding_back_interrupts() -> Iterator[None]:
    """A worker that starts here inherits this, so Ctrl-C cannot reach it before it is ready."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    if sys.platform != "win32":
        os.nice(10)  # the parent's writing cannot be shared, so it must never wait for a core
    import numpy  # noqa: F401  (its threads can be limited only once it is loaded)

    threadpool_limits(1)
    gc.set_threshold(1_000_000)  # as in the command's own process
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
