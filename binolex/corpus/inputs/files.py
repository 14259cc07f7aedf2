"""Reads a file, plain or compressed, as text, in bounded memory."""

import codecs
import errno
import hashlib
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import IO

from binolex import limits
from binolex.errors import InputError, RequestError

BLOCK_BYTES = 1 << 20
COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz", ".zst")

# With more candidates than these, charset-normalizer misreads short files.
_LIKELY_ENCODINGS = ["ascii", "utf_8", "utf_16", "cp1252"]
_DOCUMENTS = ("%PDF-", "{\\rtf", "PK\x03\x04")
_NOT_TEXT = (
    "it is not text in UTF-8, UTF-16 or Windows-1252. Save a document or workbook as text or CSV "
    "first, or name its encoding."
)


class TextFile:
    """One pass over a file's text, with line ends made plain, and a look at its start."""

    def __init__(
        self, stream: IO[bytes], name: str, encoding: str | None = None, file_digest: str = ""
    ) -> None:
        self.name = name
        self._raw, self._stream, self._expanded = stream, decompressed(stream), 0
        self._hash = hashlib.sha256()
        # A file that is not compressed has its content's hash already.
        self._known_digest = file_digest if self._stream is stream else ""
        self.block_line = 1  # the line in which the latest block starts
        self._rest = self._decode(encoding)
        self.head = next(self._rest, "").removeprefix("\ufeff")
        if self.head[:4096].rstrip("\0").count("\0") > 2 or self.head.startswith(_DOCUMENTS):
            raise InputError(_NOT_TEXT, see="encoding")

    @property
    def suffix(self) -> str:
        """The extension, under any for compression."""
        name = Path(self.name.lower())
        return Path(name.stem).suffix if name.suffix in COMPRESSED_SUFFIXES else name.suffix

    @property
    def position(self) -> int:
        """How many bytes of the file, as it lies on disk, have been read."""
        return self._raw.tell()

    def digest(self) -> str:
        """The hash of the whole content, including any that the reader had no use for."""
        while not self._known_digest and self._read(BLOCK_BYTES):
            pass
        return self._known_digest or self._hash.hexdigest()

    def first_lines(self, count: int = 200) -> list[str]:
        return [line for line in self.head.split("\n", count)[:count] if line.strip()]

    def blocks(self) -> Iterator[str]:
        return chain([self.head], self._rest)

    def lines(self) -> Iterator[str]:
        """Lines without their ends. Only \\n and \\r end a line, as JSON and CSV expect."""
        held: list[str] = []
        done = 0
        for block in self.blocks():
            *lines, rest = block.split("\n")
            if lines:
                lines[0], held = "".join([*held, lines[0]]), []
                yield from lines
                done += len(lines)
            held.append(rest)
            if sum(map(len, held)) > limits.LINE_CHARACTERS:
                raise InputError(
                    f"the line runs past the limit of {limits.LINE_CHARACTERS:,} characters. "
                    "Split it into smaller records.",
                    done + 1,
                )
        if last := "".join(held):
            yield last

    def _read(self, size: int) -> bytes:
        try:
            block = self._stream.read(size)
        except Exception as error:  # each compression library has error types of its own
            raise damaged(error) from error
        if not self._known_digest:
            self._hash.update(block)
        self._expanded += len(block)
        if self._expanded > limits.EXPANSION_ALLOWANCE:
            check_expansion(self._expanded, self.position)
        return block

    def _decode(self, encoding: str | None) -> Iterator[str]:
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        decoder = _decoder(encoding) if encoding else None
        while True:
            block = self._read(BLOCK_BYTES)
            # ASCII reads alike in every likely encoding, so the choice waits for other bytes.
            if decoder is None and not (block.isascii() and b"\0" not in block):
                block += self._rest_of_character(block)
                encoding = _likeliest_encoding(block)
                decoder = _decoder(encoding)
            try:
                text = decoder.decode(block, not block) if decoder else block.decode("ascii")
            except UnicodeError as error:
                raise InputError(
                    f"this line is not valid {encoding}. Name the file's encoding, "
                    "or save it as UTF-8.",
                    self.block_line + block.count(b"\n", 0, getattr(error, "start", 0)),
                    see="encoding",
                ) from error
            text = newlines.decode(text, not block)
            yield text
            self.block_line += text.count("\n")
            if not block:
                return

    def _rest_of_character(self, block: bytes) -> bytes:
        more = b""
        while (block + more)[-1] > 0x7F and len(more) < 4096 and (pair := self._read(2)):
            more += pair
        return more


def damaged(error: Exception) -> InputError:
    if getattr(error, "errno", None) == errno.ENOSPC:
        return InputError("there is no room to unpack it. Free some space, or set TMPDIR.")
    return InputError(f"it is damaged or cut short ({error}). Copy or download it again.")


def check_expansion(expanded: int, packed: int) -> None:
    if expanded > limits.EXPANSION_ALLOWANCE + limits.EXPANSION_FACTOR * packed:
        raise InputError(
            f"it expands past the limit of {limits.EXPANSION_FACTOR} times its size. "
            "If it is really text, unpack it yourself and ingest that."
        )


def _likeliest_encoding(sample: bytes) -> str:
    from charset_normalizer import from_bytes
    from charset_normalizer.utils import any_specified_encoding

    # No reading is too untidy: real text has runs of symbols that the default would refuse.
    best = from_bytes(
        sample, cp_isolation=_LIKELY_ENCODINGS, preemptive_behaviour=False, threshold=10
    ).best()
    if best is None:
        raise InputError(_NOT_TEXT, see="encoding")
    # Markup may name its encoding. Windows-1252 fits nearly any bytes, so it gives way to that.
    declared = any_specified_encoding(sample) if sample.lstrip().startswith(b"<") else None
    gives_way = best.encoding == "cp1252" and declared not in (*_LIKELY_ENCODINGS, "latin_1")
    return declared if declared and gives_way else best.encoding


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    check_encoding(encoding)
    return codecs.getincrementaldecoder(encoding)()


def check_encoding(encoding: str) -> None:
    try:
        "".encode(encoding)
    except LookupError as error:
        raise RequestError(
            f"Unknown encoding {encoding!r}. Use a name such as utf-8, cp1252 or latin-1."
        ) from error


@contextmanager
def _naming(file: object) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise error.in_file(file) from error


@contextmanager
def open_bytes(path: Path) -> Iterator[io.BufferedReader]:
    """Opens a file, and names it in any error that reading it raises."""
    with _naming(path):
        try:
            stream = path.open("rb")
        except OSError as error:
            raise InputError(f"{error.strerror}. Check the path.") from error
        with stream:
            yield stream


def decompressed(stream: IO[bytes]) -> IO[bytes]:
    from xopen import xopen

    return xopen(stream, "rb", threads=0)


@contextmanager
def open_text(
    path: Path, encoding: str | None = None, name: str | None = None, file_digest: str = ""
) -> Iterator[TextFile]:
    """A path of "-" is standard input."""
    if str(path) == "-":
        with _naming("stdin"):
            yield TextFile(io.BytesIO(sys.stdin.buffer.read()), "stdin", encoding)
        return
    with open_bytes(path) as stream:
        yield TextFile(stream, name or path.name, encoding, file_digest)
