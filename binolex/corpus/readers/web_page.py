"""HTML: the prose that a reader of the page would see."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from html import unescape
from html.parser import HTMLParser
from itertools import chain

from binolex.corpus.inputs.files import TextFile
from binolex.corpus.readers import gutenberg
from binolex.corpus.readers.front_matter import split_front_matter
from binolex.corpus.readers.items import OMISSION, Item, ReadOptions, make_document
from binolex.corpus.readers.pieces import Piece, Setting, line_starts
from binolex.corpus.readers.text import line_passages
from binolex.corpus.readers.xml_events import root_name
from binolex.text.sentences import passages

_HIDDEN = {"title", "script", "style", "template", "noscript", "svg", "nav", "select", "code"}
# Project Gutenberg's licence, and its numbers of pages, lines and notes.
_HIDDEN_CLASS = re.compile(
    r"(?i)(?:^|\s)(?:page-?n(?:um|umber|o)\w*|linenum|fnanchor|pg-boilerplate)(?!\S)"
)
# The end tag of a paragraph or an item may be left out, so it cannot be waited for.
_CLOSED = {"a", "div", "pre", "section", "small", "span", "sup"}
_INLINE = {
    *("a", "abbr", "b", "big", "cite", "del", "dfn", "em", "font", "i", "ins", "mark", "q", "s"),
    *("small", "span", "strong", "sub", "sup", "time", "tt", "u", "wbr", "img", "nobr"),
    *("acronym", "bdi", "bdo", "data", "kbd", "label", "samp", "strike", "var"),
}
_SETTINGS: dict[str, Setting] = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6", "dt", "table", "cite"), "label"),
    **dict.fromkeys(("blockquote", "q"), "quotation"),
}
_STAND_INS = {"br": "\n", "code": OMISSION}
_NOTE_MARK = re.compile(r"[\d\[\]*†‡,]+")
_CODE_CLASS = re.compile(r"highlight|sourceCode|language-")  # of a <pre>, or of its wrapper
_CODE = re.compile(r"[{}=<>$#\\]|\w\(|\w_\w|\w\.\w{2}| --?[a-z]")
_SPACE = re.compile(r"[ \t\n]+")


def looks_like(file: TextFile) -> bool:
    return root_name(file).lower() == "html" or file.head[:200].lstrip().lower().startswith(
        "<!doctype html"
    )


def read(file: TextFile, options: ReadOptions) -> Iterator[Item]:
    page, blocks = _Page(), file.blocks()
    fields, head = split_front_matter(next(blocks))
    texts = page.texts(chain([head], blocks))
    first = next(texts)
    book = gutenberg.header_fields(first)
    yield make_document([*page.fields.items(), *(book or ()), *fields], file.name)
    if book is None:
        yield from passages(chain([first], texts))
    else:
        lines = chain.from_iterable(map(str.splitlines, passages(chain([first], texts))))
        yield from line_passages(gutenberg.book_lines(lines))


def prose(source: str) -> str:
    return "".join(_Page().texts([source]))


def pieces(source: str) -> list[Piece]:
    page = _LocatedPage(source)
    page.feed(source)
    page.close()
    return page.located()


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.fields: dict[str, str] = {}
        self._pieces: list[str] = []
        self._hidden: list[str] = []  # the element that hides, and those of its name inside it
        self._preformatted: list[str] | None = None
        self._raised = self._is_code = False
        self._last = self._class = ""  # the latest text, and the latest element's class

    def texts(self, blocks: Iterable[str]) -> Iterator[str]:
        for block in blocks:
            self.feed(block)
            yield "".join(self._pieces)
            self._pieces.clear()
        self.close()
        self.handle_endtag("pre")
        yield "".join(self._pieces)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        if tag == "meta" and (key := (given.get("name") or "").lower()) in ("author", "date"):
            self.fields[key] = given.get("content") or ""
        if self._hidden:
            self._hidden += [tag] * (tag == self._hidden[0])
            return
        self._mark(tag)
        self._raised = tag == "sup" or (self._raised and tag in _INLINE)
        is_marked = _HIDDEN_CLASS.search(own_class := given.get("class") or "")
        if tag in _HIDDEN or (tag in _CLOSED and is_marked):
            self._hidden.append(tag)
        elif tag == "pre":
            self._preformatted = []
            self._is_code = bool(_CODE_CLASS.search(f"{self._class} {own_class}"))
        self._class = own_class

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        self._hidden = self._hidden[: -1 if tag in self._hidden else None]

    def handle_endtag(self, tag: str) -> None:
        self._raised &= tag != "sup"
        if tag in self._hidden:
            self._hidden.pop()
        if tag == "pre" and self._preformatted is not None:
            text, self._preformatted = "".join(self._preformatted), None
            is_code = self._is_code or len(_CODE.findall(text)) > len(text.split()) / 8
            self._pieces.append("" if is_code else text)
        if tag not in _STAND_INS and not self._hidden:
            self._mark(tag)

    def handle_data(self, data: str) -> None:
        if self._hidden == ["title"]:
            self.fields.setdefault("title", " ".join(data.split()))
        elif self._hidden == ["section"]:  # where Project Gutenberg names the title and author
            self.fields |= gutenberg.HEADER_FIELD.findall((self._last + data).strip())
            self._last = data
        elif self._hidden or (self._raised and _NOTE_MARK.fullmatch(data)):
            return
        elif self._preformatted is not None:
            self._preformatted.append(data)
        else:
            self._pieces.append(_SPACE.sub(" ", data))

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        try:
            return super().parse_marked_section(i, report)
        except AssertionError:  # for "<![unknown]>", which browsers take for a comment
            return self.parse_bogus_comment(i)

    def _mark(self, tag: str) -> None:
        if tag not in _INLINE:
            pieces = self._pieces if self._preformatted is None else self._preformatted
            pieces.append(_STAND_INS.get(tag, "\n\n"))


class _LocatedPage(_Page):
    """For a draft, in which all that is preformatted is taken for code."""

    def __init__(self, source: str) -> None:
        super().__init__()
        self.convert_charrefs = False  # so that each run of text is as long as its source
        self._line_starts = line_starts(source)
        self._texts: dict[int, Piece] = {}  # the pieces that are text, by their numbers
        self._open = Counter[Setting]()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        super().handle_starttag(tag, attrs)
        self._is_code = True
        self._open[_SETTINGS.get(tag, "body")] += 1

    def handle_endtag(self, tag: str) -> None:
        super().handle_endtag(tag)
        self._open -= Counter([_SETTINGS.get(tag, "body")])

    def handle_data(self, data: str) -> None:
        number, (line, column) = len(self._pieces), self.getpos()
        super().handle_data(data)
        if len(self._pieces) > number:
            offset, setting = self._line_starts[line - 1] + column, self._setting()
            self._texts[number] = Piece(offset, data.replace("\n", " "), setting)

    def _setting(self) -> Setting:
        if self._open["quotation"]:
            return "quotation"
        return "label" if self._open["label"] else "body"

    def handle_entityref(self, name: str) -> None:
        self.handle_data(unescape(f"&{name};"))

    def handle_charref(self, name: str) -> None:
        self.handle_data(unescape(f"&#{name};"))

    def located(self) -> list[Piece]:
        found = [Piece(0, "")]
        for number, text in enumerate(self._pieces):
            found.append(self._texts.get(number) or Piece(found[-1].offset, text))
        return found
