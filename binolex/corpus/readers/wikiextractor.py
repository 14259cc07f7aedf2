"""WikiExtractor's <doc> files. They look like XML, but have no root and no reliable escaping."""

import html
import re
from collections.abc import Iterator

from binolex.corpus.inputs.files import TextFile
from binolex.corpus.readers.items import Item, ReadOptions, make_document, without_html
from binolex.corpus.readers.text import line_passages
from binolex.errors import InputError

_OPENING = re.compile(r'<doc id="([^"]*)"(?: revid="[^"]*")? url="([^"]*)" title="(.*)">\s*')


def looks_like(file: TextFile) -> bool:
    first, *rest = file.first_lines(20) or [""]
    return _OPENING.fullmatch(first) is not None and not any(
        "\t" in line or line == "<s>" for line in rest
    )


def read(file: TextFile, options: ReadOptions) -> Iterator[Item]:
    lines = enumerate(file.lines(), 1)
    for number, line in lines:
        if opening := _OPENING.fullmatch(line):
            title = html.unescape(opening[3])
            yield make_document(
                [("id", opening[1]), ("url", opening[2]), ("title", title)], file.name
            )
            yield from line_passages(_body(lines, title, number))
        elif line.strip():
            raise InputError(
                'the line is outside any <doc id="" url="" title="">. Mend it.', number
            )


def _body(lines: Iterator[tuple[int, str]], title: str, opened: int) -> Iterator[str]:
    """A line is a paragraph. The first repeats the title."""
    for number, line in lines:
        if line.strip() == "</doc>":
            return
        if number > opened + 1 or html.unescape(line).strip() != title:
            yield without_html(html.unescape(line)) + "\n\n"
    raise InputError("this <doc> is never closed. Is the file cut short?", opened)
