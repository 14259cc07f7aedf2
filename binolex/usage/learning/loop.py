"""The loop: word classes make contexts alike, and classes of contexts make words alike.

It runs first with many fine classes, which escape poor starts. Those are merged, and it runs again.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from binolex.arrays import Floats, Ints, normalised, table
from binolex.usage.contexts import EDGE
from binolex.usage.learning.context_classes import filler_counts, join_by_fillers
from binolex.usage.learning.exchange import COMMON_WORDS, View, exchange
from binolex.usage.learning.hierarchy import cut, independent_classes, ward_merges
from binolex.usage.learning.occurrences import Occurrences, indicator

FINE_CLASSES = 250
# Past this many classes there are too many pairs of them to count contexts by both sides at once.
MOST_CLASSES_IN_PAIRS = 160
_JOINED_CLASSES = 200
_LEAST_GAIN = 0.002  # in nats a held-out token


@dataclass
class Loop:
    seen: Occurrences
    held_out: Occurrences
    features: Ints | None
    rounds: int
    rng: np.random.Generator
    on_round: Callable[[], None] = lambda: None

    def learn(self, wanted: int) -> tuple[Ints, Ints]:
        """Each word's fine class and its class. Class 0 is the sentence's edge."""
        frequent = int((self.seen.text.counts >= 3).sum())
        spare = min(wanted + wanted // 3, frequent)
        size = max(spare, min(FINE_CLASSES, frequent))
        # At the start only identical neighbours are alike: a common word is a class of its own.
        start = np.minimum(np.arange(len(self.seen.totals)), size).astype(np.int32)
        fine = self._settle(start, self.rounds, both_sides=False)
        if spare > MOST_CLASSES_IN_PAIRS:
            return fine, self._settle(self._merge(fine, wanted), self.rounds // 3, both_sides=False)
        coarse = self._settle(self._merge(fine, spare), self.rounds // 2, both_sides=False)
        return fine, self._settle(self._dissolve(coarse, wanted), self.rounds // 3, both_sides=True)

    def _settle(self, classes: Ints, rounds: int, both_sides: bool) -> Ints:
        """Stops early once held-out likelihood no longer rises."""
        size, likelihood = int(classes.max()) + 1, -np.inf
        # If every word moved each round, words that follow each other would chase for ever.
        chance = np.where(np.arange(len(classes)) < COMMON_WORDS, 0.5, 0.8)
        for done in range(rounds):
            views = self._side_views(classes, 0.5 if both_sides else 1)
            views += [self._joined_view(classes)] if both_sides else []
            moving = self.rng.random(len(classes)) < (chance if done or rounds > 1 else 1)
            classes = exchange(views, classes, size, self.features, moving)
            self.on_round()
            if len(self.held_out.positions):
                before, likelihood = likelihood, self.held_out_likelihood(classes)
                if likelihood < before + _LEAST_GAIN:
                    break
        return classes

    def _side_views(self, classes: Ints, weight: float = 1) -> list[View]:
        """Contexts by the class of the word before the gap, and by that of the word after."""
        members = indicator(classes, int(classes.max()) + 1)
        return [View(bigrams @ members, weight) for bigrams in self.seen.bigrams]

    def _joined_view(self, classes: Ints) -> View:
        """Contexts by both classes at once, joined where they take the same words."""
        structural = class_pairs(self.seen, classes)
        joined, _ = join_by_fillers(filler_counts(self.seen, structural, classes), _JOINED_CLASSES)
        return View(self.seen.counts(joined.take(structural), int(joined.max()) + 1), 0.7)

    def _merge(self, classes: Ints, wanted: int) -> Ints:
        groups = cut(ward_merges(np.hstack(side_counts(self.seen, classes))[1:]), wanted)
        return np.concatenate([[EDGE], groups + 1]).astype(np.int32).take(classes)

    def _dissolve(self, classes: Ints, wanted: int) -> Ints:
        size = int(classes.max()) + 1
        pairs = class_pairs(self.seen, classes)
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


def class_pairs(seen: Occurrences, classes: Ints) -> Ints:
    """For each token, one number for the classes of the words before and after it."""
    before, after = seen.sides
    pairs: Ints = classes.take(before) * (int(classes.max()) + 1) + classes.take(after)
    return pairs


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
