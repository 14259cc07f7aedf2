"""Benor and Levy's regression, on a sheet with the user's own coded constraints."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from binolex.analysis.regression import logistic, why_unknown
from binolex.arrays import sigmoid
from binolex.counts.words import WordCounts
from binolex.errors import InputError
from binolex.ordering.knowledge.constraints import Constraints, constraints_of
from binolex.ordering.learning.logistic import cross_validate, fit_logistic, folds_of
from binolex.ordering.norms import pair_constraints
from binolex.sheets.codes import coded_columns
from binolex.sheets.pairs import Sheet
from binolex.store.select.selection import Selectable, selection_of
from binolex.store.select.subcorpus import pooled
from binolex.text.typed_pairs import as_words, read_pair

LEAST_ROWS = 20


@dataclass(frozen=True)
class ConstraintWeight:
    """One constraint's weight in the regression, and how often it is right alone."""

    constraint: str
    source: str  # sheet or computed
    weight: float | None  # in log odds. Where it is None, `note` says why
    applies: int  # to how many pairs
    agrees: float | None  # percent of those whose majority it gives
    standard_error: float | None
    low: float | None  # the 95% interval
    high: float | None
    z: float | None
    p: float | None
    vif: float | None  # how many times its variance is swollen by overlap with the others
    note: str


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
    selection = selection_of(store)
    frequencies, language = WordCounts(selection), pooled(selection).language
    rows = [
        row for row in sheet.in_language(language).rows if not read_pair((row.a, row.b)).problem
    ]
    pairs = [as_words(row.a, row.b) for row in rows]
    given = coded_columns(sheet, rows, coded, Constraints._fields)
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
    names = [" ".join(sorted(pair)) for pair in pairs]
    # Predictions come from a penalised fit, which has finite weights in every fold.
    log_odds = features @ fit_logistic(features[known], shares)
    log_odds[known] = cross_validate(features[known], shares, folds_of(pairs)[known])
    estimates = logistic(features[known], shares, np.unique(names, return_inverse=True)[1][known])
    lacks_counts = all(frequencies.count(word) is None for pair in pairs for word in pair)
    majority, described = np.sign(shares - 0.5), []
    for name, estimate, values in zip(columns, estimates, features[known].T, strict=True):
        is_unknown = name not in constraints_of(language) or (name == "frequency" and lacks_counts)
        if name not in given and is_unknown:
            estimate = estimate._replace(note=why_unknown(name))
        votes = (np.sign(values) * majority)[values * majority != 0]
        described.append(
            ConstraintWeight(
                constraint=name,
                source="sheet" if name in given else "computed",
                applies=len(votes),
                agrees=float(100 * (votes > 0).mean()) if len(votes) else None,
                **estimate._asdict(),
            )
        )
    credit = (1 + np.sign(log_odds[known]) * majority)[majority != 0] / 2
    by_line = dict(zip((row.line for row in rows), sigmoid(log_odds).tolist(), strict=True))
    return ConstraintFit(
        described, len(credit), float(100 * credit.sum() / max(len(credit), 1)), by_line
    )
