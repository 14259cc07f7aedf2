"""Distributional distances, in bits, from one row of a sparse matrix of counts to every row."""

import numpy as np

from binolex.arrays import Floats, Ints, normalised

# KL is infinite where the other row has a zero, so each row gets this many average tokens.
KL_SMOOTHING = 100


def _own_shares(row: int, cell_rows: Ints, columns: Ints, counts: Floats) -> Floats:
    own = cell_rows == row
    return normalised(np.bincount(columns[own], counts[own], int(columns.max()) + 1))


def jensen_shannon(
    row: int, cell_rows: Ints, columns: Ints, counts: Floats, *, rows: int
) -> Floats:
    """Columns that two rows do not share add exactly their mass, so only shared ones are read."""
    shares = _own_shares(row, cell_rows, columns, counts)
    totals = np.bincount(cell_rows, counts, rows)
    shared = np.flatnonzero((shares > 0).take(columns))
    others = cell_rows[shared]
    p, q = shares.take(columns[shared]), counts[shared] / totals.take(others)
    overlap = p * np.log2(1 + q / p) + q * np.log2(1 + p / q)
    distances: Floats = np.maximum(1 - np.bincount(others, overlap, rows) / 2, 0)
    return distances


def kullback_leibler(
    row: int, cell_rows: Ints, columns: Ints, counts: Floats, *, rows: int
) -> Floats:
    """What is lost when each row's distribution is used to predict this one's."""
    p = _own_shares(row, cell_rows, columns, counts)
    floor = KL_SMOOTHING * normalised(np.bincount(columns, counts))
    used = p > 0
    shared = np.flatnonzero(used.take(columns))
    at = columns[shared]
    gains = np.bincount(
        cell_rows[shared], p.take(at) * np.log2(1 + counts[shared] / floor.take(at)), rows
    )
    totals = np.bincount(cell_rows, counts, rows) + KL_SMOOTHING
    distances: Floats = p[used] @ np.log2(p[used] / floor[used]) + np.log2(totals) - gains
    return distances
