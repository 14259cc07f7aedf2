"""Counts from the documents of a selection."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from statistics import median_low

from binolex.counts.damping import USUAL_DOCUMENTS, tally
from binolex.counts.interface import Counts, GroupTally
from binolex.counts.phrases import Phrase, phrases_in, turned
from binolex.counts.shares import Tally
from binolex.errors import RequestError
from binolex.records import WordPair
from binolex.store import pairs
from binolex.store.scope import Group, Scope

_UNSEEN = Tally()


class TextCounts(Counts):
    is_text = True

    def __init__(self, scope: Scope) -> None:
        super().__init__(scope)
        self._positions: dict[str, tuple[int, int]] = {}

    @cached_property
    def _documents(self) -> int:
        """Counted only as far as damping needs."""
        return self.scope.count_documents(at_most=USUAL_DOCUMENTS)

    def by_lemma(self, wanted: Sequence[WordPair]) -> list[Phrase]:
        identified = self.finder.identify(wanted)
        held = {phrase.lemmas for phrase in identified if phrase.spellings}
        uses = defaultdict(list)
        for use in pairs.lemma_uses(self.scope, sorted(held | set(map(turned, held)))):
            uses[use.lemmas].append(use)
        return [Phrase(lemmas, uses[lemmas], uses[turned(lemmas)]) for lemmas, _ in identified]

    def phrases(self, touching: list[str] | None = None) -> dict[WordPair, Phrase]:
        return phrases_in(pairs.all_uses(self.scope, touching), self.selection.unit)

    def counterparts(self, phrases: Sequence[Phrase], origin: Counts) -> list[Phrase]:
        if not (origin.is_text and origin.scope.store is self.scope.store):
            return super().counterparts(phrases, origin)
        own = self.phrases()  # one pass is quicker than a look-up for each
        return [own.get(pair) or Phrase(pair, [], []) for pair, _, _ in phrases]

    def tally(self, phrase: Phrase, group: Group | None = None) -> Tally:
        if not (phrase.forward or phrase.backward):
            return _UNSEEN
        return tally(
            phrase.forward, phrase.backward, len(group.sizes) if group else self._documents
        )

    def positional(self, word: str) -> tuple[int, int]:
        if word not in self._positions:
            key, unit = word, self.selection.unit
            if unit == "lemma" and len(lemmas := self.finder.lemmas(word)) > 1:
                key = pairs.commonest_lemma(self.scope, word) or lemmas[0]
            self._positions[word] = pairs.positional_counts(self.scope, key, unit)
        return self._positions[word]

    def groups(self, key: str) -> list[Group]:
        return self.scope.groups(key)

    def over_time(self, pair: WordPair, step: int) -> list[GroupTally]:
        return self.by_group(pair, self._periods(step))

    def middle_year(self) -> int:
        years = [int(year.value or 0) for year in self._periods(1) for _ in year.sizes]
        later = [year for year in years if year >= max(years[0] + 1, median_low(years))]
        if not later:
            raise RequestError("Every document is of one year, so nothing can have changed.")
        return later[0]

    def _periods(self, step: int) -> list[Group]:
        groups = self.scope.groups("year", lambda year: int(year) // step * step)
        if not (periods := [group for group in groups if group.value is not None]):
            raise RequestError("No document has a year. Give them one.", see="ingest(metadata=...)")
        return periods
