"""Prints a user's sheet of pairs with the answers added."""

from collections.abc import Iterator
from dataclasses import fields

import binolex
from binolex.cli.options import OutputFormat
from binolex.cli.render import Row, show
from binolex.cli.terminal import note
from binolex.store.pairs import Counted, Unit


def show_sheet(
    store: "binolex.Store",
    sheet: "binolex.Sheet",
    model: str | None,
    unit: Unit,
    counted: Counted,
    output: OutputFormat,
    limit: int | None,
) -> None:
    """One row for each of the sheet's. A row with no pair keeps its place, with empty answers."""
    from binolex.ordering.order import why_unorderable

    names = [field.name for field in fields(binolex.Order)]
    usable = [(row.a, row.b) for row in sheet.rows if not why_unorderable(row.a, row.b)]
    answers = binolex.order_pairs(store, usable, model=model, unit=unit, counted=counted)
    kept = _kept_columns(sheet, names)

    def rows() -> Iterator[Row]:
        for row in sheet.rows:
            if reason := why_unorderable(row.a, row.b):
                note(f"{sheet.path}, line {row.line}: no answer, since {reason}.")
                added = [row.a, row.b, *[None] * (len(names) - 2)]
            else:
                added = list(vars(next(answers)).values())
            yield [*added[:2], *(row.cells[column] for column in kept), *added[2:]]

    show([*names[:2], *kept.values(), *names[2:]], rows(), output, limit)


def _kept_columns(sheet: "binolex.Sheet", added: list[str]) -> dict[int, str]:
    """The user's columns. One that shares a name with an added column becomes input_NAME."""
    kept = {}
    for column, name in enumerate(sheet.header):
        clashes = name.lower() in added
        repeats_a_word = clashes and name.lower() in added[:2] and column in sheet.word_columns
        if not repeats_a_word and (name or any(row.cells[column] for row in sheet.rows)):
            kept[column] = f"input_{name}" if clashes else name or f"column_{column + 1}"
    return kept
