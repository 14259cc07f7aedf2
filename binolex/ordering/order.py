"""Orders pairs of words with any of the models."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from binolex.corpus.spelling import typed_word
from binolex.errors import RequestError, did_you_mean
from binolex.ordering.backoff import Backoff
from binolex.ordering.counts import Counts
from binolex.ordering.model import Evidence, OrderModel
from binolex.ordering.reversibility import Reversibility
from binolex.store.connection import Store
from binolex.store.corpora import scope_of
from binolex.store.pairs import Counted, Unit

MODELS = ("backoff",)


@dataclass(frozen=True)
class Order:
    a: str
    b: str
    preferred: str
    p_ab: float
    low: float
    high: float
    count_ab: int
    count_ba: int
    form_count_ab: int
    form_count_ba: int
    documents: int
    model: str
    evidence: Evidence
    reversibility: Reversibility


def load_model(name: str | None, counts: Counts, unit: Unit) -> OrderModel:
    if name not in (None, *MODELS):
        raise RequestError(
            f"Unknown model {name!r}. The models are: {', '.join(MODELS)}."
            + did_you_mean(name or "", MODELS)
        )
    return Backoff(counts, unit)


def order(
    store: Store,
    a: str,
    b: str,
    *,
    model: str | None = None,
    unit: Unit = "lemma",
    counted: Counted | None = None,
) -> Order:
    """Which way round two words go, and how surely."""
    return next(order_pairs(store, [(a, b)], model=model, unit=unit, counted=counted))


def order_pairs(
    store: Store,
    pairs: Iterable[tuple[str, str]],
    *,
    model: str | None = None,
    unit: Unit = "lemma",
    counted: Counted | None = None,
) -> Iterator[Order]:
    """An answer for each pair, in order."""
    counts = Counts(scope_of(store), counted)
    chosen = load_model(model, counts, unit)
    return (_order(a, b, chosen, counts, unit) for a, b in pairs)


def why_unorderable(a: str, b: str) -> str | None:
    one, two = typed_word(a), typed_word(b)
    if not (one and two):
        return "a word is missing"
    return f"{one!r} twice is an echo, which has no order" if one == two else None


def _order(a: str, b: str, model: OrderModel, counts: Counts, unit: Unit) -> Order:
    if reason := why_unorderable(a, b):
        raise RequestError(f"Give two different words: {reason}.")
    one, two = typed_word(a), typed_word(b)
    seen = counts.pair(one, two)
    found = model.predict(one, two, seen)
    a_first = one < two if found.p_ab == 0.5 else found.p_ab > 0.5
    return Order(
        *(a, b, a if a_first else b, found.p_ab, found.low, found.high),
        *(seen.by(unit).ab, seen.by(unit).ba, seen.by_form.ab, seen.by_form.ba),
        *(seen.by(unit).documents, model.name, found.evidence, found.reversibility),
    )
