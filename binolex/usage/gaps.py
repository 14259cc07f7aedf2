"""A gap in a sentence, and the estimate that turns counts of its fillers into probabilities."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from binolex.arrays import Floats, Ints, Numbers, runs_of
from binolex.usage.contexts import EDGE, PADDING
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


class FillerCounts(NamedTuple):
    words: Ints  # each once
    counts: Numbers


class Estimate(NamedTuple):
    chances: Floats
    gains: Floats  # the log of each over that of the broader estimate that backs it


def count_fillers(words: Ints) -> FillerCounts:
    """A sentence's edge is no filler, and is left out."""
    ordered = np.sort(words, axis=None)
    return FillerCounts(*runs_of(ordered[np.searchsorted(ordered, np.int32(EDGE + 1)) :]))


def smoothed(seen: FillerCounts, base: Floats, strength: float) -> Estimate:
    """A Pitman-Yor estimate: discounted counts, backed by a broader distribution."""
    total = float(seen.counts.sum()) + strength
    rest = np.float32((_DISCOUNT * len(seen.words) + strength) / total)
    chances, gains = base * rest, np.full_like(base, np.log(rest))
    own = (seen.counts.astype(np.float32) - _DISCOUNT) / total
    backing = np.maximum(chances.take(seen.words), 1e-30)
    chances[seen.words] = backing + own
    gains[seen.words] += np.log1p(own / backing)
    return Estimate(chances, gains)
