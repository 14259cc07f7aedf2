"""A sparse table of how often one word is seen before another, quick to load and to search."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from binolex.arrays import Floats, Ints

_WORD_NUMBERS = 1 << 16
_STEPS = 24  # weights are kept in one byte, on a log scale with this many steps to a factor of e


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
        wanted = _keys(first, second)
        found = np.zeros(wanted.shape, dtype=np.float32)
        if not len(self.keys):
            return found
        # Most pairs asked for are absent, which a bit for each hash shows faster than a search.
        possible = np.flatnonzero(
            self._present.take(_hashed(wanted)) if wanted.size > 20_000 else wanted
        )
        keys = wanted.take(possible)
        places = np.searchsorted(self.keys, keys)
        hit = self.keys.take(places, mode="clip") == keys
        found.put(possible[hit], self.weights[places[hit]])
        return found

    @cached_property
    def _present(self) -> Ints:
        flags = np.zeros(1 << 24, dtype=bool)
        flags[_hashed(self.keys)] = True
        return flags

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


def _keys(first: Ints, second: Ints) -> Ints:
    keys: Ints = first.astype(np.uint32) << 16 | second.astype(np.uint32)
    return keys


def _hashed(keys: Ints) -> Ints:
    hashes: Ints = keys * np.uint32(0x9E3779B1) >> 8
    return hashes
