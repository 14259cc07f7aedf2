"""Keyword in context, for a word, a phrase or a pair."""

import heapq
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from itertools import islice
from typing import NamedTuple, TypeVar

from binolex.analysis.patterns import USUAL_SPAN, as_glob, check_span, has_wildcard
from binolex.counts.meaning import as_meant
from binolex.counts.phrases import PhraseFinder, turned
from binolex.counts.selecting import counts_in
from binolex.errors import RequestError, check_optional_number
from binolex.records import Holds, Metadata, Unit, WordPair
from binolex.store import coordinations, sentences
from binolex.store.coordinations import CoordinationHit, key_of, shape_of
from binolex.store.metadata import document_metadata
from binolex.store.paths import distinct_names
from binolex.store.scope import Scope, pooled, scope_of, text_scope
from binolex.store.selection import Counted, Selectable, Selection, Store, selection_of
from binolex.store.sentences import BinomialHit
from binolex.store.words import matching_forms, spell_forms
from binolex.text.items import as_items, as_pair, item_stems
from binolex.text.spelling import dotless, normalise
from binolex.text.tokens import split_clitic, split_tokens
from binolex.text.typed_pairs import read_items, split_items

Hit = TypeVar("Hit")


@dataclass(frozen=True)
class Line:
    """One token in its sentence. The fields from `first_word` on are set if it is counted."""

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
    items: list[str] | None = None  # of a phrase pair, a list, or two words in a frame

    @property
    def id(self) -> str:
        """What a judgement calls it. Two words may start where a list does, so that has its end."""
        is_longer = self.items or (not self.method and len(self.match.split()) > 3)
        end = f"-{self.char_start + len(self.match)}" if is_longer else ""
        return f"{self.sentence_id}@{self.char_start}{end}"


class _PhraseHit(NamedTuple):
    sentence_id: int
    first_token: int
    last_token: int


class _Company(NamedTuple):
    forms: set[int]
    left: int
    right: int

    def is_around(self, tokens: list[int], start: int, end: int) -> bool:
        window = tokens[max(start - self.left, 0) : start] + tokens[end : end + self.right]
        return not self.forms.isdisjoint(window)


AnyHit = BinomialHit | CoordinationHit | _PhraseHit


def concord(
    store: Selectable,
    query: str,
    other: str | None = None,
    *more: str,
    literal: bool = False,
    near: str | None = None,
    left: int = USUAL_SPAN,
    right: int = USUAL_SPAN,
    unit: Unit | None = None,
    counted: Counted | None = None,
    sample: int | None = None,
    seed: int = 0,
    limit: int | None = None,
) -> Iterator[Line]:
    """Lines in corpus order.

    Two or more words, names or phrases give the lines behind their counts, in every order, and
    "A and B" or "A, B and C" gives those in that order. Anything else is matched word for word, as
    are a longer query that has no count, and any query with `literal`. With `near`, a line must
    have that word within so many tokens to the `left` or `right`, as a collocate's lines do.
    """
    check_optional_number("sample", sample, 1)
    check_optional_number("limit", limit, 0)
    selection = selection_of(store, unit, counted)
    scope = text_scope(selection)
    given = [dotless(text, scope.language) for text in (query, other, *more) if text is not None]
    parts = " ".join(given).split()
    if not query.split():
        raise RequestError('Give a word, two words, or a phrase such as "* and pepper".')
    items, role = (given, None) if len(given) > 1 else split_items(given[0], scope.language)
    hits: Iterable[AnyHit] | None = None
    check_span(left, right)
    company = None if near is None else _Company(_forms_near(scope, near), left, right)
    if (role or len(given) > 1) and not (literal or company or any(map(has_wildcard, parts))):
        hits = _counted(selection.joined_by(role) if role else selection, items, not role)
        is_of_two_words = len(parts) == (3 if role else 2) and "&" not in parts
        hits = hits if hits or is_of_two_words else None
    if hits is None:
        spellings = {tuple(parts), tuple(piece for part in parts for piece in split_clitic(part))}
        hits = heapq.merge(*(_phrase(scope, spelling, company) for spelling in spellings))
    if sample is not None:
        hits = sorted(_sample(hits, sample, seed), key=_place)
    return map(_Lines(scope.store), islice(hits, limit or None))


def _place(hit: AnyHit) -> tuple[int, int, int]:
    return hit[0], hit[1], hit[2]


