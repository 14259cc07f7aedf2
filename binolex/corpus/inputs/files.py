"""Reads a file, plain or compressed, as text, in bounded memory."""

import codecs
import hashlib
import io
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import IO, Any, NamedTuple

from binolex import limits
from binolex.corpus.inputs.packing import (
    COMPRESSED_SUFFIXES,
    check_expansion,
    damaged,
    decompressed,
)
from binolex.corpus.inputs.pdf import pdf_text
from binolex.corpus.inputs.word import word_html
from binolex.errors import InputError, RequestError
from binolex.text.languages import ENGLISH, code_pages

BLOCK_CHARACTERS = 1 << 20
_SAMPLE_BYTES = 1 << 24
_UNICODE = ["utf_8", "utf_16", "utf_32"]
_CUT_SHORT = re.compile(rb"(?:[\xc2\xc3]|\xe2\x80?)\Z")  # an accent or a quotation mark, in UTF-8
_NOT_TEXT = (
    "it is not text in Unicode, nor in its language's code page. Save it as text or CSV first, or "
    "name its encoding."
)

_REFUSED = {
    b"{\\rtf": "an RTF file",
    b"\xd0\xcf\x11\xe0": "an Office file in the old format (.doc, .xls), or one with a password",
}
SIGNATURES = (b"%PDF-", b"PK\x03\x04", *_REFUSED)


class _Content(io.RawIOBase):
    """A file's bytes once decompressed, hashed as they pass."""

    def __init__(self, stream: IO[bytes], file_digest: str) -> None:
        self._packed, self._plain, self._size = stream, decompressed(stream), 0
        self.hash = hashlib.sha256()
        # A file that is not compressed has its content's hash already.
        self.known_digest = file_digest if self._plain is stream else ""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            block = self._plain.read(len(buffer))
        except Exception as error:  # each compression library has error types of its own
            raise damaged(error) from error
        if not self.known_digest:
            self.hash.update(block)
        self._size += len(block)
        if self._size > limits.EXPANSION_ALLOWANCE:
            check_expansion(self._size, self._packed.tell())
        buffer[: len(block)] = block
        return len(block)


class TextFile:
    """One pass over a file's text, with line ends made plain, and a look at its start."""

    def __init__(
        self,
        stream: IO[bytes],
        name: str,
        encoding: str | None = None,
        file_digest: str = "",
        language: str = ENGLISH,
    ) -> None:
        self.name, self._raw, self._content = name, stream, _Content(stream, file_digest)
        self._bytes = io.BufferedReader(self._content, _SAMPLE_BYTES)
        self.converted_from = ""  # the format of a document that was not text
        self.warning = ""  # says what of it could not be read
        self.encoding: str | None = None  # of a document that was text
        self.block_line = 1  # the line in which the latest block starts
        self._text: io.TextIOBase
        if (sample := self._bytes.peek())[:64].lstrip().startswith(SIGNATURES):
            self.converted_from, text, self.warning = as_text(self._bytes.read())
            self._text = io.StringIO(text, newline=None)
        else:
            self.encoding = check_encoding(encoding or _encoding_of(sample, language))
            self._text = io.TextIOWrapper(self._bytes, self.encoding, "surrogateescape")
        self._rest = self._read_blocks()
        self.head = next(self._rest, "").removeprefix("\ufeff")
        if self.head[:4096].rstrip("\0").count("\0") > 2:
            raise InputError(_NOT_TEXT, see="encoding")

    @cached_property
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
        while not self._content.known_digest and self._bytes.read(_SAMPLE_BYTES):
            pass
        return self._content.known_digest or self._content.hash.hexdigest()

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

    def whole(self) -> str:
        """For a format that its library reads at once."""
        text = ""
        for block in self.blocks():
            if len(text := text + block) > limits.DOCUMENT_CHARACTERS:
                raise InputError(
                    f"it runs past the limit of {limits.DOCUMENT_CHARACTERS:,} characters for a "
                    "file of its format. Split it."
                )
        return text

    def _read_blocks(self) -> Iterator[str]:
        block = ""
        try:
            while block := self._text.read(BLOCK_CHARACTERS):
                block.encode()  # fails at an escaped byte, and so tells its line
                yield block
                self.block_line += block.count("\n")
        except UnicodeError as error:
            place = error.start if isinstance(error, UnicodeEncodeError) else 0
            raise InputError(
                f"this line is not valid {self._text.encoding}: it has a stray byte, or is cut "
                "short. Mend it, or name the file's encoding.",
                self.block_line + block.count("\n", 0, place),
                see="encoding",
            ) from error


