"""Shares each word among the classes, by EM over its own tokens."""

from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from binolex.arrays import Floats, Ints, normalised, table
from binolex.usage.learning.occurrences import Occurrences, row_numbers
from binolex.usage.tagger import HANDICAP, Memberships, Profiles, clues_at
from binolex.usage.word_form import FormModel

_ROUNDS = 6
_CELLS_AT_ONCE = 2_000_000


def fit_profiles(seen: Occurrences, classes: Ints, use_capitals: bool) -> Profiles:
    size, own = int(classes.max()) + 1, classes.take(seen.words)
    before, after, case = (
        normalised(table(clue, own, (values, size), seen.weights) + 0.1, axis=0).astype(np.float32)
        for clue, values in zip(_clues(seen, classes), (size, size, 3), strict=True)
    )
    # To stand first in a sentence says nothing that the edge before it has not said.
    case = np.vstack([normalised(case[:2], axis=0), np.ones((1, size), dtype=np.float32)])
    return Profiles(before, after, case if use_capitals else np.ones_like(case))


def _clues(seen: Occurrences, classes: Ints) -> tuple[Ints, Ints, Ints]:
    text = seen.text
    return clues_at(classes.take(text.tokens), text.capitals, seen.positions, seen.window)


def fit_memberships(
    seen: Occurrences, classes: Ints, profiles: Profiles, form: FormModel, features: Ints
) -> Memberships:
    size = profiles.before.shape[1]
    before, after, case = _clues(seen, classes)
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
        parts = (counts.data / evidence, np.arange(len(fit)), counts.indptr)
        shares = normalised(shares * (csr_array(parts, shape=(len(own), len(fit))) @ fit) + prior)
    return Memberships.strongest(shares)
