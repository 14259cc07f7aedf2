"""CSV and TSV: a document a row."""

import re
from collections.abc import Iterator

from binolex.corpus.inputs.files import TextFile
from binolex.corpus.inputs.tables import find_header, read_table
from binolex.corpus.readers.items import (
    NAMING_FIELDS,
    Item,
    ReadOptions,
    make_document,
    record_passages,
)

_TEXT_CELL = re.compile(r'(?i)(?:^|[\t,;|])[ "]*text[ "]*(?:$|[\t,;|])')


def looks_like(file: TextFile) -> bool:
    """Excel's "Unicode Text" is TSV in a file named .txt."""
    lines = file.first_lines(5)
    if not any(_TEXT_CELL.search(line[:10_000]) for line in lines):
        return False
    found = find_header(lines, lambda names: len(names) > 1 and "text" in names)
    if found is None:
        return False
    _, separator, header = found
    is_prose = any(len(name.split()) > 3 or name.endswith(".") for name in header)
    is_named = any(name.lower() in NAMING_FIELDS for name in header)
    return separator == "\t" or (is_named and not is_prose)


def has_header(file: TextFile, options: ReadOptions) -> bool:
    wanted = set(options.text_fields)
    return find_header(file.first_lines(5), lambda names: not wanted.isdisjoint(names)) is not None


def read(file: TextFile, options: ReadOptions) -> Iterator[Item]:
    if not file.head.strip():
        return
    fields = options.text_fields
    table = read_table(
        file,
        lambda names: any(name in names for name in fields),
        f"a text column ({', '.join(fields)})",
        see="text_column",
    )
    text_column = table.column(*fields) or 0
    others = [column for column in range(len(table.names)) if column != text_column]
    for _, cells in table.rows:
        yield make_document(((table.names[column], cells[column]) for column in others), file.name)
        yield from record_passages(cells[text_column])
