"""Regressions with errors, intervals and p-values. docs/statistics.md has the formulas."""

from typing import NamedTuple

import numpy as np
from scipy.stats import norm

from binolex.arrays import Flags, Floats, Ints, sigmoid
from binolex.counts.intervals import CONFIDENCE

COLLINEAR = 5  # a variance inflation factor from which weights are hard to tell apart

# A finite weight converges in under ten steps. An infinite one keeps growing by about one a step.
_NEWTON_STEPS, _CONVERGED = 25, 1e-4


class Estimate(NamedTuple):
    """One weight of a regression. Where the data give no estimate, `note` says why."""

    weight: float | None = None
    standard_error: float | None = None
    low: float | None = None
    high: float | None = None
    z: float | None = None
    p: float | None = None
    vif: float | None = None
    note: str = ""


def why_unknown(constraint: str) -> str:
    """The note for a computed constraint that has no value for any pair."""
    lack = (
        "this text has no counts of its words"
        if constraint == "frequency"
        else "it is not known for this language"
    )
    return f"{lack}, so the other weights do not allow for it"


def logistic(features: Floats, shares: Floats, clusters: Ints) -> list[Estimate]:
    """Papke and Wooldridge's fractional logit, with no intercept, and errors robust by cluster."""
    kept = _independent(features)
    design = features[:, kept]
    weights = step = np.zeros(design.shape[1])
    for _ in range(_NEWTON_STEPS):
        fitted = sigmoid(design @ weights)
        bread = np.linalg.pinv(design.T * (fitted * (1 - fitted)) @ design, 1e-15, hermitian=True)
        step = bread @ design.T @ (shares - fitted)
        weights = weights + step
    scores = np.zeros((clusters.max() + 1, design.shape[1]))
    np.add.at(scores, clusters, design * (shares - fitted)[:, None])
    errors = np.linalg.norm(scores @ bread, axis=0)
    found = _estimates(weights, errors, _inflation(design))
    endless = Estimate(note="it is never wrong, so its weight would be infinite")
    has_converged = np.abs(step) < _CONVERGED
    return _in_place(
        features, kept, [e if ok else endless for e, ok in zip(found, has_converged, strict=True)]
    )


def linear(features: Floats, outcomes: Floats) -> list[Estimate]:
    """Least squares with an intercept, which is not returned, and HC3 errors."""
    if not np.ptp(outcomes):
        return [Estimate(note="every pair has the same score")] * features.shape[1]
    centred = features - features.mean(axis=0)
    kept = _independent(centred)
    design = np.column_stack([np.ones(len(features)), centred[:, kept]])
    solver = np.linalg.pinv(design)
    weights, leverages = solver @ outcomes, (design * solver.T).sum(axis=1)
    is_alone = leverages > 1 - 1e-9  # such a row decides a weight, and shows nothing of its error
    residuals = (outcomes - design @ weights) / np.where(is_alone, np.inf, 1 - leverages)
    errors = np.linalg.norm(solver * residuals, axis=1)
    errors[(np.abs(solver[:, is_alone]) > 1e-9).any(axis=1)] = 0
    return _in_place(centred, kept, _estimates(weights[1:], errors[1:], _inflation(design[:, 1:])))


def _independent(features: Floats) -> Flags:
    """The columns that are no sum of multiples of earlier ones."""
    kept = np.zeros(features.shape[1], bool)
    for column in range(len(kept)):
        kept[column] = True
        kept[column] = np.linalg.matrix_rank(features[:, kept], tol=1e-8) == kept.sum()
    return kept


def _inflation(design: Floats) -> Floats:
    """1 / (1 - R²) for each column, regressed on the others."""
    products = design.T @ design
    factors: Floats = np.diag(np.linalg.inv(products)) * np.diag(products)
    return factors


def _estimates(weights: Floats, errors: Floats, factors: Floats) -> list[Estimate]:
    reach, found = float(norm.isf((1 - CONFIDENCE) / 2)), []
    for weight, error, vif in zip(weights.tolist(), errors.tolist(), factors.tolist(), strict=True):
        if error < 1e-12:
            found.append(
                Estimate(
                    weight, vif=vif, note="too few pairs differ in it to give a standard error"
                )
            )
            continue
        found.append(
            Estimate(
                weight=weight,
                standard_error=error,
                low=weight - reach * error,
                high=weight + reach * error,
                z=weight / error,
                p=float(2 * norm.sf(abs(weight / error))),
                vif=vif,
                note="it overlaps much with other constraints" * (vif >= COLLINEAR),
            )
        )
    return found


def _in_place(features: Floats, kept: Flags, estimates: list[Estimate]) -> list[Estimate]:
    """An estimate for every column. One that was left out of the fit has only a note."""
    remaining, varies = iter(estimates), np.abs(features).max(axis=0) > 1e-9
    return [
        next(remaining)
        if is_kept
        else Estimate(
            note="it only repeats earlier constraints" if own else "it is the same for every pair"
        )
        for is_kept, own in zip(kept, varies, strict=True)
    ]
