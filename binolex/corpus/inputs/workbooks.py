"""Opens a user's sheet, which may be an Excel workbook as well as CSV."""

import csv
import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from binolex.corpus.inputs.files import TextFile, check_expansion, damaged, open_bytes, open_text
from binolex.errors import InputError


@contextmanager
def open_sheet(path: Path, encoding: str | None = None) -> Iterator[TextFile]:
    """A workbook gives the sheet that was open when it was saved, with formulas as their values."""
    if path.suffix.lower() not in (".xlsx", ".xlsm"):
        with open_text(path, encoding) as file:
            yield file
        return
    import openpyxl

    with open_bytes(path) as stream:
        try:
            unpacked = sum(entry.file_size for entry in zipfile.ZipFile(stream).infolist())
            check_expansion(unpacked, path.stat().st_size)
            sheet = openpyxl.load_workbook(stream, read_only=True, data_only=True).active
            csv.writer(text := io.StringIO()).writerows(sheet.iter_rows(values_only=True))
        except InputError:
            raise
        except Exception as error:  # openpyxl lets the errors of zipfile and of XML through
            raise damaged(error) from error
        yield TextFile(io.BytesIO(text.getvalue().encode()), path.name, "utf-8")
