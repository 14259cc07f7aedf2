"""Benor and Levy's regression, on a sheet with the user's own coded constraints."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from binolex.arrays import sigmoid
from binolex.counts.words import WordCounts
from binolex.errors import InputError
from binolex.ordering.knowledge.constraints import Constraints
from binolex.ordering.learning.logistic import cross_validate, fit_logistic
from binolex.ordering.norms import pair_constraints
from binolex.sheets.pairs import Sheet, SheetRow
from binolex.store.scope import pooled
from binolex.store.selection import Selectable, selection_of
from binolex.text.spelling import field_name
from binolex.text.typed_pairs import as_words, read_pair

LEAST_ROWS = 20
FOLDS = 10
_LARGEST_CODE = 3


@dataclass(frozen=True)
class ConstraintWeight:
    """One constraint's weight in the regression, and how often it is right alone."""

    constraint: str
    source: str  # sheet or computed
    weight: float
    applies: int  # to how many pairs
    agrees: float | None  # percent of those whose majority it gives


@dataclass(frozen=True)
class ConstraintFit:
    """A regression on a sheet's constraints."""

    weights: list[ConstraintWeight]
    pairs: int
    accuracy: float  # a percentage, cross-validated
    p_ab: dict[int, float]  # by line; for a row with counts, from a fit that did not see it


def fit_constraints(store: Selectable, sheet: Sheet, coded: Sequence[str] = ()) -> ConstraintFit:
    """A positive value favours "a and b". By default, any column of codes from -3 to 3 is used.

    A column named like a computed constraint takes its place. Nothing is saved.
    """
    rows = [row for row in sheet.rows if not read_pair((row.a, row.b)).problem]
    pairs, selection = [as_words(row.a, row.b) for row in rows], selection_of(store)
    frequencies, language = WordCounts(selection), pooled(selection).language
    given = _columns(sheet, rows, coded)
    by_pair = [pair_constraints(pair, frequencies, language) for pair in pairs]
    computed = zip(Constraints._fields, zip(*by_pair, strict=True), strict=False)
    columns = given | {name: list(values) for name, values in computed if name not in given}
    counts = np.array([sheet.counts(row) or (0, 0) for row in rows]).reshape(-1, 2)
    if (known := counts.sum(axis=1) > 0).sum() < LEAST_ROWS:
        raise InputError(
            f"a fit needs counts for at least {LEAST_ROWS} pairs.", file=str(sheet.path)
        )
    features, shares = (
        np.array(list(columns.values()), dtype=float).T,
        counts[known, 0] / counts[known].sum(axis=1),
    )
    weights = fit_logistic(features[known], shares)
    folds = np.array([zlib.crc32(" ".join(sorted(pair)).encode()) % FOLDS for pair in pairs])
    log_odds = features @ weights
    log_odds[known] = cross_validate(features[known], shares, folds[known])
    majority = np.sign(shares - 0.5)
    described = []
    for name, weight, values in zip(columns, weights.tolist(), features[known].T, strict=True):
        votes = (np.sign(values) * majority)[values * majority != 0]
        agrees = float(100 * (votes > 0).mean()) if len(votes) else None
        described.append(
            ConstraintWeight(
                name, "sheet" if name in given else "computed", weight, len(votes), agrees
            )
        )
    credit = (1 + np.sign(log_odds[known]) * majority)[majority != 0] / 2
    by_line = dict(zip((row.line for row in rows), sigmoid(log_odds).tolist(), strict=True))
    return ConstraintFit(
        described, len(credit), float(100 * credit.sum() / max(len(credit), 1)), by_line
    )


def _columns(sheet: Sheet, rows: list[SheetRow], coded: Sequence[str]) -> dict[str, list[float]]:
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
            len(numbers) == len(values)
            and min(numbers, default=0) < 0
            and all(v.is_integer() and abs(v) <= _LARGEST_CODE for v in numbers)
        )
        if name in asked or name in Constraints._fields or (not asked and are_codes):
            if None in values:
                row = rows[values.index(None)]
                raise InputError(
                    f"{row.cells[column]!r} under {name} is not a number.",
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
    return number if np.isfinite(number) else None
