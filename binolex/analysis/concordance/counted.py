"""Finds the tokens behind a count."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from binolex.analysis.matching import Matcher, Query
from binolex.counts.phrases import PhraseFinder, turned
from binolex.counts.selecting import counts_in
from binolex.records import Holds, WordPair
from binolex.store.read import coordinations, sentences
from binolex.store.read.coordinations import CoordinationHit, key_of, shape_of
from binolex.store.read.sentences import BinomialHit
from binolex.store.select.scope import Scope, pooled, scope_of
from binolex.store.select.selection import Selection
from binolex.text.items import as_items, as_pair, item_stems
from binolex.text.typed_pairs import read_items

CountedHit = BinomialHit | CoordinationHit

_DOCUMENTS_AT_ONCE = 16


def place_of(hit: CountedHit) -> tuple[int, int, int]:
    return hit.sentence_id, hit.char_start, hit.char_end


def hits_of_items(query: Query) -> list[CountedHit]:
    """For words, names or phrases without wildcards."""
    selection, every_order = query.selection, not query.in_order
    typed = read_items(query.items, pooled(selection).language)
    if len(query.items) == 2 and typed.words == turned(typed.words):  # an echo has no lemmas
        as_words = selection.counting(counted=replace(selection.counted, items="words"))
        return [*sorted(sentences.binomial_hits(_scope(as_words), typed.words, "form"))]
    if typed.problem or len(query.items) < 2:
        return []
    scope, pair, found = _scope(selection), typed.words, list[CountedHit]()
    if selection.counted.items == "words":
        if selection.unit == "lemma":
            finder = PhraseFinder(scope.store, scope.language, selection.counted.conjunction)
            pair = finder.identify([pair])[0].lemmas
        for order in {pair, turned(pair)} if every_order else {pair}:
            found += sentences.binomial_hits(scope, order, selection.unit)
    if selection.counted.framed or selection.counted.items != "words":
        found += _longer(scope, typed.words, every_order)
    return sorted(found, key=place_of)


def hits_of_pattern(query: Query) -> Iterator[CountedHit]:
    """For items with wildcards: the uses that `binomials` counts, of the orders that fit."""
    selection = query.selection
    counts = counts_in(pooled(selection, selection.counted.needs | Holds.PAIR_SENTENCES))
    matcher, is_of_words = Matcher(counts, query), selection.counted.items == "words"
    documents: Iterable[int] = counts.scope.everything.sizes
    spellings = None
    if matcher.touching is not None:
        phrases = counts.phrases(matcher.touching).values()
        orders = (own for p in phrases for own in (matcher.orders(p) if is_of_words else [p.uses]))
        uses = list(chain.from_iterable(orders))
        spellings, documents = {use.forms for use in uses}, {use.document for use in uses}

    def fits(hit: CountedHit) -> bool:
        if is_of_words:
            return spellings is None or _forms(hit) in spellings
        return matcher.fits(as_items(_forms(hit)))

    in_turn = sorted(documents)
    for start in range(0, len(in_turn), _DOCUMENTS_AT_ONCE):
        yield from filter(
            fits, counted_in(counts.scope, in_turn[start : start + _DOCUMENTS_AT_ONCE])
        )


def counted_in(scope: Scope, documents: Sequence[int]) -> list[CountedHit]:
    """Every token of these documents that the selection counts, in order."""
    counted, found = scope.selection.counted, list[CountedHit]()
    if counted.items == "words":
        found += sentences.hits_in_documents(scope, documents)
    if counted.items == "words" and counted.framed:
        framed = coordinations.hits_in_documents(scope, "framed", documents)
        found += (hit for hit in framed if counted.takes_frame(hit.items, hit.pos))
    elif counted.items != "words":
        shape: coordinations.Shape = "list" if counted.items == "lists" else "phrases"
        found += coordinations.hits_in_documents(scope, shape, documents)
    return sorted(found, key=place_of)


def _scope(selection: Selection) -> Scope:
    """Text that was never searched for phrases has no hit, and may still be read word for word."""
    needs = selection.counted.needs | Holds.PAIR_SENTENCES
    return (scope_of if selection.counted.items == "words" else pooled)(selection, needs)


def _forms(hit: CountedHit) -> WordPair:
    if isinstance(hit, BinomialHit):
        return hit.first_form, hit.second_form
    return as_pair(hit.items.split(", "))


def _longer(scope: Scope, pair: WordPair, every_order: bool) -> list[CoordinationHit]:
    """The lines behind just those uses that are counted."""
    (phrase,), language = counts_in(scope).find([pair]), scope.language
    items, shape = as_items(pair), shape_of(as_items(pair))
    if shape == "framed":
        counted = {use.forms for use in (phrase.uses if every_order else phrase.forward)}
        found = coordinations.hits(scope, shape, (key_of(forms, language) for forms in counted))
        uses = {(use.forms, use.pos) for use in phrase.uses if use.forms in counted}
        return [hit for hit in found if (_forms(hit), hit.pos) in uses]

    def compared(listed: Sequence[str]) -> list[str]:
        same = item_stems(listed, language) if scope.selection.unit == "lemma" else listed
        return sorted(same) if every_order else list(same)

    found = coordinations.hits(scope, shape, [key_of(items, language)])
    return [hit for hit in found if compared(hit.items.split(", ")) == compared(items)]
