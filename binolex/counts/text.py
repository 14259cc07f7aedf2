"""Counts from the documents of a selection."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from statistics import median_low

from binolex.counts.damping import USUAL_DOCUMENTS, tally
from binolex.counts.interface import Counts, GroupTally
from binolex.counts.phrases import Phrase, PhraseFinder, phrases_in
from binolex.counts.shares import Tally
from binolex.errors import RequestError
from binolex.records import Coverage, Words
from binolex.store.read import pairs
from binolex.store.select.groups import Group
from binolex.store.select.subcorpus import Subcorpus, why_lacking
from binolex.text.vocabulary import is_usually_lower_case

Arrangement = tuple[int, ...]  # for each place in a use, which of the items asked about has it

_NEVER = Tally()


class TextCounts(Counts):
    is_text = True

    def __init__(self, subcorpus: Subcorpus) -> None:
        super().__init__(subcorpus)
        self._positions: dict[str, tuple[int, int]] = {}

    @cached_property
    def _documents(self) -> int:
        """How many documents are selected, counted only as far as damping needs."""
        return self.subcorpus.count_documents(at_most=USUAL_DOCUMENTS)

    @cached_property
    def unseen(self) -> Tally:
        """The tally of a phrase with no use. It is unknown in unsearched or abridged text."""
        if self.subcorpus.lacking and not self._documents:
            reason = why_lacking(self.subcorpus.missing)
            return Tally(lone=(None, None), caveat=f"the text {reason}")
        if not self.subcorpus.all_hold(Coverage.RARE_PAIRS):
            return Tally(
                lone=(None, None),
                caveat="too rare, as a pair or a list, for its counts to have been kept",
            )
        return Tally()

    def by_lemma(self, wanted: Sequence[Words]) -> list[Phrase]:
        identified = self.finder.identify(wanted)
        held = (found.lemmas for found in identified if found.is_stored)
        uses = defaultdict(list)
        for use in self.uses_of(held):
            uses[frozenset(use.lemmas)].append(use)
        return [Phrase.of(own.lemmas, uses[frozenset(own.lemmas)], "lemma") for own in identified]

    def phrases(self, touching: list[str] | None = None) -> dict[Words, Phrase]:
        return phrases_in(self.uses_touching(touching), self.selection.unit)

    def orders(self, lists: Sequence[Words]) -> list[dict[Arrangement, Tally]]:
        """For each list, every order that occurs, against all the others."""
        unit = self.selection.unit
        return [
            {
                tuple(map(phrase.items.index, order)): self.tally(
                    Phrase.of(order, phrase.uses, unit)
                )
                for order in sorted(phrase.orders(unit))
            }
            for phrase in self.find(lists)
        ]

    def counterparts(self, phrases: Sequence[Phrase], origin: Counts) -> list[Phrase]:
        if not (origin.is_text and origin.subcorpus.store is self.subcorpus.store):
            return super().counterparts(phrases, origin)
        own = self.phrases()  # one pass is quicker than a look-up for each
        return [own.get(items) or Phrase(items, [], []) for items, _, _ in phrases]

    def tally(self, phrase: Phrase, group: Group | None = None) -> Tally:
        if phrase.forward or phrase.backward:
            documents = group.documents if group else self._documents
            return tally(phrase.forward, phrase.backward, documents)
        if self.unseen.lone:
            return _NEVER if group or self._is_kept(phrase.items) else self.unseen
        if self._is_redacted and self._may_be_redacted(phrase.items):
            return replace(_NEVER, caveat="a store without text may lack a rare name or phrase")
        return _NEVER

    def _is_kept(self, items: Words) -> bool:
        """Whether an abridged store has this phrase outside the selection.

        It keeps all of a phrase's uses or none, so a count of zero in the selection is then true.
        """
        if not (self.selection.is_narrowed and self._documents):
            return False
        finder = PhraseFinder(self.subcorpus.store, self.language, self.role)
        return bool(finder.identify([items])[0].spellings)

    @cached_property
    def _is_redacted(self) -> bool:
        is_of_words = self.selection.counted.items == "words"
        return not self.subcorpus.all_hold(
            Coverage.RARE_WORDS if is_of_words else Coverage.RARE_PHRASES
        )

    def _may_be_redacted(self, items: Words) -> bool:
        return self.selection.counted.items != "words" or not all(map(is_usually_lower_case, items))

    def positional(self, words: Iterable[str]) -> Mapping[str, tuple[int, int]]:
        keys = {word: word for word in words if word not in self._positions}
        if self.selection.unit == "lemma":
            lemmas = {word: found for word in keys if len(found := self.finder.lemmas(word)) > 1}
            commonest = pairs.commonest_lemmas(self.subcorpus, list(lemmas))
            keys |= {word: commonest.get(word, found[0]) for word, found in lemmas.items()}
        if keys:
            counted = pairs.positional_counts(
                self.subcorpus, list(keys.values()), self.selection.unit
            )
            self._positions |= {word: counted[key] for word, key in keys.items()}
        return self._positions

    def groups(self, key: str) -> list[Group]:
        return self.subcorpus.groups(key)

    def over_time(self, items: Words, step: int) -> list[GroupTally]:
        return self.by_group(items, self.periods(step))

    def middle_year(self) -> int:
        years = [int(year.value or 0) for year in self.periods(1) for _ in year.ids]
        later = [year for year in years if year >= max(years[0] + 1, median_low(years))]
        if not later:
            raise RequestError("Every document is of one year, so nothing can have changed.")
        return later[0]
