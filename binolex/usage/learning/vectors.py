"""Word vectors: each word's associations with its neighbours, reduced by a truncated SVD."""

from collections.abc import Collection
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array, hstack, vstack

from binolex.arrays import Floats, runs_of, unit_rows
from binolex.usage.contexts import EDGE
from binolex.usage.learning.occurrences import Occurrences

MOST_DIMENSIONS, MOST_TOPIC_DIMENSIONS = 96, 160
_WORDS_PER_TOPIC = 40  # or a small text's vectors would keep all its accidents
_TOPIC_TOKENS = 2000  # of each word, at most
_TOPIC_OFFSETS = tuple(offset for offset in range(-10, 11) if offset)
# The next word says what part of speech a word is, and the wider bag says what it is about.
_BAG, _OF_A_SIDE = (-4, -3, -2, -1, 1, 2, 3, 4), np.float32(1.3)
_TOKENS_AT_ONCE = 100_000
_SPARE_AXES, _POWERS = 16, 3


def word_vectors(
    seen: Occurrences, words: int, conjunctions: Collection[str], rng: np.random.Generator
) -> Floats:
    """Unit vectors for the first `words` words.

    A token beside a conjunction counts only in the bag. Its two sides would give away the order of
    its binomial, and the order model must not learn to read its examples' answers off the vectors.
    """
    tokens = seen.text.tokens
    is_conjunction = np.array([word in conjunctions for word in seen.text.words])
    apart = seen.where(
        ~(is_conjunction[tokens[seen.positions - 1]] | is_conjunction[tokens[seen.positions + 1]])
    )
    blocks = [
        _OF_A_SIDE * positive_association(_near_counts(apart, (side,), words)) for side in (-1, 1)
    ]
    blocks.append(positive_association(_near_counts(seen, _BAG, words)))
    dimensions = min(16 * round(0.1 * seen.text.size**0.25 + 0.5), MOST_DIMENSIONS)
    vectors = reduced(hstack(blocks, format="csr"), dimensions, rng)
    return unit_rows(vectors - vectors[1:].mean(axis=0))


def topic_vectors(seen: Occurrences, words: int, rng: np.random.Generator) -> Floats:
    """Unit vectors by what words are about, from the less common words within ten places."""
    association = positive_association(
        _near_counts(seen.thinned(_TOPIC_TOKENS), _TOPIC_OFFSETS, words)
    )
    dimensions = min(int(seen.text.size**0.4 / 8), words // _WORDS_PER_TOPIC, MOST_TOPIC_DIMENSIONS)
    vectors = reduced(association, max(dimensions, 2), rng)
    return unit_rows(vectors - vectors[1:].mean(axis=0))


def _near_counts(seen: Occurrences, offsets: tuple[int, ...], words: int) -> csr_array:
    """The first `words` words, by the common words that stand at these offsets from them."""
    neighbours = min(words, int(np.clip(4 * seen.text.size**0.5, 1000, 20_000)))
    firsts = np.searchsorted(seen.starts, np.arange(0, seen.starts[words], _TOKENS_AT_ONCE))
    parts = []
    for first, stop in pairwise(np.unique([*firsts, words])):
        rows = slice(seen.starts[first], seen.starts[stop])
        near = seen.text.tokens.take(seen.positions[rows, None] + np.array(offsets), mode="clip")
        is_counted = (near < neighbours) & ((near != EDGE) | (len(offsets) == 1))
        cells = near + (seen.words[rows, None] - np.int32(first)) * np.int32(neighbours)
        cells, counts = runs_of(np.sort(cells.compress(is_counted.ravel())))
        starts = np.searchsorted(cells, np.arange(stop - first + 1) * neighbours).astype(np.int32)
        own = counts.astype(np.float32), cells % neighbours, starts
        parts.append(csr_array(own, shape=(stop - first, neighbours)))
    return vstack(parts, format="csr")


def positive_association(counts: csr_array) -> csr_array:
    """Positive pointwise mutual information, smoothed as in Levy, Goldberg and Dagan 2015."""
    columns = counts.sum(axis=0) ** 0.75
    found = counts.copy()
    found.data /= np.repeat(counts.sum(axis=1), np.diff(counts.indptr))
    found.data *= (columns.sum() / np.maximum(columns, 1e-9))[counts.indices]
    np.log(np.maximum(found.data, 1, out=found.data), out=found.data)
    found.eliminate_zeros()
    return found


def reduced(matrix: csr_array, dimensions: int, rng: np.random.Generator) -> Floats:
    """A truncated SVD, by the randomised method of Halko, Martinsson and Tropp 2011.

    Each axis is scaled by the root of its singular value.
    """
    axes = min(dimensions + _SPARE_AXES, *matrix.shape)
    basis = rng.standard_normal((matrix.shape[1], axes), np.float32)
    for _ in range(_POWERS):
        basis, _ = np.linalg.qr(matrix.T @ (matrix @ basis))
    projected = matrix @ basis
    squares, turns = np.linalg.eigh(projected.T @ projected)
    strongest = np.argsort(-squares)[:dimensions]
    vectors: Floats = projected @ (
        turns[:, strongest] / np.maximum(squares[strongest], 1e-3) ** 0.25
    )
    return vectors
