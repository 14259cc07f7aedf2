"""Orders pairs of words with any of the models."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from binolex.counts.intervals import beta_cdf, beta_interval
from binolex.counts.ngrams import counts_of
from binolex.counts.reversibility import (
    FEW_DOCUMENTS,
    FROZEN_SHARE,
    Reversibility,
    predicted_reversibility,
    reversibility,
)
from binolex.counts.text import Counts, PairCounts, Tally
from binolex.errors import RequestError
from binolex.ordering.models.interface import Evidence, OrderModel, Prediction, Reason
from binolex.ordering.models.loading import load_model
from binolex.store.connection import Store
from binolex.store.pairs import Counted, Unit, WordPair
from binolex.text.spelling import typed_word

_PAIRS_AT_ONCE = 1000


@dataclass(frozen=True)
class Order:
    a: str
    b: str
    preferred: str
    p_ab: float
    low: float
    high: float
    count_ab: int | None  # None only in n-grams, where `note` says why
    count_ba: int | None
    form_count_ab: int | None
    form_count_ba: int | None
    documents: int
    model: str
    evidence: Evidence
    reversibility: Reversibility
    p_frozen: float  # the chance that the rarer order has under a tenth of the uses
    note: str


@dataclass(frozen=True)
class Asked:
    """A model, with the counts that it reads."""

    counts: Counts
    model: OrderModel
    unit: Unit

    @classmethod
    def of(cls, store: Store, model: str | None, unit: Unit, counted: Counted | None) -> "Asked":
        counts = counts_of(store, counted)
        return cls(counts, load_model(model, counts, unit), unit)

    def batches(
        self, pairs: Iterable[WordPair]
    ) -> Iterator[tuple[list[WordPair], list[WordPair], list[PairCounts]]]:
        """The pairs as typed, as words, and their counts."""
        remaining = iter(pairs)
        while typed := list(islice(remaining, _PAIRS_AT_ONCE)):
            words = [as_words(*pair) for pair in typed]
            yield typed, words, self.counts.pairs(words)

    def answer(self, typed: WordPair, seen: PairCounts, found: Prediction) -> Order:
        tally, (a, b) = seen.by(self.unit), typed
        low, high, p_frozen = _spread(found, tally)
        fixedness = reversibility(*tally.interval)
        if (
            fixedness == "undetermined"
            and found.strength
            and found.evidence != "alphabetical"
            and tally.documents < FEW_DOCUMENTS
        ):
            fixedness = predicted_reversibility(p_frozen)
        a_first = typed_word(a) < typed_word(b) if found.p_ab == 0.5 else found.p_ab > 0.5
        (ab, ba), (form_ab, form_ba) = tally.shown, seen.by_form.shown
        return Order(
            *(a, b, a if a_first else b),
            *(found.p_ab, min(low, found.p_ab), max(high, found.p_ab)),
            *(ab, ba, form_ab, form_ba),
            tally.documents,
            self.model.name,
            found.evidence,
            fixedness,
            p_frozen,
            tally.note,
        )


def _spread(found: Prediction, tally: Tally) -> tuple[float, float, float]:
    """The interval for the share, and the chance that it lies within a tenth of either end."""
    if found.strength is None or found.evidence == "alphabetical":
        low, high = tally.interval
        hits, misses = (
            tally.weight_ab + tally.hidden_ab / 2 + 0.5,
            tally.weight_ba + tally.hidden_ba / 2 + 0.5,
        )
    else:
        share = min(max(found.p_ab, 1e-6), 1 - 1e-6)
        hits, misses = share * found.strength, (1 - share) * found.strength
        low, high = beta_interval(hits, misses)
    return low, high, beta_cdf(FROZEN_SHARE, hits, misses) + beta_cdf(FROZEN_SHARE, misses, hits)


def why_unorderable(a: str, b: str) -> str | None:
    one, two = typed_word(a), typed_word(b)
    if not (one and two):
        return "a word is missing"
    return f"{one!r} twice is an echo, which has no order" if one == two else None


def as_words(a: str, b: str) -> WordPair:
    one, two = typed_word(a), typed_word(b)
    if one == two or not (one and two):
        raise RequestError(f"Give two different words: {why_unorderable(a, b)}.")
    return one, two


def order(
    store: Store,
    a: str,
    b: str,
    *,
    model: str | None = None,
    unit: Unit = "lemma",
    counted: Counted | None = None,
    context: str | None = None,
) -> Order:
    """Which way round two words go, and how surely. `context` has a _ where the pair stands."""
    asked, pair = Asked.of(store, model, unit, counted), as_words(a, b)
    (seen,) = asked.counts.pairs([pair])
    (found,) = asked.model.predict([pair], [seen])
    if context is not None:
        found = in_context(found, _context_pull(asked, pair, context))
    return asked.answer((a, b), seen, found)


def in_context(found: Prediction, pull: float) -> Prediction:
    odds = math.exp(pull) * found.p_ab
    p_ab = odds / (odds + 1 - found.p_ab) if pull else found.p_ab
    turned = (p_ab - 0.5) * (found.p_ab - 0.5) <= 0 and p_ab != 0.5
    return Prediction(p_ab, "context" if turned else found.evidence, found.strength)


def _context_pull(asked: Asked, pair: WordPair, context: str) -> float:
    from binolex.ordering.context import ContextScorer

    return ContextScorer(asked.counts).pull(pair, context)


def order_pairs(
    store: Store,
    pairs: Iterable[WordPair],
    *,
    model: str | None = None,
    unit: Unit = "lemma",
    counted: Counted | None = None,
) -> Iterator[Order]:
    """An answer for each pair, in order."""
    asked = Asked.of(store, model, unit, counted)
    return (
        answer
        for typed, words, seen in asked.batches(pairs)
        for answer in map(asked.answer, typed, seen, asked.model.predict(words, seen))
    )


def preferences(
    store: Store, pairs: Iterable[WordPair], *, model: str | None = None
) -> list[float]:
    """Only p_ab for each pair, which is quicker."""
    asked = Asked.of(store, model, "lemma", None)
    return [
        p.p_ab for _, words, seen in asked.batches(pairs) for p in asked.model.predict(words, seen)
    ]


def explain(
    store: Store,
    a: str,
    b: str,
    *,
    model: str | None = None,
    unit: Unit = "lemma",
    counted: Counted | None = None,
    context: str | None = None,
) -> list[Reason]:
    """The parts of the answer that `order` gives."""
    asked, pair = Asked.of(store, model, unit, counted), as_words(a, b)
    reasons = asked.model.explain(pair, asked.counts.pairs([pair])[0])
    if context is not None:
        reasons.append(Reason("context", _context_pull(asked, pair, context), context))
    return reasons
