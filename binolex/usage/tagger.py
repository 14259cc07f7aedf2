"""Graded membership, and the class of one token in its context."""

from dataclasses import dataclass

import numpy as np

from binolex.arrays import Flags, Floats, Ints, normalised
from binolex.usage.contexts import EDGE

MEMBERSHIPS = 4  # the most classes that a word belongs to
LEAST_SHARE = 0.02
# A word's other classes are handicapped. Without that, any noun would be spread over every class
# of nouns by the accidents of its collocations.
HANDICAP = 0.5


@dataclass(frozen=True)
class Profiles:
    """How likely each class makes a neighbour's class on each side, and a capital letter."""

    before: Floats  # neighbour's class, class
    after: Floats
    capitals: Floats  # lower-case, capitalised or first in its sentence; class


@dataclass(frozen=True)
class Memberships:
    """For each word, its classes with the largest share first, and their shares."""

    classes: Ints
    shares: Floats

    def __getitem__(self, words: Ints) -> "Memberships":
        return Memberships(self.classes.take(words, axis=0), self.shares.take(words, axis=0))

    @classmethod
    def strongest(cls, weights: Floats) -> "Memberships":
        """From a weight for every word in every class."""
        weights, rows = weights.copy(), np.arange(len(weights))
        weights[:, EDGE] = 0
        classes, shares = [], []
        for _ in range(MEMBERSHIPS):
            classes.append(best := weights.argmax(axis=1))
            shares.append(weights[rows, best])
            weights[rows, best] = 0
        found = normalised(np.column_stack(shares))
        found[found < LEAST_SHARE] = 0
        return cls(np.column_stack(classes).astype(np.int32), normalised(found))

    def listed(self) -> tuple[Ints, Ints, Floats]:
        """The row, class and share of each membership."""
        rows, slots = np.nonzero(self.shares)
        return rows, self.classes[rows, slots], self.shares[rows, slots]


def case_features(tokens: Ints, capitals: Flags, positions: Ints) -> Ints:
    return np.where(tokens.take(positions - 1) == EDGE, 2, capitals.take(positions))


def token_posteriors(members: Memberships, fit: Floats) -> Floats:
    """Each token's chance of being in each of its word's classes."""
    weights = members.shares * fit
    weights[:, 1:] *= HANDICAP
    return normalised(weights)
