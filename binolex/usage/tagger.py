"""Graded membership, and the class of one token in its context."""

from dataclasses import dataclass

import numpy as np

from binolex.arrays import Flags, Floats, Ints, normalised
from binolex.usage.contexts import EDGE, Window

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

    def likelihoods(self, features: tuple[Ints, Ints, Ints], candidates: Ints) -> Floats:
        """For each token, from its two neighbours' classes and its case, each candidate's fit."""
        size = self.before.shape[1]
        fit = np.ones(candidates.shape, dtype=np.float32)
        for profile, clue in zip((self.before, self.after, self.capitals), features, strict=True):
            fit *= profile.take(clue[:, None] * size + candidates)
        return fit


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


def case_clues(tokens: Ints, capitals: Flags, positions: Ints) -> Ints:
    return np.where(tokens.take(positions - 1) == EDGE, 2, capitals.take(positions))


def clues_at(
    classes: Ints, capitals: Flags, positions: Ints, window: Window
) -> tuple[Ints, Ints, Ints]:
    """What the tagger reads, from a padded text given as each token's main class."""
    before, after = (classes.take(positions + side) * (side in window) for side in (-1, 1))
    return before, after, case_clues(classes, capitals, positions)


def token_posteriors(members: Memberships, fit: Floats) -> Floats:
    """Each token's chance of being in each of its word's classes."""
    weights = members.shares * fit
    weights[:, 1:] *= HANDICAP**2  # one token is weaker evidence than all of a word's
    return normalised(weights)
