"""HTML: the prose that a reader of the page would see."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser

from binolex.corpus.inputs.files import TextFile
from binolex.corpus.readers.items import Item, ReadOptions, make_document
from binolex.corpus.readers.xml_events import root_name
from binolex.text.sentences import passages

_HIDDEN = {
    "title",
    "script",
    "style",
    "template",
    "noscript",
    "svg",
    "nav",
    "select",
    "pre",
    "code",
}
_INLINE = {
    *("a", "abbr", "b", "big", "cite", "del", "dfn", "em", "font", "i", "ins", "mark", "q", "s"),
    *("small", "span", "strong", "sub", "sup", "time", "tt", "u", "wbr", "img", "nobr"),
}
_STAND_INS = {"br": "\n", "code": " … "}
_NOTE_MARK = re.compile(r"[\d\[\]*†‡,]+")
_SPACE = re.compile(r"[ \t\n]+")


def looks_like(file: TextFile) -> bool:
    return root_name(file).lower() == "html" or file.head[:200].lstrip().lower().startswith(
        "<!doctype html"
    )


def read(file: TextFile, options: ReadOptions) -> Iterator[Item]:
    page, blocks = _Page(), file.blocks()
    page.feed(next(blocks))
    yield make_document(page.fields.items(), file.name)
    yield from passages(page.texts(blocks))


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.fields: dict[str, str] = {}
        self._pieces: list[str] = []
        self._hidden: list[str] = []
        self._raised = False

    def texts(self, blocks: Iterator[str]) -> Iterator[str]:
        for block in blocks:
            self.feed(block)
            yield "".join(self._pieces)
            self._pieces.clear()
        self.close()
        yield "".join(self._pieces)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        if tag == "meta" and given.get("name") == "author":
            self.fields["author"] = given.get("content") or ""
        self._mark(tag)
        self._raised = tag == "sup" or (self._raised and tag in _INLINE)
        if tag in _HIDDEN:
            self._hidden.append(tag)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        self._hidden = self._hidden[: -1 if tag in _HIDDEN else None]

    def handle_endtag(self, tag: str) -> None:
        self._raised &= tag != "sup"
        if tag in self._hidden:
            del self._hidden[self._hidden.index(tag) :]
        if tag not in _STAND_INS:
            self._mark(tag)

    def handle_data(self, data: str) -> None:
        if self._hidden == ["title"]:
            self.fields.setdefault("title", " ".join(data.split()))
        elif not self._hidden and not (self._raised and _NOTE_MARK.fullmatch(data)):
            self._pieces.append(_SPACE.sub(" ", data))

    def _mark(self, tag: str) -> None:
        if not self._hidden and tag not in _INLINE:
            self._pieces.append(_STAND_INS.get(tag, "\n\n"))
