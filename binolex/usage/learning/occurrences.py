"""A sample of each word's tokens, grouped by word, from which all counts are taken."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from binolex.arrays import Flags, Floats, Ints, Numbers, grouped_order
from binolex.usage.contexts import EDGE, Text, Window


@dataclass
class Occurrences:
    text: Text
    window: Window
    positions: Ints
    weights: Floats  # how many of its word's tokens each stands for

    @classmethod
    def sample(cls, text: Text, window: Window, rng: np.random.Generator) -> "Occurrences":
        """The ten-thousandth "the" tells little, so the commonest words are thinned."""
        most = 2000 * max(1, text.size / 1e6) ** 0.5
        chance = np.minimum(1, most / np.maximum(text.counts, 1)).astype(np.float32)
        chance[EDGE] = 0
        drawn = rng.random(len(text.tokens), dtype=np.float32) < chance.take(text.tokens)
        positions = np.flatnonzero(drawn).astype(np.int32)
        positions = positions[grouped_order(text.tokens[positions])]
        words = text.tokens[positions]
        worth = text.counts / np.maximum(np.bincount(words, minlength=len(text.words)), 1)
        return cls(text, window, positions, worth.astype(np.float32)[words])

    def standing_for(self, counts: Ints) -> "Occurrences":
        """With each word's weights summing to its count in a larger text."""
        scales = (counts / np.maximum(self.text.counts, 1)).astype(np.float32)
        return replace(self, weights=self.weights * scales[self.words])

    def where(self, kept: Flags) -> "Occurrences":
        return replace(self, positions=self.positions[kept], weights=self.weights[kept])

    @cached_property
    def words(self) -> Ints:
        return self.text.tokens.take(self.positions)

    @cached_property
    def totals(self) -> Numbers:
        return np.bincount(self.words, self.weights, len(self.text.words))

    @cached_property
    def sides(self) -> tuple[Ints, Ints]:
        """The word before each, and the word after."""
        return self.neighbours(-1), self.neighbours(1)

    @cached_property
    def bigrams(self) -> list[csr_array]:
        """Word by neighbouring word, for each side that the window has."""
        sides = zip((-1, 1), self.sides, strict=True)
        return [self.counts(near, len(self.totals)) for side, near in sides if side in self.window]

    @cached_property
    def _starts(self) -> Ints:
        return np.searchsorted(self.words, np.arange(len(self.text.words) + 1)).astype(np.int32)

    def neighbours(self, offset: int) -> Ints:
        """Outside the window, every neighbour reads as an edge."""
        if offset not in self.window:
            return np.zeros(len(self.positions), dtype=np.int32)
        return self.text.tokens.take(self.positions + offset)

    def counts(self, contexts: Ints, size: int) -> csr_array:
        """The matrix of words by contexts, given the number of each token's context."""
        parts = (self.weights.copy(), contexts.astype(np.int32), self._starts.copy())
        matrix = csr_array(parts, shape=(len(self.text.words), size))
        matrix.sum_duplicates()
        return matrix


def indicator(classes: Ints, size: int) -> csr_array:
    """The matrix of items by classes, with a 1 where an item belongs."""
    starts = np.arange(len(classes) + 1, dtype=np.int32)
    parts = (np.ones(len(classes), np.float32), classes.astype(np.int32), starts)
    return csr_array(parts, shape=(len(classes), size))


def row_numbers(matrix: csr_array) -> Ints:
    """The row of each stored value."""
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))
