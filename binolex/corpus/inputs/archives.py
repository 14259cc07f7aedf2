"""Unpacks zip and tar archives, within a limit on how far they may expand."""

import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from binolex.corpus.inputs.files import open_bytes
from binolex.corpus.inputs.packing import (
    check_expansion,
    check_members,
    damaged,
    decompressed,
    open_zip,
)
from binolex.errors import InputError

_ARCHIVE = re.compile(r"(?i).*\.(?:zip|tgz|tbz2?|txz|tar(?:\.(?:gz|bz2|xz|zst))?)")
_END_OF_TAR = bytes(512)


def is_archive(path: Path) -> bool:
    return _ARCHIVE.fullmatch(path.name) is not None


def unpack(path: Path, folder: Path) -> list[tuple[str, Path]]:
    """Each member's name and its copy. The copies are numbered: a name is never used as a path."""
    folder.mkdir()
    found: list[tuple[str, Path]] = []
    members = _zip_members if path.suffix.lower() == ".zip" else _tar_members
    with open_bytes(path) as stream:
        try:
            for name, member in members(stream):
                check_members(len(found) + 1)
                found.append((name.replace("\\", "/"), folder / str(len(found))))
                with found[-1][1].open("wb") as copy:
                    shutil.copyfileobj(member, copy)
        except InputError:
            raise
        except Exception as error:  # each format and compression has error types of its own
            raise damaged(error) from error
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
