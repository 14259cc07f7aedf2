"""reStructuredText, through docutils, without its literals, comments and directives of code."""

import re
import textwrap
from collections.abc import Iterator

from docutils import frontend, nodes, utils
from docutils.parsers.rst import Parser

from binolex.corpus.readers.items import OMISSION
from binolex.corpus.readers.pieces import Piece, Setting, line_starts, located, set_as

_PROSE = (nodes.paragraph, nodes.title, nodes.term, nodes.caption, nodes.line, nodes.rubric)
_HIDDEN = (nodes.literal, nodes.math, nodes.raw, nodes.problematic, nodes.substitution_reference)
_LABELS = (nodes.title, nodes.term, nodes.rubric, nodes.entry)
# Sphinx's, which docutils does not know.
_DIRECTIVE_OF_PROSE = re.compile(
    r"\.\. +(?:(?:seealso|todo)::|(?:version\w+|deprecated):: +\S+|"
    r"(?:only|tab|tab-set|tab-item|grid|grid-item-card|card|dropdown|glossary|confval|envvar|"
    r"(?:\w+:|auto)?(?:module|function|class|method|attribute|data|option|exception))::.*)"
)


def pieces(source: str) -> Iterator[Piece]:
    return _pieces(source, source, first_line=0, starts=line_starts(source))


def _pieces(part: str, source: str, first_line: int, starts: list[int]) -> Iterator[Piece]:
    """`part` has some of the source's lines, perhaps less their indentation."""
    settings = frontend.get_default_settings(Parser)
    # A draft may come from anyone, so it is never allowed to read another file.
    vars(settings).update(file_insertion_enabled=False, raw_enabled=False, syntax_highlight="none")
    vars(settings).update(report_level=5, halt_level=5, line_length_limit=len(part) + 1)
    Parser().parse(part, document := utils.new_document("draft", settings))
    last = starts[first_line] - 1
    for node in document.findall(nodes.Element):
        line = min(first_line + (node.get("line") or node.line or 1) - 1, len(starts) - 1)
        if isinstance(node, nodes.system_message):
            written = "".join(block.astext() for block in node.findall(nodes.literal_block))
            if directive := _DIRECTIVE_OF_PROSE.match(written):
                opening, _, body = written[directive.end() :].partition("\n")
                content = f"{opening.strip()}\n{textwrap.dedent(body)}"
                yield from _pieces(content, source, line, starts)
        elif isinstance(node, _PROSE) and not isinstance(node.parent, nodes.system_message):
            line -= isinstance(node, nodes.title | nodes.term)  # which are numbered one too far
            opening = node.rawsource.partition("\n")[0]
            near = starts[max(line, 0)] if node.line else last + 1
            if near <= last and source.startswith(opening, last):  # an equal cell of a table
                near = last + 1
            last = max(source.find(opening, near, near + len(opening) + 2000), near)
            yield from set_as(_setting(node), _block(node, source, last))


def _setting(node: nodes.Element) -> Setting:
    lineage = [node]
    while lineage[-1].parent is not None:
        lineage.append(lineage[-1].parent)
    if any(isinstance(element, nodes.block_quote) for element in lineage):
        return "quotation"
    return "label" if any(isinstance(element, _LABELS) for element in lineage) else "body"


def _block(node: nodes.Element, source: str, cursor: int) -> Iterator[Piece]:
    for text in node.findall(nodes.Text):
        *words, end = located(text.astext(), source, cursor)
        yield from [Piece(cursor, OMISSION)] if isinstance(text.parent, _HIDDEN) else words
        cursor = end.offset
    yield Piece(cursor, "\n\n")
