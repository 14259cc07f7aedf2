"""Measures of agreement, on arrays."""

import numpy as np

from binolex.usage.arrays import Floats


def many_to_one(joint: Floats) -> float:
    """Accuracy when each class, a row, is read as its commonest tag."""
    return float(joint.max(axis=1).sum() / joint.sum())


def v_measure(joint: Floats) -> float:
    """The harmonic mean of homogeneity and completeness (Rosenberg and Hirschberg 2007)."""
    rows, columns = _entropy(joint.sum(axis=1)), _entropy(joint.sum(axis=0))
    return 2 * (rows + columns - _entropy(joint)) / (rows + columns) if rows + columns else 1.0


def _entropy(counts: Floats) -> float:
    shares = counts[counts > 0] / counts.sum()
    return float(-shares @ np.log2(shares))


def ranks(values: Floats) -> Floats:
    """From 1. Ties share their mean rank."""
    _, slots, counts = np.unique(values, return_inverse=True, return_counts=True)
    found: Floats = (np.cumsum(counts) - (counts - 1) / 2)[slots]
    return found


def spearman(one: Floats, other: Floats) -> float | None:
    """None when either has no variation."""
    if len(one) < 2 or not (np.ptp(one) and np.ptp(other)):
        return None
    return float(np.corrcoef(ranks(one), ranks(other))[0, 1])
