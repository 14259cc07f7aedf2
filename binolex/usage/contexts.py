"""Text as numbers, and its (n, m)-contexts: n words to the left of a gap and m to the right."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import TypeVar

import numpy as np

from binolex.arrays import Flags, Ints
from binolex.index.frames import Frame
from binolex.store.file.blocks import EDGE as EDGE

ANY = -1  # a place that a query says nothing about
PADDING = 5  # edges between sentences, so that no context reaches into the next
WIDEST = PADDING

Values = TypeVar("Values", Ints, Flags)


@dataclass(frozen=True)
class Window:
    left: int = 3
    right: int = 3

    @property
    def offsets(self) -> list[int]:
        return [*range(-self.left, 0), *range(1, self.right + 1)]

    def __contains__(self, offset: int) -> bool:
        return -self.left <= offset <= self.right


@dataclass
class Text:
    words: list[str]  # the edge, and then the words from the commonest down
    tokens: Ints  # with PADDING edges around each sentence
    capitals: Flags

    @cached_property
    def counts(self) -> Ints:
        counts = np.zeros(len(self.words), np.int64)
        np.add.at(counts, self.tokens, 1)  # bincount would copy the text, at twice its size
        counts[EDGE] = 0
        return counts

    @cached_property
    def size(self) -> int:
        return int(self.counts.sum())

    @cached_property
    def sentence_starts(self) -> Ints:
        is_inside = self.tokens != EDGE
        return np.flatnonzero(is_inside[1:] > is_inside[:-1]) + 1

    def held_out(self, sentences: int, rng: np.random.Generator) -> Flags:
        """Marks about so many sentences, in runs, so that they are as new as another text is."""
        length = max(1, sentences // 30)
        bounds = np.append(self.sentence_starts[::length], len(self.tokens))
        is_held, runs = np.zeros(len(self.tokens), bool), len(bounds) - 1
        for run in rng.choice(runs, min(sentences // length, runs), replace=False):
            is_held[bounds[run] : bounds[run + 1]] = True
        return is_held

    def sampled_places(self, wanted: int, rng: np.random.Generator) -> Ints:
        """The places of about so many tokens, or of all, in a random order."""
        share = min(wanted / self.size, 1)
        places = (
            (np.arange(size := int(share * len(self.tokens))) + rng.random(size)) / share
        ).astype(int)
        return rng.permutation(places.compress(self.tokens.take(places, mode="clip") != EDGE))


def padded(ids: Values, ends: Ints) -> tuple[Values, Ints]:
    """Sentences with edges around them, and where each of their tokens went."""
    sentences = np.repeat(np.arange(len(ends)), np.diff(ends, prepend=0))
    places = np.arange(len(ids)) + PADDING * (sentences + 1)
    tokens = np.zeros(len(ids) + PADDING * (len(ends) + 1), dtype=ids.dtype)
    tokens[places] = ids
    return tokens, places


def contexts_at(tokens: Ints, positions: Ints, window: Window) -> Ints:
    """A row for each position, in reading order, without the gap."""
    contexts: Ints = tokens.take(positions[:, None] + np.array(window.offsets, int))
    return contexts


def frame_of(words: Sequence[str], context: Ints, window: Window) -> Frame:
    """A side ends where the sentence does, or where the context leaves it open."""
    numbers, sides = context.tolist(), []
    for outward in (numbers[: window.left][::-1], numbers[window.left :]):
        given = list(takewhile(lambda number: number != ANY, outward))
        end = given.index(EDGE) + 1 if EDGE in given else len(given)
        sides.append(tuple(words[number] for number in given[:end]))
    return Frame(sides[0][::-1], sides[1])
