"""What every reader takes and yields."""

import html
import json
import math
import re
from collections.abc import Callable, Iterable, Iterator, Sized
from dataclasses import dataclass

from binolex import limits
from binolex.corpus.inputs.files import TextFile
from binolex.errors import InputError
from binolex.records import TEXT_FIELDS, Document, Metadata
from binolex.text.annotation import Sentence
from binolex.text.dates import DateOrder
from binolex.text.sentences import passages
from binolex.text.spelling import field_name, normalise

# A sentence's lines, not yet parsed, so that a worker process can do it.
LazySentence = Callable[[], Sentence]


@dataclass(frozen=True)
class MarkedUp:
    """Raw text that a worker process must first take out of its markup."""

    source: str
    as_prose: Callable[[str], str]


# A document begins; a passage of raw text, plain or not; a sentence in tokens.
Item = Document | str | MarkedUp | LazySentence

NAMING_FIELDS = ("id", "doc_id", "docid", "document_id", "text_id", "textid")
# Stands for what was left out, so that the words on its two sides are not neighbours.
OMISSION = " … "

_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]{1,15})?")
_HTML_LEFTOVER = re.compile(
    r"""(?i)</?(br|p|b|i|u|em|strong|span|a)(?:\s+[\w-]+=["'][^<>]*)?\s*/?>"""
)
_ENTITY = re.compile(r"&#?\w{2,8};")


@dataclass(frozen=True)
class ReadOptions:
    input_format: str | None = None
    encoding: str | None = None
    text_column: str | None = None
    columns: str | None = None  # of vertical text
    stage_directions: bool = False
    date_order: DateOrder | None = None

    @property
    def text_fields(self) -> tuple[str, ...]:
        return (field_name(self.text_column),) if self.text_column else TEXT_FIELDS


Reader = Callable[[TextFile, ReadOptions], Iterator[Item]]


def make_document(fields: Iterable[tuple[str, object]], default_name: str) -> Document:
    """An id names the document, and the other fields that have a value are its metadata."""
    metadata: Metadata = {}
    for key, value in fields:
        if (plain := _plain(value)) != "" and (name := field_name(key)):
            metadata[name] = plain if name in NAMING_FIELDS else as_value(plain)
    key = next((key for key in NAMING_FIELDS if key in metadata), "id")
    return Document(str(metadata.pop(key, default_name)), metadata)


def as_value(text: str) -> str | int | float:
    """One spelling for a value, so that the year 1850 is the same from JSON and from CSV."""
    if not _NUMBER.fullmatch(text):
        return text
    return int(number) if (number := float(text)).is_integer() else number


def record_passages(text: str) -> Iterator[str]:
    return passages([without_html(text)])


def without_html(text: str) -> str:
    """Drops the tags and entities that exports from the web leave in text."""
    if "<" in text:
        text = _HTML_LEFTOVER.sub(
            lambda tag: {"br": "\n", "p": "\n\n"}.get(tag[1].lower(), ""), text
        )
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return text


def _plain(value: object) -> str:
    if value is None or (isinstance(value, float) and not math.isfinite(value)):
        return ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return normalise(text).strip()


def line_groups(file: TextFile) -> Iterator[tuple[int, list[str]]]:
    """Each run of lines between blank ones, with the number of its first line."""
    first, group = 1, []
    for number, line in enumerate(file.lines(), 1):
        if line.strip():
            group.append(line)
            check_sentence_size(group, first)
            continue
        if group:
            yield first, group
        first, group = number + 1, []
    if group:
        yield first, group


def check_sentence_size(lines: Sized, first_line: int | None) -> None:
    if len(lines) > limits.SENTENCE_LINES:
        raise InputError(
            f"this sentence runs past the limit of {limits.SENTENCE_LINES:,} lines. "
            "Check that the file marks where its sentences end.",
            first_line,
        )
