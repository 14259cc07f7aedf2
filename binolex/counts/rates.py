"""The interval of a rate, where the documents are the things sampled. See docs/statistics.md."""

import numpy as np

from binolex.arrays import Floats, Ints
from binolex.counts.intervals import SHARE_CONFIDENCE


def rate_interval(counts: Ints, sizes: Floats) -> tuple[float, float] | tuple[None, None]:
    """From each document's count and size. One document shows nothing of how far they differ."""
    from scipy.special import stdtrit  # slow to load, and only a rate by groups needs it

    total, documents = counts.sum(), np.count_nonzero(sizes)
    if not total or documents < 2:
        return None, None
    rate = total / sizes.sum()
    residuals = counts - rate * sizes
    # A ratio's variance over clusters (Cochran 1977), and never less than Poisson's.
    variance = max(documents / (documents - 1) * (residuals @ residuals), total)
    factor = np.exp(stdtrit(documents - 1, (1 + SHARE_CONFIDENCE) / 2) * variance**0.5 / total)
    return float(rate / factor), float(rate * factor)
