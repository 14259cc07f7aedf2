"""Writes a user's output file whole or not at all, and never over another by surprise."""

import glob
import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from binolex.errors import RequestError
from binolex.store.file.opening import file_uri


def refuse_to_replace(path: Path, force: bool, is_store: bool = False) -> None:
    if not is_store and _is_database(path):
        raise RequestError(f"{path} is a store, which this would destroy. Choose another name.")
    if path.exists() and not force:
        raise RequestError(
            f"{path} exists. Choose another name, or force it to be replaced.", see="force"
        )
    # SQLite would apply the old store's log to the new file.
    if Path(f"{path}-wal").exists():
        raise RequestError(f"{path} is a store that is in use. Choose another name.")


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    # Asked through SQLite, since closing a plain handle would drop this process's locks on it.
    with closing(sqlite3.connect(f"{file_uri(path.resolve())}?immutable=1", uri=True)) as file:
        try:
            return bool(file.execute("PRAGMA schema_version").fetchone()[0])
        except sqlite3.Error:
            return False


@contextmanager
def new_file(path: Path, force: bool, is_store: bool = False) -> Iterator[Path]:
    """Yields a draft beside `path`, which takes its place if all goes well.

    A process that is killed leaves its draft in plain sight, and the next run removes it.
    """
    refuse_to_replace(path, force, is_store)
    draft = path.with_name(f"{path.name}.{os.getpid()}.partial")
    try:
        _remove_drafts(path, r"\d+")
        draft.touch()
        yield draft
        draft.replace(path)
    except OSError as error:
        raise RequestError(f"Cannot write {path}: {error.strerror}. Check its folder.") from error
    finally:
        _remove_drafts(path, str(os.getpid()))


def _remove_drafts(path: Path, process: str) -> None:
    """Removes the drafts of the processes whose ids match, with SQLite's side files."""
    name = re.compile(rf"{re.escape(path.name)}\.{process}\.partial(?:-wal|-shm|-journal)?")
    for draft in path.parent.glob(f"{glob.escape(path.name)}.*.partial*"):
        if name.fullmatch(draft.name):
            draft.unlink(missing_ok=True)
