"""Whether words tend to come first, learned from all the pairs that they and their like are in.

A small network reads two words' vectors and shapes, and a table adds what is peculiar to a form,
a lemma, a beginning or an ending. Each is antisymmetric by construction.
"""

from dataclasses import dataclass

import numpy as np

from binolex.arrays import Floats, Ints, sigmoid

HIDDEN = 128


@dataclass(frozen=True)
class Network:
    """With a further first axis to each array, it is several networks that answer together."""

    inputs: Floats  # to the hidden units, from the first word and then from the second
    bias: Floats
    outputs: Floats
    direct: Floats
    table: Floats

    def by_likeness(self, words: Floats, a: Ints, b: Ints) -> Floats:
        """`a` and `b` are rows of `words`, each of which is read only once."""
        hidden, direct = words @ self.inputs, self.direct @ words.T
        forward, backward = self._hidden(hidden.take(a, axis=-2), hidden.take(b, axis=-2))
        scores: Floats = np.vecdot(forward - backward, self.outputs[..., None, :])
        return scores + direct[..., a] - direct[..., b]

    def by_word(self, keys: Ints) -> Floats:
        scores: Floats = self.table.take(keys, axis=-1).sum(axis=-1)
        return scores

    def _hidden(self, of_a: Floats, of_b: Floats) -> tuple[Floats, Floats]:
        bias = self.bias[..., None, :]
        forward = np.maximum(of_a[..., :HIDDEN] + of_b[..., HIDDEN:] + bias, 0)
        return forward, np.maximum(of_b[..., :HIDDEN] + of_a[..., HIDDEN:] + bias, 0)

    def gradients(self, a: Floats, b: Floats, shares: Floats, weights: Floats) -> list[Floats]:
        """Of the weighted mean log loss, for the network's four arrays."""
        forward, backward = self._hidden(a @ self.inputs, b @ self.inputs)
        log_odds = (forward - backward) @ self.outputs + (a - b) @ self.direct
        errors = (sigmoid(log_odds) - shares) * weights / len(shares)
        hidden = errors[:, None] * self.outputs
        one, two = hidden * (forward > 0), -hidden * (backward > 0)
        inputs = a.T @ np.hstack([one, two]) + b.T @ np.hstack([two, one])
        return [inputs, (one + two).sum(axis=0), errors @ (forward - backward), errors @ (a - b)]
