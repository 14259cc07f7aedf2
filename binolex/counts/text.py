"""Counts from the documents of a selection."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import chain
from statistics import median_low

from binolex.counts.damping import USUAL_DOCUMENTS, tally
from binolex.counts.interface import Counts, GroupTally
from binolex.counts.phrases import Identified, Phrase, PhraseFinder, phrases_in, turned
from binolex.counts.shares import Tally
from binolex.errors import RequestError
from binolex.records import Holds, WordPair
from binolex.store.read import coordinations, pairs
from binolex.store.read.coordinations import CoordinationUse, key_of, shape_of
from binolex.store.read.pairs import Use
from binolex.store.select.groups import Group
from binolex.store.select.scope import Scope, why_lacking
from binolex.text.items import as_items, as_pair
from binolex.text.lemmas import lemmatise

_NEVER = Tally()


def as_use(row: CoordinationUse, lemmas: WordPair, forms: WordPair) -> Use:
    use = Use(
        *lemmas,
        *forms,
        pos=row.pos,
        document=row.document,
        document_words=row.document_words,
        author=row.author,
        times=row.times,
        fingerprints=row.fingerprint,
        in_lists=0,
    )
    return use._replace(**row.pooling._asdict()) if row.pooling else use


class TextCounts(Counts):
    is_text = True

    def __init__(self, scope: Scope) -> None:
        super().__init__(scope)
        self._positions: dict[str, tuple[int, int]] = {}
        self._periods = cache(self._find_periods)

    @cached_property
    def _documents(self) -> int:
        """Counted only as far as damping needs."""
        return self.scope.count_documents(at_most=USUAL_DOCUMENTS)

    @cached_property
    def unseen(self) -> Tally:
        """No count is known to be zero if the text was not searched, or has been abridged."""
        if self.scope.lacking and not self._documents:
            return Tally(lone=(None, None), caveat=f"the text {why_lacking(self.scope.needs)}")
        if not self.scope.all_hold(Holds.RARE_PAIRS):
            return Tally(
                lone=(None, None),
                caveat="too rare, as a pair or a list, for its counts to have been kept",
            )
        return Tally()

    def by_lemma(self, wanted: Sequence[WordPair]) -> list[Phrase]:
        identified = self.finder.identify(wanted)
        held = {phrase.lemmas for phrase in identified if phrase.spellings}
        uses = defaultdict(list)
        for use in pairs.lemma_uses(self.scope, sorted(held | set(map(turned, held)))):
            uses[use.lemmas].append(use)
        lemmas = [found.lemmas for found in identified]
        if self.selection.counted.framed:
            lemmas = list(map(self._framed_lemmas, identified))
            spelled = {
                *wanted,
                *(s for found in identified for s in (found.lemmas, *found.spellings)),
            }
            for use in self._framed(key_of(forms, self.language) for forms in spelled):
                uses[use.lemmas].append(use)
        return [Phrase(pair, uses[pair], uses[turned(pair)]) for pair in lemmas]

    def phrases(self, touching: list[str] | None = None) -> dict[WordPair, Phrase]:
        uses = pairs.all_uses(self.scope, touching)
        framed = self._framed(None) if self.selection.counted.framed else ()
        return phrases_in(chain(uses, framed), self.selection.unit)

    def _framed(self, keys: Iterable[int] | None) -> Iterator[Use]:
        """Uses such as "the cat and the dog", under the lemmas that "cat and dog" has."""
        counted = self.selection.counted
        rows = [
            row
            for row in coordinations.uses(self.scope, "framed", keys)
            if counted.takes_frame("".join(row.items), row.pos)
        ]
        spellings = [as_pair(row.items) for row in rows]
        finder = PhraseFinder(self.scope.store, self.language, self.role)
        for row, forms, found in zip(rows, spellings, finder.identify(spellings), strict=True):
            yield as_use(row, self._framed_lemmas(found), forms)

    def _framed_lemmas(self, found: Identified) -> WordPair:
        """Two words that are never joined without a frame are taken for nouns."""
        if found.spellings:
            return found.lemmas
        a, b = (lemmatise(word, "NOUN", self.language) for word in found.lemmas)
        return found.lemmas if a == b else (a, b)

    def counterparts(self, phrases: Sequence[Phrase], origin: Counts) -> list[Phrase]:
        if not (origin.is_text and origin.scope.store is self.scope.store):
            return super().counterparts(phrases, origin)
        own = self.phrases()  # one pass is quicker than a look-up for each
        return [own.get(pair) or Phrase(pair, [], []) for pair, _, _ in phrases]

    def tally(self, phrase: Phrase, group: Group | None = None) -> Tally:
        if not (phrase.forward or phrase.backward):
            is_zero = group or not self.unseen.lone or self._is_kept(phrase.pair)
            return _NEVER if is_zero else self.unseen
        return tally(phrase.forward, phrase.backward, group.documents if group else self._documents)

    def _is_kept(self, pair: WordPair) -> bool:
        """An abridged store has all of a phrase's uses or none, so one shows a zero to be true."""
        if not (self.selection.conditions and self._documents):
            return False
        items = as_items(pair)
        if shape_of(items) != "framed":
            return coordinations.is_stored(self.scope.store, items)
        return bool(
            PhraseFinder(self.scope.store, self.language, self.role).identify([pair])[0].spellings
        )

    def positional(self, words: Iterable[str]) -> Mapping[str, tuple[int, int]]:
        keys = {word: word for word in words if word not in self._positions}
        if self.selection.unit == "lemma":
            lemmas = {word: found for word in keys if len(found := self.finder.lemmas(word)) > 1}
            commonest = pairs.commonest_lemmas(self.scope, list(lemmas))
            keys |= {word: commonest.get(word, found[0]) for word, found in lemmas.items()}
        if keys:
            counted = pairs.positional_counts(self.scope, list(keys.values()), self.selection.unit)
            self._positions |= {word: counted[key] for word, key in keys.items()}
        return self._positions

    def groups(self, key: str) -> list[Group]:
        return self.scope.groups(key)

    def over_time(self, pair: WordPair, step: int) -> list[GroupTally]:
        return self.by_group(pair, self._periods(step))

    def middle_year(self) -> int:
        years = [int(year.value or 0) for year in self._periods(1) for _ in year.ids]
        later = [year for year in years if year >= max(years[0] + 1, median_low(years))]
        if not later:
            raise RequestError("Every document is of one year, so nothing can have changed.")
        return later[0]

    def _find_periods(self, step: int) -> list[Group]:
        groups = self.scope.groups("year", lambda year: int(year) // step * step)
        if not (periods := [group for group in groups if group.value is not None]):
            raise RequestError("No document has a year. Give them one.", see="ingest(metadata=...)")
        return periods
