"""Which way words lean, learned from all the pairs that they and their like are in.

A small network reads two words' vectors and shapes, and a table adds what is peculiar to a form,
a lemma, a beginning or an ending. Each is antisymmetric by construction.
"""

from dataclasses import dataclass

import numpy as np

from binolex.arrays import Floats, Ints, sigmoid

HIDDEN = 128


@dataclass(frozen=True)
class Network:
    inputs: Floats  # to the hidden units, from the first word and then from the second
    bias: Floats
    outputs: Floats
    direct: Floats
    table: Floats

    def by_likeness(self, a: Floats, b: Floats) -> Floats:
        return self._forward(a, b)[0]

    def by_word(self, a: Ints, b: Ints) -> Floats:
        scores: Floats = self.table[a].sum(axis=1, dtype=np.float32) - self.table[b].sum(
            axis=1, dtype=np.float32
        )
        return scores

    def _forward(self, a: Floats, b: Floats) -> tuple[Floats, Floats, Floats]:
        of_a, of_b = a @ self.inputs, b @ self.inputs
        forward = np.maximum(of_a[:, :HIDDEN] + of_b[:, HIDDEN:] + self.bias, 0)
        backward = np.maximum(of_b[:, :HIDDEN] + of_a[:, HIDDEN:] + self.bias, 0)
        return (forward - backward) @ self.outputs + (a - b) @ self.direct, forward, backward

    def gradients(self, a: Floats, b: Floats, shares: Floats, weights: Floats) -> list[Floats]:
        """Of the weighted mean log loss, for the network's four arrays."""
        log_odds, forward, backward = self._forward(a, b)
        errors = (sigmoid(log_odds) - shares) * weights / len(shares)
        hidden = errors[:, None] * self.outputs
        one, two = hidden * (forward > 0), -hidden * (backward > 0)
        inputs = a.T @ np.hstack([one, two]) + b.T @ np.hstack([two, one])
        return [inputs, (one + two).sum(axis=0), errors @ (forward - backward), errors @ (a - b)]
