"""The matcher: a sequence of tests on tokens in, spans out."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from binolex.arrays import Flags, Ints
from binolex.index.patterns import Pattern, Test
from binolex.index.text import StoredText
from binolex.store.file.blocks import EDGE
from binolex.store.read.tokens import Run, blocks_with
from binolex.store.read.words import total_count

# A test that allows more types than this is quicker to try on every block than to look up.
_MOST_TYPES_LOOKED_UP = 2_000

Passes = Callable[[Ints], Flags]  # whether each of some tokens passes a test


def passing(test: Test) -> Passes:
    if test is None:
        return lambda tokens: tokens != EDGE
    if len(test) == 1:
        return lambda tokens: tokens == test[0]
    table = np.zeros(max(test, default=0) + 2, bool)
    table[list(test)] = True
    return lambda tokens: table.take(tokens, mode="clip")


def narrowed(
    places: Ints, tests: Iterable[tuple[int, Passes]], tokens_at: Callable[[Ints], Ints]
) -> Ints:
    """Those of the places around which each test passes, at its offset."""
    for offset, passes in tests:
        places = places.compress(passes(tokens_at(places + offset)))
    return places


@dataclass(frozen=True)
class Spans:
    """The matches in one run of sentences."""

    run: Run
    starts: Ints
    length: int

    def __len__(self) -> int:
        return len(self.starts)

    def only(self, is_kept: Flags) -> "Spans":
        return Spans(self.run, self.starts[is_kept], self.length)

    def in_sentences(self) -> tuple[Ints, Ints]:
        """The id of each one's sentence, and its first position there."""
        numbers = self.run.numbers_at(self.starts)
        return self.run.sentences[numbers], self.starts - self.run.starts[numbers]

    def windows(self, left: int, right: int) -> tuple[Ints, Ints]:
        """A row for each: the places around it, and their types, with edges beyond the sentence."""
        sides = -np.arange(1, left + 1), self.length + np.arange(right)
        places = [self.starts[:, None] + offsets for offsets in sides]
        types = [self.run.types_at(own) for own in places]
        inside = [own * np.logical_and.accumulate(own != EDGE, axis=1) for own in types]
        return np.hstack(places), np.hstack(inside)


class Search:
    def __init__(self, text: StoredText, pattern: Pattern) -> None:
        self._text, self._pattern = text, pattern

    @cached_property
    def blocks(self) -> Ints:
        """The ids of the selected blocks that may have a match, in corpus order."""
        return self.blocks_with(self._pattern)

    def blocks_with(self, tests: Iterable[Test], among: Ints | None = None) -> Ints:
        ids = np.sort(self._text.blocks) if among is None else among
        for test in tests:
            if test is not None and len(test) <= _MOST_TYPES_LOOKED_UP:
                ids = ids[blocks_with(self._text.store, test)[ids]]
        return ids

    def spans(self, blocks: Ints | None = None) -> Iterator[Spans]:
        """In these blocks, or in all. Matches may overlap, and none leaves its sentence."""
        (offset, passes), *others = self._rarest_first
        for run in self._text.runs(self.blocks if blocks is None else blocks):
            starts = narrowed(np.flatnonzero(passes(run.types)) - offset, others, run.types_at)
            if len(starts):
                yield Spans(run, starts, len(self._pattern))

    @cached_property
    def _rarest_first(self) -> list[tuple[int, Passes]]:
        def size(place: tuple[int, Test]) -> float:
            test = place[1]
            is_known = test is not None and len(test) <= _MOST_TYPES_LOOKED_UP
            return total_count(self._text.store, test or ()) if is_known else np.inf

        return [
            (offset, passing(test)) for offset, test in sorted(enumerate(self._pattern), key=size)
        ]
