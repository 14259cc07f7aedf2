"""Fits the weights of the product of experts on held-out gaps."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from binolex.arrays import Floats, softmax
from binolex.usage.contexts import EDGE
from binolex.usage.experts import EXPERTS, Panel
from binolex.usage.gaps import Gap

# The starting weights count as much as this many gaps, so that a few gaps cannot mislead the fit.
PRIOR_GAPS = 400
_RIVALS = 400
_PULL = 1e-4


def fit_weights(panel: Panel, gaps: list[Gap], rng: np.random.Generator) -> Floats:
    start = panel.starting_weights
    panel.prepare(gaps)
    samples = [_rivals(panel.scores(gap), gap, start, rng) for gap in gaps]
    if not samples:
        return start
    scores, corrections = map(np.array, zip(*samples, strict=True))
    fitted = maximise_likelihood(scores, corrections, start)
    # The starting weights are for all the experts together, and no guide to a part of them.
    trust = PRIOR_GAPS if len(start) == len(EXPERTS) else 0
    return np.array((len(samples) * fitted + trust * start) / (len(samples) + trust), np.float32)


def _rivals(
    scores: Floats, gap: Gap, weights: Floats, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    """The true word's scores, then a sample of its rivals', with the log weight of each."""
    truth = gap.sentence.words[gap.position]
    chances = softmax(0.8 * (weights @ scores)).astype(np.float64)
    chances[[EDGE, truth]] = 0
    chances /= chances.sum()
    # Evenly spaced draws vary less than independent ones.
    points = (np.arange(_RIVALS) + rng.random()) / _RIVALS
    rivals = np.searchsorted(np.cumsum(chances), points).clip(max=len(chances) - 1)
    corrections = -np.log(_RIVALS * np.maximum(chances[rivals], 1e-30))
    return scores[:, [truth, *rivals]].T, np.append(0, corrections).astype(np.float32)


def maximise_likelihood(scores: Floats, corrections: Floats, start: Floats) -> Floats:
    """For a softmax whose first candidate is always the true one."""
    flat = scores.reshape(-1, len(start)).astype(np.float64)

    def loss_and_slope(weights: Floats) -> tuple[float, Floats]:
        logs = log_softmax((flat @ weights).reshape(corrections.shape) + corrections, axis=1)
        slope = np.exp(logs).ravel() @ flat / len(scores) - scores[:, 0].mean(axis=0)
        # A slight pull toward the start keeps an expert that never errs from a boundless weight.
        moved = weights - start
        return _PULL * moved @ moved / 2 - logs[:, 0].mean(), _PULL * moved + slope

    fitted: Floats = minimize(loss_and_slope, start, jac=True, method="L-BFGS-B", tol=1e-6).x
    return fitted
