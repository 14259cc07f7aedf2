"""Finds the tokens behind a count."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from binolex.analysis.matching import Matcher, Query
from binolex.counts.selecting import counts_in
from binolex.records import Coverage, Shape
from binolex.store.read import coordinations
from binolex.store.read.coordinations import CountedHit, counted_sql
from binolex.store.select.selection import Selection
from binolex.store.select.subcorpus import Subcorpus, pooled, subcorpus_of
from binolex.text.spelling import has_wildcard
from binolex.text.typed_pairs import read_items

_DOCUMENTS_AT_ONCE = 16


class CountedHits(NamedTuple):
    hits: Iterable[CountedHit]
    any: bool
    total: Callable[[], int]

    @classmethod
    def of(cls, hits: list[CountedHit]) -> "CountedHits":
        return cls(hits, bool(hits), hits.__len__)


def counted_hits(query: Query) -> CountedHits:
    if any(has_wildcard(word) for item in query.items for word in item.split()):
        return _with_wildcards(query)
    return CountedHits.of(_of_items(query))


def _of_items(query: Query) -> list[CountedHit]:
    """For words, names or phrases without wildcards."""
    selection = query.selection
    typed = read_items(query.items, pooled(selection).language)
    if len(query.items) == 2 and len(set(typed.items)) == 1:
        as_words = selection.counting(counted=replace(selection.counted, items="words"))
        return _echoes(_subcorpus(as_words), typed.items[0])
    if typed.problem or len(query.items) < 2:
        return []
    counts = counts_in(subcorpus := _subcorpus(selection))
    lemmas = counts.finder.identify([typed.items])[0].lemmas
    types = coordinations.types_of(subcorpus.store, [lemmas], counts.counted_types)
    compared = list if query.in_order else sorted
    if selection.unit == "lemma":
        types = [own for own in types if compared(own.lemmas) == compared(lemmas)]
    else:
        types = [own for own in types if compared(own.forms) == compared(typed.items)]
    return coordinations.hits(subcorpus, types)


def _echoes(subcorpus: Subcorpus, word: str) -> list[CountedHit]:
    """An echo such as "more and more" is in no count, but its lines can be asked for."""
    lemmas = [lemma for _, lemma, _ in coordinations.readings(subcorpus.store, [word])]
    is_echo = counted_sql(subcorpus.store, subcorpus.selection.counted, [Shape.ECHO])
    types = coordinations.types_touching(subcorpus.store, lemmas, is_echo)
    return coordinations.hits(subcorpus, [own for own in types if own.forms[0] == word])


def _with_wildcards(query: Query) -> CountedHits:
    """The uses that `binomials` counts, of the orders that fit."""
    selection = query.selection
    counts = counts_in(pooled(selection, selection.counted.needs | Coverage.PAIR_SENTENCES))
    matcher, subcorpus = Matcher(counts, query), counts.subcorpus
    if matcher.touching is not None:
        return CountedHits.of(coordinations.hits(subcorpus, matcher.fitting_types()))

    def hits() -> Iterator[CountedHit]:
        documents = sorted(subcorpus.everything.sizes)
        for start in range(0, len(documents), _DOCUMENTS_AT_ONCE):
            some = documents[start : start + _DOCUMENTS_AT_ONCE]
            found = coordinations.counted_hits(subcorpus, some)
            yield from (hit for hit in found if matcher.fits(hit.type.forms, hit.type.lemmas))

    first = list(islice(rest := hits(), 1))
    total = partial(coordinations.count_hits, subcorpus, len(query.items))
    return CountedHits(chain(first, rest), bool(first), total)


def _subcorpus(selection: Selection) -> Subcorpus:
    """Text that was never searched for phrases has no hit, and may still be read word for word."""
    needs = selection.counted.needs | Coverage.PAIR_SENTENCES
    return (subcorpus_of if selection.counted.items == "words" else pooled)(selection, needs)
