"""Counts what fills some frames, such as "the _ of", in one pass over all of a selection."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from binolex.arrays import Ints, row_keys
from binolex.index.search import Search, Spans
from binolex.index.text import EDGE_WORD, StoredText, WordTypes
from binolex.index.tree import ANY_TOKEN, Boundary, Node, Pattern, Token, Types
from binolex.store.read.words import words_numbered


class Frame(NamedTuple):
    """The words on each side of a gap, in reading order. The outermost may be EDGE_WORD."""

    left: tuple[str, ...]
    right: tuple[str, ...]

    @property
    def words(self) -> list[str]:
        return [word for word in (*self.left, *self.right) if word != EDGE_WORD]

    @property
    def shape(self) -> tuple[int, bool, int, bool]:
        return len(self.left), EDGE_WORD in self.left, len(self.right), EDGE_WORD in self.right

    def __str__(self) -> str:
        left, right = [w or "<s>" for w in self.left], [w or "</s>" for w in self.right]
        return " ".join([*left, "_", *right])


def frame_totals(text: StoredText, frames: Sequence[Frame]) -> Ints:
    """How often each frame occurs. No two may be the same."""
    totals = np.zeros(len(frames), np.int64)
    for numbers, _ in _matches(text, frames):
        np.add.at(totals, numbers, 1)
    return totals


def frame_fillers(text: StoredText, frames: Sequence[Frame]) -> list[Counter[str]]:
    """The words in the gap of each, with their counts. Ties are in the order of the alphabet."""
    size, parts = text.attributes.size, [np.zeros((2, 0), np.int64)]
    for numbers, types in _matches(text, frames):
        parts.append(np.array(np.unique(numbers * size + types, return_counts=True)))
    cells, counts = np.hstack(parts)
    cells, slots = np.unique(cells, return_inverse=True)
    words = words_numbered(text.store, (cells % size).tolist())
    totals = np.bincount(slots, counts).astype(np.int64).tolist()
    found: list[Counter[str]] = [Counter() for _ in frames]
    for word, number, count in sorted(zip(words, (cells // size).tolist(), totals, strict=True)):
        found[number][word] += count
    return found


def word_totals(text: StoredText, wanted: Iterable[str]) -> Counter[str]:
    """Each word's count in the selected sentences. Whole corpora have stored counts."""
    words = WordTypes(text, wanted)
    if text.is_whole:
        return words.counts
    totals = np.zeros(len(words.numbers) + 1, np.int64)
    for spans in Search.of_types(text, words.types(words.numbers)).spans():
        np.add.at(totals, words.number_of_type.take(spans.run.types.take(spans.starts)), 1)
    return Counter(dict(zip(words.numbers, totals[1:].tolist(), strict=True)))


def _matches(text: StoredText, frames: Sequence[Frame]) -> Iterator[tuple[Ints, Ints]]:
    """The number of each match's frame, and the type in its gap, a run at a time."""
    words = WordTypes(text, {word for frame in frames for word in frame.words})
    by_shape: dict[object, dict[int, Frame]] = defaultdict(dict)
    for number, frame in enumerate(frames):
        by_shape[frame.shape][number] = frame
    searches = [_FrameSearch(text, words, own) for own in by_shape.values()]
    blocks = np.unique(np.concatenate([np.zeros(0, int), *(own.blocks for own in searches)]))
    for run in text.runs(blocks, cached=True):
        for own in searches:
            yield own.matches(own.search.spans_in(run))


class _FrameSearch:
    """One pattern finds frames of one shape, and also any mixture of their words."""

    def __init__(self, text: StoredText, words: WordTypes, frames: dict[int, Frame]) -> None:
        self._words, rows = words, [frame.words for frame in frames.values()]
        left, starts_sentence, _, ends_sentence = next(iter(frames.values())).shape
        self._gap = left - starts_sentence
        parts: list[Node] = [
            Token(Types(tuple(words.types(own)))) for own in zip(*rows, strict=True)
        ]
        parts.insert(self._gap, ANY_TOKEN)
        self._slots = [slot for slot in range(len(parts)) if slot != self._gap]
        parts = [Boundary(True)] * starts_sentence + parts + [Boundary(False)] * ends_sentence
        self.search = Search(text, Pattern(tuple(parts)))
        rarest = [min(row, key=words.counts.__getitem__) for row in rows if row]
        self.blocks = self.search.blocks
        if len(rarest) > 1:
            self.blocks = np.intersect1d(
                self.blocks, Search.of_types(text, words.types(rarest)).blocks
            )
        keys = row_keys(np.array([[words.numbers[word] for word in row] for row in rows], int))
        order = np.argsort(keys)
        self._keys, self._numbers = keys[order], np.array(list(frames))[order]

    def matches(self, spans: Spans) -> tuple[Ints, Ints]:
        types = spans.run.types.take(np.array(self._slots, int)[:, None] + spans.starts)
        keys = row_keys(self._words.number_of_type.take(types).T)
        nearest = np.searchsorted(self._keys, keys)
        is_match = self._keys.take(nearest, mode="clip") == keys
        gaps = spans.starts.compress(is_match) + self._gap
        return self._numbers.take(nearest.compress(is_match)), spans.run.types.take(gaps)
