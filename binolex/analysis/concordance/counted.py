"""Finds the tokens behind a count."""

from collections.abc import Iterator
from dataclasses import replace

from binolex.analysis.matching import Matcher, Query
from binolex.counts.selecting import counts_in
from binolex.records import Holds, Shape
from binolex.store.read import coordinations
from binolex.store.read.coordinations import CountedHit, counted_sql
from binolex.store.select.selection import Selection
from binolex.store.select.subcorpus import Scope, pooled, scope_of
from binolex.text.typed_pairs import read_items

_DOCUMENTS_AT_ONCE = 16


def hits_of_items(query: Query) -> list[CountedHit]:
    """For words, names or phrases without wildcards."""
    selection = query.selection
    typed = read_items(query.items, pooled(selection).language)
    if len(query.items) == 2 and len(set(typed.items)) == 1:
        as_words = selection.counting(counted=replace(selection.counted, items="words"))
        return _echoes(_scope(as_words), typed.items[0])
    if typed.problem or len(query.items) < 2:
        return []
    counts = counts_in(scope := _scope(selection))
    lemmas = counts.finder.identify([typed.items])[0].lemmas
    types = coordinations.types_of(scope.store, [lemmas], counts.counted_types)
    compared = list if query.in_order else sorted
    if selection.unit == "lemma":
        types = [own for own in types if compared(own.lemmas) == compared(lemmas)]
    else:
        types = [own for own in types if compared(own.forms) == compared(typed.items)]
    return coordinations.hits(scope, types)


def _echoes(scope: Scope, word: str) -> list[CountedHit]:
    """They are in no count, but their lines can be asked for."""
    lemmas = [lemma for _, lemma, _ in coordinations.readings(scope.store, [word])]
    is_echo = counted_sql(scope.store, scope.selection.counted, [Shape.ECHO])
    types = coordinations.types_touching(scope.store, lemmas, is_echo)
    return coordinations.hits(scope, [own for own in types if own.forms[0] == word])


def hits_of_pattern(query: Query) -> Iterator[CountedHit]:
    """For items with wildcards: the uses that `binomials` counts, of the orders that fit."""
    selection = query.selection
    counts = counts_in(pooled(selection, selection.counted.needs | Holds.PAIR_SENTENCES))
    matcher, scope = Matcher(counts, query), counts.scope
    if matcher.touching is None:
        documents = sorted(scope.everything.sizes)
        for start in range(0, len(documents), _DOCUMENTS_AT_ONCE):
            found = coordinations.counted_hits(scope, documents[start : start + _DOCUMENTS_AT_ONCE])
            yield from (hit for hit in found if matcher.fits(hit.type.forms, hit.type.lemmas))
        return
    types = coordinations.types_touching(scope.store, matcher.touching, counts.counted_types)
    fitting = [own for own in types if matcher.fits(own.forms, own.lemmas)]
    if selection.counted.items == "words" and selection.unit == "lemma":  # with their inflections
        orders = {own.lemmas for own in fitting}
        fitting = [own for own in types if own.lemmas in orders]
    yield from coordinations.hits(scope, fitting)


def _scope(selection: Selection) -> Scope:
    """Text that was never searched for phrases has no hit, and may still be read word for word."""
    needs = selection.counted.needs | Holds.PAIR_SENTENCES
    return (scope_of if selection.counted.items == "words" else pooled)(selection, needs)
