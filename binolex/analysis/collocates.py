"""The words that keep a word company, by the measures of Rychlý 2008 and Church and Hanks 1990."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal, get_args

import numpy as np

from binolex.analysis.patterns import USUAL_SPAN, check_span
from binolex.arrays import Ints
from binolex.counts.association import log_dice, mutual_information
from binolex.counts.capitals import Capitals
from binolex.counts.selecting import counts_in
from binolex.counts.words import WordCounts
from binolex.errors import RequestError, check_choice, check_number, check_optional_number
from binolex.records import Holds
from binolex.store.read.pairs import conjunct_tags, matching_conjuncts
from binolex.store.select.scope import Scope, pooled, text_scope
from binolex.store.select.selection import Selectable, Selection, selection_of
from binolex.text.function_words import is_content_word
from binolex.text.languages import ENGLISH
from binolex.text.tagger import tag_chances
from binolex.text.tagsets import UNIVERSAL, named_pos
from binolex.usage.contexts import EDGE
from binolex.usage.selected_text import stored_word, text_around, text_at_hand, whole_text
from binolex.usage.whole_text import WholeText

Measure = Literal["log_dice", "mi", "count"]

_TOKENS_AT_ONCE = 200_000
_LEAST_TAG_CHANCE = 0.25
_OPEN_CLASSES = {"NOUN", "PROPN", "VERB", "ADJ", "ADV"}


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
    min_count: int = 1,
    sort: Measure = "log_dice",
    function_words: bool = False,
    limit: int | None = 25,
) -> list[Collocate]:
    """Strongest first. The window has so many tokens on each side, within the sentence."""
    check_span(left, right)
    check_number("min_count", min_count, 0)
    check_choice("sort", sort, get_args(Measure))
    check_optional_number("limit", limit, 0)
    tags = set(map(named_pos, [pos] if isinstance(pos, str) else pos))
    selection = selection_of(store)
    with selection.store.snapshot():
        scope = text_scope(selection)
        if not scope.all_hold(Holds.OTHER_SENTENCES):
            raise RequestError(
                "Some of this text has kept only its sentences with binomials, which would bias "
                "every measure. Ingest all of its sentences, or select other text.",
                see="ingest()",
            )
        word, size = stored_word(scope, word), scope.words
        rows = [
            row
            for row in _measured(scope, word, left, right, min_count, size)
            if function_words
            or (tags - _OPEN_CLASSES and any(map(str.isalnum, row.word)))
            or is_content_word(row.word, scope.language, row.frequency, size)
        ]
        if tags:
            tags_of = _tags(scope, [row.word for row in rows])
            rows = [row for row in rows if tags & tags_of[row.word]]
        rows.sort(key=lambda row: (-getattr(row, sort), -row.count, row.word))
        joined = {other: vars(own) for other, own in _partners(selection, word).items()}
        capitals = Capitals(selection.store, scope.language)
        return [
            replace(replace(row, **joined.get(row.word, {})), word=capitals.of(row.word))
            for row in rows[: limit or None]
        ]


def partners(store: Selectable, word: str, *, limit: int | None = 10) -> list[Partner]:
    """Commonest first."""
    check_optional_number("limit", limit, 0)
    selection = selection_of(store)
    found = _partners(selection, stored_word(pooled(selection), word))
    return list(islice(found.values(), limit or None))


def window_counts(text: WholeText, word: int, left: int, right: int) -> Ints:
    """For each word, its tokens in this one's windows, or the windows with it if they are fewer."""
    places, windows_with = text.places_of(word), np.zeros(len(text.words), np.int64)
    is_in_window = np.zeros(len(text.codes), bool)
    for start in range(0, len(places), _TOKENS_AT_ONCE):
        sides = []
        for offsets in (-np.arange(1, left + 1), np.arange(1, right + 1)):
            near = places[start : start + _TOKENS_AT_ONCE, None] + offsets
            side = text.take(near)
            in_sentence = np.logical_and.accumulate(side != EDGE, axis=1)
            is_in_window[near[in_sentence]] = True
            sides.append(side * in_sentence)
        windows = np.sort(np.hstack(sides), axis=1)
        np.add.at(windows_with, windows[np.diff(windows, axis=1, prepend=EDGE) != 0], 1)
    tokens = np.bincount(text.take(np.flatnonzero(is_in_window)), minlength=len(text.words))
    fewer: Ints = np.minimum(windows_with, tokens)
    return fewer


def _measured(
    scope: Scope, word: str, left: int, right: int, min_count: int, size: int
) -> Iterator[Collocate]:
    # The store has each word's count in whole corpora, so those need not be read through.
    whole = text_at_hand(scope) if scope.is_whole else whole_text(scope)
    text, stored = whole or text_around(scope, word), WordCounts(scope.selection)
    number = text.number_of(word)
    counts, own = window_counts(text, number, left, right), len(text.places_of(number))
    others = np.flatnonzero(counts >= max(min_count, 1))
    words, together = [text.words[other] for other in others.tolist()], counts[others]
    known = whole.counts[others] if whole else [count or 0 for count in stored.counts(words)]
    frequencies = np.where(np.greater(known, 0), known, together)
    columns = (
        together,
        log_dice(together, own, frequencies),
        mutual_information(together, own, frequencies, size),
        frequencies,
    )
    return map(Collocate, words, *(column.tolist() for column in columns))


def _tags(scope: Scope, words: list[str]) -> dict[str, set[str]]:
    """What each word often is, out of context. Beyond English, only its pairs show that."""
    found = defaultdict(set)
    if scope.language == ENGLISH:
        for tag in UNIVERSAL:
            for row in np.flatnonzero(tag_chances(words, tag) >= _LEAST_TAG_CHANCE):
                found[words[row]].add(tag)
    else:
        for word, tag in conjunct_tags(scope.store, words):
            found[word].add(tag)
    return found


def _partners(selection: Selection, word: str) -> dict[str, Partner]:
    """By the other word, commonest first."""
    by_form = selection.counting(unit="form")
    counts = counts_in(pooled(by_form, by_form.counted.needs))
    lemmas = [lemma for _, lemma in matching_conjuncts(selection.store, word.replace("[", "[[]"))]
    found, capitals = {}, Capitals(selection.store, counts.language)
    for phrase in map(counts.commoner_first, counts.phrases(lemmas).values() if lemmas else ()):
        if word in phrase.pair:
            shown, place = capitals.of_phrase(phrase), 1 - phrase.pair.index(word)
            found[phrase.pair[place]] = Partner(
                shown[place], counts.joiner.join(shown), *phrase.counts
            )
    return dict(sorted(found.items(), key=lambda own: (-own[1].count_ab - own[1].count_ba, own[0])))
