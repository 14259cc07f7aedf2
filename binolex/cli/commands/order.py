"""The command that orders some items, or a sheet of them."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, replace
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import binolex
from binolex.cli import options
from binolex.cli.answers import COUNTS_OF_A_LIST, note_why_unseen, show_answer, show_orders
from binolex.cli.options import OutputFormat
from binolex.cli.render import show, show_records
from binolex.cli.selecting import (
    PAIRS,
    By,
    note_counts,
    note_order_model,
    selecting,
)
from binolex.cli.studies import show_set
from binolex.cli.tables import Row
from binolex.cli.terminal import note
from binolex.cli.typed_items import items_in, joiner_of
from binolex.counts.meaning import as_meant
from binolex.errors import RequestError
from binolex.records import ADJECTIVES
from binolex.store.select.selection import Selection
from binolex.text.typed_pairs import as_typed


@selecting(*PAIRS, "pos")
def order(
    selection: Selection,
    words: Annotated[
        list[str] | None,
        Argument(
            metavar="[A B C...]",
            help="Words, names or quoted phrases: up to eight, or any number on a scale.",
        ),
    ] = None,
    explain: Annotated[bool, Option("--explain", help="Show each part of the evidence.")] = False,
    around: Annotated[
        str | None,
        Option("--context", metavar="TEXT", help="The text so far, which may favour an order."),
    ] = None,
    model: options.Model = None,
    pairs: Annotated[
        Path | None,
        options.sheet_option("Add norms to each row of this sheet. With --by, pool its pairs."),
    ] = None,
    only_pooled: options.Pooled = False,
    columns: options.PairColumns = None,
    fit: Annotated[
        bool,
        Option(
            "--fit",
            help="Add p_fitted, from constraints fitted on the sheet's counts.",
            rich_help_panel=options.SHEET,
        ),
    ] = False,
    coded: options.Coded = None,
    encoding: options.Encoding = None,
    by: By = None,
    output: options.Format = "table",
    limit: options.Limit = None,
) -> None:
    """Say which way round words, names or phrases go, how surely, and on what evidence.

    Example: binolex order pepper salt --explain
    """
    if bool(words) == bool(pairs):
        raise RequestError("Give two words, as in `order pepper salt`, or else --pairs FILE.")
    of_one = {"explain": explain, "context": around is not None}
    _refuse({"pairs": pairs, "by": by}, of_one, "that is about one answer")
    of_models = {"model": model not in (None, "damped"), "fit": fit, "coded": coded}
    _refuse({"by": by}, of_models, "the groups have counts, and no model")
    if only_pooled and not (pairs and by):
        raise RequestError("--pooled is for a sheet in groups. Give --pairs FILE and --by KEY.")
    if pairs:
        sheet = binolex.read_sheet(pairs, options.listed(columns), encoding)
        if by:
            show_set(binolex.set_by_group(selection, sheet, by), by, only_pooled, output, limit)
            note_counts(selection)
            return
        fitted = (
            binolex.fit_constraints(selection, sheet, options.listed(coded))
            if fit or coded
            else None
        )
        _show_sheet(selection, sheet, model, fitted, output, limit)
        note_counts(selection)
        note_order_model(selection, model)
        return
    selection, items = items_in(selection, words or [])
    typed = " ".join(words or [])
    meant, _ = as_meant(selection, items)
    asked: dict[str, Any] = {"model": model, "context": around}
    if by:
        rows = binolex.order_by_group(selection, items[0], items[1], by, more=items[2:])
        show_records(binolex.GroupCounts, rows, output, limit, renamed={"group": by})
        if len(items) > 2 and output == "table":
            note(COUNTS_OF_A_LIST)
    elif len(items) > 2:
        orders = binolex.order_list(selection, items, limit=limit, **asked)
        reasons = binolex.explain_list(selection, items, **asked) if explain else []
        orders = [replace(own, ordered=as_typed(own.ordered, typed)) for own in orders]
        example = binolex.example(selection, orders[0].items) if orders[0].count else None
        show_orders(orders, reasons, example, output, limit, in_context=bool(around))
    else:
        a, b = items
        answer = binolex.order(selection, a, b, **asked)
        reasons = binolex.explain(selection, a, b, **asked) if explain else []
        joiner = joiner_of(selection)
        answer = replace(answer, ordered=as_typed(answer.ordered or "", typed))
        example = binolex.example(selection, items[:: 1 if answer.preferred == a else -1])
        show_answer(
            answer, reasons, example, as_typed(joiner, typed), output, in_context=bool(around)
        )
        note_why_unseen(selection, answer)
    note_counts(selection if selection.counted.conjunction == ADJECTIVES else meant)
    if not by:
        note_order_model(selection, model)


def _refuse(these: Mapping[str, object], those: Mapping[str, object], reason: str) -> None:
    if (one := options.used(these)) and (other := options.used(those)):
        raise RequestError(f"{one} cannot go with {other}: {reason}. Leave one of them out.")


def _show_sheet(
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
