"""The parts of the tagger's and the detector's networks, which run in numpy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from binolex.arrays import Floats, Ints
from binolex.bundled import DATA
from binolex.text.vocabulary import FEATURES

_ROWS_AT_ONCE = 1024


def read_weights(name: str) -> dict[str, Floats]:
    """The table of words stays in bytes, since few of its rows are needed at a time."""
    with np.load(DATA / name) as saved:
        return {k: saved[k] if k == "words" else saved[k].astype(np.float32) for k in saved}


class Embedding:
    """A form's vector is the sum of one for each of its features that the weights have."""

    def __init__(self, weights: Mapping[str, Floats]) -> None:
        self._words, self._scale = weights["words"], weights["word_scale"]
        self._spelling = {n: weights[name] for n, name in enumerate(FEATURES) if name in weights}

    def vectors(self, features: Ints) -> Floats:
        words = features[:, 0]
        summed: Floats = self._words.take(words, axis=0) * self._scale.take(words, axis=0)
        for column, table in self._spelling.items():
            summed += table.take(features[:, column], axis=0)
        return summed


@dataclass(frozen=True)
class WindowNetwork:
    layers: list[tuple[Floats, Floats]]
    compared: Sequence[tuple[int, int]]  # places in the window whose product it is also shown

    @classmethod
    def of(
        cls, weights: Mapping[str, Floats], compared: Sequence[tuple[int, int]], prefix: str = ""
    ) -> "WindowNetwork":
        depth = sum(name.startswith(f"{prefix}bias") for name in weights)
        layers = [
            (weights[f"{prefix}weights{n}"], weights[f"{prefix}bias{n}"]) for n in range(depth)
        ]
        return cls(layers, compared)

    def logits(self, vectors: Floats, windows: Ints) -> Floats:
        """The outputs for each window, which is a row of indexes into `vectors`."""
        starts = range(0, max(len(windows), 1), _ROWS_AT_ONCE)
        return np.concatenate(
            [self._forward(vectors, windows[n : n + _ROWS_AT_ONCE]) for n in starts]
        )

    def _forward(self, vectors: Floats, windows: Ints) -> Floats:
        width = windows.shape[1]
        # The places to compare are fetched a second time, which saves joining two large arrays.
        window = vectors.take(windows[:, [*range(width), *(i for i, _ in self.compared)]], axis=0)
        window[:, width:] *= window[:, [j for _, j in self.compared]]
        values: Floats = window.reshape(len(window), window.shape[1] * window.shape[2])
        for number, (weights, bias) in enumerate(self.layers, 1):
            values = values @ weights
            values += bias
            if number < len(self.layers):
                np.maximum(values, 0, out=values)
        return values
