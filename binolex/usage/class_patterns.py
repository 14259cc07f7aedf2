"""What the classes around a gap say of its class, and so of its word."""

import numpy as np

from binolex.arrays import Floats, normalised, table
from binolex.usage.contexts import EDGE
from binolex.usage.gaps import smoothed
from binolex.usage.index import PatternCounts
from binolex.usage.tagger import Memberships


def chain(
    counts: PatternCounts, class_at: dict[int, int], base: Floats, skip: int = 0
) -> list[Floats]:
    """Estimates from ever longer patterns, each backed by the last. Item 0 is the base."""
    estimates = [base]
    for length, found in enumerate(counts.nested(class_at), 1):
        if length > skip:
            estimates.append(smoothed(found, estimates[-1], 5 * length + 5 * skip))
    return estimates + [estimates[-1]] * (4 - len(estimates))


class ClassToWords:
    """Turns a distribution over classes into how much likelier than usual it makes each word."""

    def __init__(self, members: Memberships, counts: Floats, known: int, size: int) -> None:
        classes = np.minimum(members.classes, size - 1)
        tokens = members.shares * counts[:, None]
        is_unknown = np.repeat(np.arange(len(counts)) >= known, classes.shape[1])
        by_class = table(is_unknown, classes.ravel(), (2, size), tokens.ravel()) + 1e-3
        self.prior = normalised(by_class.sum(axis=0)).astype(np.float32)
        self._unknown = normalised(by_class[1])
        self._main = np.append(classes[:known, 0], EDGE)
        self._main_share = np.append(members.shares[:known, 0], 1).astype(np.float32)
        self._words, slots = np.nonzero(members.shares[:known, 1:])
        self._classes = classes[self._words, slots + 1]
        self._shares = members.shares[self._words, slots + 1]

    def lift(self, distribution: Floats) -> Floats:
        ratios = distribution / self.prior
        lifted: Floats = ratios.take(self._main) * self._main_share
        np.add.at(lifted, self._words, ratios.take(self._classes) * self._shares)
        lifted[-1] = ratios @ self._unknown
        return np.maximum(lifted, 1e-12)
