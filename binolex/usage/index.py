"""Finds the places in a text where a word, or a pattern of classes, stands around a gap."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from binolex.arrays import Ints, grouped_order
from binolex.index.whole_text import PADDING, WholeText
from binolex.usage.contexts import ANY, EDGE, Window
from binolex.usage.measures import Symbols

# Analogy searches this much text at most, which keeps a query quick on any corpus.
MOST_REMEMBERED_TOKENS = 12_000_000
_PIECE = 4096  # places in a row, of a sample


def remembered(text: WholeText, known_words: int) -> Ints:
    """All of a text or an even sample, with edges for the words that a model does not know."""
    size, share = len(text.codes), MOST_REMEMBERED_TOKENS / int(text.counts.sum())
    if share >= 1:
        tokens = text.take(np.arange(size))
    else:
        starts = np.linspace(0, size, int(share * size / _PIECE) + 1, endpoint=False).astype(int)
        pieces = text.take(starts[:, None] + np.arange(_PIECE))
        for own in (pieces, pieces[:, ::-1]):  # only whole sentences
            own *= np.logical_or.accumulate(own == EDGE, axis=1)
        tokens = np.pad(np.pad(pieces, ((0, 0), (0, PADDING))).ravel(), (PADDING, 0))
    return np.where(tokens < known_words, tokens, EDGE)


class TextIndex:
    """Positions sorted by class and then by word, so that each of those is one range."""

    def __init__(self, tokens: Ints, lexicon: Symbols, window: Window) -> None:
        self.window, self.lexicon = window, lexicon
        small: type[np.unsignedinteger[Any]] = (
            np.uint8 if max(lexicon.fine.max(), lexicon.coarse.max()) < 256 else np.uint16
        )
        fine, coarse = (of.astype(small).take(tokens) for of in (lexicon.fine, lexicon.coarse))
        self.text = Symbols(tokens, fine, coarse)
        self._inside = inside = tokens != EDGE
        by_class = np.lexsort((lexicon.words, lexicon.fine, lexicon.coarse))
        self._ranks, self._sorted = np.argsort(by_class).astype(np.int32), lexicon[by_class]
        # Edges that touch no word are never a neighbour.
        touching = np.flatnonzero(inside | np.roll(inside, 1) | np.roll(inside, -1)).astype(
            np.int32
        )
        ranks = self._ranks.take(tokens.take(touching))
        self._positions = touching.take(grouped_order(ranks))
        self._starts = np.concatenate([[0], np.cumsum(np.bincount(ranks, minlength=len(by_class)))])

    def places_of(self, word: int) -> Ints:
        if not EDGE <= word < len(self._ranks):
            return self._positions[:0]
        rank = self._ranks[word]
        return self._positions[self._starts[rank] : self._starts[rank + 1]]

    def places_near(self, word: int, fine: int, coarse: int, at_least: int) -> Ints:
        """The places of a word and, if those are few, of the words that sort beside it."""
        own = self.places_of(word)
        if len(own) >= at_least:
            return own
        first, last = np.searchsorted(self._sorted.coarse, [coarse, coarse + 1])
        low, high = first + np.searchsorted(self._sorted.fine[first:last], [fine, fine + 1])
        start, stop = self._starts[low], self._starts[high]
        spare = max(at_least - (stop - start), 0)
        return self._positions[
            max(start - spare, self._starts[first]) : min(stop + spare, self._starts[last])
        ]

    def gaps_beside(self, places: Ints, offset: int) -> Ints:
        """The gaps that have one of these places at this offset."""
        gaps: Ints = (places if offset in self.window else places[:0]) - offset
        return gaps.compress(self._inside.take(gaps))

    def narrowed(self, gaps: Ints, offset: int, symbols: Ints, wanted: int) -> Ints:
        if wanted == ANY or offset not in self.window:
            return gaps[:0]
        return gaps.compress(symbols.take(gaps + offset) == wanted)


class PatternCounts:
    """The classes that fill a gap after each beginning of a pattern of classes around it."""

    def __init__(self, classes: Ints, offsets: Sequence[int], window: Window) -> None:
        self.offsets = [offset for offset in offsets if offset in window]
        self.size = int(classes.max()) + 1
        self._bits = self.size.bit_length()
        width = np.uint32 if self._bits * (len(self.offsets) + 1) <= 31 else np.uint64
        keys: Ints = np.zeros(len(classes), dtype=width)
        for offset in (*self.offsets, 0):
            keys <<= self._bits
            keys |= np.roll(classes, -offset)
        self._keys, self._counts = np.unique(keys[classes != EDGE], return_counts=True)
        self._fillers = (self._keys & (1 << self._bits) - 1).astype(np.int64)

    def nested(self, class_at: dict[int, int]) -> Iterator[Ints]:
        """Counts for ever longer parts of the pattern, as far as the query gives it."""
        prefix, shift = 0, self._bits * (len(self.offsets) + 1)
        for offset in self.offsets:
            if class_at[offset] == ANY:
                return
            prefix, shift = prefix << self._bits | class_at[offset], shift - self._bits
            bounds = np.array([prefix << shift, prefix + 1 << shift], dtype=self._keys.dtype)
            span = slice(*np.searchsorted(self._keys, bounds))
            yield np.bincount(self._fillers[span], self._counts[span], self.size)
