"""Keyword in context, for a word, a phrase or a pair."""

import heapq
import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from itertools import islice
from typing import NamedTuple, TypeVar

from binolex.analysis.patterns import as_glob, has_wildcard, read_pattern
from binolex.counts.phrases import PhraseFinder, turned
from binolex.errors import RequestError, check_optional_number
from binolex.records import Holds, Metadata, Unit
from binolex.store import sentences
from binolex.store.metadata import document_metadata
from binolex.store.paths import distinct_names
from binolex.store.scope import Scope, scope_of, text_scope
from binolex.store.selection import Counted, Selectable, Selection, Store, selection_of
from binolex.store.sentences import BinomialHit
from binolex.store.words import matching_forms, spell_forms
from binolex.text.spelling import dotless, normalise, typed_word
from binolex.text.tokens import split_clitic, split_tokens

Hit = TypeVar("Hit")


@dataclass(frozen=True)
class Line:
    """One token in its sentence. The fields from `first_word` on are set if it is a binomial."""

    left: str
    match: str
    right: str
    corpus: str
    source: str
    document: str
    sentence_id: int
    char_start: int
    metadata: Metadata
    first_word: str | None = None
    second_word: str | None = None
    conjunction: str | None = None
    pos: str | None = None
    in_list: int | None = None
    method: str | None = None
    score: float | None = None


class _PhraseHit(NamedTuple):
    sentence_id: int
    first_token: int
    last_token: int


def concord(
    store: Selectable,
    query: str,
    other: str | None = None,
    *,
    literal: bool = False,
    unit: Unit | None = None,
    counted: Counted | None = None,
    sample: int | None = None,
    seed: int = 0,
    limit: int | None = None,
) -> Iterator[Line]:
    """Lines in corpus order.

    Two words give the binomials behind their counts, in both orders, and "A and B" gives those in
    that order. Anything else, or any query with `literal`, is matched word for word.
    """
    check_optional_number("sample", sample, 1)
    check_optional_number("limit", limit, 0)
    selection = selection_of(store, unit, counted)
    scope = text_scope(selection)
    query, other = dotless(query, scope.language), other and dotless(other, scope.language)
    parts = query.split()
    if not parts:
        raise RequestError('Give a word, two words, or a phrase such as "* and pepper".')
    role = None if "&" in parts else read_pattern(query, scope.language)[1]
    hits: Iterable[BinomialHit | _PhraseHit]
    if other is not None and not (literal or has_wildcard(query) or has_wildcard(other)):
        hits = _binomials(selection, query, other, both_orders=True)
    elif role and not (literal or any(map(has_wildcard, parts))):
        hits = _binomials(selection.joined_by(role), parts[0], parts[2], both_orders=False)
    else:
        parts += (other or "").split()
        spellings = {tuple(parts), tuple(piece for part in parts for piece in split_clitic(part))}
        hits = heapq.merge(*(_phrase(scope, spelling) for spelling in spellings))
    if sample is not None:
        hits = sorted(_sample(hits, sample, seed))
    return map(_Lines(scope.store), islice(hits, limit or None))


def _binomials(selection: Selection, a: str, b: str, both_orders: bool) -> list[BinomialHit]:
    scope = scope_of(selection, selection.counted.needs | Holds.PAIR_SENTENCES)
    pair = typed_word(a), typed_word(b)
    # An echo has no lemmas of its own.
    unit: Unit = "form" if pair == turned(pair) else selection.unit
    if unit == "lemma":
        finder = PhraseFinder(scope.store, scope.language, selection.counted.conjunction)
        pair = finder.identify([pair])[0].lemmas
    orders = {pair, turned(pair)} if both_orders else {pair}
    return sorted(hit for order in orders for hit in sentences.binomial_hits(scope, order, unit))


def _phrase(scope: Scope, parts: tuple[str, ...]) -> Iterator[_PhraseHit]:
    slots = [slot for part in parts for slot in _slots(scope.store, part)]
    fixed = [(offset, forms) for offset, forms in enumerate(slots) if forms is not None]
    if not fixed:
        raise RequestError("A phrase needs at least one word besides its wildcards.")
    if not all(forms for _, forms in fixed):
        return iter(())
    (anchor, anchor_forms), *others = fixed
    return (
        _PhraseHit(sentence, start, start + len(slots) - 1)
        for sentence, tokens in sentences.sentences_with(scope, [forms for _, forms in fixed])
        for start in range(len(tokens) - len(slots) + 1)
        if tokens[start + anchor] in anchor_forms
        and all(tokens[start + offset] in forms for offset, forms in others)
    )


def _slots(store: Store, part: str) -> list[set[int] | None]:
    """The forms that each token of `part` may have. None allows any."""
    if as_glob(part) == "*":
        return [None]
    whole = matching_forms(store, as_glob(part))
    if whole or has_wildcard(part):
        return [whole]
    forms = split_tokens(normalise(part))  # as in "pepper,"
    return [matching_forms(store, as_glob(form)) for form in forms]


def _sample(hits: Iterable[Hit], size: int, seed: int) -> list[Hit]:
    rng = random.Random(seed)
    return heapq.nsmallest(size, hits, key=lambda _: rng.random())


class _Lines:
    """Makes lines from hits, reading each document's facts once."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._metadata = lru_cache(1)(partial(document_metadata, store))
        self._names = cache(partial(distinct_names, store))
        self._binomials = lru_cache(1)(self._binomials_by_place)

    def __call__(self, hit: BinomialHit | _PhraseHit) -> Line:
        sentence = sentences.fetch_sentence(self._store, hit.sentence_id)
        text = sentence.text
        binomial = hit if isinstance(hit, BinomialHit) else None
        start, end = hit[1:3]
        if binomial is None:
            spans = token_spans(text, spell_forms(self._store, sentence.tokens))
            start, end = spans[start][0], spans[end][1]
            if hit[2] - hit[1] == 2:
                binomial = self._binomials(sentence.document_id).get((hit.sentence_id, start, end))
        source = self._names(sentence.source).get(sentence.document_id, sentence.source)
        line = Line(
            text[:start],
            text[start:end],
            text[end:],
            sentence.corpus,
            source,
            source if sentence.document == sentence.source else sentence.document,
            hit.sentence_id,
            start,
            self._metadata(sentence.document_id),
        )
        if binomial is None:
            return line
        facts = ("first_word", "second_word", "conjunction", "pos", "in_list", "method", "score")
        return replace(line, **{fact: getattr(binomial, fact) for fact in facts})

    def _binomials_by_place(self, document_id: int) -> dict[tuple[int, int, int], BinomialHit]:
        return {hit[:3]: hit for hit in sentences.binomials_in_document(self._store, document_id)}


def token_spans(text: str, forms: list[str]) -> list[tuple[int, int]]:
    """Where each form stands. Words that a contraction hides, as "zum" does, share its span."""
    spans: list[tuple[int, int]] = []
    position = 0
    hidden = False
    for form in forms:
        start = text.find(form, position)
        follows = start >= 0 and not text[position:start].strip(" _*")
        after = text[start + len(form) : start + len(form) + 1]
        if follows and not (hidden and after.isalpha()):
            spans.append((start, start + len(form)))
            hidden = False
        elif hidden:
            spans.append(spans[-1])
        else:
            start = position + (text[position : position + 1] == " ")
            end = start + len(next(iter(split_tokens(text[start : start + 100])), ""))
            glued = spans and spans[-1][1] == start
            spans.append((spans[-1][0] if glued else start, end))
            hidden = True
        position = spans[-1][1]
    return spans
