"""Tests whether a share or a rate moves with the year. docs/statistics.md has the formula."""

from collections.abc import Hashable, Sequence
from typing import Literal, NamedTuple

import numpy as np

from binolex.arrays import Floats, numbered, sigmoid

LEAST_AUTHORS = 5
_NEWTON_STEPS, _SETTLED = 50, 1e-6


class Observation(NamedTuple):
    year: int
    author: Hashable  # or a document whose author is not known
    hits: float
    size: float  # the uses in both orders, or the words


class Slope(NamedTuple):
    per_year: float | None = None  # in the natural logarithm of the odds, or of the rate
    p: float | None = None


def slope(observations: Sequence[Observation], kind: Literal["share", "rate"]) -> Slope:
    """By logistic or Poisson regression, with the error that leaving out each author shows.

    It is empty if there are too few authors, or if no finite slope fits.
    """
    from scipy.special import stdtr  # slow to load

    used = [own for own in observations if own.size]
    names, authors = numbered((own.author for own in used), len(used))
    if len(names) < LEAST_AUTHORS or len({own.year for own in used}) < 2:
        return Slope()
    years, hits, sizes = np.array([(own.year, own.hits, own.size) for own in used], float).T
    weights, outcomes = sizes / sizes.mean(), hits / sizes
    if not np.ptp(outcomes):
        return Slope(0.0, 1.0)
    if kind == "rate":
        outcomes /= np.average(outcomes, weights=weights)
    design = np.column_stack([np.ones(len(used)), (years - years.mean()) / years.std()])
    coefficients = np.zeros(2)
    for _ in range(_NEWTON_STEPS):
        linear = (design @ coefficients).clip(-30, 30)
        fitted = sigmoid(linear) if kind == "share" else np.exp(linear)
        variances = fitted * (1 - fitted) if kind == "share" else fitted
        information = (weights * variances)[:, None, None] * design[:, :, None] * design[:, None, :]
        scores = design * (weights * (outcomes - fitted))[:, None]
        step = (_inverse(information.sum(axis=0)) @ scores.sum(axis=0)).clip(-2, 2)
        coefficients += step
        if np.abs(step).max() < _SETTLED:
            break
    else:
        return Slope()
    # Mancl and DeRouen 2001. The plain sandwich would let one prolific author make a trend.
    own_information, own_scores = np.zeros((len(names), 2, 2)), np.zeros((len(names), 2, 1))
    np.add.at(own_information, authors, information)
    np.add.at(own_scores, authors, scores[:, :, None])
    without_each = information.sum(axis=0) - own_information
    if (np.linalg.matrix_rank(without_each, rtol=1e-9) < 2).any():
        return Slope()  # the slope rests on one author
    error = np.linalg.norm((_inverse(without_each) @ own_scores)[:, 1])
    p = 2 * stdtr(len(names) - 1, -abs(coefficients[1]) / max(float(error), 1e-300))
    return Slope(float(coefficients[1] / years.std()), float(p))


def _inverse(matrices: Floats) -> Floats:
    inverses: Floats = np.linalg.pinv(matrices, 1e-15, hermitian=True)
    return inverses
