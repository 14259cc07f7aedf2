"""The words that keep a word company, by the measures of Rychlý 2008 and Church and Hanks 1990."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from typing import Literal, NamedTuple, get_args

import numpy as np

from binolex.arrays import Ints
from binolex.counts.association import log_dice, mutual_information
from binolex.counts.capitals import Capitals
from binolex.counts.selecting import counts_in
from binolex.counts.words import WordCounts
from binolex.errors import RequestError, check_choice, check_number, check_optional_number
from binolex.index.patterns import USUAL_SPAN, check_span
from binolex.index.search import Search, passing
from binolex.index.text import Lexicon, StoredText, stored_word
from binolex.records import Coverage
from binolex.store.file.blocks import EDGE
from binolex.store.read.coordinations import matching_items
from binolex.store.read.words import types_numbered, types_of
from binolex.store.select.selection import Selectable, Selection, selection_of
from binolex.store.select.subcorpus import Subcorpus, pooled, text_subcorpus
from binolex.text.function_words import is_content_word
from binolex.text.tagsets import named_pos

Measure = Literal["log_dice", "mi", "count"]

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
        subcorpus = text_subcorpus(selection)
        if not subcorpus.all_hold(Coverage.OTHER_SENTENCES):
            raise RequestError(
                "Some of this text has kept only its sentences with binomials, which would bias "
                "every measure. Ingest all of its sentences, or select other text.",
                see="ingest()",
            )
        word, size = stored_word(subcorpus, word), subcorpus.words
        if tags and not subcorpus.all_hold(Coverage.TAGS):
            raise RequestError(
                "Some of this text has no parts of speech. Beyond English they come from a "
                "treebank, or from spaCy with a model of the language. Then ingest it again.",
                see="ingest()",
            )
        rows = [
            row
            for row in _measured(subcorpus, word, _Window(left, right, tags), min_count)
            if function_words
            or (tags - _OPEN_CLASSES and any(map(str.isalnum, row.word)))
            or is_content_word(row.word, subcorpus.language, row.frequency, size)
        ]
        rows.sort(key=lambda row: (-getattr(row, sort), -row.count, row.word))
        joined = {other: vars(own) for other, own in _partners(selection, word).items()}
        capitals = Capitals(selection.store, subcorpus.language)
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


class _Window(NamedTuple):
    left: int
    right: int
    tags: set[str]  # if there are any, only tokens that have one of them count


def _together(
    subcorpus: Subcorpus, word: str, window: _Window, lexicon: Lexicon
) -> tuple[Ints, int]:
    """By word, its tokens in this one's windows, or the windows with it if they are fewer.

    Also, how many tokens this one has.
    """
    windows_with: Ints = np.zeros(1, np.int64)
    tokens_in, own = windows_with, 0
    has_tag = cache(
        lambda type_id: types_numbered(subcorpus.store, [type_id])[0].pos in window.tags
    )
    for spans in Search(StoredText(subcorpus), [types_of(subcorpus.store, word)]).spans():
        places, types = spans.windows(window.left, window.right)
        if window.tags:
            met = np.unique(types[types != EDGE]).tolist()
            types *= passing(list(filter(has_tag, met)))(types)
        words = lexicon.numbers(types)
        by_place = np.zeros(len(spans.run.types), np.int32)
        by_place[places[words != EDGE]] = words[words != EDGE]
        words.sort(axis=1)
        windows_with = _with_more(windows_with, words[np.diff(words, prepend=EDGE) != 0])
        tokens_in, own = _with_more(tokens_in, by_place[by_place != EDGE]), own + len(spans)
    return np.minimum(windows_with, tokens_in), own


def _with_more(counts: Ints, words: Ints) -> Ints:
    total = np.bincount(words, minlength=len(counts))
    total[: len(counts)] += counts
    return total


def _measured(
    subcorpus: Subcorpus, word: str, window: _Window, min_count: int
) -> Iterator[Collocate]:
    lexicon = Lexicon(subcorpus.store)
    counts, own = _together(subcorpus, word, window, lexicon)
    others, spelled = np.flatnonzero(counts >= max(min_count, 1)), lexicon.words
    words, together = [spelled[other] for other in others.tolist()], counts[others]
    known = [count or 0 for count in WordCounts(subcorpus.selection).counts(words)]
    frequencies = np.where(np.greater(known, 0), known, together)
    columns = (
        together,
        log_dice(together, own, frequencies),
        mutual_information(together, own, frequencies, subcorpus.words),
        frequencies,
    )
    return map(Collocate, words, *(column.tolist() for column in columns))


def _partners(selection: Selection, word: str) -> dict[str, Partner]:
    """By the other word, commonest first."""
    by_form = selection.counting(unit="form")
    counts = counts_in(pooled(by_form, by_form.counted.needs))
    lemmas = [lemma for _, lemma in matching_items(selection.store, word.replace("[", "[[]"))]
    found, capitals = {}, Capitals(selection.store, counts.language)
    for phrase in map(counts.commoner_first, counts.phrases(lemmas).values() if lemmas else ()):
        if word in phrase.items:
            shown, place = capitals.of_phrase(phrase), 1 - phrase.items.index(word)
            found[phrase.items[place]] = Partner(
                shown[place], counts.joiner.join(shown), *phrase.counts
            )
    return dict(sorted(found.items(), key=lambda own: (-own[1].count_ab - own[1].count_ba, own[0])))
