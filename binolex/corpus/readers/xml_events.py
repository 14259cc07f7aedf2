"""Streams XML as events. It fetches nothing, and expands no entity that refers to another."""

import html
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple
from xml.parsers import expat

from binolex import limits
from binolex.corpus.inputs.files import TextFile
from binolex.errors import InputError

_ROOT = re.compile(r"<(?![?!])(?:[\w.-]+:)?([\w.-]+)")
_COMMENT = re.compile(r"(?s)<!--.*?-->")
_LONGEST_ENTITY = 200


class Event(NamedTuple):
    kind: Literal["start", "end", "text"]
    value: str  # an element's name without its namespace, or text
    attributes: dict[str, str]


def root_name(file: TextFile) -> str:
    head = _COMMENT.sub("", file.head[:20_000]).lstrip()
    root = _ROOT.search(head) if head.startswith("<") else None
    return root[1] if root else ""


def xml_events(file: TextFile) -> Iterator[Event]:
    reader = _Reader()
    blocks = file.blocks()
    yield from reader.feed(next(blocks).lstrip())
    for block in blocks:
        yield from reader.feed(block)
    yield from reader.feed("", last=True)


class _Reader:
    def __init__(self) -> None:
        self._events: list[Event] = []
        self._depth = self._unbroken = 0
        self._parser = parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.UseForeignDTD(True)  # so that &mdash; from a DTD that is not read is no error
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text
        parser.SkippedEntityHandler = lambda name, _: self._text(html.unescape(f"&{name};"))
        parser.EntityDeclHandler = self._declared

    def feed(self, text: str, last: bool = False) -> list[Event]:
        self._unbroken += len(text)
        if self._unbroken > limits.DOCUMENT_CHARACTERS:
            raise self._error(
                f"an element runs past {limits.DOCUMENT_CHARACTERS:,} characters. Split it."
            )
        try:
            self._parser.Parse(text, last)
        except expat.ExpatError as error:
            cause = expat.ErrorString(error.code)
            raise self._error(f"the XML is not well formed ({cause}). Is it cut short?") from error
        events, self._events = self._events, []
        return events

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._depth, self._unbroken = self._depth + 1, 0
        if self._depth > limits.XML_DEPTH:
            raise self._error(f"elements nest past the limit of {limits.XML_DEPTH}. Flatten them.")
        self._events.append(Event("start", name.rpartition(":")[2], attributes))

    def _end(self, name: str) -> None:
        self._depth -= 1
        self._events.append(Event("end", name.rpartition(":")[2], {}))

    def _text(self, text: str) -> None:
        self._events.append(Event("text", text, {}))

    def _declared(self, name: str, is_parameter: bool, value: str | None, *_: str | None) -> None:
        if not is_parameter and (
            value is None or len(value) > _LONGEST_ENTITY or re.search(r"&\w", value)
        ):
            raise self._error(
                f"the entity {name!r} is long, or refers to a file or another entity, so it is not "
                "expanded. Write its text in its place."
            )

    def _error(self, cause: str) -> InputError:
        return InputError(cause, self._parser.CurrentLineNumber)
