"""Measures of agreement, on arrays."""

from collections.abc import Sequence

import numpy as np
from scipy import stats

from binolex.arrays import Flags, Floats
from binolex.counts.intervals import CONFIDENCE, jeffreys_interval


def accuracy_of(right: Sequence[bool]) -> dict[str, float]:
    """The percentage that is right, and its interval."""
    low, high = jeffreys_interval(sum(right), len(right) - sum(right), CONFIDENCE)
    return {"accuracy": 100 * sum(right) / len(right), "low": 100 * low, "high": 100 * high}


def many_to_one(joint: Floats) -> float:
    """Accuracy when each class, a row, is read as its commonest tag."""
    return float(joint.max(axis=1).sum() / joint.sum())


def v_measure(joint: Floats) -> float:
    """The harmonic mean of homogeneity and completeness (Rosenberg and Hirschberg 2007)."""
    apart = stats.entropy(joint.sum(axis=1)) + stats.entropy(joint.sum(axis=0))
    return float(2 * (apart - stats.entropy(joint.ravel())) / apart) if apart else 1.0


def spearman(one: Floats, other: Floats) -> float | None:
    """None when either has no variation."""
    if len(one) < 2 or not (np.ptp(one) and np.ptp(other)):
        return None
    return float(stats.spearmanr(one, other).statistic)


def area_under_curve(scores: Floats, positive: Flags) -> float | None:
    """The chance that a positive case scores above a negative one."""
    hits, misses = scores[positive], scores[~positive]
    if not (len(hits) and len(misses)):
        return None
    return float(stats.mannwhitneyu(hits, misses).statistic / (len(hits) * len(misses)))


def mcnemar(one: Flags, other: Flags) -> float:
    """The exact two-sided test that two models are right equally often on the same cases."""
    wins, splits = int((one & ~other).sum()), int((one ^ other).sum())
    return float(stats.binomtest(wins, splits).pvalue) if splits else 1.0
