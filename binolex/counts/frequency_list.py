"""How often every phrase of a selection is used, known before any phrase's uses are read.

A list can then read the uses of only those that it shows.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, TypeVar

import numpy as np

from binolex.arrays import Ints, Numbers
from binolex.counts.interface import Counts, divide
from binolex.counts.phrases import Phrase, phrases_in
from binolex.store.read import coordinations
from binolex.store.read.totals import CountedTypes, TypeTotals, in_group, type_totals
from binolex.store.select.groups import Group

Row = TypeVar("Row")

_FIRST_BATCH = 27  # a table's 25 rows, one to show that there are more, and one to spare


class FrequencyList(ABC):
    keys: Ints  # the same for a pair in any selection of the store, and in either order
    totals: Ints  # both orders together

    @abstractmethod
    def phrases(self, chosen: Ints) -> dict[int, Phrase]:
        """The phrases at these places of the list, with their uses, by their keys."""

    @abstractmethod
    def totals_within(self, types: Ints) -> Ints:
        """For each phrase, how many of its uses have one of these types."""

    def spellings(self) -> tuple[list[str], Ints, Ints] | None:
        """One spelling of each pair: a word list, and the places in it of the two words."""
        return None


def frequency_lists(
    counts: Counts, groups: list[Group], touching: list[str] | None = None
) -> Iterator[FrequencyList]:
    """One for each group. `touching` is as in `Counts.phrases`."""
    selection, store = counts.selection, counts.subcorpus.store
    if counts.is_text:
        totals = [type_totals(store, group, touching) for group in groups]
        used = totals[0].types if len(totals) == 1 else _all_types(totals)
        types = CountedTypes(store, selection.counted, used, selection.unit)
        keys, spellings = types.keys(), cache(types.spellings)
        pairs = zip(groups, totals, strict=True)
        return (_OfText(counts, group, own, types, keys, spellings) for group, own in pairs)
    phrases = list(counts.phrases(touching).values())
    parts = [phrases] if groups == [counts.subcorpus.everything] else divide(phrases, groups)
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


def _all_types(totals: list[TypeTotals]) -> Ints:
    listed = np.concatenate([np.zeros(0, np.int64), *(own.types for own in totals)])
    return np.flatnonzero(np.bincount(listed))


class _OfText(FrequencyList):
    def __init__(
        self,
        counts: Counts,
        group: Group,
        totals: TypeTotals,
        types: CountedTypes,
        keys: Ints,
        spellings: Callable[[], tuple[list[str], Ints, Ints]],
    ) -> None:
        self._counts, self._spellings = counts, spellings
        self._documents = in_group(counts.subcorpus.store, group)
        is_counted, self._places = types.places(totals.types)
        self._types, self._times = totals.types[is_counted], totals.times[is_counted]
        self.keys, self._phrase_of = np.unique(keys[self._places], return_inverse=True)
        self.totals = np.bincount(self._phrase_of, self._times).astype(np.int64)

    def phrases(self, chosen: Ints) -> dict[int, Phrase]:
        is_chosen, subcorpus = np.zeros(len(self.keys), bool), self._counts.subcorpus
        is_chosen[chosen] = True
        wanted = np.flatnonzero(is_chosen[self._phrase_of])
        ids, keys = self._types[wanted].tolist(), self.keys[self._phrase_of[wanted]].tolist()
        key_of = dict(zip(ids, keys, strict=True))
        types = coordinations.types_numbered(subcorpus.store, ids)
        found = phrases_in(
            coordinations.uses(subcorpus, types, self._documents), subcorpus.selection.unit
        )
        return {key_of[(p.forward or p.backward)[0].type_id]: p for p in found.values()}

    def totals_within(self, types: Ints) -> Ints:
        return np.bincount(self._phrase_of, self._times * np.isin(self._types, types)).astype(
            np.int64
        )

    def spellings(self) -> tuple[list[str], Ints, Ints]:
        words, first, last = self._spellings()
        one_of_each = np.zeros(len(self.keys), np.int64)
        one_of_each[self._phrase_of] = self._places
        return words, first[one_of_each], last[one_of_each]


class _Listed(FrequencyList):
    """Of n-grams, whose spellings SQL cannot put together, so that all their uses are read."""

    def __init__(self, counts: Counts, phrases: list[Phrase]) -> None:
        self._phrases = phrases
        self.keys = np.array([hash(frozenset(p.items)) for p in phrases], np.int64)
        self.totals = np.array([_known_uses(counts, p) for p in phrases], np.int64)

    def phrases(self, chosen: Ints) -> dict[int, Phrase]:
        return {int(self.keys[place]): self._phrases[place] for place in chosen}

    def totals_within(self, types: Ints) -> Ints:
        wanted = set(types.tolist())
        own = (sum(use.times for use in p.uses if use.type_id in wanted) for p in self._phrases)
        return np.fromiter(own, np.int64)


def _known_uses(counts: Counts, phrase: Phrase) -> int:
    return sum(filter(None, counts.plain(phrase) or counts.tally(phrase).shown))
