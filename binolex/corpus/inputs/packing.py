"""Compressed bytes: how far they may expand, and what to say when they cannot."""

import errno
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from binolex import limits
from binolex.errors import InputError

COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz", ".zst")


def damaged(error: Exception) -> InputError:
    if getattr(error, "errno", None) == errno.ENOSPC:
        return InputError("there is no room to unpack it. Free some space, or set TMPDIR.")
    return InputError(f"it is damaged or cut short ({error}). Copy or download it again.")


@contextmanager
def explaining_damage() -> Iterator[None]:
    """Each library of formats and of compression has error types of its own, so all are caught."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise damaged(error) from error


def check_expansion(expanded: int, packed: int) -> None:
    if expanded > limits.EXPANSION_ALLOWANCE + limits.EXPANSION_FACTOR * packed:
        raise InputError(
            f"it expands past the limit of {limits.EXPANSION_FACTOR} times its size. "
            "If it is really text, unpack it yourself and ingest that."
        )


def decompressed(stream: IO[bytes]) -> IO[bytes]:
    from xopen import xopen

    return xopen(stream, "rb", threads=0)


def open_zip(stream: IO[bytes]) -> zipfile.ZipFile:
    """zipfile reads no more of a member than its stated size, so the sizes can be trusted."""
    size = stream.seek(0, 2)
    stream.seek(max(size - 70_000, 0))
    # Over 65,535 members are counted in the ZIP64 end record (APPNOTE 4.3.14), 32 bytes in.
    _, found, record = stream.read().rpartition(b"PK\x06\x06")
    if found and record[52:56] == b"PK\x06\x07":
        check_members(int.from_bytes(record[28:36], "little"))
    archive = zipfile.ZipFile(stream)
    check_expansion(sum(entry.file_size for entry in archive.infolist()), size)
    return archive


def check_members(members: int) -> None:
    if members > limits.ARCHIVE_MEMBERS:
        raise InputError(
            f"it has more members than the limit of {limits.ARCHIVE_MEMBERS:,}. Split it."
        )
