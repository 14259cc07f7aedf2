"""Even samples of the places where some words stand, for many questions in one pass.

The blocks are read in one fixed, scattered order, and a sample is the first matches in that order.
So it is the same whatever else is asked for with it, and a common word's takes little reading.
"""

import sys
from collections.abc import Iterator, Mapping

import numpy as np

from binolex.arrays import Flags, Ints, grouped_order, ranges
from binolex.index.search import Search, Spans
from binolex.index.text import EDGE_WORD, Lexicon, StoredText, WordTypes
from binolex.store.file.blocks import EDGE
from binolex.store.read.tokens import Run

# Words by their offsets from a place: one word, or several that touch it and each other. Offset 0
# is the place's own word.
Around = tuple[tuple[int, str], ...]

_BLOCKS_IN_A_ROW = 16  # which lie on two or three pages of the file
_FIRST_BLOCKS = 512
_GOLDEN_RATIO = (5**0.5 - 1) / 2  # whose multiples leave no large gap, however few they are


class Samples:
    """A sample is found from the tokens of its rarest word, whose neighbours are then tested."""

    def __init__(self, text: StoredText, most: Mapping[Around, int]) -> None:
        self._text, self._wanted = text, list(most)
        self._words = words = WordTypes(text, (word for own in most for _, word in own))
        counts = {**words.counts, EDGE_WORD: sys.maxsize}
        rarest_first = [sorted(own, key=lambda place: counts.get(place[1], 0)) for own in most]
        self._rarest = [own[0][1] for own in rarest_first]
        self._room = np.minimum(list(most.values()), [counts.get(w, 0) for w in self._rarest])
        # A row for each test. A sample with fewer words tests its rarest word again.
        shape = max(map(len, most)), len(most)
        self._offsets, self._numbers = np.zeros(shape, np.intp), np.zeros(shape, np.int32)
        for column, own in enumerate(rarest_first):
            for row, (offset, word) in enumerate(own + own[:1] * (shape[0] - len(own))):
                self._offsets[row, column], self._numbers[row, column] = offset, words.numbers[word]

    def spans(self) -> Iterator[tuple[Spans, Ints]]:
        """A run's places, one sample after another, and how many each sample has there."""
        order, start, size = _scattered(self._text.blocks), 0, _FIRST_BLOCKS
        while start < len(order) and self._room.any():
            rarest = {self._rarest[number] for number in np.flatnonzero(self._room)}
            search = Search.of_types(self._text, self._words.types(rarest))
            blocks = order[start : start + size]
            if EDGE_WORD not in rarest:
                blocks = blocks[np.isin(blocks, search.blocks, kind="table")]
            for run in self._text.runs(blocks, cached=True):
                edges = run.edges if EDGE_WORD in rarest else np.zeros(0, int)
                yield self._places(run, np.append(search.spans_in(run).starts, edges))
                if not self._room.any():
                    return
            start, size = start + size, size + size // 2

    def windows(self, reach: int, lexicon: Lexicon) -> dict[Around, Ints]:
        """The words at each sample's places: a row for each offset from -reach to reach."""
        parts = []
        for spans, sizes in self.spans():
            around = spans.windows(reach, reach)[1].T
            own = spans.run.types.take(spans.starts)
            parts.append((np.vstack([around[:reach][::-1], own, around[reach:]]), sizes))
        totals = sum((sizes for _, sizes in parts), np.zeros(len(self._wanted), np.int64))
        words, stops = np.empty((2 * reach + 1, totals.sum()), np.int32), np.cumsum(totals)
        lexicon.meet(types for types, _ in parts)
        ends = stops.copy()
        while parts:
            types, sizes = parts.pop()
            words[:, ranges(ends - sizes, ends)] = lexicon.numbers(types)
            ends -= sizes
        return {own: words[:, ends[n] : stops[n]] for n, own in enumerate(self._wanted)}

    def _places(self, run: Run, anchors: Ints) -> tuple[Spans, Ints]:
        number_of = self._words.number_of_type
        words = number_of.take(run.types.take(anchors))
        counts = np.bincount(words, minlength=len(self._words.numbers) + 1)
        sizes = counts[self._numbers[0]] * (self._room > 0)
        stops = np.cumsum(counts)[self._numbers[0]]
        places = anchors.take(grouped_order(words)).take(ranges(stops - sizes, stops))
        for offsets, numbers in zip(self._offsets[1:], self._numbers[1:], strict=True):
            types = run.types_at(places + (offsets - self._offsets[0]).repeat(sizes))
            places, sizes = _only(number_of.take(types) == numbers.repeat(sizes), places, sizes)
        places -= self._offsets[0].repeat(sizes)
        for step in range(max(np.abs(self._offsets[0]).max(), 1)):  # from the place to that word
            between = np.clip(np.abs(self._offsets[0]) - 1, 0, step) * np.sign(self._offsets[0])
            is_inside = run.types_at(places + between.repeat(sizes)) != EDGE
            places, sizes = _only(is_inside, places, sizes)
        firsts, sizes = np.cumsum(sizes) - sizes, np.minimum(sizes, self._room)
        self._room -= sizes
        places = places.take(ranges(firsts, firsts + sizes)) % len(run.types)
        return Spans(run, places, places + 1), sizes.astype(np.int32)


def _only(is_kept: Flags, places: Ints, sizes: Ints) -> tuple[Ints, Ints]:
    """The places come in groups of these sizes."""
    kept = np.flatnonzero(is_kept)
    return places.take(kept), np.diff(np.searchsorted(kept, np.cumsum(sizes)), prepend=0)


def _scattered(blocks: Ints) -> Ints:
    firsts = np.arange(0, len(blocks), _BLOCKS_IN_A_ROW)
    firsts = firsts[np.argsort(np.arange(len(firsts)) * _GOLDEN_RATIO % 1)]
    return blocks[ranges(firsts, np.minimum(firsts + _BLOCKS_IN_A_ROW, len(blocks)))]
