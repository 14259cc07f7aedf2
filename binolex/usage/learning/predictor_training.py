"""Trains the predictor to tell each gap's word from those of the other gaps in its batch."""

import numpy as np

from binolex.arrays import Floats, Ints, softmax
from binolex.optimiser import Adam
from binolex.usage.contexts import Text
from binolex.usage.predictor import OFFSETS, REACH, Meanings, Predictor

_EXAMPLES_PER_TOKEN, MOST_EXAMPLES = 0.1, 3_000_000
_LEAST_EXAMPLES = 30_000  # for which a small text is read up to four times
_TOKENS_PER_UNIT, _MOST_UNITS, _RATE = 20_000, 512, 0.015
_COMMON_SHARE = 2e-4  # a word that is commoner than this is sampled less often


def train_predictor(text: Text, meanings: Meanings, rng: np.random.Generator) -> Predictor:
    wanted = int(np.clip(_EXAMPLES_PER_TOKEN * text.size, _LEAST_EXAMPLES, MOST_EXAMPLES))
    places = _examples(text, meanings, wanted, rng)
    places = np.resize(places, max(len(places), min(_LEAST_EXAMPLES, 4 * len(places))))
    model = Predictor.untrained(meanings, min(text.size // _TOKENS_PER_UNIT + 8, _MOST_UNITS))
    model.inputs[:] = 0.4 * rng.standard_normal(model.inputs.shape, np.float32)
    batch = 256 if wanted < 500_000 else 512
    adam, steps = Adam(list(vars(model).values())), len(places) // batch
    for step in range(steps):
        windows = text.tokens.take(
            places[step * batch : (step + 1) * batch, None] + OFFSETS, mode="clip"
        )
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


def _examples(text: Text, meanings: Meanings, wanted: int, rng: np.random.Generator) -> Ints:
    places = text.sampled_places(4 * wanted, rng)
    words = text.tokens.take(places)
    chances = np.sqrt(_COMMON_SHARE * text.size / text.counts[words])
    chosen: Ints = places[(words < meanings.unknown) & (rng.random(len(words)) < chances)][:wanted]
    return chosen
