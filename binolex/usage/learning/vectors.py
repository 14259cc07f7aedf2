"""Word vectors: each word's associations with its neighbours, reduced by a truncated SVD."""

import numpy as np
from scipy.linalg import svd
from scipy.sparse import csr_array, hstack
from scipy.sparse.linalg import svds

from binolex.arrays import Floats, unit_rows
from binolex.usage.learning.occurrences import Occurrences, row_numbers

DIMENSIONS, TOPIC_DIMENSIONS = 96, 160
_WORDS_PER_TOPIC = 40  # or a small text's vectors would keep all its accidents
_TOPIC_TOKENS = 3000  # of each word, at most
_TOPIC_OFFSETS = tuple(offset for offset in range(-10, 11) if offset)
# The next word says what part of speech a word is, and the wider bag says what it is about.
_BLOCKS = (((-1,), 1.3), ((1,), 1.3), ((-4, -3, -2, -1, 1, 2, 3, 4), 1.0))


def word_vectors(seen: Occurrences, words: int, rng: np.random.Generator) -> Floats:
    """Unit vectors for the first `words` words."""
    neighbours = min(words, int(np.clip(4 * seen.text.size**0.5, 1000, 20_000)))
    blocks = [
        weight * positive_association(_near_counts(seen, offsets, words, neighbours))
        for offsets, weight in _BLOCKS
    ]
    vectors = reduced(hstack(blocks, format="csr", dtype=np.float32), DIMENSIONS, rng)
    return unit_rows(vectors - vectors[1:].mean(axis=0))


def topic_vectors(seen: Occurrences, words: int, rng: np.random.Generator) -> Floats:
    """Unit vectors by what words are about, from the less common words within ten places."""
    few = seen.where(
        rng.random(len(seen.words)) * seen.totals[seen.words] < _TOPIC_TOKENS * seen.weights
    )
    neighbours = min(words, int(np.clip(4 * seen.text.size**0.5, 1000, 20_000)))
    counts = _near_counts(few, _TOPIC_OFFSETS, words, neighbours)
    dimensions = min(TOPIC_DIMENSIONS, words // _WORDS_PER_TOPIC + 2)
    vectors = _roughly_reduced(positive_association(counts).astype(np.float32), dimensions, rng)
    return unit_rows(vectors - vectors[1:].mean(axis=0))


def _roughly_reduced(matrix: csr_array, dimensions: int, rng: np.random.Generator) -> Floats:
    """As `reduced`, by the randomised method of Halko, Martinsson and Tropp 2011."""
    basis = rng.standard_normal((matrix.shape[1], dimensions + 16), np.float32)
    for _ in range(3):
        basis, _ = np.linalg.qr(matrix.T @ (matrix @ basis))
    left, strengths, _ = svd(matrix @ basis, full_matrices=False)
    vectors: Floats = left[:, :dimensions] * np.sqrt(strengths[:dimensions])
    return vectors


def _near_counts(
    seen: Occurrences, offsets: tuple[int, ...], words: int, neighbours: int
) -> csr_array:
    total = csr_array((words, neighbours), dtype=np.float32)
    for offset in offsets:
        near = seen.text.tokens.take(seen.positions + offset, mode="clip")
        usable = (near < neighbours) & (seen.words < words) & ((near > 0) | (len(offsets) == 1))
        cells = seen.words[usable].astype(np.uint32) * np.uint32(neighbours) + near[usable].astype(
            np.uint32
        )
        cells, counts = np.unique(cells, return_counts=True)
        rows, columns = np.divmod(cells, neighbours)
        parts = (counts.astype(np.float32), columns, np.searchsorted(rows, np.arange(words + 1)))
        total += csr_array(parts, shape=total.shape)
    return total


def positive_association(counts: csr_array) -> csr_array:
    """Positive pointwise mutual information, smoothed as in Levy, Goldberg and Dagan 2015."""
    columns = counts.sum(axis=0) ** 0.75
    expected = counts.sum(axis=1)[row_numbers(counts)] * columns[counts.indices]
    found = counts.copy()
    found.data = np.maximum(np.log(counts.data * columns.sum() / expected), 0)
    found.eliminate_zeros()
    return found


def reduced(matrix: csr_array, dimensions: int, rng: np.random.Generator) -> Floats:
    """Each axis is scaled by the root of its singular value."""
    if min(matrix.shape) <= 2 * dimensions:  # too small for an iterative method
        left, strengths, _ = svd(matrix.toarray(), full_matrices=False)
    else:
        left, strengths, _ = svds(matrix, dimensions, tol=1e-2, random_state=rng)
    strongest = np.argsort(-strengths)[:dimensions]
    vectors: Floats = left[:, strongest] * np.sqrt(strengths[strongest])
    return vectors
