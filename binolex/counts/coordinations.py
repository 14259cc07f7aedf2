"""Counts of phrase pairs and of lists.

A list is counted as a pair is, with the order asked about on one side and all others on the other.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from binolex.counts.interface import Counts
from binolex.counts.phrases import Phrase, turned
from binolex.counts.shares import Tally
from binolex.counts.text import TextCounts, as_use
from binolex.records import Holds, WordPair
from binolex.store.read import coordinations
from binolex.store.read.coordinations import CoordinationUse, Shape, key_of
from binolex.store.select.groups import Group
from binolex.text.items import as_items, as_pair, item_stems

Arrangement = tuple[int, ...]  # for each place in a use, which of the items asked about has it


class CoordinationCounts(TextCounts):
    @property
    def shape(self) -> Shape:
        return "list" if self.selection.counted.items == "lists" else "phrases"

    def by_lemma(self, wanted: Sequence[WordPair]) -> list[Phrase]:
        lists = list(map(as_items, wanted))
        return list(map(self._phrase, lists, self._uses_of(lists)))

    def phrases(self, touching: list[str] | None = None) -> dict[WordPair, Phrase]:
        """Each in its commonest order and spelling. `touching` has one GLOB for part of an item."""
        keys = coordinations.sets_containing(self.scope.store, touching[0]) if touching else None
        return {phrase.pair: phrase for phrase in self.of_sets(keys, self.scope.everything)}

    def of_sets(self, keys: Iterable[int] | None, group: Group) -> list[Phrase]:
        by_set: dict[object, list[CoordinationUse]] = defaultdict(list)
        by_form = self.selection.unit == "form"
        for use in self._uses(keys):
            if use.document in group.sizes:
                by_set[tuple(sorted(use.items)) if by_form else use.set_key].append(use)
        return [self._phrase(self._commonest(uses), uses) for uses in by_set.values()]

    def tally(self, phrase: Phrase, group: Group | None = None) -> Tally:
        found = super().tally(phrase, group)
        if found.caveat or found.total or self._has_rare or self.unseen.lone:
            return found
        return replace(found, caveat="a store without text may lack a rare phrase or list")

    def orders(self, lists: Sequence[Sequence[str]]) -> list[dict[Arrangement, Tally]]:
        """For each list, every order that occurs, against all the others."""
        found = []
        for items, uses in zip(lists, self._uses_of(lists), strict=True):
            if self.selection.unit == "form":
                uses = [use for use in uses if set(use.items) == set(items)]
            arrangements = sorted({self._arrangement(items, use) for use in uses})
            found.append(
                {a: self.tally(self._phrase([items[n] for n in a], uses)) for a in arrangements}
            )
        return found

    def commoner_first(self, phrase: Phrase) -> Phrase:
        return phrase if self.shape == "list" else super().commoner_first(phrase)

    def counterparts(self, phrases: Sequence[Phrase], origin: Counts) -> list[Phrase]:
        return self.find([phrase.pair for phrase in phrases])

    @cached_property
    def _has_rare(self) -> bool:
        return self.scope.all_hold(Holds.RARE_PHRASES)

    def _uses(self, keys: Iterable[int] | None) -> Iterable[CoordinationUse]:
        tags = self.selection.counted.pos
        uses = coordinations.uses(self.scope, self.shape, keys)
        return (use for use in uses if use.pos in tags) if tags else uses

    def _uses_of(self, lists: Sequence[Sequence[str]]) -> list[list[CoordinationUse]]:
        keys = [key_of(items, self.language) for items in lists]
        by_set = defaultdict(list)
        for use in self._uses(keys):
            by_set[use.set_key].append(use)
        return [by_set[key] for key in keys]

    def _commonest(self, uses: list[CoordinationUse]) -> Sequence[str]:
        if len(uses) == 1:
            return uses[0].items
        spellings = Counter[tuple[str, ...]]()
        for use in uses:
            spellings[tuple(use.items)] += use.times
        order_of = {items: tuple(item_stems(items, self.language)) for items in spellings}
        orders = Counter[tuple[str, ...]]()
        for items, times in spellings.items():
            orders[order_of[items]] += times
        return max(sorted(spellings), key=lambda s: (orders[order_of[s]], spellings[s]))

    def _arrangement(self, items: Sequence[str], use: CoordinationUse) -> Arrangement:
        stems = list(item_stems(items, self.language))
        return tuple(map(stems.index, item_stems(use.items, self.language)))

    def _phrase(self, items: Sequence[str], uses: list[CoordinationUse]) -> Phrase:
        phrase = Phrase(as_pair(items), [], [])
        for use in uses:
            places = self._arrangement(items, use)
            forms = as_pair([item for _, item in sorted(zip(places, use.items, strict=True))])
            if places == tuple(range(len(items))):
                phrase.forward.append(as_use(use, phrase.pair, forms))
            else:
                phrase.backward.append(as_use(use, turned(phrase.pair), turned(forms)))
        return phrase
