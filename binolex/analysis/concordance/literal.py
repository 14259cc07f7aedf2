"""Finds a phrase word for word."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from binolex.analysis.patterns import as_glob, has_wildcard
from binolex.errors import RequestError
from binolex.store.read import sentences
from binolex.store.read.words import matching_forms
from binolex.store.select.scope import Scope
from binolex.text.spelling import dotless, normalise
from binolex.text.tokens import split_clitic, split_tokens

# A sample is drawn from the hits of sentences chosen at random, once those have this many and
# twenty times the sample, so that two of its lines seldom share a sentence.
_LEAST_POOL, _POOL_TIMES = 2000, 20


class PhraseHit(NamedTuple):
    sentence_id: int
    first_token: int
    last_token: int


class Company(NamedTuple):
    """A word that must stand within so many tokens."""

    forms: set[int]
    left: int
    right: int

    @classmethod
    def of(cls, scope: Scope, typed: str, left: int, right: int) -> "Company":
        if len(typed.split()) != 1:
            raise RequestError(f"Give one word that is to be near, not {typed!r:.60}.")
        return cls(
            matching_forms(scope.store, as_glob(dotless(typed, scope.language))), left, right
        )

    def is_around(self, tokens: list[int], start: int, end: int) -> bool:
        window = tokens[max(start - self.left, 0) : start] + tokens[end : end + self.right]
        return not self.forms.isdisjoint(window)


def literal_hits(
    scope: Scope, parts: Sequence[str], company: Company | None, sample: int | None, seed: int
) -> Iterator[PhraseHit]:
    """In corpus order. Where only a `sample` is wanted of very many, enough to draw it from."""
    spellings = {tuple(parts), tuple(piece for part in parts for piece in split_clitic(part))}
    searches = [_Search(scope, spelling, company) for spelling in spellings]
    searches = [search for search in searches if all(search.wanted)]
    pool = sample and _pool(scope, searches, max(_LEAST_POOL, _POOL_TIMES * sample), seed)
    return iter(pool) if pool else heapq.merge(*(search.hits() for search in searches))


class _Search:
    def __init__(self, scope: Scope, parts: Sequence[str], company: Company | None) -> None:
        slots = [slot for part in parts for slot in _slots(scope, part)]
        self._scope, self._company, self._length = scope, company, len(slots)
        self._fixed = [(offset, forms) for offset, forms in enumerate(slots) if forms is not None]
        if not self._fixed:
            raise RequestError("A phrase needs at least one word besides its wildcards.")
        self.wanted = [forms for _, forms in self._fixed] + ([company.forms] if company else [])

    def hits(self, among: list[int] | None = None) -> Iterator[PhraseHit]:
        """In the sentences with these ids, or else in all."""
        if among is None:
            found = sentences.sentences_with(self._scope, self.wanted)
        else:
            found = sentences.sentences_numbered(self._scope.store, among)
        ((anchor, anchor_forms), *others), company = self._fixed, self._company
        return (
            PhraseHit(sentence, start, start + self._length - 1)
            for sentence, tokens in found
            for start in range(len(tokens) - self._length + 1)
            if tokens[start + anchor] in anchor_forms
            and all(tokens[start + offset] in forms for offset, forms in others)
            and (company is None or company.is_around(tokens, start, start + self._length))
        )


def _pool(scope: Scope, searches: list[_Search], size: int, seed: int) -> list[PhraseHit]:
    """Empty if the hits are so few that all may as well be found."""
    import numpy as np

    from binolex.store.read.drawing import candidate_sentences

    candidates = candidate_sentences(scope, [search.wanted for search in searches])
    rng, drawn = np.random.default_rng(seed), size
    while 4 * drawn <= len(candidates):
        among = np.sort(rng.choice(candidates, drawn, replace=False, shuffle=False)).tolist()
        found = sorted(chain.from_iterable(search.hits(among) for search in searches))
        if len(found) >= size:
            return found
        drawn = int(drawn * 1.25 * size / max(len(found), 1))
    return []


def _slots(scope: Scope, part: str) -> list[set[int] | None]:
    """The forms that each token of `part` may have. None allows any."""
    if as_glob(part) == "*":
        return [None]
    store = scope.store
    whole = matching_forms(store, as_glob(part))
    if whole or has_wildcard(part):
        return [whole]
    forms = split_tokens(normalise(part), scope.language)  # as in "pepper,"
    return [matching_forms(store, as_glob(form)) for form in forms]
