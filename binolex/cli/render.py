"""Prints rows as a table, CSV, TSV or JSON."""

import csv
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import fields
from itertools import chain, islice
from typing import Any

from binolex.cli.options import OutputFormat
from binolex.cli.tables import (
    Row,
    plain_value,
    print_table,
)
from binolex.cli.terminal import counted, note, printable

TABLE_ROWS, _TOP_ROWS = 25, 15
# Python keeps the word "class" for itself.
COLUMN_NAMES = {"word_class": "class", "number": "class"}
# A spreadsheet runs a cell that starts so, unless it is a number or has nothing to run.
_FORMULA = re.compile(r"(?![-+]?[\d.,]+(?:[eE][-+]?\d+)?%?$|[-+=@]+$)(?:\s*[-+=@]|[\t\r])")
# While it is set, it takes the rows that would be printed.
SHEET_WRITER = ContextVar[Callable[[Sequence[str], Iterable[Row]], None] | None](
    "sheet_writer", default=None
)
# While it is set, rows of data say in a last column which text their counts are of.
COUNTED_IN = ContextVar("counted_in", default="")


def row_limit(limit: int | None, output: OutputFormat) -> int | None:
    """A table shows its first rows unless asked for more, and data formats hold every row."""
    return (TABLE_ROWS if output == "table" else None) if limit is None else limit or None


def top_rows(limit: int | None) -> int:
    """A ranking has no natural end, so every format shows its top unless asked for more."""
    return _TOP_ROWS if limit is None else limit


def one_more(limit: int | None) -> int | None:
    """How many rows to fetch to know whether any are left out."""
    return limit and limit + 1


def show_records(
    kind: type[Any],
    records: Iterable[object],
    output: OutputFormat,
    limit: int | None = None,
    *,
    table: Sequence[str] = (),
    omitted: Sequence[str] = (),
    spread: str | None = None,
    renamed: dict[str, str] | None = None,
) -> None:
    """`table` names the fields that fit in a table, and `spread` a mapping of more columns."""
    names = [name for name in _names(kind, output, table) if name not in omitted]
    rest = iter(records)
    first = list(islice(rest, 1))
    place = names.index(spread) if spread else len(names)
    before, after = names[:place], names[place + 1 :]
    rows = (
        [
            *(getattr(record, name) for name in before),
            *(getattr(record, spread).values() if spread else ()),
            *(getattr(record, name) for name in after),
        ]
        for record in chain(first, rest)
    )
    titles, more = (
        COLUMN_NAMES | (renamed or {}),
        getattr(first[0], spread) if first and spread else (),
    )
    show([*(titles.get(name, name) for name in before), *more, *after], rows, output, limit)


def _names(kind: type[Any], output: OutputFormat, table: Sequence[str]) -> Sequence[str]:
    return table if table and output == "table" else [field.name for field in fields(kind)]


def show_tables(
    tables: Mapping[str, Sequence[Any]],
    output: OutputFormat,
    limit: int | None,
    columns: Mapping[str, Sequence[str]] | None = None,
    summaries: Sequence[str] = (),
) -> None:
    """Several kinds of record. As data they are one list, whose column `table` tells them apart.

    The limit is for each table, except the `summaries`, which are always whole.
    """
    shown = {
        name: records if name in summaries else records[: limit or None]
        for name, records in tables.items()
        if records
    }
    if output == "table":
        for name, records in shown.items():
            show_records(type(records[0]), records, output, table=(columns or {}).get(name, ()))
            print()
    else:
        names = list(dict.fromkeys(name for records in shown.values() for name in vars(records[0])))
        rows = ([name, *map(vars(r).get, names)] for name, own in shown.items() for r in own)
        show(["table", *names], rows, output)
    note_if_more(chain(*(tables[name][len(own) :] for name, own in shown.items())), limit)


def show(
    columns: Sequence[str],
    rows: Iterable[Row],
    output: OutputFormat,
    limit: int | None = None,
    exact: bool = False,
) -> None:
    """Figures in CSV and TSV are rounded, unless they are the user's own and so must be `exact`."""
    remaining = iter(rows)
    shown: Iterable[Row] = islice(remaining, limit or None)
    if output != "table" and (text := COUNTED_IN.get()):
        columns, shown = [*columns, "counted_in"], ([*row, text] for row in shown)
    if write_sheet := SHEET_WRITER.get():
        write_sheet(columns, shown)
    elif output == "table":
        print_table(columns, list(shown))
    elif output == "json":
        _json(distinct_names(columns), shown)
    else:
        writer = csv.writer(
            sys.stdout, "excel" if output == "csv" else "excel-tab", lineterminator="\n"
        )
        writer.writerow(map(_sheet_cell, columns))
        writer.writerows(map(_sheet_cell, row if exact else map(_rounded, row)) for row in shown)
    note_if_more(remaining, limit)


def note_if_more(remaining: Iterator[object], limit: int | None) -> None:
    if limit and next(remaining, None) is not None:
        note(f"Stopped after {counted(limit, 'row')}. --limit 0 shows all.")


def distinct_names(names: Iterable[str]) -> list[str]:
    found: list[str] = []
    for name in names:
        number, unique = 1, name
        while unique in found:
            number += 1
            unique = f"{name}_{number}"
        found.append(unique)
    return found


def _rounded(value: object) -> object:
    """A share has six decimal places, a larger figure four, and a tiny one three digits."""
    if not isinstance(value, float):
        return value
    if abs(value) < 1e-4:
        return float(f"{value:.3g}")
    return round(value, 6 if abs(value) < 1 else 4)


def _json(columns: Sequence[str], rows: Iterable[Row]) -> None:
    opening = "["
    for row in rows:
        record = json.dumps(
            dict(zip(columns, map(plain_value, row), strict=True)), ensure_ascii=False
        )
        print(opening, printable(record), sep="\n", end="")
        opening = ","
    print("[]" if opening == "[" else "\n]")


def plain_cell(value: object) -> object:
    """A number, or a text that has no control character but line breaks."""
    if isinstance(value, list | dict):
        is_texts = isinstance(value, list) and all(isinstance(item, str) for item in value)
        value = " | ".join(value) if is_texts else json.dumps(value, ensure_ascii=False)
    if isinstance(value, str) and not value.isprintable():
        return "\n".join(map(printable, value.split("\n")))
    return plain_value(value)


def _sheet_cell(value: object) -> object:
    cell = plain_cell(value)
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
