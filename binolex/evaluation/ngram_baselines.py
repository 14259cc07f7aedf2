"""The estimators that the thesis discusses, as baselines for filling a gap.

Each gives P(word | history). A filler's score is the probability of every word whose history holds
it, so a baseline sees both sides of the gap, as the associative model does.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from binolex.arrays import Floats, Ints, Numbers, largest, normalised
from binolex.usage.contexts import EDGE

ORDER = 4

_DAGAN_CANDIDATES, _DAGAN_NEIGHBOURS, _DAGAN_SHARPNESS = 5_000, 30, 10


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


Estimator = Callable[[History], Floats]


def _ratio(top: Floats, bottom: Floats) -> Floats:
    ratio: Floats = top / np.maximum(bottom, 1e-12)
    return ratio


class Baselines:
    def __init__(self, tokens: Ints, vectors: Floats) -> None:
        self._counts, self._vectors = NgramLevels(tokens, len(vectors) + 1), vectors
        # Each estimator with the order of its n-grams.
        self.estimators: dict[str, tuple[Estimator, int]] = {
            "maximum likelihood": (self.maximum_likelihood, 2),
            "Good-Turing": (lambda window: self._reestimated(window, self._good_turing), 2),
            "deleted estimation": (lambda window: self._reestimated(window, self._deleted), 2),
            "Jelinek-Mercer": (self.jelinek_mercer, 3),
            "similarity (Dagan)": (self.dagan, 2),
            "Kneser-Ney": (self.kneser_ney, ORDER),
        }

    def probabilities(self, sentence: Ints, position: int) -> dict[str, Floats]:
        """Each baseline's distribution over the fillers of a gap in a padded sentence."""
        words: list[Ints | int] = np.minimum(sentence, self._counts.size - 1).tolist()
        ends = position + 1 + int(np.argmax(sentence[position + 1 :] == EDGE))
        words[position] = np.arange(self._counts.size)
        last = min(position + ORDER - 1, ends)
        windows = [
            History(self._counts, tuple(words[n - ORDER + 1 : n + 1]))
            for n in range(position, last + 1)
        ]
        found = {}
        for name, (estimate, order) in self.estimators.items():
            scores = np.prod([estimate(window) for window in windows[:order]], axis=0)
            scores[EDGE] = 0
            found[name] = normalised(scores * 1e20)
        return found

    def maximum_likelihood(self, window: History) -> Floats:
        return _ratio(window.at(2).count, window.at(2).total)

    def jelinek_mercer(self, window: History) -> Floats:
        """An order is trusted less the more often its history has led to a new word."""
        estimate = self._unigram(window)
        for seen in map(window.at, (2, 3)):
            trust = _ratio(seen.total, seen.total + 3 * seen.followers)
            estimate = trust * _ratio(seen.count, seen.total) + (1 - trust) * estimate
        return estimate

    def kneser_ney(self, window: History) -> Floats:
        """Interpolated, with Chen and Goodman's three discounts."""
        estimate: Floats = np.full(1, 1 / self._counts.size)
        for order, (discounts, freed) in enumerate(self._discounted, 1):
            seen = window.at(order, continuation=order < ORDER)
            kept = seen.count - discounts.take(seen.count.astype(int), mode="clip")
            mixed = kept + freed[seen.history] * estimate
            estimate = np.where(seen.total > 0, _ratio(mixed, seen.total), estimate)
        return estimate

    def dagan(self, window: History) -> Floats:
        """What a discounted bigram leaves goes to the words that follow similar words."""
        history, word = window.words[-2:]
        similar, weights = self._similar
        if isinstance(word, int):
            everyone = History(self._counts, (np.arange(self._counts.size), word))
            borrowed = (self.maximum_likelihood(everyone)[similar] * weights).sum(axis=1)
        else:
            borrowed = weights[history] @ self._followers_of(similar[history])
        fallback = 0.7 * borrowed + 0.3 * self._unigram(window)
        of_bigrams, _ = self._discounted[1]
        seen, discount = window.at(2), of_bigrams[1]  # that of a bigram seen once
        mixed = np.maximum(seen.count - discount, 0) + discount * seen.followers * fallback
        return np.where(seen.total > 0, _ratio(mixed, seen.total), fallback)

    def _unigram(self, window: History) -> Floats:
        return _ratio(window.at(1).count + 0.01, window.at(1).total + 0.01 * self._counts.size)

    def _reestimated(self, window: History, adjusted: tuple[Floats, Floats]) -> Floats:
        """Every bigram seen r times gets one count, and so do all that were never seen."""
        by_count, totals = adjusted
        counts = window.at(2).count
        return _ratio(_adjust(counts, by_count), totals[window.words[-2]])

    @cached_property
    def _good_turing(self) -> tuple[Floats, Floats]:
        species = self._species(self._counts.levels[1].counts)
        return self._with_totals(np.arange(1, len(species)) * species[1:] / species[:-1])

    @cached_property
    def _deleted(self) -> tuple[Floats, Floats]:
        """How often the bigrams seen r times in one half of the text occur in the other."""
        tokens, at = self._counts.tokens, self._counts.predicted
        numbers = self._counts.find((tokens[at - 1], tokens[at]))
        halves = [
            np.bincount(half, minlength=numbers.max() + 1) for half in np.array_split(numbers, 2)
        ]
        species = sum(map(self._species, halves))
        elsewhere = sum(np.bincount(np.minimum(a, 8), b, 9) for a, b in (halves, halves[::-1]))
        return self._with_totals((np.asarray(elsewhere)[:8] + 1) / np.asarray(species)[:8])

    def _species(self, counts: Numbers) -> Floats:
        """How many bigrams were seen 0 to 8 times."""
        species = np.bincount(np.minimum(counts, 9).astype(int), minlength=10)[:9] + 1.0
        species[0] = self._counts.size**2 - np.count_nonzero(counts) + 1
        return species

    def _with_totals(self, by_count: Floats) -> tuple[Floats, Floats]:
        level, size = self._counts.levels[1], self._counts.size
        histories = self._counts.levels[0].keys[level.keys // size]
        gains = np.bincount(histories, _adjust(level.counts[:-1], by_count) - by_count[0], size)
        return by_count, gains + size * by_count[0]

    @cached_property
    def _discounted(self) -> list[tuple[Floats, Floats]]:
        """For each order, the discounts by count, and what they free after each history."""
        found = []
        for order, level in enumerate(self._counts.levels, 1):
            counts = (level.continuations if order < ORDER else level.counts)[:-1].astype(int)
            discounts = three_discounts(counts)
            freed = np.bincount(
                level.keys // self._counts.size, discounts.take(counts, mode="clip")
            )
            found.append((discounts, np.append(freed, 0)))
        return found

    @cached_property
    def _similar(self) -> tuple[Ints, Floats]:
        vectors = np.vstack([self._vectors, np.zeros_like(self._vectors[:1])])
        candidates = self._vectors[1:_DAGAN_CANDIDATES]
        similar = np.array([largest(candidates @ v, _DAGAN_NEIGHBOURS) + 1 for v in vectors])
        cosines = np.einsum("id,ikd->ik", vectors, vectors[similar])
        return similar, normalised(np.exp(_DAGAN_SHARPNESS * cosines) * (cosines < 0.9999))

    def _followers_of(self, words: Ints) -> Floats:
        level, size = self._counts.levels[1], self._counts.size
        rows = np.zeros((len(words), size))
        for row, number in zip(rows, self._counts.find((words,)), strict=True):
            span = slice(*np.searchsorted(level.keys, [number * size, (number + 1) * size]))
            row[level.keys[span] % size] = level.counts[span]
        return normalised(rows)


def _adjust(counts: Floats, by_count: Floats) -> Floats:
    """Large counts are trusted as they are."""
    return np.where(counts < len(by_count), by_count.take(counts.astype(int), mode="clip"), counts)


def three_discounts(counts: Ints) -> Floats:
    """For the counts 0, 1, 2 and more: r - (r + 1) Y n(r + 1) / n(r), with Y = n1 / (n1 + 2 n2)."""
    species, r = np.bincount(np.minimum(counts, 5), minlength=5)[1:5] + 1, np.arange(1, 4)
    y = species[0] / (species[0] + 2 * species[1])
    return np.append(0, (r - (r + 1) * y * species[1:] / species[:-1]).clip(0.05, r))
