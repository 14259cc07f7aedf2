"""The Jeffreys interval for a share.

scipy has the beta quantile, but importing it takes longer than all the rest of ordering a pair.
"""

import math
from functools import lru_cache

SHARE_CONFIDENCE = 0.90
CONFIDENCE = 0.95  # of every other interval
_TINY = 1e-300


@lru_cache(maxsize=1 << 16)
def jeffreys_interval(
    hits: float, misses: float, confidence: float = SHARE_CONFIDENCE
) -> tuple[float, float]:
    """An end with no observation beyond it is 0 or 1 (Brown, Cai and DasGupta 2001)."""
    tail = (1 - confidence) / 2
    low = beta_quantile(tail, hits + 0.5, misses + 0.5) if hits else 0.0
    high = 1 - beta_quantile(tail, misses + 0.5, hits + 0.5) if misses else 1.0
    return low, high


def beta_interval(a: float, b: float) -> tuple[float, float]:
    tail = (1 - SHARE_CONFIDENCE) / 2
    return beta_quantile(tail, a, b), 1 - beta_quantile(tail, b, a)


def beta_quantile(probability: float, a: float, b: float) -> float:
    """Newton's method, falling back on bisection whenever a step leaves the bracket."""
    low, high, x = 0.0, 1.0, a / (a + b)
    for _ in range(200):
        excess = beta_cdf(x, a, b) - probability
        if abs(excess) < 1e-10 or not 0 < x < 1:
            break
        low, high = (low, x) if excess > 0 else (x, high)
        step = x - excess * x * (1 - x) / max(_kernel(x, a, b), _TINY)
        x = step if low < step < high else (low + high) / 2
    return x


def beta_cdf(x: float, a: float, b: float) -> float:
    """The continued fraction of DLMF 8.17.22, evaluated by Lentz's method."""
    if not 0 < x < 1:
        return float(x >= 1)
    if x > (a + 1) / (a + b + 2):
        return 1 - beta_cdf(1 - x, b, a)
    value, upper, lower = 1.0, 1.0, 0.0
    for n in range(1, 100_000):
        m = n // 2
        top = -(a + m) * (a + b + m) if n % 2 else m * (b - m)
        term = top * x / ((a + n - 1) * (a + n))
        upper, lower = (1 + term / upper) or _TINY, 1 / ((1 + term * lower) or _TINY)
        value *= upper * lower
        if abs(upper * lower - 1) < 1e-13:
            break
    return _kernel(x, a, b) / (a * value)


def _kernel(x: float, a: float, b: float) -> float:
    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    return math.exp(a * math.log(x) + b * math.log1p(-x) - log_beta)
