"""A draft: its source, the kind of markup that it has, and its prose."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from binolex.checking.drafts.embedded import Embedded
from binolex.corpus.inputs.files import TextFile
from binolex.corpus.readers import markdown, web_page
from binolex.corpus.readers.front_matter import split_front_matter
from binolex.corpus.readers.pieces import Piece, Prose, line_starts
from binolex.errors import InputError

Markup = Literal["markdown", "text", "rst", "latex", "html"]

MARKUPS: dict[str, Markup] = {
    **dict.fromkeys((".md", ".markdown", ".mdx", ".qmd", ".rmd"), "markdown"),
    **dict.fromkeys((".txt", ".text"), "text"),
    **dict.fromkeys((".rst", ".rest"), "rst"),
    **dict.fromkeys((".tex", ".ltx"), "latex"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
}
DRAFT_SUFFIXES = (*MARKUPS, ".docx")


@dataclass(frozen=True)
class Draft:
    source: str  # with plain line ends
    markup: Markup
    encoding: str | None = None  # None if the file is not this text, as a Word file is not

    @classmethod
    def of(cls, file: TextFile) -> "Draft":
        """A paragraph of a Word file is a line. Any file of no known kind is Markdown."""
        source = file.whole()
        if file.converted_from == "docx":
            blocks = web_page.prose(source).split("\n\n")
            return cls("\u2029\n".join(" ".join(b.split()) for b in blocks if b.strip()), "text")
        if file.converted_from:
            return cls(source, "text")
        usual: Markup = "html" if web_page.looks_like(file) else "markdown"
        return cls(source, MARKUPS.get(file.suffix, usual), file.encoding)

    @classmethod
    def of_text(cls, text: str, markup: Markup) -> "Draft":
        return cls(re.sub(r"\r\n?", "\n", text), markup, "utf-8")

    @cached_property
    def prose(self) -> Prose:
        try:
            return Prose(self._pieces())
        except RecursionError as error:
            raise InputError("its markup is nested too deeply. Check its brackets.") from error

    @cached_property
    def embedded(self) -> Embedded:
        return Embedded(self.source, self.markup)

    @cached_property
    def line_starts(self) -> list[int]:
        return line_starts(self.source)

    def place(self, offset: int) -> tuple[int, int]:
        """The line and the column, from 1."""
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1] + 1

    def _pieces(self) -> Iterable[Piece]:
        if self.markup == "rst":
            from binolex.checking.drafts import restructured

            return restructured.pieces(self.source)
        if self.markup == "latex":
            from binolex.checking.drafts import latex

            return latex.pieces(self.source)
        _, body = split_front_matter(self.source)
        front = self.source[: len(self.source) - len(body.lstrip("\n"))]
        source = re.sub(".", " ", front) + self.source[len(front) :]
        if self.markup == "text":
            return [Piece(0, source)]
        return markdown.pieces(source) if self.markup == "markdown" else web_page.pieces(source)