def _is_utf_8(sample: bytes) -> bool:
    """Whether it is UTF-8, but for a few stray bytes. A code page would garble all the rest."""
    whole = sample[:-2] + _CUT_SHORT.sub(b"", sample[-2:])
    valid = len(whole.decode("utf-8", "ignore").encode())
    beyond_ascii = valid - len(whole.decode("ascii", "ignore"))
    return sample.startswith(codecs.BOM_UTF8) or len(whole) - valid < max(beyond_ascii, 1)


def _encoding_of(sample: bytes, language: str) -> str:
    end = len(sample)
    while len(sample) == _SAMPLE_BYTES and end and sample[end - 1] > 0x7F:  # in mid-character
        end -= 4
    if _is_utf_8(sample[:end]):
        return "utf_8"

    from charset_normalizer import from_bytes
    from charset_normalizer.utils import any_specified_encoding

    # Markup may name its code page. Browsers take Latin-1 and Latin-5 for those of Windows.
    named = any_specified_encoding(sample) if sample[:99].lstrip().startswith(b"<") else None
    named = "cp1254" if named == "iso8859_9" else named
    pages = [named] if named and named not in ("ascii", "latin_1", *_UNICODE) else []
    # With more candidates it misreads short files, and real text is untidier than its default.
    best = from_bytes(
        sample[:end],
        cp_isolation=[*_UNICODE, *(pages or code_pages(language))],
        preemptive_behaviour=False,
        threshold=10,
    ).best()
    if best is None:
        raise InputError(_NOT_TEXT, see="encoding")
    return best.encoding


def check_encoding(encoding: str) -> str:
    try:
        "".encode(encoding)
    except LookupError as error:
        raise RequestError(
            f"Unknown encoding {encoding!r}. Use a name such as utf-8, cp1252 or latin-1."
        ) from error
    return encoding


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


@contextmanager
def open_text(
    path: Path,
    encoding: str | None = None,
    name: str | None = None,
    file_digest: str = "",
    language: str = ENGLISH,
) -> Iterator[TextFile]:
    """A path of "-" is standard input."""
    if str(path) == "-":
        with _naming("stdin"):
            yield TextFile(io.BytesIO(sys.stdin.buffer.read()), "stdin", encoding, "", language)
        return
    with open_bytes(path) as stream:
        yield TextFile(stream, name or path.name, encoding, file_digest, language)


class Converted(NamedTuple):
    """The text of a file that is not text: Word or PDF."""

    format: str
    text: str  # a Word file's is HTML
    warning: str = ""  # says what could not be read


def as_text(data: bytes) -> Converted:
    for signature, kind in _REFUSED.items():
        if data.startswith(signature):
            raise InputError(f"it is {kind}. Save it as .docx, text or CSV first.")
    try:
        if data[:64].lstrip().startswith(b"%PDF-"):
            return Converted("pdf", *pdf_text(data))
        return Converted("docx", *word_html(data))
    except InputError:
        raise
    except Exception as error:  # the libraries let the errors of zipfile and of XML through
        if "password" in str(error):
            raise InputError("it needs a password. Save a copy that has none.") from error
        raise damaged(error) from error
