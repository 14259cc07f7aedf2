"""The constraints that a user has coded in a sheet of pairs. A positive code favours "a and b"."""

import math
from collections.abc import Collection, Sequence

from binolex.errors import InputError
from binolex.sheets.pairs import Sheet, SheetRow
from binolex.text.spelling import field_name

_LARGEST_CODE = 3
_MOSTLY = 0.8  # so that a stray cell is an error, and does not hide its column


def coded_columns(
    sheet: Sheet, rows: list[SheetRow], coded: Sequence[str], always: Collection[str]
) -> dict[str, list[float]]:
    """The columns in `always`, and those in `coded` or, with none, all that look like codes."""
    names, asked = list(map(field_name, sheet.header)), list(map(field_name, coded))
    if missing := [name for name in asked if name not in names]:
        raise InputError(
            f"it has no column {missing[0]!r}, only {', '.join(names)}.", file=str(sheet.path)
        )
    found = {}
    for column, name in enumerate(names):
        values = [_number(row.cells[column]) for row in rows]
        numbers = [value for value in values if value is not None]
        # Codes for or against an order take both signs. A column of 0 and 1 is used only if named.
        are_codes = (
            len(numbers) >= _MOSTLY * len(values)
            and min(numbers, default=0) < 0
            and all(v.is_integer() and abs(v) <= _LARGEST_CODE for v in numbers)
        )
        if name in asked or name in always or (not asked and are_codes):
            if None in values:
                row = rows[values.index(None)]
                raise InputError(
                    f"{row.cells[column]!r} under {name} is not a number. Mend it, or empty it.",
                    row.line,
                    str(sheet.path),
                )
            found[name] = numbers
    return found


def _number(cell: str) -> float | None:
    try:
        number = float(cell.strip().replace(",", ".").replace("−", "-") or 0)
    except ValueError:
        return None
    return number if math.isfinite(number) else None
