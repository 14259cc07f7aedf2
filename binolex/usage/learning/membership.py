"""Shares each word among the classes, by EM over its own tokens."""

from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from binolex.arrays import Floats, Ints, normalised, table
from binolex.usage.learning.occurrences import Occurrences, row_numbers
from binolex.usage.tagger import HANDICAP, Memberships, Profiles, case_features
from binolex.usage.word_form import FormModel

_ROUNDS = 5
# Any word has a few tokens in odd company. A further class must explain more than those, unless the
# word's spelling suggests it.
_LEAST_GAIN, _LEAST_PRIOR = 4, 0.06
_CELLS_AT_ONCE = 2_000_000


def fit_profiles(seen: Occurrences, classes: Ints, use_capitals: bool) -> Profiles:
    size, own = int(classes.max()) + 1, classes.take(seen.words)
    before, after, case = (
        normalised(table(feature, own, (values, size), seen.weights) + 0.1, axis=0).astype(
            np.float32
        )
        for feature, values in zip(_token_features(seen, classes), (size, size, 3), strict=True)
    )
    # To stand first in a sentence says nothing that the edge before it has not said.
    case = np.vstack([normalised(case[:2], axis=0), np.ones((1, size), dtype=np.float32)])
    return Profiles(before, after, case if use_capitals else np.ones_like(case))


def _token_features(seen: Occurrences, classes: Ints) -> tuple[Ints, Ints, Ints]:
    before, after = (classes.take(seen.neighbours(side)) for side in (-1, 1))
    return before, after, case_features(seen.text.tokens, seen.text.capitals, seen.positions)


def fit_memberships(
    seen: Occurrences, classes: Ints, profiles: Profiles, form: FormModel, features: Ints
) -> Memberships:
    size = profiles.before.shape[1]
    before, after, case = _token_features(seen, classes)
    counts = seen.counts((before * size + after) * 3 + case, 3 * size * size)
    budget = np.arange(0, counts.nnz, _CELLS_AT_ONCE // size)
    bounds = np.unique([0, *np.searchsorted(counts.indptr, budget), len(classes)])
    parts = [
        _fit_words(
            counts[start:stop],
            classes[start:stop],
            profiles,
            form.probabilities(features[start:stop]),
        )
        for start, stop in pairwise(bounds)
    ]
    return Memberships(np.vstack([p.classes for p in parts]), np.vstack([p.shares for p in parts]))


def _fit_words(counts: csr_array, own: Ints, profiles: Profiles, form: Floats) -> Memberships:
    """A word starts from its own class and from its form, which is all that a rare one has."""
    size, words = profiles.before.shape[1], row_numbers(counts)
    sides, case = np.divmod(counts.indices, 3)
    fit = profiles.before[sides // size] * profiles.after[sides % size] * profiles.capitals[case]
    fit *= HANDICAP
    fit[np.arange(len(fit)), own[words]] /= HANDICAP
    prior = 0.5 * form
    prior[np.arange(len(own)), own] += 1
    shares = normalised(prior) + np.float32(0.05 / size)
    for _ in range(_ROUNDS):
        evidence = np.einsum("ij,ij->i", shares.take(words, axis=0), fit) + 1e-30
        shares = normalised(shares * (_summing(counts, counts.data / evidence) @ fit) + prior)
    is_real = (_gains(counts, shares, fit) > _LEAST_GAIN) | (prior > _LEAST_PRIOR)
    return Memberships.strongest(shares * is_real)


def _gains(counts: csr_array, shares: Floats, fit: Floats) -> Floats:
    """How much lower the log likelihood of each word's tokens would be without each class."""
    others = 1 - normalised(shares.take(row_numbers(counts), axis=0) * fit)
    losses = _summing(counts, counts.data) @ -np.log(others + np.float32(1e-6))
    gains: Floats = losses + counts.sum(axis=1)[:, None] * np.log(1 - shares + np.float32(1e-6))
    return gains


def _summing(counts: csr_array, weights: Floats) -> csr_array:
    """A matrix that sums over each word's cells, with these weights."""
    parts = weights, np.arange(counts.nnz), counts.indptr
    return csr_array(parts, shape=(counts.shape[0], counts.nnz))
