"""Counts from n-gram files, where a missing line is never simply a zero."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import replace
from functools import lru_cache

from binolex.corpus.ngrams.coverage import NgramCoverage, spelled
from binolex.counts.interface import Counts, GroupTally
from binolex.counts.phrases import Phrase, phrases_in
from binolex.counts.shares import Tally
from binolex.errors import RequestError
from binolex.records import Shape, Words
from binolex.store.read import coordinations, ngrams, pairs
from binolex.store.select.conditions import Condition
from binolex.store.select.groups import Group
from binolex.store.select.subcorpus import Subcorpus

ByYear = Counter[int]
_NO_YEAR = 0
_LOWER_CASE = "lll"


def turned(pair: Words) -> Words:
    return pair[::-1]


class NgramCounts(Counts):
    """N-grams have no lemmas, so the store's text says which spellings are one (the paper, 4.2)."""

    is_text = False

    def __init__(self, subcorpus: Subcorpus) -> None:
        super().__init__(subcorpus)
        self._coverage = NgramCoverage(ngrams.coverages(subcorpus))
        self._years = _years_allowed(subcorpus.selection.conditions)
        self._lines = lru_cache(64)(self._read_lines)

    def by_lemma(self, wanted: Sequence[Words]) -> list[Phrase]:
        return [
            self._phrase(lemmas, spellings)
            if typed in {lemmas, *spellings}
            else self._phrase(typed)
            for typed, (lemmas, spellings, *_) in zip(
                wanted, self.finder.identify(wanted), strict=True
            )
        ]

    def _phrase(self, pair: Words, spellings: Set[Words] = frozenset()) -> Phrase:
        forms = {pair, *spellings}
        uses = list(self.uses_of(forms))
        forward = [use for use in uses if use.forms in forms]
        return Phrase(pair, forward, [use for use in uses if use.forms[::-1] in forms])

    def phrases(self, touching: list[str] | None = None) -> dict[Words, Phrase]:
        found, store = phrases_in(self.uses_touching(touching), "form"), self.subcorpus.store
        if self.selection.unit == "form":
            return found
        has_role = coordinations.role_sql(self.subcorpus.store, self.role)
        in_text = f"shape = {Shape.WORDS:d} AND {has_role} AND is_of_text"
        types = coordinations.types_touching(store, None, in_text)
        totals, attested = (
            coordinations.totals_in_text(store, types, self.language),
            defaultdict(set),
        )
        for own in (own for own in types if own.id in totals):
            lemmas = tuple(sorted(own.lemmas))
            attested[lemmas].add(own.forms_for(lemmas))
        for lemmas, spellings in attested.items():
            listed = [min(forms, turned(forms)) for forms in {lemmas, *spellings}]
            if any(forms in found for forms in listed):
                for forms in listed:
                    found.pop(forms, None)
                found[lemmas] = self._phrase(lemmas, spellings)
        return found

    def plain(self, phrase: Phrase) -> tuple[int, int] | None:
        if self._coverage.is_complete and self._years is None:
            return phrase.counts
        found = self.tally(phrase)
        return None if found.lone else (found.ab, found.ba)

    def tally(self, phrase: Phrase, group: Group | None = None) -> Tally:
        """Only spellings whose two orders both lie in loaded files are counted."""
        spellings = list(phrase.spellings())
        ab, ba = (side.total() for side in self._by_year(spellings))
        lines_ab, lines_ba = (
            [line for order in orders for line in self._lines(order)]
            for orders in (spellings, map(turned, spellings))
        )
        if not ((ab and ba) or self._comparable(phrase.commonest_forms(), _LOWER_CASE)):
            one, two = (sum(years.total() for _, years in lines) for lines in (lines_ab, lines_ba))
            return Tally(lone=(one or None, two or None), sentences=None)
        # An order that is listed as zero, or only in other years, is not under the cutoff.
        hidden_ab, hidden_ba = (
            0 if count or _LOWER_CASE in dict(lines) else max(self._coverage.cutoff - 1, 0)
            for count, lines in ((ab, lines_ab), (ba, lines_ba))
        )
        return Tally(ab, ba, sentences=None, hidden_ab=hidden_ab, hidden_ba=hidden_ba).undamped()

    def positional(self, words: Iterable[str]) -> Mapping[str, tuple[int, int]]:
        """Files are split by first word, so part of a set would favour the words that it has."""
        if self._coverage.is_complete and self._years is None:
            return pairs.positional_counts(self.subcorpus, list(words), "form")
        return dict.fromkeys(words, (0, 0))

    def groups(self, key: str) -> list[Group]:
        raise RequestError("N-grams have no metadata to group by, but only years.", see="trend()")

    def over_time(self, items: Words, step: int) -> list[GroupTally]:
        (phrase,) = self.find([items])
        if (whole := self.tally(phrase)).lone:
            raise RequestError(f"There is no trend: {whole.note}. Load it.", see="import_ngrams()")
        forward, backward = Counter[int](), Counter[int]()
        for periods, years in zip(
            (forward, backward), self._by_year(phrase.spellings()), strict=True
        ):
            if years[_NO_YEAR]:
                raise RequestError(
                    f"{self.subcorpus.names[0]} has no years, as Google Books files do."
                )
            for year, count in years.items():
                periods[year // step * step] += count
        return [
            GroupTally(year, replace(whole, ab=forward[year], ba=backward[year]).undamped(), None)
            for year in sorted(forward + backward)
        ]

    def middle_year(self) -> int:
        raise RequestError("Give the year that divides the n-grams in two.", see="split")

    def _by_year(self, spellings: Iterable[Words]) -> tuple[ByYear, ByYear]:
        sides: tuple[ByYear, ByYear] = Counter(), Counter()
        for pair in spellings:
            for side, order in zip(sides, (pair, turned(pair)), strict=True):
                for casing, years in self._lines(order):
                    side.update(years if self._comparable(pair, casing) else {})
        return sides

    def _comparable(self, pair: Words, casing: str) -> bool:
        orders, joiner = (pair, turned(pair)), self.joiner.strip()
        return all(
            self._coverage.covers(spelled(x, joiner, y, casing))
            or casing in dict(self._lines((x, y)))
            for x, y in orders
        )

    def _read_lines(self, order: Words) -> list[tuple[str, ByYear]]:
        found = []
        for casing, count, listed in ngrams.lines(self.subcorpus, order):
            if self._years is not None and not listed:
                raise RequestError(f"{self.subcorpus.names[0]} has no years to choose from.")
            years: ByYear = Counter()
            for year, matches, *_ in json.loads(f"[{listed}]") or [(_NO_YEAR, count)]:
                years[year] += matches * (self._years is None or year in self._years)
            found.append((casing, years))
        return found


def _years_allowed(conditions: Sequence[str]) -> set[int] | None:
    years = set(range(1, 3000))
    for typed in conditions:
        condition = Condition.parse(typed)
        named = condition.named(range(1, 3000))
        if condition.key.lower() != "year" or not (named and condition.value[-1] in "0123456789."):
            raise RequestError(
                f"N-grams have no metadata but the year, as in year=1900..1949, not {typed!r}."
            )
        years = {year for year in years if (year in named) != condition.excludes}
    return years if conditions else None