def _counted(selection: Selection, items: list[str], every_order: bool) -> list[AnyHit]:
    typed = read_items(items, pooled(selection).language)
    if len(items) == 2 and typed.words == turned(typed.words):  # an echo has no lemmas of its own
        scope = scope_of(selection, selection.counted.needs | Holds.PAIR_SENTENCES)
        return [*sorted(sentences.binomial_hits(scope, typed.words, "form"))]
    if typed.problem or len(items) < 2:
        return []
    selection, _ = as_meant(selection, items)
    needs = selection.counted.needs | Holds.PAIR_SENTENCES
    is_of_words = selection.counted.items == "words"
    scope = scope_of(selection, needs) if is_of_words else pooled(selection, needs)
    found: list[AnyHit] = []
    pair = typed.words
    if is_of_words:
        if selection.unit == "lemma":
            finder = PhraseFinder(scope.store, scope.language, selection.counted.conjunction)
            pair = finder.identify([pair])[0].lemmas
        for order in {pair, turned(pair)} if every_order else {pair}:
            found += sentences.binomial_hits(scope, order, selection.unit)
    if selection.counted.framed or not is_of_words:
        found += _longer(scope, typed.words, every_order)
    return sorted(found, key=_place)


def _longer(scope: Scope, pair: WordPair, every_order: bool) -> list[CoordinationHit]:
    """The lines behind just those uses that are counted."""
    (phrase,), language = counts_in(scope).find([pair]), scope.language
    items, shape = as_items(pair), shape_of(as_items(pair))
    if shape == "framed":
        counted = {use.forms for use in (phrase.uses if every_order else phrase.forward)}
        found = coordinations.hits(scope, shape, (key_of(forms, language) for forms in counted))
        uses = {(use.forms, use.pos) for use in phrase.uses if use.forms in counted}
        return [hit for hit in found if (as_pair(hit.items.split(", ")), hit.pos) in uses]

    def compared(listed: Sequence[str]) -> list[str]:
        same = item_stems(listed, language) if scope.selection.unit == "lemma" else listed
        return sorted(same) if every_order else list(same)

    found = coordinations.hits(scope, shape, [key_of(items, language)])
    return [hit for hit in found if compared(hit.items.split(", ")) == compared(items)]


def _forms_near(scope: Scope, typed: str) -> set[int]:
    if len(typed.split()) != 1:
        raise RequestError(f"Give one word that is to be near, not {typed!r:.60}.")
    return matching_forms(scope.store, as_glob(dotless(typed, scope.language)))


def _phrase(scope: Scope, parts: tuple[str, ...], company: _Company | None) -> Iterator[_PhraseHit]:
    slots = [slot for part in parts for slot in _slots(scope.store, part)]
    fixed = [(offset, forms) for offset, forms in enumerate(slots) if forms is not None]
    if not fixed:
        raise RequestError("A phrase needs at least one word besides its wildcards.")
    wanted = [forms for _, forms in fixed] + ([company.forms] if company else [])
    if not all(wanted):
        return iter(())
    (anchor, anchor_forms), *others = fixed
    return (
        _PhraseHit(sentence, start, start + len(slots) - 1)
        for sentence, tokens in sentences.sentences_with(scope, wanted)
        for start in range(len(tokens) - len(slots) + 1)
        if tokens[start + anchor] in anchor_forms
        and all(tokens[start + offset] in forms for offset, forms in others)
        and (company is None or company.is_around(tokens, start, start + len(slots)))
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

    def __call__(self, hit: AnyHit) -> Line:
        sentence = sentences.fetch_sentence(self._store, hit.sentence_id)
        text = sentence.text
        binomial = hit if isinstance(hit, BinomialHit) else None
        _, start, end = _place(hit)
        if isinstance(hit, _PhraseHit):
            spans = token_spans(text, spell_forms(self._store, sentence.tokens))
            start, end = spans[start][0], spans[end][1]
            if hit.last_token - hit.first_token == 2:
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
        if isinstance(hit, CoordinationHit):
            facts = {fact: getattr(hit, fact) for fact in ("conjunction", "pos", "method", "score")}
            return replace(line, items=hit.items.split(", "), **facts)
        if binomial is None:
            return line
        named = ("first_word", "second_word", "conjunction", "pos", "in_list", "method", "score")
        return replace(line, **{fact: getattr(binomial, fact) for fact in named})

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
