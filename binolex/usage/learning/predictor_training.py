"""Trains the predictor to tell each gap's word from those of the other gaps in its batch."""

import numpy as np

from binolex.arrays import Floats, Ints, softmax
from binolex.index.whole_text import WholeText
from binolex.optimiser import Adam
from binolex.usage.contexts import EDGE
from binolex.usage.predictor import OFFSETS, REACH, Meanings, Predictor

MOST_EXAMPLES = 1_500_000
_EXAMPLES_PER_ROOT, _TOKENS_PER_UNIT = 250, 8000  # the root is that of the text's size
_MOST_UNITS, _BATCH, _RATE = 512, 512, 0.015
_COMMON_SHARE = 2e-4  # a word that is commoner than this is drawn less often


def train_predictor(text: WholeText, meanings: Meanings, rng: np.random.Generator) -> Predictor:
    size = int(text.counts.sum())
    wanted = min(int(_EXAMPLES_PER_ROOT * size**0.5), size, MOST_EXAMPLES)
    places = _examples(text, meanings, wanted, rng)
    model = Predictor.untrained(meanings, min(size // _TOKENS_PER_UNIT + 8, _MOST_UNITS))
    model.inputs[:] = 0.4 * rng.standard_normal(model.inputs.shape, np.float32)
    adam, steps = Adam(list(vars(model).values())), len(places) // _BATCH
    for step in range(steps):
        windows = text.take(places[step * _BATCH : (step + 1) * _BATCH, None] + OFFSETS)
        slopes = gradients(model, meanings.around(windows), meanings.both[windows[:, REACH]])
        rate = _RATE * min((step + 1) / 20, 1.02 - step / steps)
        adam.step(slopes, [rate, 0.3 * rate, 0.3 * rate, rate])
    return model


def gradients(model: Predictor, around: Floats, truths: Floats) -> list[Floats]:
    """Of the mean cross-entropy of choosing each row's own truth, for each of the arrays."""
    hidden = model.hidden(around)
    errors = softmax(model.vectors(around, hidden) @ truths.T)
    errors[np.diag_indices(len(errors))] -= 1
    at_output = errors @ truths / np.float32(len(errors))
    at_hidden = (at_output @ model.outputs.T) * (hidden > 0)
    return [around.T @ at_hidden, at_hidden.sum(axis=0), hidden.T @ at_output, around.T @ at_output]


def _examples(text: WholeText, meanings: Meanings, wanted: int, rng: np.random.Generator) -> Ints:
    places = rng.integers(len(text.codes), size=5 * wanted)
    words = text.take(places)
    chances = np.sqrt(_COMMON_SHARE * text.counts.sum() / np.maximum(text.counts[words], 1))
    is_drawn = (words != EDGE) & (words < meanings.unknown) & (rng.random(len(words)) < chances)
    drawn: Ints = places[is_drawn][:wanted]
    return drawn
