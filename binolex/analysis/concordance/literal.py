"""Finds the matches of a pattern, token for token."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol

import numpy as np

from binolex.arrays import Ints
from binolex.errors import RequestError
from binolex.index.patterns import search_for
from binolex.index.search import Search, Spans

# Blocks are read in a random order until they give a pool of hits to sample from. The pool is
# twenty times the sample, within these bounds, so that two sampled lines seldom share a block.
_LEAST_POOL, _POOL_TIMES, _LARGEST_POOL = 500, 20, 20_000


class PhraseHit(NamedTuple):
    sentence_id: int
    first_token: int
    types: list[int]  # those of its sentence's tokens, up to its last


class Findable(Protocol):
    @property
    def blocks(self) -> Ints: ...

    def spans(self, blocks: Ints | None = None) -> Iterator[Spans]: ...

    def total(self) -> int: ...


class Near:
    """Those matches of a search that have some token within a window."""

    def __init__(self, search: Search, typed: str, left: int, right: int, by_lemma: bool) -> None:
        other = search_for(search.text, typed, by_lemma=by_lemma)
        if len(other.pattern.parts) != 1 or other.only_table is None:
            raise RequestError(f"Give one token that is to be near, not {typed!r:.60}.")
        self._search, self._table, self._window = search, other.only_table, (left, right)
        self.blocks = np.intersect1d(search.blocks, other.blocks)

    def spans(self, blocks: Ints | None = None) -> Iterator[Spans]:
        for spans in self._search.spans(self.blocks if blocks is None else blocks):
            _, near = spans.windows(*self._window)
            yield spans.only(self._table.take(near).sum(axis=1) > 0)

    def total(self) -> int:
        return sum(map(len, self.spans()))


def literal_hits(found: Iterable[Spans]) -> Iterator[PhraseHit]:
    for spans in found:
        run, numbers = spans.run, spans.run.numbers_at(spans.starts)
        columns = run.sentences[numbers], run.starts[numbers], spans.starts, spans.ends
        for sentence, origin, start, end in zip(*(own.tolist() for own in columns), strict=True):
            yield PhraseHit(sentence, start - origin, run.types[origin:end].tolist())


def sampled(search: Findable, size: int, seed: int) -> Iterator[Spans]:
    """A random sample of the hits, in corpus order. If they are many, not every block is read."""
    rng = np.random.default_rng(seed)
    blocks, pool = (
        rng.permutation(search.blocks),
        max(_LEAST_POOL, min(_POOL_TIMES * size, _LARGEST_POOL), size),
    )
    blocks_read = pool
    while True:
        found = list(search.spans(np.sort(blocks[:blocks_read])))
        total = sum(map(len, found))
        if total >= pool or blocks_read >= len(blocks):
            break
        blocks_read *= 4
    is_chosen = np.zeros(total, bool)
    is_chosen[rng.choice(total, min(size, total), replace=False)] = True
    return map(Spans.only, found, np.split(is_chosen, np.cumsum(list(map(len, found)))))
