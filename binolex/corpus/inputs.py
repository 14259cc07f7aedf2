"""The files that a list of paths stands for."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from binolex.corpus.files import open_bytes
from binolex.errors import InputError

StrPath = str | os.PathLike[str]

_CLUTTER = {"thumbs.db", "desktop.ini", "__macosx"}
_SQLITE_SIDE_FILES = ("-wal", "-shm", "-journal")


@dataclass
class Input:
    path: Path  # as the user gave it
    size: int
    digest: str

    @classmethod
    def at(cls, path: Path) -> "Input":
        if not path.is_file():
            raise InputError("it is not a file that can be read. Check the path.", file=str(path))
        with open_bytes(path) as stream:
            digest = hashlib.file_digest(stream, "sha256").hexdigest()
            return cls(path, stream.tell(), digest)

    @property
    def key(self) -> str:
        """What the store knows the path by."""
        return printable(str(self.path.resolve()))


def printable(name: str) -> str:
    """A file name need not be valid Unicode, but what SQLite stores must be."""
    return name.encode(errors="backslashreplace").decode()


def as_paths(paths: StrPath | Iterable[StrPath]) -> list[Path]:
    given = [paths] if isinstance(paths, str | os.PathLike) else paths
    return [Path(path).expanduser() for path in given]


def find_files(paths: list[Path]) -> list[Path]:
    """Folders are searched to any depth, in order, without hidden files and stores."""
    found: dict[Path, Path] = {}
    for path in paths:
        if not path.exists():
            raise InputError("there is no such file or folder. Check the path.", file=str(path))
        for file in _walk(path, set()) if path.is_dir() else [path]:
            found.setdefault(file.resolve(), file)
    if not found:
        raise InputError("there are no files to read here.", file=", ".join(map(str, paths)))
    return list(found.values())


def _walk(folder: Path, visited: set[Path]) -> Iterator[Path]:
    visited.add(folder.resolve())
    try:
        entries = sorted(folder.iterdir())
    except OSError:
        yield folder  # reported with the files that cannot be read
        return
    for entry in entries:
        if entry.name.startswith((".", "~$")) or entry.name.lower() in _CLUTTER:
            continue
        if not entry.is_dir():
            if not _is_database(entry):
                yield entry
        elif entry.resolve() not in visited:
            yield from _walk(entry, visited)


def _is_database(path: Path) -> bool:
    """By name, since closing any handle on an open SQLite file drops this process's locks on it."""
    return path.suffix in (".db", ".sqlite", ".sqlite3") or path.name.endswith(_SQLITE_SIDE_FILES)
