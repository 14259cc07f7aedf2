"""A table of how often one word stands before "and" and another, from outside the store."""

import re
from pathlib import Path

from binolex.errors import InputError
from binolex.paths import StrPath
from binolex.records import WordPair
from binolex.sheets.pairs import read_sheet
from binolex.text.languages import ENGLISH
from binolex.text.spelling import typed_word

_MAY_BE_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")


def read_rates(path: StrPath, language: str = ENGLISH) -> list[tuple[WordPair, float]]:
    """Besides its words it has one column, of numbers on about the scale of the store's counts."""
    sheet = read_sheet(path).in_language(language)
    columns = [n for n, name in enumerate(sheet.header) if name and n not in sheet.word_columns]
    if len(columns) != 1:
        raise InputError("it needs just one column besides its words.", file=str(Path(path)))
    found, cells = [], [row.cells[columns[0]].strip() for row in sheet.rows]
    with_commas = [cell for cell in cells if "," in cell]
    if with_commas and all(map(_MAY_BE_THOUSANDS.fullmatch, with_commas)):
        cause = (
            f"{with_commas[0]!r} may be thousands or a fraction. Write the rates without commas."
        )
        raise InputError(cause, sheet.rows[cells.index(with_commas[0])].line, str(path))
    for row in sheet.rows:
        try:
            rate = float(row.cells[columns[0]].replace(",", "."))
        except ValueError:
            rate = -1
        if not 0 <= rate < 1e15:
            cause = f"{row.cells[columns[0]]!r} is not a rate. Write a number, 0 or more."
            raise InputError(cause, row.line, str(path))
        found.append(((typed_word(row.a, language), typed_word(row.b, language)), rate))
    return found
