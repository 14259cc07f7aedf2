"""Trains the networks, each on all but one fold of the corpus's pairs."""

from dataclasses import dataclass

import numpy as np

from binolex.arrays import Floats, Ints, sigmoid
from binolex.optimiser import Adam
from binolex.ordering.knowledge.learned import FOLDS, fold_of
from binolex.ordering.knowledge.lexicon import Lexicon, WordFeatures
from binolex.ordering.knowledge.network import HIDDEN, Network
from binolex.ordering.knowledge.pair_table import PairTable
from binolex.records import Progress

_EPOCHS, _BATCH, _RATE, _DECAY = 10, 512, 3e-3, 0.3
_LEAST_STEPS, _MOST_STEPS = 300, 9000
_RIDGES = (20, 10, 20, 20, 30)  # for the form, the lemma, two beginnings and the ending


@dataclass(frozen=True)
class Examples:
    """Pairs of word numbers, with the share of that order and a weight."""

    a: Ints
    b: Ints
    shares: Floats
    weights: Floats

    @classmethod
    def of(cls, table: PairTable) -> "Examples":
        """Each pair once. A common one weighs more, since its share is surer."""
        first, second = table.words
        both = PairTable.of(np.minimum(first, second), np.maximum(first, second), table.weights)
        a, b = both.words
        weights = both.weights**0.7
        return cls(a, b, table.get(a, b) / both.weights, weights / (weights.sum() / max(len(a), 1)))

    def __getitem__(self, rows: Ints) -> "Examples":
        return Examples(*(column[rows] for column in vars(self).values()))


def train_networks(
    lexicon: Lexicon, words: WordFeatures, table: PairTable, seed: int, progress: Progress
) -> list[Network]:
    """A pair's own counts are evidence of another kind, so one network must never have seen it."""
    examples, rng = Examples.of(table), np.random.default_rng(seed)
    folds, networks = fold_of(lexicon, examples.a, examples.b), []
    for fold in range(FOLDS):
        progress(fold, FOLDS + 1)
        networks.append(_train(words, lexicon.key_count, examples[folds != fold], rng))
    return networks


def _train(words: WordFeatures, keys: int, pairs: Examples, rng: np.random.Generator) -> Network:
    size = words.dense.shape[1]
    inputs = rng.standard_normal((size, 2 * HIDDEN), np.float32) / np.float32((2 * size) ** 0.5)
    model = Network(inputs, *(np.zeros(n, np.float32) for n in (HIDDEN, HIDDEN, size, keys)))
    if len(pairs.a):
        _fit_network(model, words.dense, pairs, rng)
        _fit_table(model, words, pairs)
    return model


def _fit_network(model: Network, dense: Floats, pairs: Examples, rng: np.random.Generator) -> None:
    """With few pairs it takes small steps, so that it stays near "no preference"."""
    adam = Adam([model.inputs, model.bias, model.outputs, model.direct], _DECAY)
    steps = min(max(_EPOCHS * len(pairs.a) // _BATCH, _LEAST_STEPS), _MOST_STEPS)
    peak = _RATE * min(1, 0.05 + len(pairs.a) / 100_000)
    for step in range(1, steps + 1):
        batch = pairs[rng.integers(len(pairs.a), size=min(_BATCH, len(pairs.a)))]
        gradients = model.gradients(dense[batch.a], dense[batch.b], batch.shares, batch.weights)
        rate = peak * min(step / 50, 1.01 - step / steps)
        adam.step(gradients, [rate] * len(gradients))


def _fit_table(model: Network, words: WordFeatures, pairs: Examples) -> None:
    """What the network leaves unexplained, by diagonal Newton steps, a kind of key at a time."""
    parts = np.array_split(np.arange(len(pairs.a)), len(pairs.a) // 8192 + 1)
    distinct = (np.unique([pairs.a[p], pairs.b[p]], return_inverse=True) for p in parts)
    log_odds = np.concatenate(
        [model.by_likeness(words.dense[own], *rows.reshape(2, -1)) for own, rows in distinct]
    )
    size = len(model.table)
    for _ in range(3):
        for keys, ridge in zip(words.keys.T, _RIDGES, strict=True):
            a, b, chances = keys[pairs.a], keys[pairs.b], sigmoid(log_odds)
            errors = pairs.weights * (pairs.shares - chances) * (a != b)
            curves = pairs.weights * chances * (1 - chances) * (a != b)
            curvature = np.bincount(a, curves, size) + np.bincount(b, curves, size)
            slope = (
                np.bincount(a, errors, size) - np.bincount(b, errors, size) - ridge * model.table
            )
            step = 0.8 * slope / (curvature + ridge) * (curvature > 0)
            model.table[:] += step
            log_odds = log_odds + step[a] - step[b]
