"""Counts from n-gram files, where a missing line is never simply a zero."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from binolex.corpus.ngrams.coverage import Coverage, spelled
from binolex.counts.text import Counts, PairCounts, Tally
from binolex.errors import RequestError
from binolex.store import ngrams
from binolex.store.connection import Store
from binolex.store.corpora import Scope, is_abridged, scope_of
from binolex.store.pairs import Counted, Unit, WordPair, attested_forms, lemmas_of
from binolex.store.subcorpora import number_range, parse_condition
from binolex.text.languages import conjunction_for
from binolex.text.lemmas import possible_lemmas

ByYear = Counter[int]
_NO_YEAR = 0


def counts_of(store: Store, counted: Counted | None = None) -> Counts:
    scope = scope_of(store)
    if counted and replace(counted, pos=()) != Counted() and is_abridged(scope):
        raise RequestError(
            f'{", ".join(scope.names)} has only "and" between plain words. For other conjunctions, '
            "names, hyphenated words or adjectives, ingest texts of your own.",
            see="ingest()",
        )
    return (NgramCounts if scope.is_ngrams else Counts)(scope, counted)


class NgramCounts(Counts):
    def __init__(self, scope: Scope, counted: Counted | None = None) -> None:
        super().__init__(scope, counted)
        self.coverage = Coverage(ngrams.coverages(scope))
        self._joiner = conjunction_for(self.counted.conjunction, scope.language)
        self._years = [_years_allowed(condition) for condition in scope.store.conditions]

    def lemma(self, word: str) -> str:
        return word

    def positional(self, word: str, unit: Unit) -> tuple[int, int]:
        """Files are split by first word, so part of a set would favour the words that it has."""
        return super().positional(word, "form") if self.coverage.is_complete else (0, 0)

    def forms(self, a: str, b: str) -> set[WordPair]:
        """As in the paper, 4.2: the forms that text corpora attest, and the base forms."""
        readings = []
        for word in (a, b):
            known = sorted({lemma for _, lemma in lemmas_of(self.scope, [word])} - {word})
            readings.append(known[0] if known else possible_lemmas(word, self.scope.language)[0])
        bases = readings[0], readings[1]
        if bases[0] == bases[1]:
            return {(a, b)}
        return {
            (a, b),
            bases,
            *attested_forms(self.scope.store, bases),
            *attested_forms(self.scope.store, (a, b)),
        }

    def pairs(self, wanted: Sequence[WordPair]) -> list[PairCounts]:
        return [
            PairCounts(self.tally(self.forms(*pair), pair), self.tally({pair}, pair))
            for pair in wanted
        ]

    def tally(self, forms: set[WordPair], typed: WordPair) -> Tally:
        """Only spellings whose two orders both lie in loaded files are counted."""
        ab, ba = (sum(side.values()) for side in self.by_year(forms))
        if not self.coverage.is_complete and not ((ab and ba) or self._comparable(typed, "lll")):
            one, two = (self._loaded(order) for order in (typed, typed[::-1]))
            return Tally(lone=(one, two))
        hidden = max(self.coverage.cutoff - 1, 0)
        listed = [
            bool(ab or self._is_listed_as_zero(typed)),
            bool(ba or self._is_listed_as_zero(typed[::-1])),
        ]
        return Tally(ab, ba, 0, ab, ba, hidden * (not listed[0]), hidden * (not listed[1]))

    def _is_listed_as_zero(self, order: WordPair) -> bool:
        """Or listed only in other years, which comes to the same."""
        return any(casing == "lll" for casing, _ in self._lines(order))

    def by_year(self, forms: set[WordPair]) -> tuple[ByYear, ByYear]:
        sides: tuple[ByYear, ByYear] = Counter(), Counter()
        for pair in forms:
            for side, order in zip(sides, (pair, pair[::-1]), strict=True):
                for casing, years in self._lines(order):
                    side.update(years if self._comparable(pair, casing) else {})
        return sides

    def _comparable(self, pair: WordPair, casing: str) -> bool:
        orders = (pair, pair[::-1])
        return all(self.coverage.covers(spelled(x, self._joiner, y, casing)) for x, y in orders)

    def _loaded(self, order: WordPair) -> int | None:
        return sum(years.total() for _, years in self._lines(order)) or None

    def _lines(self, order: WordPair) -> list[tuple[str, ByYear]]:
        found = []
        for casing, count, listed in ngrams.lines(self.scope, self.counted, order):
            if self._years and not listed:
                raise RequestError(f"{self.scope.names[0]} has no years to choose from.")
            years: ByYear = Counter()
            for year, matches, *_ in json.loads(f"[{listed}]") or [(_NO_YEAR, count)]:
                years[year] += matches * all(
                    (low <= year <= high) == keep for low, high, keep in self._years
                )
            found.append((casing, years))
        return found


def _years_allowed(condition: str) -> tuple[float, float, bool]:
    key, operator, value = parse_condition(condition)
    span = number_range(operator, value)
    if key.lower() != "year" or span is None:
        raise RequestError(
            f"N-grams have no metadata but the year, as in year=1900..1949, not {condition!r}."
        )
    return *span, operator != "!="
