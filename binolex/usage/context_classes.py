"""Graded membership of any context, by how near its projection is to each class's centre."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from binolex.arrays import Floats, softmax
from binolex.usage.measures import Symbols
from binolex.usage.projection import Projection

_SHARPNESS = 7  # the higher, the more of a context's membership goes to its nearest class


@dataclass(frozen=True)
class ContextClasses:
    """Row n of its arrays, and column n of its answers, is class n + 1."""

    projection: Projection
    centres: Floats  # for each class, its typical projection

    def memberships(self, contexts: Symbols) -> Floats:
        """A row for each context."""
        return softmax(_SHARPNESS * self.nearness(self.projection.read(contexts)))

    def memberships_of(self, chances: Floats) -> Floats:
        """Of the context that has this projection."""
        return softmax(_SHARPNESS * (self.centres @ np.log(chances + 1e-20) + self._entropies))

    def nearness(self, hidden: Floats) -> Floats:
        """Minus KL(centre ‖ projection), but for a term that is the same for every class.

        The log of a projection is linear in the hidden layer, so this takes one product.
        """
        slopes, offsets = self._linear_form
        scores: Floats = hidden @ slopes
        scores += offsets
        return scores

    @cached_property
    def _entropies(self) -> Floats:
        entropies: Floats = -(self.centres * np.log(self.centres + 1e-20)).sum(axis=1)
        return entropies

    @cached_property
    def _linear_form(self) -> tuple[Floats, Floats]:
        outputs, bias = self.projection.outputs, self.projection.bias
        return outputs @ self.centres.T, self.centres @ bias + self._entropies
