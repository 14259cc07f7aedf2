"""A small network that predicts a gap's word vector from the vectors of the words around it."""

import math
from dataclasses import dataclass

import numpy as np

from binolex.arrays import Floats, Ints
from binolex.usage.contexts import EDGE

REACH = 12  # words on each side that give the topic
OFFSETS = np.arange(-REACH, REACH + 1)
_IN_ORDER = REACH + np.array([-3, -2, -1, 1, 2, 3])
_BY_TOPIC, _TOPIC_AXES = REACH + np.array([-2, -1, 1, 2]), 48
_NEARNESS = np.where(OFFSETS, np.maximum(np.abs(OFFSETS), 1) ** -0.5, 0).astype(np.float32)


def rarities(shares: Floats) -> Floats:
    """Near 0 for a word as common as "the", and near 1 for one that tells a sentence's topic."""
    found: Floats = (1 / (1 + 2000 * shares)).astype(np.float32)
    found[EDGE] = 0
    return found


@dataclass(frozen=True)
class Meanings:
    """A row for each known word, and a last one of zeros for any other."""

    both: Floats  # the next two, side by side
    usages: Floats  # unit vectors, by a word's neighbours
    topics: Floats  # and by what it is about
    rarities: Floats

    @classmethod
    def of(cls, usages: Floats, topics: Floats, counts: Ints) -> "Meanings":
        words, size = usages.shape
        both = np.zeros((words + 1, size + topics.shape[1]), np.float32)
        both[1:-1, :size], both[1:-1, size:] = usages[1:], topics[1:]
        both[EDGE, :size] = size**-0.5
        shares = np.append(counts[:words] / counts.sum(), 1)
        return cls(both, both[:, :size], both[:, size:], rarities(shares))

    @property
    def unknown(self) -> int:
        return len(self.usages) - 1

    def around(self, windows: Ints) -> Floats:
        """What the network reads of windows at OFFSETS. It reads nothing beyond the sentence."""
        words = np.where(windows < 0, self.unknown, np.minimum(windows, self.unknown))
        for side in (words[:, REACH + 1 :], words[:, REACH - 1 :: -1]):
            side *= np.logical_and.accumulate(side != EDGE, axis=1)
        weights = self.rarities[words] * _NEARNESS
        topic = (weights[:, None] @ self.topics[words])[:, 0]
        topic *= 2 / (weights.sum(axis=1, keepdims=True) + 0.5)
        near = (
            self.usages[words[:, _IN_ORDER]],
            self.topics[words[:, _BY_TOPIC], :_TOPIC_AXES],
        )
        flattened = (vectors.reshape(len(words), math.prod(vectors.shape[1:])) for vectors in near)
        return np.hstack([topic, *flattened])


@dataclass(frozen=True)
class Predictor:
    """One hidden layer, and a direct path beside it."""

    inputs: Floats
    bias: Floats
    outputs: Floats
    direct: Floats

    @classmethod
    def untrained(cls, meanings: Meanings, units: int) -> "Predictor":
        """It finds every word as likely as any other."""
        reads = meanings.around(np.zeros((1, len(OFFSETS)), np.int32)).shape[1]
        gives = meanings.both.shape[1]
        shapes = (reads, units), (units,), (units, gives), (reads, gives)
        return cls(*(np.zeros(shape, np.float32) for shape in shapes))

    def predict(self, meanings: Meanings, windows: Ints) -> Floats:
        """A row's product with a word's vectors is the log of how much likelier it is there."""
        around = meanings.around(windows)
        return self.vectors(around, self.hidden(around))

    def hidden(self, around: Floats) -> Floats:
        return np.maximum(around @ self.inputs + self.bias, 0)

    def vectors(self, around: Floats, hidden: Floats) -> Floats:
        predicted: Floats = hidden @ self.outputs + around @ self.direct
        return predicted
