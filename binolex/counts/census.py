"""How often every pair of a selection is used, known before any pair's uses are read.

A list can then read the uses of only those pairs that it shows.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, TypeVar

import numpy as np

from binolex.arrays import Ints, Numbers
from binolex.counts.coordinations import CoordinationCounts
from binolex.counts.interface import Counts, divide
from binolex.counts.phrases import Phrase, phrases_in
from binolex.store.file.background import read_meanwhile
from binolex.store.read import coordinations, pairs
from binolex.store.read.totals import (
    Conjuncts,
    PairTotals,
    hashes,
    in_group,
    pair_totals,
    set_totals,
)
from binolex.store.select.groups import Group
from binolex.text.items import as_items

Row = TypeVar("Row")

_FIRST_BATCH = 27  # a table's 25 rows, one to show that there are more, and one to spare


class Census(ABC):
    keys: Ints  # the same for a pair in any selection of the store, and in either order
    totals: Ints  # both orders together

    @abstractmethod
    def phrases(self, chosen: Ints) -> dict[int, Phrase]:
        """Those at these places, by their keys."""

    def spellings(self) -> tuple[list[str], Ints, Ints] | None:
        """For pairs of single words: some words, and the places in them of one spelling of each."""
        return None


def censuses(
    counts: Counts, groups: list[Group], touching: list[str] | None = None
) -> Iterator[Census]:
    """One for each group. `touching` is as in `Counts.phrases`."""
    selection, store = counts.selection, counts.scope.store
    if isinstance(counts, CoordinationCounts) and selection.unit == "lemma":
        wanted = coordinations.sets_containing(store, touching[0]) if touching else None
        return (_OfSets(counts, group, wanted) for group in groups)
    is_of_words = selection.counted.items == "words" and not selection.counted.framed
    if counts.is_text and is_of_words and touching is None:  # some words' pairs have an index
        return _of_words(counts, groups)
    phrases = list(counts.phrases(touching).values())
    parts = [phrases] if groups == [counts.scope.everything] else divide(phrases, groups)
    return (_Listed(counts, part) for part in parts)


def best_first(
    bounds: Numbers,
    rows_at: Callable[[Ints], Iterable[Row]],
    key: Callable[[Row], tuple[Any, ...]],
) -> Iterator[Row]:
    """Rows sorted by `key`, each made only when it may be the next.

    A key starts with a score made negative, and no row's score is above the bound at its place.
    A place whose bound is -inf has no row.
    """
    places = np.flatnonzero(bounds > -np.inf)
    places = places[np.argsort(-bounds[places], kind="stable")]
    waiting: list[Row] = []
    start, size = 0, _FIRST_BATCH
    while start < len(places):
        waiting = sorted([*waiting, *rows_at(places[start : start + size])], key=key)
        start, size = start + size, 2 * size
        # The margin allows for a bound that was rounded otherwise than its score.
        unread = bounds[places[start]] + 1e-9 if start < len(places) else -np.inf
        ready = sum(-key(row)[0] > unread for row in waiting)
        yield from waiting[:ready]
        del waiting[:ready]


def _of_words(counts: Counts, groups: list[Group]) -> Iterator[Census]:
    store, counted = counts.scope.store, counts.selection.counted
    with read_meanwhile(store, partial(Conjuncts, store, counted)) as conjuncts:
        for group in groups:
            totals = pair_totals(store, group, counted)
            yield _OfWords(counts, group, totals, conjuncts())


class _OfWords(Census):
    def __init__(
        self, counts: Counts, group: Group, totals: PairTotals, conjuncts: Conjuncts
    ) -> None:
        self._counts, self._conjuncts = counts, conjuncts
        self._documents = in_group(counts.scope.store, group)
        first, second, times = conjuncts.sift(totals)
        self._ids = np.column_stack([first, second]).astype(np.int32)
        words = conjuncts.lemmas if counts.selection.unit == "lemma" else conjuncts.forms
        keys = _pair_keys(*words[self._ids].T)
        self.keys, self._place_of_row = np.unique(keys, return_inverse=True)
        self.totals = np.bincount(self._place_of_row, times).astype(np.int64)

    def phrases(self, chosen: Ints) -> dict[int, Phrase]:
        is_chosen = np.zeros(len(self.keys), bool)
        is_chosen[chosen] = True
        wanted = self._ids[is_chosen[self._place_of_row]].tolist()
        uses = pairs.conjunct_uses(self._counts.scope, wanted, self._documents)
        found = phrases_in(uses, self._counts.selection.unit)
        keys = _pair_keys(hashes([a for a, _ in found]), hashes([b for _, b in found]))
        return dict(zip(keys.tolist(), found.values(), strict=True))

    def spellings(self) -> tuple[list[str], Ints, Ints]:
        forms = np.zeros((len(self.keys), 2), np.int64)
        forms[self._place_of_row] = self._conjuncts.spelling_of[self._ids]
        return self._conjuncts.spellings, forms[:, 0], forms[:, 1]


def _pair_keys(one: Ints, two: Ints) -> Ints:
    """Of two words' hashes. Among a million pairs, two collide with a chance under 1e-7."""
    keys: Ints = one + two
    return keys


class _OfSets(Census):
    def __init__(self, counts: CoordinationCounts, group: Group, wanted: list[int] | None) -> None:
        self._counts, self._group = counts, group
        keys, totals = set_totals(counts.scope.store, group, counts.shape, counts.selection.counted)
        kept = slice(None) if wanted is None else np.isin(keys, wanted)
        self.keys, self.totals = keys[kept], totals[kept]

    def phrases(self, chosen: Ints) -> dict[int, Phrase]:
        found = self._counts.of_sets(self.keys[chosen].tolist(), self._group)
        return {coordinations.key_of(as_items(p.pair), self._counts.language): p for p in found}


class _Listed(Census):
    """All the uses have been read: they are few, or SQL cannot say which belong together."""

    def __init__(self, counts: Counts, phrases: list[Phrase]) -> None:
        self._phrases = phrases
        self.keys = np.array([hash(frozenset(as_items(p.pair))) for p in phrases], np.int64)
        self.totals = np.array([_known_uses(counts, p) for p in phrases], np.int64)

    def phrases(self, chosen: Ints) -> dict[int, Phrase]:
        return {int(self.keys[place]): self._phrases[place] for place in chosen}


def _known_uses(counts: Counts, phrase: Phrase) -> int:
    return sum(filter(None, counts.plain(phrase) or counts.tally(phrase).shown))
