"""Logistic regression on shares. It has no intercept, so swapping two words gives 1 - p."""

import zlib
from collections.abc import Iterable

import numpy as np
from scipy.optimize import minimize

from binolex.arrays import Floats, Ints, sigmoid

_FOLDS = 10


def fit_logistic(
    features: Floats,
    shares: Floats,
    offset: Floats | float = 0,
    ridge: float = 1,
    least: Floats | None = None,
) -> Floats:
    """By maximum likelihood, with a penalty of `ridge` / 2 on each squared coefficient."""

    def loss_and_slope(weights: Floats) -> tuple[float, Floats]:
        log_odds = features @ weights + offset
        loss = np.sum(np.logaddexp(0, log_odds) - shares * log_odds) + ridge * weights @ weights / 2
        return float(loss), features.T @ (sigmoid(log_odds) - shares) + ridge * weights

    start = np.zeros(features.shape[1])
    bounds = None if least is None else [(own, None) for own in least]
    fitted: Floats = minimize(loss_and_slope, start, jac=True, bounds=bounds, tol=1e-9).x
    return fitted


def pair_hash(words: Iterable[str]) -> int:
    """The same in either order, and on every run."""
    return zlib.crc32(" ".join(sorted(words)).encode())


def folds_of(pairs: Iterable[Iterable[str]]) -> Ints:
    """Each pair's fold of a cross-validation, whatever other pairs there are."""
    return np.array([pair_hash(pair) % _FOLDS for pair in pairs])


def cross_validate(features: Floats, shares: Floats, folds: Ints) -> Floats:
    """Each row's log odds, from a fit to the other folds."""
    found = np.zeros(len(shares))
    for out in folds == np.unique(folds)[:, None]:
        found[out] = features[out] @ fit_logistic(features[~out], shares[~out])
    return found
