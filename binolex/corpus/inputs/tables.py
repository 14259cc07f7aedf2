"""Reads CSV, TSV and Excel as people save them: any separator, a title above, empty rows."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import IO, NamedTuple

from binolex import limits
from binolex.corpus.inputs.files import TextFile, open_bytes, open_text
from binolex.corpus.inputs.packing import explaining_damage, open_zip
from binolex.errors import InputError
from binolex.paths import StrPath, from_home
from binolex.text.spelling import field_name

HEADER_SEARCH_LINES = 30
_SEPARATORS = "\t;|,"
_SEPARATOR_LINE = re.compile(r"(?i)\"?sep=.\"?\s*")  # Excel's hint

IsHeader = Callable[[list[str]], bool]  # is given a line's cells, as names are compared


@dataclass
class Table:
    header: list[str]  # as typed
    names: list[str]  # as compared
    rows: Iterator[tuple[int, list[str]]]  # each with its line number, as wide as the header

    def column(self, *candidates: str) -> int | None:
        return next((self.names.index(name) for name in candidates if name in self.names), None)


def read_table(file: TextFile, is_header: IsHeader, wanted: str, see: str = "") -> Table:
    """The header is the first line whose names satisfy `is_header`; `wanted` describes it."""
    csv.field_size_limit(limits.DOCUMENT_CHARACTERS)
    sample = file.head.split("\n")
    found = find_header(sample, is_header)
    if found is None:
        first = next(iter(file.first_lines()), "")[:120]
        raise InputError(f"no header names {wanted}. The first line is {first!r}.", 1, see=see)
    index, separator, header = found
    quoting = _quoting(sample[index:-1] or sample[index:], separator)
    rows = _rows(
        islice(file.lines(), index + 1, None), index + 1, separator, quoting, len(header) > 1
    )
    names = list(map(field_name, header))
    if repeated := {name for name in names if name and names.count(name) > 1}:
        raise InputError(f"two columns are named {min(repeated)!r}. Rename one.", index + 1)
    return Table(header, names, _fitted(rows, names))


def read_one_column(file: TextFile, name: str) -> Table:
    """A list with no header, as a table of one column."""
    lines = ((number, line.strip(' ",;\t')) for number, line in enumerate(file.lines(), 1))
    return Table([name], [name], ((number, [line]) for number, line in lines if line))


def read_without_header(file: TextFile, names: list[str], separator: str) -> Table:
    return Table(names, names, _fitted(_rows(file.lines(), 0, separator, True, True), names))


class Header(NamedTuple):
    line: int  # from 0
    separator: str
    cells: list[str]


def find_header(lines: list[str], is_header: IsHeader) -> Header | None:
    found = None
    for index, line in enumerate(lines[:HEADER_SEARCH_LINES]):
        if len(line) > 100_000 or _SEPARATOR_LINE.fullmatch(line):
            continue
        separator = _separator(line)
        cells = [cell.strip() for cell in _split_line(line, separator)]
        if is_header(list(map(field_name, cells))) and not _is_row(lines, index, separator):
            # A title can be one word that names a column; a real header is then wider.
            if len(cells) > 1:
                return Header(index, separator, cells)
            found = found or Header(index, separator, cells)
    return found


def _separator(header: str) -> str:
    """The header alone is asked, since the rows below it may be prose that is full of commas."""
    sniffer = csv.Sniffer()
    sniffer.preferred = sorted(_SEPARATORS, key=header.count, reverse=True)
    try:
        return sniffer.sniff(header[:2000], _SEPARATORS).delimiter
    except csv.Error:  # it has one column
        return ","


def _split_line(line: str, separator: str) -> list[str]:
    return next(csv.reader([line[:100_000]], delimiter=separator, skipinitialspace=True), [])


def _is_row(lines: list[str], index: int, separator: str) -> bool:
    """Whether the two lines above are as full as this one, which a title is not."""
    above = [_split_line(line, separator) for line in lines[max(index - 2, 0) : index + 1]]
    widths = {sum(map(bool, cells)) for cells in above}
    return index > 1 and len(widths) == 1 and min(widths) > 1


def _quoting(sample: list[str], separator: str) -> bool:
    """Spreadsheets quote the cells of TSV, and scripts mostly do not."""
    if separator != "\t":
        return True
    if len({line.count("\t") for line in sample if line.strip()}) > 1:
        return True
    cells = (cell for line in sample for cell in line.split("\t") if cell.startswith('"'))
    return all(re.fullmatch(r'"(?:[^"]++|"")*+"', cell) for cell in cells)


def _rows(
    lines: Iterable[str], skipped: int, separator: str, quoting: bool, trim: bool
) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        (f"{line}\n" for line in lines),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoting else csv.QUOTE_NONE,
        skipinitialspace=trim,
        strict=True,
    )
    line = skipped + 1
    try:
        for cells in reader:
            yield line, cells
            line = skipped + reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"the row's quotation marks do not pair up ({error}). Quote the whole cell, and double "
            "any quotation mark inside it.",
            line,
        ) from error


def _fitted(
    rows: Iterator[tuple[int, list[str]]], names: list[str]
) -> Iterator[tuple[int, list[str]]]:
    width = len(names)
    for line, cells in rows:
        if not "".join(cells).strip().strip("`\x1a"):  # empty, or the fence that a paste leaves
            continue
        if width == 1:
            cells = [",".join(cells)]  # with one column, a comma can only be text
        if "".join(cells[width:]).strip():
            raise InputError(
                f"the row has {len(cells)} cells, but the header has {width}. "
                "Put quotation marks around any cell that holds the separator.",
                line,
            )
        is_repeated_header = len(cells[0]) <= 100 and list(map(field_name, cells[:width])) == names
        if not is_repeated_header:
            yield line, cells[:width] + [""] * (width - len(cells))


@contextmanager
def open_sheet(
    path: StrPath, is_header: IsHeader, encoding: str | None = None
) -> Iterator[TextFile]:
    """A workbook gives the sheet that has the header, with formulas as their values."""
    path = from_home(path)
    if path.suffix.lower() not in (".xlsx", ".xlsm"):
        with open_text(path, encoding) as file:
            yield file
        return
    with open_bytes(path) as stream:
        with explaining_damage():
            text = _as_csv(stream, is_header)
        yield TextFile(io.BytesIO(text.encode()), path.name, "utf-8")


def _as_csv(stream: IO[bytes], is_header: IsHeader) -> str:
    """The sheet that was open when it was saved is tried first."""
    import openpyxl

    open_zip(stream)
    book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
    without_header = ""
    for sheet in sorted(book.worksheets, key=lambda sheet: sheet is not book.active):
        sheet.reset_dimensions()  # some programs state too few rows
        csv.writer(written := io.StringIO(), lineterminator="\n").writerows(sheet.values)
        text = written.getvalue()
        if find_header(text.split("\n", 2 * HEADER_SEARCH_LINES), is_header):
            return text
        without_header = without_header if without_header.strip(',"\n') else text
    return without_header
