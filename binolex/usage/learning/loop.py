"""The loop: word classes make contexts alike, and classes of contexts make words alike.

It starts from neighbours alone, with many fine classes, which escape poor starts. Those are merged
and it runs again. The last rounds read the classes of whole contexts.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from binolex.arrays import Flags, Floats, Ints, normalised, table
from binolex.usage.contexts import EDGE
from binolex.usage.learning.exchange import COMMON_WORDS, View, exchange
from binolex.usage.learning.hierarchy import cut, independent_classes, ward_merges
from binolex.usage.learning.occurrences import Occurrences, indicator

FINE_CLASSES = 250
# Past this many classes there are too many pairs of them to count contexts by both sides at once.
MOST_CLASSES_IN_PAIRS = 160
_OF_NEIGHBOURS = 0.25  # beside whole contexts, which have the neighbours in them
_LEAST_GAIN = 0.002  # in nats a held-out token


@dataclass
class Loop:
    seen: Occurrences
    held_out: Occurrences
    features: Ints | None
    rounds: int
    rng: np.random.Generator
    on_round: Callable[[], None]

    def learn(self, wanted: int) -> tuple[Ints, Ints]:
        """Each word's fine class and its class. Class 0 is the sentence's edge."""
        frequent = int((self.seen.text.counts >= 3).sum())
        spare = min(wanted + wanted // 3, frequent)
        size = max(spare, min(FINE_CLASSES, frequent))
        # At the start only identical neighbours are alike: a common word is a class of its own.
        start = np.minimum(np.arange(len(self.seen.totals)), size).astype(np.int32)
        fine = self._converge(start, self.rounds)
        if spare > MOST_CLASSES_IN_PAIRS:
            return fine, self._converge(self._merge(fine, wanted), self.rounds // 3)
        coarse = self._converge(self._merge(fine, spare), self.rounds // 2)
        return fine, self._converge(self._dissolve(coarse, wanted), self.rounds // 3)

    def by_contexts(self, classes: Ints, by_word: csr_array) -> Ints:
        """Better classes, from each word's count in each class of contexts."""
        for _ in range(self.rounds // 3):
            views = [*self._side_views(classes, _OF_NEIGHBOURS), View(by_word)]
            classes = self._round(views, classes, self._moving())
        return classes

    def _converge(self, classes: Ints, rounds: int) -> Ints:
        """Stops early once held-out likelihood no longer rises."""
        likelihood = -np.inf
        for _ in range(rounds):
            moving = self._moving() if rounds > 1 else np.ones(len(classes), bool)
            classes = self._round(self._side_views(classes), classes, moving)
            if len(self.held_out.positions):
                before, likelihood = likelihood, self.held_out_likelihood(classes)
                if likelihood < before + _LEAST_GAIN:
                    break
        return classes

    def _round(self, views: list[View], classes: Ints, moving: Flags) -> Ints:
        moved = exchange(views, classes, int(classes.max()) + 1, self.features, moving)
        self.on_round()
        return moved

    def _moving(self) -> Flags:
        """If every word moved each round, words that follow each other would chase for ever."""
        words = np.arange(len(self.seen.totals))
        return self.rng.random(len(words)) < np.where(words < COMMON_WORDS, 0.5, 0.8)

    def _side_views(self, classes: Ints, weight: float = 1) -> list[View]:
        """Contexts by the class of the word before the gap, and by that of the word after."""
        members = indicator(classes, int(classes.max()) + 1)
        return [View(bigrams @ members, weight) for bigrams in self.seen.bigrams]

    def _merge(self, classes: Ints, wanted: int) -> Ints:
        groups = cut(ward_merges(np.hstack(side_counts(self.seen, classes))[1:]), wanted)
        return np.concatenate([[EDGE], groups + 1]).astype(np.int32).take(classes)

    def _dissolve(self, classes: Ints, wanted: int) -> Ints:
        size = int(classes.max()) + 1
        before, after = (classes.take(self.seen.neighbours(side)) for side in (-1, 1))
        pairs = before * size + after
        joint = table(classes.take(self.seen.words), pairs, (size, size * size), self.seen.weights)
        kept = np.flatnonzero(independent_classes(joint.reshape(size, size, size)[1:], wanted)) + 1
        profiles = (
            np.log(normalised(side[kept] + 0.05)) for side in side_counts(self.seen, classes)
        )
        views = zip(self._side_views(classes), profiles, strict=True)
        nearest = np.sum([view.counts @ logs.T.astype(np.float32) for view, logs in views], axis=0)
        renumbered = np.full(size, -1, dtype=np.int32)
        renumbered[[EDGE, *kept]] = np.arange(len(kept) + 1)
        stays = renumbered.take(classes)
        return np.where(stays >= 0, stays, nearest.argmax(axis=1) + 1).astype(np.int32)

    def held_out_likelihood(self, classes: Ints) -> float:
        """The mean log probability of held-out words, given the classes on their two sides."""
        held = self.held_out.where(self.seen.totals[self.held_out.words] > 0)
        own = classes[held.words]
        sizes = np.bincount(classes, self.seen.totals) + 1e-9
        fit = np.tile(sizes.astype(np.float32), (len(own), 1))
        near = [held.neighbours(side) for side in (-1, 1) if side in held.window]
        for counts, neighbours in zip(side_counts(self.seen, classes), near, strict=True):
            fit *= normalised(counts + 0.1).T.astype(np.float32)[classes[neighbours]]
        of_class = fit[np.arange(len(own)), own] / fit.sum(axis=1)
        logs = np.log(of_class * self.seen.totals[held.words] / sizes[own])
        return float(logs @ held.weights / max(held.weights.sum(), 1))


def side_counts(seen: Occurrences, classes: Ints) -> list[Floats]:
    """Classes by their neighbours' classes, for each side that the window has."""
    size = int(classes.max()) + 1
    return [
        table(
            np.repeat(classes, np.diff(side.indptr)),
            classes.take(side.indices),
            (size, size),
            side.data,
        )
        for side in seen.bigrams
    ]
