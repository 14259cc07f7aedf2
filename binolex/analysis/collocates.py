"""The words that keep a word company, by the measures of Rychlý 2008 and Church and Hanks 1990."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal, get_args

import numpy as np

from binolex.arrays import Flags, Ints
from binolex.counts.association import log_dice, mutual_information
from binolex.counts.capitals import Capitals
from binolex.counts.searching import whole_text_subcorpus
from binolex.counts.selecting import counts_in
from binolex.counts.words import WordCounts
from binolex.errors import check_choice, check_optional_number
from binolex.index.false_zeros import require_tags
from binolex.index.patterns import is_one_word, search_for
from binolex.index.search import Search, check_window
from binolex.index.text import Lexicon, StoredText, stored_word
from binolex.index.tree import Value
from binolex.records import USUAL_SPAN, Unit
from binolex.store.file.blocks import EDGE
from binolex.store.read.coordinations import matching_items
from binolex.store.select.selection import Selectable, Selection, selection_of
from binolex.store.select.subcorpus import pooled
from binolex.text.function_words import is_content_word
from binolex.text.tagsets import named_pos

Measure = Literal["log_dice", "mi", "count"]

_OPEN_CLASSES = {"NOUN", "PROPN", "VERB", "ADJ", "ADV"}
# Chance brings any two rare words together once or twice, and both measures then put them first.
_USUAL_LEAST_COUNTS = {"log_dice": 3, "mi": 5, "count": 1}
_HITS_FOR_A_COUNT = 10  # a word with few hits can have no common collocate, so needs less


@dataclass(frozen=True)
class Collocate:
    """`count` is how often the two stand in one window, with no token of either counted twice."""

    word: str
    count: int
    log_dice: float
    mi: float
    frequency: int  # its own, in the selection
    binomial: str | None = None  # the two in their commoner order, if "and" ever joins them
    count_ab: int | None = None
    count_ba: int | None = None


@dataclass(frozen=True)
class Partner:
    """A word that "and" joins to the asked one, and the two in their commoner order."""

    word: str
    binomial: str
    count_ab: int
    count_ba: int


def collocates(
    store: Selectable,
    word: str,
    *,
    left: int = USUAL_SPAN,
    right: int = USUAL_SPAN,
    pos: Iterable[str] = (),
    unit: Unit = "form",
    min_count: int | None = None,
    sort: Measure = "log_dice",
    function_words: bool = False,
    limit: int | None = 25,
) -> list[Collocate]:
    """Of a word or a pattern, strongest first. The window has so many tokens on each side of it.

    With the unit lemma, the word and its collocates are counted in all their forms. `min_count` is
    by default 3 for logDice and 5 for MI, and less for a word that is itself rare.
    """
    check_window(left, right)
    check_choice("unit", unit, get_args(Unit))
    check_optional_number("min_count", min_count, 0)
    check_choice("sort", sort, get_args(Measure))
    check_optional_number("limit", limit, 0)
    tags = set(map(named_pos, [pos] if isinstance(pos, str) else pos))
    selection = selection_of(store)
    with selection.store.snapshot():
        subcorpus = whole_text_subcorpus(selection)
        text, size, joined = StoredText(subcorpus), subcorpus.words, {}
        if is_one_word(word):
            word = stored_word(subcorpus, word)
            joined = {other: vars(own) for other, own in _partners(selection, word, unit).items()}
        company = _Company(search_for(text, word, by_lemma=unit == "lemma"), unit, tags)
        company.count(left, right)
        rows = [
            row
            for row in company.measured(usual_least_count(company.hits, sort, min_count))
            if function_words
            or (tags - _OPEN_CLASSES and any(map(str.isalnum, row.word)))
            or is_content_word(row.word.lower(), subcorpus.language, row.frequency, size)
        ]
        rows.sort(key=lambda row: (-getattr(row, sort), -row.count, row.word))
        capitals = Capitals(selection.store, subcorpus.language)
        return [
            replace(replace(row, **joined.get(row.word, {})), word=capitals.of(row.word))
            for row in rows[: limit or None]
        ]


def usual_least_count(hits: int, measure: Measure, given: int | None) -> int:
    usual = min(_USUAL_LEAST_COUNTS[measure], hits // _HITS_FOR_A_COUNT)
    return max(usual if given is None else given, 1)


def partners(store: Selectable, word: str, *, limit: int | None = 10) -> list[Partner]:
    """The words that "and" joins to this one, commonest first."""
    check_optional_number("limit", limit, 0)
    selection = selection_of(store)
    found = _partners(selection, stored_word(pooled(selection), word), "form")
    return list(islice(found.values(), limit or None))


class _Company:
    """The words around a search's matches. If there are `tags`, only tokens with one count."""

    def __init__(self, search: Search, unit: Unit, tags: set[str]) -> None:
        self._search, self._subcorpus, self._unit = search, search.text.subcorpus, unit
        self._lexicon = Lexicon(self._subcorpus.store, attribute="word" if unit == "form" else unit)
        self._together: Ints = np.zeros(1, np.int64)
        self._tags, self.hits = tags, 0
        self._has_tag: Flags | None = None
        if tags:
            require_tags(search.text)
            self._has_tag = search.text.attributes.passing(Value("pos", "|".join(sorted(tags))))

    def count(self, left: int, right: int) -> None:
        """Counts each word's tokens in the windows or, if fewer, the windows that have it."""
        windows_with = tokens_in = self._together
        for spans in self._search.spans():
            places, types = spans.windows(left, right)
            if self._has_tag is not None:
                types *= self._has_tag.take(types)
            words = self._lexicon.numbers(types)
            by_place = np.zeros(len(spans.run.types), np.int32)
            by_place[places[words != EDGE]] = words[words != EDGE]
            words.sort(axis=1)
            windows_with = _with_more(windows_with, words[np.diff(words, prepend=EDGE) != 0])
            tokens_in = _with_more(tokens_in, by_place[by_place != EDGE])
            self.hits += len(spans)
        self._together = np.minimum(windows_with, tokens_in)

    def measured(self, least_count: int) -> Iterator[Collocate]:
        others, spelled = np.flatnonzero(self._together >= least_count), self._lexicon.words
        words, together = [spelled[other] for other in others.tolist()], self._together[others]
        frequencies = self._frequencies(words)
        columns = (
            together,
            log_dice(together, self.hits, frequencies),
            mutual_information(together, self.hits, frequencies, self._subcorpus.words),
            frequencies,
        )
        return map(Collocate, words, *(column.tolist() for column in columns))

    def _frequencies(self, words: list[str]) -> Ints:
        counts = WordCounts(self._subcorpus.selection, self._subcorpus.needs)
        attribute = self._lexicon.attribute
        return np.array(counts.of_values(attribute, words, self._tags), np.int64)


def _with_more(counts: Ints, words: Ints) -> Ints:
    total = np.bincount(words, minlength=len(counts))
    total[: len(counts)] += counts
    return total


def _partners(selection: Selection, word: str, unit: Unit) -> dict[str, Partner]:
    """The pairs that have this word, commonest first, each under its other word."""
    selection = selection.counting(unit=unit)
    counts = counts_in(pooled(selection, selection.counted.needs))
    lemmas = [lemma for _, lemma in matching_items(selection.store, word.replace("[", "[[]"))]
    found, capitals = {}, Capitals(selection.store, counts.language)
    for phrase in map(counts.commoner_first, counts.phrases(lemmas).values() if lemmas else ()):
        if word in phrase.items:
            shown, place = capitals.of_phrase(phrase), 1 - phrase.items.index(word)
            found[phrase.items[place]] = Partner(
                shown[place], counts.joiner.join(shown), *phrase.counts
            )
    return dict(sorted(found.items(), key=lambda own: (-own[1].count_ab - own[1].count_ba, own[0])))
