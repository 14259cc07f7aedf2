"""Notes and progress, which go to stderr, and text made safe to show."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# Control characters, which could start an escape code, and marks that reverse the line.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_IS_QUIET = ContextVar("is_quiet", default=False)


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda match: " " if match[0] in "\t\n\r" else "\ufffd", text)


@contextmanager
def be_quiet(wanted: bool) -> Iterator[None]:
    """Inside a quiet shell, every command is."""
    before = _IS_QUIET.set(wanted or _IS_QUIET.get())
    try:
        yield
    finally:
        _IS_QUIET.reset(before)


def is_quiet() -> bool:
    return _IS_QUIET.get()


def note(message: str) -> None:
    if not is_quiet():
        warn(message)


def warn(message: str) -> None:
    """For what a user must see even when notes are turned off."""
    sys.stdout.flush()
    print(printable(message), file=sys.stderr, flush=True)


def point_at(line: str, start: int, end: int) -> None:
    """Shows the part of a typed line around a fault, with carets under that."""
    from rich.cells import cell_len

    before, fault = printable(line[:start][-40:]), printable(line[start:end][:60])
    warn(f"  {before}{fault}{line[start + len(fault) :][:20]}")
    warn(f"  {' ' * cell_len(before)}{'^' * max(cell_len(fault), 1)}")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yields a function to call with the work done and the total."""
    if is_quiet() or not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, refresh_per_second=4) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
