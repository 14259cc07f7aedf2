"""Moves each word to the class whose distribution over context classes best predicts its own."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from binolex.arrays import Flags, Floats, Ints, table
from binolex.usage.contexts import EDGE
from binolex.usage.learning.occurrences import row_numbers
from binolex.usage.word_form import FormModel

# These words are a large part of their class, so a move changes the class, and is scored exactly.
COMMON_WORDS = 400
_CELLS_AT_ONCE = 1_000_000


@dataclass(frozen=True)
class View:
    """Words by one family of context classes."""

    counts: csr_array
    weight: float = 1


def exchange(
    views: list[View], classes: Ints, size: int, features: Ints | None, moving: Flags
) -> Ints:
    """All the `moving` words move at once. No class is left empty."""
    profiles = [_Profiles(view, classes, size) for view in views]
    form = None if features is None else FormModel.fit(features, classes, size)
    moved = classes.copy()
    movers = np.flatnonzero(moving)
    for words in np.array_split(movers, len(movers) * size // _CELLS_AT_ONCE + 1):
        scores = sum(profile.scores(words) for profile in profiles)
        if form and features is not None:
            scores += form.scores(features[words])
        moved[words] = np.asarray(scores)[:, 1:].argmax(axis=1) + 1
    moved[EDGE] = EDGE
    while len(emptied := np.setdiff1d(np.flatnonzero(np.bincount(classes)), np.unique(moved))):
        for lost in emptied:
            moved[np.argmax(classes == lost)] = lost
    return moved


class _Profiles:
    """Each word class's counts over the context classes of one view."""

    def __init__(self, view: View, classes: Ints, size: int) -> None:
        self._view, self._classes = view, classes
        matrix = view.counts
        counts = table(
            matrix.indices, classes[row_numbers(matrix)], (matrix.shape[1], size), matrix.data
        )
        self._counts = counts + 0.01 * counts.mean(axis=1, keepdims=True) + 0.01
        self._totals = self._counts.sum(axis=0)
        self._logs = np.log(self._counts / self._totals).astype(np.float32)
        self._entropy_terms = _x_log_x(self._counts)

    def scores(self, words: Ints) -> Floats:
        """The log likelihood of each word's contexts in each class, as if it had left its own."""
        rows, own = self._view.counts[words], self._classes[words]
        scores: Floats = rows @ self._logs
        numbers, totals = row_numbers(rows), rows.sum(axis=1)
        remaining = 1 - rows.data / self._counts[rows.indices, own[numbers]]
        left_out = np.bincount(numbers, rows.data * np.log(np.maximum(remaining, 1e-3)), len(words))
        left_out = left_out - totals * np.log(np.maximum(1 - totals / self._totals[own], 1e-3))
        scores[np.arange(len(words)), own] += left_out
        for row in np.flatnonzero(words < COMMON_WORDS):
            span = slice(rows.indptr[row], rows.indptr[row + 1])
            scores[row] = self._exact_gain(rows.indices[span], rows.data[span], own[row])
        scores *= self._view.weight
        return scores

    def _exact_gain(self, contexts: Ints, counts: Floats, own: int) -> Floats:
        """The rise in the corpus's log likelihood when the word joins each class."""
        joined, totals = self._counts[contexts] + counts[:, None], self._totals + counts.sum()
        gain: Floats = (_x_log_x(joined) - self._entropy_terms[contexts]).sum(axis=0)
        gain -= _x_log_x(totals) - _x_log_x(self._totals)
        held, total = self._counts[contexts, own], self._totals[own]
        gain[own] = (_x_log_x(held) - _x_log_x(np.maximum(held - counts, 1e-3))).sum()
        gain[own] -= _x_log_x(total) - _x_log_x(np.maximum(total - counts.sum(), 1e-3))
        return gain


def _x_log_x(values: Floats) -> Floats:
    terms: Floats = values * np.log(values)
    return terms
