"""Text as numbers, and its (n, m)-contexts: n words to the left of a gap and m to the right."""

from dataclasses import dataclass
from functools import cached_property
from typing import Protocol, TypeVar

import numpy as np

from binolex.arrays import Flags, Ints
from binolex.index.whole_text import PADDING as PADDING
from binolex.store.file.blocks import EDGE as EDGE

ANY = -1  # a place that a query says nothing about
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
        counts = np.bincount(self.tokens, minlength=len(self.words))
        counts[EDGE] = 0
        return counts

    @cached_property
    def size(self) -> int:
        return int(self.counts.sum())

    def sentence_numbers(self) -> Ints:
        """For each place, counted from 1. An edge goes with the sentence before it."""
        inside = self.tokens != EDGE
        return np.cumsum(inside & ~np.roll(inside, 1), dtype=np.int32)

    def held_out(self, sentences: int, rng: np.random.Generator) -> Flags:
        """Marks about so many sentences, in runs, so that they are as new as another text is."""
        numbers = self.sentence_numbers()
        length = max(1, sentences // 30)
        runs = numbers[-1] // length + 1
        chosen = np.zeros(runs, dtype=bool)
        chosen[rng.choice(runs, min(sentences // length, runs), replace=False)] = True
        return chosen.take(numbers // length)


def padded(ids: Values, ends: Ints) -> tuple[Values, Ints]:
    """Sentences with edges around them, and where each of their tokens went."""
    sentences = np.repeat(np.arange(len(ends)), np.diff(ends, prepend=0))
    places = np.arange(len(ids)) + PADDING * (sentences + 1)
    tokens = np.zeros(len(ids) + PADDING * (len(ends) + 1), dtype=ids.dtype)
    tokens[places] = ids
    return tokens, places


class WordNumbers(Protocol):
    """An array of word numbers, or a `WholeText`."""

    def take(self, places: Ints, /) -> Ints: ...


def contexts_at(tokens: WordNumbers, positions: Ints, window: Window) -> Ints:
    """A row for each position, in reading order, without the gap."""
    contexts: Ints = tokens.take(positions[:, None] + np.array(window.offsets, int))
    return contexts


def context_keys(tokens: WordNumbers, positions: Ints, window: Window) -> Ints:
    """A 64-bit hash of each position's context. Equal contexts have equal keys."""
    keys = np.zeros(len(positions), dtype=np.uint64)
    for offset in window.offsets:
        keys += tokens.take(positions + offset).astype(np.uint64)
        keys *= np.uint64(0x9E3779B97F4A7C15)
        keys ^= keys >> np.uint64(29)
    return keys


def as_pattern(context: Ints, window: Window) -> dict[int, int]:
    """The word at each offset that the context gives."""
    places = zip(window.offsets, context.tolist(), strict=True)
    return {offset: word for offset, word in places if word != ANY}


def spell_sides(words: list[str], context: Ints, window: Window) -> tuple[str, str]:
    """As the view `contexts` spells them: a side ends where the sentence does."""
    left, right = np.split(context, [window.left])
    return " ".join(words[w] for w in left if w > EDGE), " ".join(
        words[w] for w in right if w > EDGE
    )


def spell(words: list[str], context: Ints, window: Window) -> str:
    """As in "<s> the _ of", where <s> and </s> are the ends of the sentence."""
    left, right = spell_sides(words, context, window)
    opening = "<s>" if EDGE in context[: window.left] else ""
    closing = "</s>" if EDGE in context[window.left :] else ""
    return " ".join(filter(None, [opening, left, "_", right, closing]))
