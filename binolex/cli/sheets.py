"""Prints a user's sheet of pairs with the answers added."""

from collections.abc import Iterator
from dataclasses import fields

import binolex
from binolex.cli.options import OutputFormat
from binolex.cli.render import show
from binolex.cli.tables import Row
from binolex.cli.terminal import note
from binolex.store.select.selection import Selection


def show_sheet(
    selection: Selection,
    sheet: "binolex.Sheet",
    model: str | None,
    fitted: "binolex.ConstraintFit | None",
    output: OutputFormat,
    limit: int | None,
) -> None:
    """One row for each of the sheet's. A row with no pair keeps its place, and says why."""
    names = [field.name for field in fields(binolex.Norms)][2:] + ["p_fitted"] * bool(fitted)
    answers = binolex.sheet_norms(selection, sheet, model=model)
    kept = _kept_columns(sheet, ["a", "b", *names])

    def rows() -> Iterator[Row]:
        for row, answer in zip(sheet.rows, answers, strict=True):
            if answer.p_ab is None:
                note(f"{sheet.path}, line {row.line}: no answer, since {answer.note}.")
            added = vars(answer) | {"p_fitted": fitted and fitted.p_ab.get(row.line)}
            yield [
                answer.a,
                answer.b,
                *(row.cells[n] for n in kept),
                *(added[name] for name in names),
            ]

    show(["a", "b", *kept.values(), *names], rows(), output, limit)
    if fitted:
        weights = ", ".join(
            f"{w.constraint} {w.weight:.2f}" for w in fitted.weights if w.weight is not None
        )
        note(f"Fitted weights: {weights}. Cross-validated accuracy: {fitted.accuracy:.1f}%.")


def _kept_columns(sheet: "binolex.Sheet", added: list[str]) -> dict[int, str]:
    """The user's columns. One that shares a name with an added column becomes input_NAME."""
    kept = {}
    for column, name in enumerate(sheet.header):
        clashes = name.lower() in added
        repeats_a_word = clashes and name.lower() in added[:2] and column in sheet.word_columns
        if not repeats_a_word and (name or any(row.cells[column] for row in sheet.rows)):
            kept[column] = f"input_{name}" if clashes else name or f"column_{column + 1}"
    return kept
