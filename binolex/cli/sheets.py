"""Prints a user's sheet of pairs with the answers added."""

from collections.abc import Iterator
from dataclasses import fields
from typing import TYPE_CHECKING

import binolex
from binolex.cli.options import OutputFormat
from binolex.cli.render import Row, show
from binolex.cli.terminal import note
from binolex.store.pairs import Counted, Unit
from binolex.text.languages import ENGLISH, conjunctions

if TYPE_CHECKING:
    from binolex.sheets.pairs import SheetRow


def show_sheet(
    store: "binolex.Store",
    sheet: "binolex.Sheet",
    model: str | None,
    unit: Unit,
    counted: Counted,
    fitted: "binolex.ConstraintFit | None",
    output: OutputFormat,
    limit: int | None,
) -> None:
    """One row for each of the sheet's. A row with no pair keeps its place, with empty answers."""
    names = [field.name for field in fields(binolex.Norms)] + ["p_fitted"] * bool(fitted)
    usable = [(row.a, row.b) for row in sheet.rows if not _why_unanswered(row, counted)]
    answers = binolex.norms(store, usable, model=model, unit=unit, counted=counted)
    kept = _kept_columns(sheet, names)

    def rows() -> Iterator[Row]:
        for row in sheet.rows:
            if reason := _why_unanswered(row, counted):
                note(f"{sheet.path}, line {row.line}: no answer, since {reason}.")
                added = [row.a, row.b, *[None] * (len(names) - 2)]
            else:
                added = [
                    *vars(next(answers)).values(),
                    *([fitted.p_ab[row.line]] if fitted else ()),
                ]
            yield [*added[:2], *(row.cells[column] for column in kept), *added[2:]]

    show([*names[:2], *kept.values(), *names[2:]], rows(), output, limit)
    if fitted:
        weights = ", ".join(f"{w.constraint} {w.weight:.2f}" for w in fitted.weights)
        note(f"Fitted weights: {weights}. Cross-validated accuracy: {fitted.accuracy:.1f}%.")


def _why_unanswered(row: "SheetRow", counted: Counted) -> str | None:
    from binolex.ordering.order import why_unorderable

    role = conjunctions(ENGLISH).get(row.conjunction.lower(), counted.conjunction)
    if role != counted.conjunction:
        return f"it is joined by {row.conjunction!r}, which needs --conjunction {role}"
    return why_unorderable(row.a, row.b)


def _kept_columns(sheet: "binolex.Sheet", added: list[str]) -> dict[int, str]:
    """The user's columns. One that shares a name with an added column becomes input_NAME."""
    kept = {}
    for column, name in enumerate(sheet.header):
        clashes = name.lower() in added
        repeats_a_word = clashes and name.lower() in added[:2] and column in sheet.word_columns
        if not repeats_a_word and (name or any(row.cells[column] for row in sheet.rows)):
            kept[column] = f"input_{name}" if clashes else name or f"column_{column + 1}"
    return kept
