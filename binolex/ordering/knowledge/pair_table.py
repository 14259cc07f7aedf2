"""A sparse table of how often one word is seen before another, quick to load and to search."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from binolex.arrays import Flags, Floats, Ints

_WORD_NUMBERS = 1 << 16
_STEPS = 24  # weights are kept in one byte, on a log scale with this many steps to a factor of e
_ASKED_WITHOUT_FILTER = 50_000  # pairs, since one question is not worth the filter's making
_HASHES = 1 << 25
# A pair's hash is the XOR of its words' marks. The unknown word's mark puts it out of range.
_MARKS = np.arange(_WORD_NUMBERS, dtype=np.uint32) * np.uint32(0x9E3779B1) % _HASHES
_MARKS ^= _MARKS >> 11
_MARKS[0] = _HASHES


@dataclass(frozen=True)
class PairTable:
    keys: Ints  # sorted; the first word's number and the second's, in sixteen bits each
    weights: Floats

    @classmethod
    def of(cls, first: Ints, second: Ints, weights: Floats) -> "PairTable":
        """Sums the weights of equal pairs. Word 0, the unknown word, and echoes are left out."""
        kept = (first != second) & (first > 0) & (second > 0)
        keys, slots = np.unique(_keys(first[kept], second[kept]), return_inverse=True)
        return cls(keys, np.bincount(slots, weights[kept], len(keys)).astype(np.float32))

    @classmethod
    def empty(cls) -> "PairTable":
        return cls(np.zeros(0, np.uint32), np.zeros(0, np.float32))

    @classmethod
    def sum_of(cls, tables: Sequence["PairTable"]) -> "PairTable":
        keys, slots = np.unique(np.concatenate([t.keys for t in tables]), return_inverse=True)
        weights = np.concatenate([table.weights for table in tables])
        return cls(keys, np.bincount(slots, weights, len(keys)).astype(np.float32))

    @property
    def words(self) -> tuple[Ints, Ints]:
        return self.keys >> 16, self.keys & 0xFFFF

    def get(self, first: Ints, second: Ints) -> Floats:
        return _found(self.keys, self.weights, _keys(first, second))

    def packed(self) -> Ints:
        """Three bytes a pair, and two a word."""
        if not len(self.keys):
            return np.zeros(0, np.uint8)
        first, second = self.words
        sizes = np.bincount(first, minlength=_WORD_NUMBERS).astype("<u2")
        codes = np.round(np.log1p(self.weights) * _STEPS).clip(1, 255).astype(np.uint8)
        return np.concatenate([sizes.view(np.uint8), second.astype("<u2").view(np.uint8), codes])

    @classmethod
    def unpacked(cls, data: Ints) -> "PairTable":
        if not len(data):
            return cls.empty()
        size = (len(data) - 2 * _WORD_NUMBERS) // 3
        sizes, second, codes = np.split(data, [2 * _WORD_NUMBERS, 2 * (_WORD_NUMBERS + size)])
        first = np.repeat(np.arange(_WORD_NUMBERS, dtype=np.uint32) << 16, sizes.view("<u2"))
        values = np.expm1(np.arange(256, dtype=np.float32) / _STEPS)
        first |= second.view("<u2")
        return cls(first, values[codes])


class FoundPairs(NamedTuple):
    """Those of the pairs asked for that some table may have, with their weights in each order."""

    places: tuple[Ints, ...]  # along each axis of the question
    weights: Floats  # table, order, pair


class PairTables:
    """Several tables, searched together."""

    def __init__(self, tables: Sequence[PairTable]) -> None:
        self._tables, self._asked = tables, 0

    def find(self, first: Ints, second: Ints) -> FoundPairs:
        """Looks up each first word with each second. The two arrays broadcast together."""
        hashes = _MARKS.take(first) ^ _MARKS.take(second)
        self._asked += hashes.size
        if self._asked > _ASKED_WITHOUT_FILTER:
            places = self._filter.take(hashes, mode="clip").nonzero()
        else:
            places = ((hashes > 0) & (hashes < _HASHES)).nonzero()
        one, two = (side[places] for side in np.broadcast_arrays(first, second))
        wanted = np.concatenate([_keys(one, two), _keys(two, one)])
        order = wanted.argsort()  # a search is far quicker for keys that rise
        weights, wanted = np.empty((len(self._tables), len(wanted)), np.float32), wanted[order]
        weights[:, order] = [_found(table.keys, table.weights, wanted) for table in self._tables]
        return FoundPairs(places, weights.reshape(len(self._tables), 2, -1))

    @cached_property
    def _filter(self) -> Flags:
        """Most pairs are in no table, which a flag for each hash shows sooner than a search."""
        flags = np.zeros(_HASHES + 1, bool)
        for first, second in (table.words for table in self._tables):
            flags[_MARKS.take(first) ^ _MARKS.take(second)] = True
        return flags


def _keys(first: Ints, second: Ints) -> Ints:
    keys: Ints = first.astype(np.uint32) << 16 | second.astype(np.uint32)
    return keys


def _found(keys: Ints, weights: Floats, wanted: Ints) -> Floats:
    if not len(keys):
        return np.zeros(wanted.shape, np.float32)
    places = keys.searchsorted(wanted)
    found: Floats = weights.take(places, mode="clip") * (keys.take(places, mode="clip") == wanted)
    return found
