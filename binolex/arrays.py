"""Names for array types, and the few array idioms that the package repeats."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Numbers = Ints | Floats
Flags = NDArray[np.bool_]
Item = TypeVar("Item")

_NIBBLES = np.column_stack(np.divmod(np.arange(256), 16)).astype(np.float32) - 8


def normalised(values: Numbers, axis: int = -1) -> Floats:
    """Shares along an axis. Where there is nothing to share, zeros."""
    shares: Floats = values / np.maximum(values.sum(axis=axis, keepdims=True), 1e-30)
    return shares


def sigmoid(log_odds: Floats) -> Floats:
    chances: Floats = 0.5 + 0.5 * np.tanh(log_odds / 2)
    return chances


def softmax(scores: Floats) -> Floats:
    chances: Floats = np.exp(scores - scores.max(axis=-1, keepdims=True, initial=-np.inf))
    chances /= np.maximum(chances.sum(axis=-1, keepdims=True), 1e-30)
    return chances


def unit_rows(vectors: Floats) -> Floats:
    units: Floats = vectors / np.maximum(np.sqrt(np.vecdot(vectors, vectors)), 1e-12)[..., None]
    return units


def largest(values: Numbers, count: int | None) -> Ints:
    """The places of the largest values, largest first. A tie goes to the earlier place."""
    places = np.arange(len(values))
    if count and count < len(values):
        places = np.flatnonzero(values >= np.partition(values, -count)[-count])
    return places[np.argsort(-values[places], kind="stable")][: count or None]


def table(
    rows: Ints | Flags, columns: Ints, shape: tuple[int, int], weights: Floats | None = None
) -> Floats:
    """How often each row number occurs with each column number."""
    cells = rows.astype(np.int64) * shape[1] + columns
    return np.bincount(cells, weights, shape[0] * shape[1]).reshape(shape).astype(np.float64)


def grouped_order(keys: Ints) -> Ints:
    """A stable argsort of keys below 2**31, by way of a plain sort, which is far faster."""
    packed = keys.astype(np.int64) << 32
    packed |= np.arange(len(keys))
    packed.sort()
    return packed.astype(np.int32)


def numbered(items: Iterable[Item], total: int) -> tuple[list[Item], NDArray[np.int32]]:
    """The distinct items, and a number for each item: "a b a" gives [a, b] and [0, 1, 0]."""
    numbers: dict[Item, int] = defaultdict(count().__next__)
    ids = np.fromiter(map(numbers.__getitem__, items), np.int32, total)
    return list(numbers), ids


def runs_of(ordered: Ints) -> tuple[Ints, Ints]:
    """Each value of a sorted array, and how often it stands there."""
    is_first = np.ones(len(ordered) + 1, bool)
    np.not_equal(ordered[1:], ordered[:-1], out=is_first[1:-1])
    bounds = np.flatnonzero(is_first)
    return ordered[bounds[:-1]], np.diff(bounds)


def distinct_rows(rows: Ints) -> tuple[Ints, Ints]:
    """The distinct rows, and the count of each. Rows sort far quicker as bytes than as numbers."""
    as_bytes = np.ascontiguousarray(rows).view(f"S{rows.itemsize * rows.shape[1]}").ravel()
    _, firsts, counts = np.unique(as_bytes, return_index=True, return_counts=True)
    return rows[firsts], counts


def row_keys(rows: Ints) -> Ints:
    """A 64-bit hash of each row. Equal rows have equal keys."""
    keys = np.zeros(len(rows), dtype=np.uint64)
    for column in rows.T:
        keys += column.astype(np.uint64)
        keys *= np.uint64(0x9E3779B97F4A7C15)
        keys ^= keys >> np.uint64(29)
    return keys


def ranges(starts: Ints, stops: Ints) -> Ints:
    """The numbers of each range, one range after another."""
    sizes = stops - starts
    found: Ints = np.repeat(stops - np.cumsum(sizes), sizes) + np.arange(sizes.sum())
    return found


def pack_vectors(vectors: Floats) -> Ints:
    """Four bits a number, which moves a cosine by about a hundredth."""
    levels = 2.4 * unit_rows(vectors) * vectors.shape[1] ** 0.5
    codes = np.pad(
        levels.round().clip(-7, 7) + 8, ((0, 0), (0, vectors.shape[1] % 2)), constant_values=8
    ).astype(np.uint8)
    packed: Ints = codes[:, ::2] << 4 | codes[:, 1::2]
    return packed


def unit_vectors(stored: Numbers) -> Floats:
    """Vectors of length 1, from floats or from the bytes of `pack_vectors`."""
    if stored.dtype == np.uint8:
        stored = _NIBBLES.take(stored.view(np.uint8), axis=0).reshape(
            *stored.shape[:-1], 2 * stored.shape[-1]
        )
    return unit_rows(stored.astype(np.float32, copy=False))


def parse_numbers(joined: str | None) -> Ints:
    """The integers in "1,2,3", as SQL's `group_concat` gives them. It gives NULL for no rows."""
    return np.fromstring(joined or "", np.int64, sep=",")


def pack_words(words: Sequence[str]) -> Ints:
    return np.frombuffer("\n".join(words).encode(), np.uint8)


def unpack_words(packed: Ints) -> list[str]:
    return packed.tobytes().decode().split("\n")
