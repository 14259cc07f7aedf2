"""Finds a phrase word for word."""

import heapq
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from binolex.arrays import Ints
from binolex.errors import RequestError
from binolex.index.patterns import Pattern, as_glob, typed_patterns
from binolex.index.search import Search, Spans, passing
from binolex.index.text import StoredText
from binolex.store.read.words import matching_types
from binolex.store.select.subcorpus import Subcorpus
from binolex.text.spelling import dotless

# A sample is drawn from the hits of blocks chosen at random, once this many of them have one, and
# twenty times the sample, so that two of its lines seldom share a block.
_LEAST_POOL, _POOL_TIMES = 500, 20


class PhraseHit(NamedTuple):
    sentence_id: int
    first_token: int
    types: list[int]  # those of its sentence's tokens, up to its last


class Company(NamedTuple):
    """A word that must stand within so many tokens."""

    types: list[int]
    left: int
    right: int

    @classmethod
    def of(cls, subcorpus: Subcorpus, typed: str, left: int, right: int) -> "Company":
        if len(typed.split()) != 1:
            raise RequestError(f"Give one word that is to be near, not {typed!r:.60}.")
        types = matching_types(subcorpus.store, as_glob(dotless(typed, subcorpus.language)))
        return cls(types, left, right)


def literal_hits(
    subcorpus: Subcorpus,
    parts: Sequence[str],
    company: Company | None,
    sample: int | None,
    seed: int,
) -> Iterator[PhraseHit]:
    """In corpus order. With `sample`, so many of them, drawn at random."""
    text = StoredText(subcorpus)
    searches = [_Search(text, pattern, company) for pattern in typed_patterns(subcorpus, parts)]
    found = (
        [search.spans() for search in searches]
        if sample is None
        else _sampled(searches, sample, np.random.default_rng(seed))
    )
    return heapq.merge(*((hit for spans in own for hit in _hits(spans)) for own in found))


class _Search:
    def __init__(self, text: StoredText, pattern: Pattern, company: Company | None) -> None:
        self._search, self._company = Search(text, pattern), company
        near = [company.types] if company else []
        self.blocks = self._search.blocks_with(near, self._search.blocks)

    def spans(self, blocks: Ints | None = None) -> Iterator[Spans]:
        company = self._company
        for spans in self._search.spans(self.blocks if blocks is None else blocks):
            if company:
                _, near = spans.windows(company.left, company.right)
                spans = spans.only(passing(company.types)(near).sum(axis=1) > 0)
            yield spans


def _hits(spans: Spans) -> Iterator[PhraseHit]:
    columns = (own.tolist() for own in (*spans.in_sentences(), spans.starts))
    for sentence, position, start in zip(*columns, strict=True):
        types = spans.run.types[start - position : start + spans.length].tolist()
        yield PhraseHit(sentence, position, types)


def _sampled(searches: list[_Search], size: int, rng: np.random.Generator) -> list[Iterator[Spans]]:
    """Of very many hits, only those of some of the blocks are found."""
    blocks = np.unique(np.concatenate([np.zeros(0, int), *(own.blocks for own in searches)]))
    blocks, pool = rng.permutation(blocks), max(_LEAST_POOL, _POOL_TIMES * size)
    drawn = pool
    while True:
        found = [list(search.spans(np.sort(blocks[:drawn]))) for search in searches]
        total = sum(len(spans) for own in found for spans in own)
        if total >= pool or drawn >= len(blocks):
            break
        drawn *= 4
    is_chosen = np.zeros(total, bool)
    is_chosen[rng.choice(total, min(size, total), replace=False)] = True
    chosen = iter(np.split(is_chosen, np.cumsum([len(s) for own in found for s in own])))
    return [iter([spans.only(next(chosen)) for spans in own]) for own in found]
