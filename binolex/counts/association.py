"""How strongly two words go together, and how far a count sets one text apart from another."""

from statistics import NormalDist

import numpy as np

from binolex.arrays import Floats, Numbers
from binolex.counts.intervals import CONFIDENCE

_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
_FOR_ZERO = 0.5


def log_dice(together: Numbers | int, one: Numbers | int, other: Numbers | int) -> Floats:
    """Rychlý 2008. It is 14 at most."""
    scores: Floats = 14 + np.log2(2 * _possible(together, one, other) / np.add(one, other))
    return scores


def mutual_information(
    together: Numbers | int, one: Numbers | int, other: Numbers | int, size: int
) -> Floats:
    """Church and Hanks 1990."""
    scores: Floats = np.log2(np.divide(_possible(together, one, other), one) * size / other)
    return scores


def _possible(together: Numbers | int, one: Numbers | int, other: Numbers | int) -> Numbers:
    """In "up and down and up" one token is in two pairs, but it can occur only once."""
    fewest: Numbers = np.minimum(together, np.minimum(one, other))
    return fewest


def log_likelihood(first: Numbers, second: Numbers, first_size: int, second_size: int) -> Floats:
    """Rayson and Garside 2000. A count of zero adds nothing."""
    rate = (first + second) / (first_size + second_size)
    in_first = first * np.log(np.maximum(first, 1) / (rate * first_size))
    in_second = second * np.log(np.maximum(second, 1) / (rate * second_size))
    scores: Floats = np.maximum(2 * (in_first + in_second), 0)
    return scores


def log_ratio(
    first: int, second: int, first_size: int, second_size: int
) -> tuple[float, float, float]:
    """Hardie's, to base 2, in which a zero counts as a half; and Katz's 95% interval."""
    one, two = first or _FOR_ZERO, second or _FOR_ZERO
    ratio = float(np.log2((one / first_size) / (two / second_size)))
    variance = 1 / one - 1 / first_size + 1 / two - 1 / second_size
    margin = float(_Z * np.sqrt(variance) / np.log(2))
    low, high = ratio - margin, ratio + margin
    if (ratio > 0 and not first) or (ratio < 0 and not second):
        ratio = 0.0  # half a use would make a small side seem to favour a pair that it lacks
    return ratio, min(low, ratio), max(high, ratio)
