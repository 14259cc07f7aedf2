"""Measures of agreement, on arrays."""

import numpy as np

from binolex.arrays import Flags, Floats
from binolex.counts.intervals import beta_cdf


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


def area_under_curve(scores: Floats, positive: Flags) -> float | None:
    """The chance that a positive case scores above a negative one."""
    hits, misses = int(positive.sum()), int((~positive).sum())
    if not (hits and misses):
        return None
    return float((ranks(scores)[positive].sum() - hits * (hits + 1) / 2) / (hits * misses))


def mcnemar(one: Flags, other: Flags) -> float:
    """The exact two-sided test that two models are right equally often on the same cases."""
    fewer, more = sorted((int((one & ~other).sum()), int((other & ~one).sum())))
    return min(1.0, 2 * beta_cdf(0.5, more, fewer + 1)) if more else 1.0
