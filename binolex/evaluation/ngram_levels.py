"""The counts of n-grams of each order, which the baselines read."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from binolex.arrays import Floats, Ints
from binolex.usage.contexts import EDGE

ORDER = 4


@dataclass(frozen=True)
class Seen:
    """An n-gram's count, its history's, and how many different words follow that history."""

    count: Floats
    total: Floats
    followers: Floats
    history: Ints  # its number


@dataclass(frozen=True)
class Level:
    """The n-grams of one order. A key is the history's number and the last word."""

    keys: Ints
    counts: Floats
    continuations: Floats  # how many different words come before each
    totals: Floats
    continuation_totals: Floats
    followers: Floats


class NgramLevels:
    def __init__(self, tokens: Ints, size: int) -> None:
        self.tokens, self.size = tokens.astype(np.int64), size
        # A sentence's words and its end are predicted. Its start is not.
        self.predicted = np.flatnonzero((tokens != EDGE) | (np.roll(tokens, 1) != EDGE))
        numbers, made = np.zeros(len(tokens), dtype=np.int64), []
        for _ in range(ORDER + 1):
            keys, numbers = np.unique(np.roll(numbers, 1) * size + self.tokens, return_inverse=True)
            made.append((keys, numbers[self.predicted]))
        self.levels = []
        for (keys, own), (longer_keys, longer) in pairwise(made):
            counts = np.bincount(own, minlength=len(keys)).astype(float)
            suffixes = np.full(len(longer_keys), -1)
            suffixes[longer] = own
            continuations = np.bincount(suffixes[suffixes >= 0], minlength=len(keys)).astype(float)
            sums = (
                np.append(np.bincount(keys // size, w), 0)
                for w in (counts, continuations, counts > 0)
            )
            self.levels.append(
                Level(keys, np.append(counts, 0), np.append(continuations, 0), *sums)
            )

    def find(self, words: tuple[Ints | int, ...]) -> Ints:
        """An n-gram's number, or -1. Any one of its words may be an array."""
        number: Ints = np.zeros(1, dtype=np.int64)
        for level, word in zip(self.levels, words, strict=False):
            keys = number * self.size + word
            live = np.flatnonzero(keys >= 0)
            places = np.searchsorted(level.keys, keys[live])
            number = np.full(len(keys), -1)
            number[live] = np.where(level.keys.take(places, mode="clip") == keys[live], places, -1)
        return number


class History:
    """One word and its history, with the counts that the estimators share."""

    def __init__(self, counts: NgramLevels, words: tuple[Ints | int, ...]) -> None:
        self._counts, self.words = counts, words
        self._found: dict[int, tuple[Ints, Ints]] = {}

    def at(self, order: int, continuation: bool = False) -> Seen:
        if order not in self._found:
            gram = self.words[-order:]
            self._found[order] = self._counts.find(gram), self._counts.find(gram[:-1])
        (gram_number, history), level = self._found[order], self._counts.levels[order - 1]
        history = np.minimum(history, len(level.totals) - 1)
        counts = level.continuations if continuation else level.counts
        totals = level.continuation_totals if continuation else level.totals
        return Seen(counts[gram_number], totals[history], level.followers[history], history)
