"""A context's projection on the lexicon (thesis, 4.3.2): the chance of each fine class in its gap.

A network with one hidden layer reads the whole context. It knows a common word as itself and any
other by its classes, so contexts of like structure are pooled, and one never seen has an answer.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from binolex.arrays import Floats, Ints, normalised
from binolex.usage.contexts import Window
from binolex.usage.measures import Symbols
from binolex.usage.tagger import Profiles


@dataclass(frozen=True)
class Projection:
    # Offset, feature, unit. The features are an open place, the classes, the fine classes, and
    # then the common words.
    inputs: Floats
    outputs: Floats  # unit, fine class
    bias: Floats
    classes: int

    @classmethod
    def of_neighbours(cls, profiles: Profiles, tokens: Floats, window: Window) -> "Projection":
        """Naive Bayes on the two neighbours' classes. `tokens` counts fine classes by classes."""
        classes, sizes = len(profiles.before), normalised(tokens.sum(axis=1))
        inputs = np.zeros((len(window.offsets), 1 + classes + len(sizes), 2 * classes), np.float32)
        for row, offset in enumerate(window.offsets):
            if abs(offset) == 1:
                inputs[row, 1 : 1 + classes] = np.eye(classes, 2 * classes, classes * (offset > 0))
        likelihoods = np.vstack([profiles.before, profiles.after]) @ normalised(tokens).T
        outputs, bias = (np.log(own + 1e-9, dtype=np.float32) for own in (likelihoods, sizes))
        return cls(inputs, outputs, bias, classes)

    def renumber_classes(self, numbers: Ints) -> None:
        """In place. `numbers` has each class's new one."""
        self.inputs[:, 1 + numbers] = self.inputs[:, 1 : 1 + self.classes].copy()

    def read(self, contexts: Symbols) -> Floats:
        """The hidden layer, with a row for each context."""
        return self.hidden(self.one_hot(self.features(contexts)))

    def features(self, symbols: Symbols) -> Ints:
        """Two for each word, along a new last axis. A place that is ANY has feature 0 twice."""
        first_word = 1 + self.classes + len(self.bias)
        is_common = symbols.words < self.inputs.shape[1] - first_word
        own = np.where(is_common, first_word + symbols.words, 1 + self.classes + symbols.fine)
        return np.stack([own * (symbols.coarse >= 0), 1 + symbols.coarse], axis=-1).astype(np.int32)

    def one_hot(self, features: Ints) -> csr_array:
        """Contexts by offset and feature."""
        offsets, size, _ = self.inputs.shape
        columns = features.reshape(-1, 2 * offsets) + np.arange(2 * offsets, dtype="i4") // 2 * size
        starts = np.arange(0, columns.size + 1, 2 * offsets, dtype=np.int32)
        parts = np.ones(columns.size, np.float32), columns.ravel(), starts
        return csr_array(parts, shape=(len(columns), offsets * size))

    def hidden(self, one_hot: csr_array) -> Floats:
        sums: Floats = one_hot @ self.inputs.reshape(-1, len(self.outputs))
        return np.maximum(sums, 0, out=sums)

    def chances(self, hidden: Floats) -> Floats:
        scores = hidden @ self.outputs
        scores += self.bias
        # Scores stay near the logs of chances, so this needs none of softmax's slower care.
        chances: Floats = np.exp(np.minimum(scores, 50, out=scores), out=scores)
        chances /= (chances @ np.ones(len(self.bias), chances.dtype))[:, None]
        return chances
