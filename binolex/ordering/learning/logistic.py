"""Logistic regression on shares. It has no intercept, so swapping two words gives 1 - p."""

import numpy as np

from binolex.arrays import Floats, Ints, sigmoid


def fit_logistic(
    features: Floats,
    shares: Floats,
    weights: Floats | None = None,
    offset: Floats | float = 0,
    ridge: float = 1,
) -> Floats:
    """Newton's method, with a penalty of `ridge` / 2 on each squared coefficient."""
    weights = np.ones(len(shares)) if weights is None else weights
    found = np.zeros(features.shape[1])
    for _ in range(50):
        chances = sigmoid(features @ found + offset)
        slope = features.T @ (weights * (chances - shares)) + ridge * found
        curvature = (features.T * (weights * chances * (1 - chances))) @ features
        step = np.linalg.solve(curvature + ridge * np.eye(len(found)), slope)
        found -= step / max(1, np.abs(features @ step).max(initial=0) / 8)
        if np.abs(step).max(initial=0) < 1e-8:
            break
    return found


def cross_validate(
    features: Floats, shares: Floats, folds: Ints, offset: Floats | None = None
) -> Floats:
    """Each row's log odds, from a fit to the other folds."""
    offset = np.zeros(len(shares)) if offset is None else offset
    found = offset.copy()
    for fold in np.unique(folds):
        out = folds == fold
        found[out] += features[out] @ fit_logistic(
            features[~out], shares[~out], offset=offset[~out]
        )
    return found
