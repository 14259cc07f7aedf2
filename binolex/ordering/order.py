"""Orders pairs of words with any of the models."""

import math
from collections.abc import Iterable, Iterator

from binolex.ordering.asking import Asked, Order, in_batches
from binolex.ordering.models.interface import Prediction, Reason
from binolex.records import Unit, WordPair
from binolex.store.selection import Counted, Selectable, selection_of
from binolex.text.typed_pairs import as_words, read_pair


def order(
    store: Selectable,
    a: str,
    b: str,
    *,
    model: str | None = None,
    unit: Unit | None = None,
    counted: Counted | None = None,
    context: str | None = None,
) -> Order:
    """Which way round two words go, and how surely. `context` has a _ where the pair stands."""
    asked = Asked.of(selection_of(store, unit, counted), model)
    pair = as_words(a, b, asked.counts.language)
    ((seen, found),) = asked.predictions([pair])
    if context is not None:
        found = in_context(found, _context_pull(asked, pair, context))
    return asked.answer((a, b), pair, seen, found)


def order_pairs(
    store: Selectable,
    pairs: Iterable[WordPair],
    *,
    model: str | None = None,
    unit: Unit | None = None,
    counted: Counted | None = None,
) -> Iterator[Order]:
    """An answer for each pair, in order. A row that is no pair says why in its `note`."""
    asked = Asked.of(selection_of(store, unit, counted), model)

    def answers() -> Iterator[Order]:
        for batch in in_batches(read_pair(pair, asked.counts.language) for pair in pairs):
            found = asked.predictions(row.words for row in batch if not row.problem)
            for typed, words, problem in batch:
                yield (
                    Order(*typed, note=problem)
                    if problem
                    else asked.answer(typed, words, *next(found))
                )

    return answers()


def preferences(
    store: Selectable, pairs: Iterable[WordPair], *, model: str | None = None
) -> list[float | None]:
    """Only p_ab for each pair, which is quicker. A row that is no pair gets None."""
    asked = Asked.of(selection_of(store), model)
    rows = [read_pair(pair, asked.counts.language) for pair in pairs]
    found = (p.p_ab for _, p in asked.predictions(row.words for row in rows if not row.problem))
    return [None if row.problem else next(found) for row in rows]


def explain(
    store: Selectable,
    a: str,
    b: str,
    *,
    model: str | None = None,
    unit: Unit | None = None,
    counted: Counted | None = None,
    context: str | None = None,
) -> list[Reason]:
    """The parts of the answer that `order` gives."""
    asked = Asked.of(selection_of(store, unit, counted), model)
    pair = as_words(a, b, asked.counts.language)
    reasons = asked.model.explain(pair, *asked.counts.pairs([pair]))
    if context is not None:
        reasons.append(Reason("context", _context_pull(asked, pair, context), context))
    return reasons


def in_context(found: Prediction, pull: float) -> Prediction:
    odds = math.exp(pull) * found.p_ab
    p_ab = odds / (odds + 1 - found.p_ab) if pull else found.p_ab
    turned = (p_ab - 0.5) * (found.p_ab - 0.5) <= 0 and p_ab != 0.5
    return found._replace(p_ab=p_ab, evidence="context" if turned else found.evidence)


def _context_pull(asked: Asked, pair: WordPair, context: str) -> float:
    from binolex.ordering.context import ContextScorer

    return ContextScorer(asked.counts).pull(pair, context)
