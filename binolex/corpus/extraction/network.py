"""The detector's networks: each reads a window of tokens, and runs in numpy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from binolex.arrays import Floats, Ints
from binolex.corpus.extraction.windows import FormFeatures

_ROWS_AT_ONCE = 1024


def read_weights(path: Path) -> dict[str, Floats]:
    with np.load(path) as saved:
        return {name: saved[name].astype(np.float32) for name in saved if name != "vocabulary"}


@dataclass(frozen=True)
class Embedding:
    """A token is the sum of a vector for its word, one for its ending and one for its shape."""

    features: FormFeatures
    tables: list[Floats]

    @classmethod
    def of(cls, vocabulary: dict[str, int], weights: Mapping[str, Floats]) -> "Embedding":
        words = weights["words"] * weights["word_scale"]
        return cls(FormFeatures(vocabulary), [words, weights["endings"], weights["shapes"]])

    def vectors(self, features: Ints) -> Floats:
        words, endings, shapes = (
            table.take(features[:, n], axis=0) for n, table in enumerate(self.tables)
        )
        summed: Floats = words + endings + shapes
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
        """`windows` has a row of numbers into `vectors` for each."""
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
