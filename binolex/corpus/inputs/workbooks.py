"""Opens a user's sheet, which may be an Excel workbook as well as CSV."""

import csv
import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from binolex.corpus.inputs.files import TextFile, open_bytes, open_text
from binolex.corpus.inputs.packing import damaged, open_zip
from binolex.corpus.inputs.tables import HEADER_SEARCH_LINES, IsHeader, find_header
from binolex.errors import InputError


@contextmanager
def open_sheet(path: Path, is_header: IsHeader, encoding: str | None = None) -> Iterator[TextFile]:
    """A workbook gives the sheet that has the header, with formulas as their values."""
    if path.suffix.lower() not in (".xlsx", ".xlsm"):
        with open_text(path, encoding) as file:
            yield file
        return
    with open_bytes(path) as stream:
        try:
            text = _as_csv(stream, is_header)
        except InputError:
            raise
        except Exception as error:  # openpyxl lets the errors of zipfile and of XML through
            raise damaged(error) from error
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
