"""Weighs the experts on a gap against each other. training/fit_experts.py makes its weights.

A weighted sum would count twice what two experts agree on, so a small network corrects the sum.
"""

import json
from dataclasses import dataclass
from functools import cache

import numpy as np

from binolex.arrays import Floats
from binolex.bundled import DATA

WEIGHTS = DATA / "experts.json"
_WORDS_AT_ONCE = 2500  # so that the hidden layer stays in the processor's cache
_SIZES_FITTED = 1e5, 4e8  # in tokens


@dataclass(frozen=True)
class Mixer:
    direct: Floats  # for each expert
    inputs: Floats  # unit, expert
    bias: Floats
    by_size: Floats  # for each unit, since a large text's counts can be trusted further
    outputs: Floats

    def scores(self, experts: Floats, size: float) -> Floats:
        """The log of each word's chance, but for a constant. `experts` has a row for each."""
        parts = np.array_split(experts, experts.shape[1] // _WORDS_AT_ONCE + 1, axis=1)
        return np.concatenate([self.from_hidden(own, self.hidden(own, size)) for own in parts])

    def hidden(self, experts: Floats, size: float | Floats) -> Floats:
        sums = self.inputs @ experts
        sums += self.bias[:, None] + self.by_size[:, None] * size
        return np.maximum(sums, 0, out=sums)

    def from_hidden(self, experts: Floats, hidden: Floats) -> Floats:
        scores: Floats = self.direct @ experts + self.outputs @ hidden
        return scores


def size_of(tokens: int) -> float:
    """As the mixer reads it: -1 for a million tokens, and 1 for a hundred million."""
    return float(np.log10(np.clip(tokens, *_SIZES_FITTED))) - 7


@cache
def bundled_mixer(structure: bool) -> Mixer:
    arrays = json.loads(WEIGHTS.read_text(encoding="utf-8"))["all" if structure else "words alone"]
    return Mixer(**{name: np.array(values, np.float32) for name, values in arrays.items()})
