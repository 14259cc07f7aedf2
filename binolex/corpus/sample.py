"""The bundled sample of the starter's text, which becomes a store in the user's cache folder.

It has the classes that were learned from all of that text. docs/starter.md describes it.
"""

import logging
import lzma
import os
import shutil
import stat
import zlib
from contextlib import suppress
from pathlib import Path

from binolex.bundled import DATA
from binolex.errors import InputError, StoreError
from binolex.paths import from_home
from binolex.records import Progress, no_progress
from binolex.store.file.files import new_file
from binolex.store.file.migrations import FORMAT_VERSION
from binolex.store.file.opening import open_store
from binolex.store.select.selection import Store

TEXT = DATA / "sample.jsonl.xz"
CLASSES = DATA / "sample-classes.db.xz"  # a store that has that model, and nothing else
CORPUS = "sample"
ORIGIN = "3 million words of the starter's text"
LICENCE = "each document has its own, as `terms`, with its `credit`"

_CHECKSUM_BYTES = 64  # an xz file has that of its content near its end


def open_sample(*, progress: Progress = no_progress) -> Store:
    """Three million words of the starter's text, for whatever needs sentences or classes.

    The first call takes some seconds to make it. Its counts are of the sample alone.
    """
    path = _cache_folder() / f"sample-{FORMAT_VERSION}-{_checksum():08x}.db"
    store = _opened(path) or _made(path, progress)
    store.is_sample = True
    return store


def _cache_folder() -> Path:
    from platformdirs import user_cache_path

    named = os.environ.get("BINOLEX_CACHE")
    return from_home(named) if named else user_cache_path("binolex", appauthor=False)


def _checksum() -> int:
    """Of the bundled files. It is in the store's name, so no other release takes that store."""
    checksum = 0
    for path in (TEXT, CLASSES):
        with path.open("rb") as file:
            file.seek(-_CHECKSUM_BYTES, os.SEEK_END)
            checksum = zlib.crc32(file.read(), checksum)
    return checksum


def _opened(path: Path) -> Store | None:
    """The store, or None if it is missing or damaged."""
    with suppress(StoreError):
        return open_store(path)
    return None


def _made(path: Path, progress: Progress) -> Store:
    """A second process waits for the first. The file has its name only once it is whole."""
    from filelock import FileLock

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_name("sample.lock")):
            if store := _opened(path):
                return store
            logging.getLogger("binolex").warning(
                f"Preparing the bundled sample in {path.parent}. This is done only once."
            )
            _remove_samples(path.parent)
            with new_file(path, force=True, is_store=True) as draft:
                _fill(draft, progress)
            path.chmod(stat.S_IRUSR | stat.S_IRGRP | stat.S_IROTH)
    except OSError as error:
        raise StoreError(
            f"Cannot keep the bundled sample in {path.parent}: {error.strerror}. "
            "Set BINOLEX_CACHE to a folder that you can write to."
        ) from error
    return open_store(path)


def _remove_samples(folder: Path) -> None:
    """Removes the stores of other releases, and a damaged one."""
    for path in folder.glob("sample-*-????????.db*"):
        with suppress(OSError):  # Windows keeps one that is in use
            path.chmod(stat.S_IRUSR | stat.S_IWUSR)
            path.unlink()


def _fill(path: Path, progress: Progress) -> None:
    with lzma.open(CLASSES) as packed, path.open("wb") as file:
        shutil.copyfileobj(packed, file)
    with open_store(path) as store:
        ingest_text(store, progress)


def ingest_text(store: Store, progress: Progress = no_progress) -> None:
    from binolex.corpus.ingest.texts import ingest

    (outcome,) = ingest(
        store, TEXT, corpus=CORPUS, origin=ORIGIN, licence=LICENCE, progress=progress
    )
    if outcome.status == "failed":
        raise InputError(f"{outcome.note} Install binolex again.")
