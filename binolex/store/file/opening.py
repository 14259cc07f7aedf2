"""Opens a store of any format. An older one is migrated, in place or in a temporary copy."""

import logging
import os
import re
from functools import cache
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory

from binolex.bundled import STARTER
from binolex.errors import StoreError
from binolex.paths import StrPath, from_home
from binolex.store.file.connection import cut_short
from binolex.store.file.migrations import APPLICATION_ID, FORMAT_VERSION, migrate
from binolex.store.select.selection import Store

_log = logging.getLogger("binolex")


def open_store(path: StrPath, *, create: bool = False) -> Store:
    """Open the store at `path`. A missing one is an error unless `create` is set.

    A working store of an older format is migrated. An export or a read-only file is read through
    a migrated copy, and is itself migrated only if it is written to.
    """
    path = from_home(path)
    if path.is_dir():
        raise StoreError(f"{path} is a folder, not a store. Name a file, such as binolex.db.")
    if not create and not path.exists():
        raise StoreError(
            f"There is no store at {path}. Check the path, or make one.", see="ingest()"
        )
    store = Store(path, _address(path, create))
    try:
        with store.explaining_failures():
            _bring_up_to_date(store, create)
    except BaseException:
        store.close()
        raise
    return store


def open_starter() -> Store:
    """The store that ships with binolex: counts and models, no sentences, and never written to."""
    return open_store(STARTER)


@cache
def shared_starter() -> Store:
    """For a function that is called many times with no store. It stays open."""
    return open_starter()


def _is_writable(path: Path) -> bool:
    # The mode is read too, since the system lets an administrator write anywhere.
    places = path.resolve(), path.resolve().parent
    allowed = all(os.access(place, os.W_OK) and place.stat().st_mode & 0o222 for place in places)
    return allowed and path.resolve() != STARTER.resolve()


def file_uri(path: PurePath) -> str:
    """SQLite refuses a host in a URI, so a network share's goes into the path."""
    return re.sub("^file://(?!/)", "file:////", path.as_uri())


def _address(path: Path, create: bool = False) -> str:
    uri = file_uri(path.resolve())
    if not path.exists() or _is_writable(path):
        return f"{uri}?mode={'rwc' if create else 'rw'}"
    # Unless it is called immutable, SQLite wants side files, which it could not make or remove.
    return f"{uri}?{'mode=ro' if Path(f'{path.resolve()}-wal').exists() else 'immutable=1'}"


def _bring_up_to_date(store: Store, create: bool) -> None:
    version = _format_of(store, create)
    _check_length(store)
    if version == 0:
        store.connection.execute("PRAGMA page_size = 16384")
        store.connection.execute("PRAGMA journal_mode = WAL")
        migrate(store)
    elif version < FORMAT_VERSION:
        # An export has no write-ahead log.
        if _is_writable(store.path) and store.value("PRAGMA journal_mode") == "wal":
            _migrate_in_place(store)
        else:
            _read_through_copy(store)


def _format_of(store: Store, create: bool) -> int:
    """0 for a blank file."""
    ((application, version, objects),) = store.rows(
        """SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)
        FROM pragma_application_id, pragma_user_version"""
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
    return int(version)


def _check_length(store: Store) -> None:
    """SQLite reads the missing end of a last page as zeros, and says nothing."""
    with store.snapshot():
        stated = store.value(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        )
        log = Path(f"{store.path.resolve()}-wal")
        has_log = log.exists() and log.stat().st_size > 0  # which may hold the last pages
        if not has_log and store.path.stat().st_size < stated:
            raise cut_short(store.path)


def _migrate_in_place(file: Store) -> None:
    with file.writing():  # a read-only or locked file is refused before anything is said
        _log.warning(f"Migrating {file.path} to format {FORMAT_VERSION}. This is done only once.")
    migrate(file)
    with file.explaining_failures():
        file.connection.execute("VACUUM")  # the old tables have left their room


def _read_through_copy(store: Store) -> None:
    original = store.address

    def go_back_to_original() -> None:
        with Store(store.path, original) as file:
            _migrate_in_place(file)
        store.address, store.before_writing = original, lambda: None

    copy = _migrated_copy(store, store.on_close.enter_context(TemporaryDirectory("-binolex")))
    _log.warning(
        f"{store.path} has an older format and is left as it is: answers come from a temporary "
        "copy. Export it once to save that time."
    )
    store.address, store.before_writing = f"{file_uri(copy)}?immutable=1", go_back_to_original


def _migrated_copy(store: Store, folder: str) -> Path:
    path = Path(folder, "copy.db").resolve()
    with Store(path, _address(path, create=True)) as copy, copy.explaining_failures():
        store.connection.backup(copy.connection)
        copy.connection.execute("PRAGMA journal_mode = MEMORY")
        migrate(copy)
    return path
