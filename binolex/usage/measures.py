"""Structural distances between contexts, from 0 for the same to 1 for nothing in common."""

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from binolex.arrays import Floats, Ints
from binolex.usage.contexts import ANY, EDGE, Window

# From the gap outward: a mismatch costs more near it.
POSITION_WEIGHTS = (1.0, 0.3, 0.1, 0.05, 0.03)
SAME_FINE_CLASS, SAME_CLASS = 0.35, 0.55
INSERTION = 0.7


@dataclass(frozen=True)
class Symbols:
    """Words with their fine classes and their classes: a lexicon, a sentence or a context."""

    words: Ints
    fine: Ints
    coarse: Ints

    @property
    def levels(self) -> tuple[Ints, Ints, Ints]:
        return self.words, self.fine, self.coarse

    def __getitem__(self, places: Any) -> "Symbols":
        return Symbols(self.words[places], self.fine[places], self.coarse[places])


class Measure(Protocol):
    def __call__(self, query: Symbols, others: Symbols, window: Window) -> Floats:
        """From one context to each row of `others`. The query's ANY places are ignored."""


def _sides(query: Symbols, window: Window) -> list[list[int]]:
    """The columns that the query gives on each side, from the gap outward."""
    left, right = range(window.left - 1, -1, -1), range(window.left, window.left + window.right)
    return [[column for column in side if query.words[column] != ANY] for side in (left, right)]


@dataclass(frozen=True)
class EditDistance:
    """The cheapest alignment of each side, outward from the gap."""

    localised: bool = False
    by_class: bool = False

    def __call__(self, query: Symbols, others: Symbols, window: Window) -> Floats:
        weights = POSITION_WEIGHTS if self.localised else (1.0,) * len(POSITION_WEIGHTS)
        sides = _sides(query, window)
        total = sum(self._align(query, others, side, weights) for side in sides)
        worst = sum(sum(weights[: len(side)]) for side in sides)
        return np.zeros(len(others.words), np.float32) + total / np.float32(worst or 1)

    def _align(
        self, query: Symbols, others: Symbols, columns: list[int], weights: tuple[float, ...]
    ) -> Floats:
        skips = np.array(weights, np.float32) * (INSERTION if self.localised else 1)
        row: list[Floats] = list(np.cumsum([0, *skips[: len(columns)]], dtype=np.float32)[:, None])
        sliced = [others[:, column] for column in columns]
        for i, column in enumerate(columns):
            above, row = row, [row[0] + skips[i]]
            for j, other in enumerate(sliced):
                swap = above[j] + weights[min(i, j)] * self._mismatch(query, column, other)
                row.append(np.minimum(swap, np.minimum(above[j + 1] + skips[i], row[j] + skips[j])))
        return row[-1]

    def _mismatch(self, query: Symbols, column: int, other: Symbols) -> Floats:
        cost: Floats = (other.words != query.words[column]).astype(np.float32)
        if self.by_class:
            by_coarse = np.where(
                other.coarse == query.coarse[column], np.float32(SAME_CLASS), np.float32(1)
            )
            cost *= np.where(
                other.fine == query.fine[column], np.float32(SAME_FINE_CLASS), by_coarse
            )
        return cost


@dataclass(frozen=True)
class SetDistance:
    """Each side as a set of words, whatever their order: Jaccard's measure, or Dice's."""

    dice: bool = False

    def __call__(self, query: Symbols, others: Symbols, window: Window) -> Floats:
        shared, sizes = np.zeros((2, len(others.words)), dtype=np.float32)
        for columns in _sides(query, window):
            side = np.sort(others.words[:, columns], axis=1)
            first_of_kind = np.diff(side, axis=1, prepend=EDGE - 1) != 0
            wanted = np.unique(query.words[columns])
            shared += (first_of_kind & np.isin(side, wanted)).sum(axis=1)
            sizes += first_of_kind.sum(axis=1) + len(wanted)
        likeness = (
            2 * shared / np.maximum(sizes, 1)
            if self.dice
            else shared / np.maximum(sizes - shared, 1)
        )
        distances: Floats = 1 - likeness
        return distances


CLASS_AWARE = EditDistance(localised=True, by_class=True)
MEASURES: dict[str, Measure] = {
    "class-aware": CLASS_AWARE,
    "localised": EditDistance(localised=True),
    "edit": EditDistance(),
    "jaccard": SetDistance(),
    "dice": SetDistance(dice=True),
}
