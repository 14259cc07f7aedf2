"""Trains the projection to tell each token's fine class from its context."""

import numpy as np
from scipy.sparse import csr_array

from binolex.arrays import Floats, Ints, normalised
from binolex.optimiser import Adam
from binolex.usage.contexts import Text, Window, contexts_at
from binolex.usage.measures import Symbols
from binolex.usage.projection import Projection

_EXAMPLES_PER_ROOT, _MOST_EXAMPLES = 550, 5_000_000  # the root is that of the text's size
_LEAST_STEPS, _LARGEST_BATCH = 300, 4096
_RATES = (0.04, 0.008, 0.008)
_CUT_SHORT = 0.12  # of sides, so that it can read the fragments that people type


class ProjectionTrainer:
    """It reads its examples in some stages, between which the words may change their classes."""

    def __init__(
        self, text: Text, lexicon: Symbols, window: Window, stages: int, rng: np.random.Generator
    ) -> None:
        self._text, self._window, self._rng, root = text, window, rng, text.size**0.5
        words, units = int(0.25 * root) + 50, 32 * round(root**0.2)
        self.model = _untrained(text, lexicon, window, words, units, rng)
        self._adam = Adam([self.model.inputs, self.model.outputs, self.model.bias])
        examples = min(int(_EXAMPLES_PER_ROOT * root), _MOST_EXAMPLES, text.size)
        batch = min(int(root), _LARGEST_BATCH)
        self._steps = max(examples // batch, _LEAST_STEPS)
        self._batches = np.resize(
            text.sampled_places(self._steps * batch, rng), (self._steps, batch)
        )
        self._stages = iter(np.array_split(np.arange(self._steps), stages))

    def train(self, lexicon: Symbols) -> None:
        """For the next stage."""
        model, tokens, features = self.model, self._text.tokens, self.model.features(lexicon)
        for step in next(self._stages).tolist():
            places = self._batches[step]
            around = features.take(contexts_at(tokens, places, self._window), axis=0)
            around *= _kept_places(self._window, len(places), self._rng)[:, :, None]
            slopes = gradients(model, model.one_hot(around), lexicon.fine.take(tokens.take(places)))
            pace = min((step + 1) / 20, 1.01 - step / self._steps)
            self._adam.step(slopes, [pace * rate for rate in _RATES])


def gradients(model: Projection, one_hot: csr_array, truths: Ints) -> list[Floats]:
    """Of the summed cross-entropy, for the inputs, the outputs and the bias."""
    hidden = model.hidden(one_hot)
    errors = model.chances(hidden)
    errors[np.arange(len(truths)), truths] -= 1
    at_hidden = errors @ model.outputs.T
    at_hidden *= hidden > 0
    at_inputs = (one_hot.T @ at_hidden).reshape(model.inputs.shape)
    return [at_inputs, hidden.T @ errors, errors.sum(axis=0)]


def _untrained(
    text: Text, lexicon: Symbols, window: Window, words: int, units: int, rng: np.random.Generator
) -> Projection:
    classes, fine = int(lexicon.coarse.max()) + 1, int(lexicon.fine.max()) + 1
    shape = len(window.offsets), 1 + classes + fine + min(words, len(text.words)), units
    bias = np.log(normalised(np.bincount(lexicon.fine, text.counts) + 0.01), dtype=np.float32)
    inputs = np.float32(0.1) * rng.standard_normal(shape, np.float32)
    return Projection(inputs, np.zeros((units, fine), np.float32), bias, classes)


def _kept_places(window: Window, contexts: int, rng: np.random.Generator) -> Ints:
    offsets = np.array(window.offsets)
    longest = np.maximum([window.left, window.right], 1) / _CUT_SHORT
    lengths = (rng.random((contexts, 2)) * longest).astype(np.int32)
    is_kept: Ints = lengths[:, (offsets > 0).astype(int)] >= np.abs(offsets)
    return is_kept
