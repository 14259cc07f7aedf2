"""The files that a list of paths stands for: in folders, in archives and on standard input."""

import hashlib
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from glob import glob
from itertools import chain
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import IO

from binolex.corpus.inputs.files import TextFile, open_bytes, open_text
from binolex.corpus.inputs.packing import (
    check_expansion,
    check_members,
    damaged,
    decompressed,
    explaining_damage,
    open_zip,
)
from binolex.errors import InputError
from binolex.paths import StrPath, from_home

STDIN = Path("-")
_CLUTTER = {"thumbs.db", "desktop.ini", "__macosx"}
# Known by name, since closing any handle on an open SQLite file drops this process's locks on it.
_DATABASES = (".db", ".sqlite", ".sqlite3", "-wal", "-shm", "-journal")

_ARCHIVE = re.compile(r"(?i).*\.(?:zip|tgz|tbz2?|txz|tar(?:\.(?:gz|bz2|xz|zst))?)")
_END_OF_TAR = bytes(512)


@dataclass(frozen=True)
class Input:
    path: Path  # where its bytes are
    label: str  # as the user would know it
    name: str
    key: str  # what the store knows its place by
    size: int
    digest: str

    def open(self, encoding: str | None, language: str) -> AbstractContextManager[TextFile]:
        return open_text(self.path, encoding, self.name, self.digest, language)


@dataclass
class Inputs:
    labels: list[str] = field(default_factory=list)
    files: list[Input] = field(default_factory=list)
    folders: list[str] = field(default_factory=list)  # as the start of their files' keys
    failures: dict[str, InputError] = field(default_factory=dict)
    archives: dict[str, list[str]] = field(default_factory=dict)  # each one's key, and its members'

    def add(self, path: Path, label: str, name: str, key: str | None) -> None:
        """With no key, as on standard input, only its content tells it from another."""
        with open_bytes(path) as stream:
            digest = hashlib.file_digest(stream, "sha256").hexdigest()
            label, name, key = map(_storable, (label, name, key or f"{name} {digest[:12]}"))
            self.files.append(Input(path, label, name, key, stream.tell(), digest))
        self.labels.append(self.files[-1].label)


def _storable(name: str) -> str:
    """A file name need not be valid Unicode, but what SQLite stores must be."""
    return name.encode(errors="backslashreplace").decode()


def as_paths(paths: StrPath | Iterable[StrPath]) -> list[Path]:
    given = [paths] if isinstance(paths, str | os.PathLike) else paths
    return [from_home(path) for path in given]


@contextmanager
def gather(paths: list[Path], leave_out: list[Path]) -> Iterator[Inputs]:
    """Archives and pipes are unpacked into a temporary folder, which lasts as long as this does."""
    inputs = Inputs(folders=[_storable(f"{p.resolve()}{os.sep}") for p in paths if p.is_dir()])
    with TemporaryDirectory(prefix="binolex-") as scratch:
        for number, path in enumerate(find_files(paths, leave_out)):
            try:
                _add(inputs, path, Path(scratch) / str(number))
            except (InputError, OSError) as error:
                inputs.labels.append(label := _storable(str(path)))
                inputs.failures[label] = error if isinstance(error, InputError) else damaged(error)
        yield inputs


def _add(inputs: Inputs, path: Path, spare: Path) -> None:
    if path == STDIN or path.is_fifo():
        piped = nullcontext(sys.stdin.buffer) if path == STDIN else path.open("rb")
        with spare.open("wb") as copy, piped as stream:
            shutil.copyfileobj(stream, copy)
        inputs.add(spare, "stdin" if path == STDIN else str(path), "stdin", None)
    elif not path.is_file():
        raise InputError("it is not a file that can be read. Check the path.")
    elif is_archive(path):
        members = {
            name: place
            for name, place in unpack(path, spare)
            if not any(map(_is_clutter, PurePosixPath(name).parts))
        }
        if not members:
            raise InputError("the archive holds no files to read.")
        prefix = f"{path.resolve()}!"
        for name, place in sorted(members.items()):
            inputs.add(place, f"{path}!{name}", PurePosixPath(name).name, prefix + name)
        inputs.archives[_storable(prefix)] = [file.key for file in inputs.files[-len(members) :]]
    else:
        inputs.add(path, str(path), path.name, str(path.resolve()))


def find_files(paths: list[Path], leave_out: list[Path]) -> list[Path]:
    """Folders are searched to any depth, in order, without hidden files and stores."""
    found: dict[Path, Path] = {}
    for path in chain.from_iterable(map(_expanded, paths)):
        for file in _walk(path, set()) if path.is_dir() else [path]:
            found.setdefault(file.resolve(), file)
    for path in leave_out:
        found.pop(path.resolve(), None)
    if not found:
        raise InputError("there are no files to read here.", file=", ".join(map(str, paths)))
    return list(found.values())


def _expanded(path: Path) -> list[Path]:
    """Windows's shells leave *.txt for the program to expand."""
    if path == STDIN or path.exists():
        return [path]
    if not (matches := sorted(glob(str(path), recursive=True))):  # noqa: PTH207
        raise InputError("there is no such file or folder. Check the path.", file=str(path))
    return [Path(match) for match in matches if not match.endswith(_DATABASES)]


def _is_clutter(name: str) -> bool:
    hidden = name.startswith((".", "~$")) and name != ".."
    return hidden or name.lower() in _CLUTTER


def _walk(folder: Path, visited: set[Path]) -> Iterator[Path]:
    visited.add(folder.resolve())
    try:
        entries = sorted(entry for entry in folder.iterdir() if not _is_clutter(entry.name))
    except OSError:
        yield folder  # reported with the files that cannot be read
        return
    for entry in entries:
        if entry.is_dir():
            yield from _walk(entry, visited) if entry.resolve() not in visited else ()
        elif not entry.name.endswith(_DATABASES) and not entry.is_fifo():
            yield entry


def is_archive(path: Path) -> bool:
    return _ARCHIVE.fullmatch(path.name) is not None


def unpack(path: Path, folder: Path) -> list[tuple[str, Path]]:
    """Each member's name and its copy. The copies are numbered: a name is never used as a path."""
    folder.mkdir()
    found: list[tuple[str, Path]] = []
    members = _zip_members if path.suffix.lower() == ".zip" else _tar_members
    with open_bytes(path) as stream, explaining_damage():
        for name, member in members(stream):
            check_members(len(found) + 1)
            found.append((name.replace("\\", "/"), folder / str(len(found))))
            with found[-1][1].open("wb") as copy:
                shutil.copyfileobj(member, copy)
    return found


def _zip_members(stream: IO[bytes]) -> Iterator[tuple[str, IO[bytes]]]:
    with open_zip(stream) as archive:
        for entry in archive.infolist():
            if entry.flag_bits & 1:
                raise InputError("it needs a password. Unpack it first.")
            if not entry.is_dir():
                yield entry.filename, archive.open(entry)


def _tar_members(stream: IO[bytes]) -> Iterator[tuple[str, IO[bytes]]]:
    import tarfile

    size, plain, total = os.fstat(stream.fileno()).st_size, decompressed(stream), 0
    with tarfile.open(fileobj=plain, mode="r|", bufsize=len(_END_OF_TAR)) as archive:
        for entry in archive:
            check_expansion(total := total + entry.size, size)
            if entry.isfile() and (member := archive.extractfile(entry)):
                yield entry.name.removeprefix("./"), member
    # tarfile takes a cut between two members for the end, and leaves the checksum unread.
    if not plain.read(1 << 20).startswith(_END_OF_TAR):
        raise EOFError("it has no end mark")
