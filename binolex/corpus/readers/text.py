"""Plain text: one document, whose lines may be wrapped."""

from collections.abc import Iterable, Iterator
from itertools import islice

from binolex.corpus.inputs.files import TextFile
from binolex.corpus.readers import gutenberg
from binolex.corpus.readers.front_matter import split_front_matter
from binolex.corpus.readers.items import Item, ReadOptions, make_document
from binolex.text.sentences import passages


def read(file: TextFile, options: ReadOptions) -> Iterator[Item]:
    fields = gutenberg.header_fields(file.head)
    front_matter, file.head = split_front_matter(file.head)
    yield make_document(fields or front_matter, file.name)
    if fields is None:
        yield from passages(file.blocks())
    else:
        yield from line_passages(gutenberg.book_lines(file.lines()))


def line_passages(lines: Iterable[str]) -> Iterator[str]:
    """Passages from lines that still have their ends."""
    remaining = iter(lines)
    return passages(iter(lambda: "".join(islice(remaining, 4096)), ""))
