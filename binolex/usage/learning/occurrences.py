"""A sample of each word's tokens, grouped by word, from which all counts are taken."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from binolex.arrays import Flags, Floats, Ints, Numbers, grouped_order, ranges
from binolex.usage.contexts import EDGE, Text, Window

_TOKENS_AT_ONCE = 1 << 21


@dataclass
class Occurrences:
    text: Text
    window: Window
    positions: Ints
    weights: Floats  # how many of its word's tokens each stands for

    @classmethod
    def sample(cls, text: Text, window: Window, rng: np.random.Generator) -> "Occurrences":
        """The ten-thousandth "the" tells little, so the commonest words are thinned."""
        most = 1000 * max(1, text.size / 1e6) ** 0.45
        chance = np.minimum(1, most / np.maximum(text.counts, 1)).astype(np.float32)
        chance[EDGE] = 0
        parts = []
        for start in range(0, len(text.tokens), _TOKENS_AT_ONCE):
            chances = chance.take(text.tokens[start : start + _TOKENS_AT_ONCE])
            parts.append(start + np.flatnonzero(rng.random(len(chances), np.float32) < chances))
        positions = np.concatenate(parts, dtype=np.int32, casting="same_kind")
        positions = positions[grouped_order(text.tokens[positions])]
        words = text.tokens[positions]
        worth = text.counts / np.maximum(np.bincount(words, minlength=len(text.words)), 1)
        return cls(text, window, positions, worth.astype(np.float32)[words])

    def thinned(self, most: int) -> "Occurrences":
        """With no more than so many of any word, at even steps through the text."""
        sizes = np.diff(self.starts)
        kept = np.minimum(sizes, most)
        steps = (sizes / np.maximum(kept, 1)).repeat(kept)
        rows = self.starts[:-1].repeat(kept) + (ranges(0 * kept, kept) * steps).astype(np.int32)
        weights = self.weights[rows] * steps.astype(np.float32)
        return replace(self, positions=self.positions[rows], weights=weights)

    def standing_for(self, counts: Ints) -> "Occurrences":
        """With each word's weights summing to one of these counts."""
        scales = (counts / np.maximum(self.totals, 1e-9)).astype(np.float32)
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
    def bigrams(self) -> list[csr_array]:
        """Word by neighbouring word, for each side that the window has."""
        sides = (side for side in (-1, 1) if side in self.window)
        return [self.counts(self.neighbours(side), len(self.totals)) for side in sides]

    @cached_property
    def starts(self) -> Ints:
        """Of each word's rows."""
        return np.searchsorted(self.words, np.arange(len(self.text.words) + 1)).astype(np.int32)

    def neighbours(self, offset: int) -> Ints:
        """Outside the window, every neighbour reads as an edge."""
        if offset not in self.window:
            return np.zeros(len(self.positions), dtype=np.int32)
        return self.text.tokens.take(self.positions + offset)

    def counts(self, contexts: Ints, size: int) -> csr_array:
        """The matrix of words by contexts, given the number of each token's context."""
        parts = (self.weights.copy(), contexts.astype(np.int32), self.starts.copy())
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
