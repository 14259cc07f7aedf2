"""A gap in a sentence, and the estimate that turns counts of its fillers into probabilities."""

from dataclasses import dataclass

import numpy as np

from binolex.arrays import Floats, Ints, Numbers
from binolex.usage.contexts import PADDING
from binolex.usage.measures import Symbols

_DISCOUNT = 0.8


@dataclass(frozen=True)
class Gap:
    sentence: Symbols  # with PADDING places at each end, which are EDGE or ANY
    position: int

    def symbols(self, level: Ints) -> dict[int, int]:
        near = level[self.position - PADDING : self.position + PADDING + 1].tolist()
        return dict(enumerate(near, -PADDING))

    def context(self, offsets: list[int]) -> Symbols:
        return self.sentence[self.position + np.array(offsets)]


def smoothed(counts: Numbers, base: Floats, strength: float) -> Floats:
    """A Pitman-Yor estimate: discounted counts, backed by a broader distribution."""
    seen = np.flatnonzero(counts > 0)
    if not len(seen):
        return base
    kept = counts[seen] - _DISCOUNT
    total = kept.sum() + _DISCOUNT * len(seen) + strength
    estimate: Floats = base * np.float32(1 - kept.sum() / total)
    estimate[seen] += kept / total
    return estimate
