"""Orders pairs of words or phrases with any of the models."""

import math
from collections.abc import Iterable, Iterator

from binolex.ordering.asking import Order
from binolex.ordering.models.interface import Prediction, Reason
from binolex.ordering.routing import Reply, Router
from binolex.records import Unit, WordPair
from binolex.store.select.selection import Counted, Selectable, Selection, selection_of
from binolex.text.typed_pairs import checked_items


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
    """Which way round two words, names or phrases go. `context` has a _ where the pair stands."""
    reply = _reply(selection_of(store, unit, counted), a, b, model)
    if context is not None:
        pull = _context_pull(reply, context)
        reply = reply._replace(prediction=in_context(reply.prediction, pull))
    return reply.as_order()


def order_pairs(
    store: Selectable,
    pairs: Iterable[WordPair],
    *,
    model: str | None = None,
    unit: Unit | None = None,
    counted: Counted | None = None,
) -> Iterator[Order]:
    """An answer for each pair, in order. A row that is no pair says why in its `note`."""
    rows = Router(selection_of(store, unit, counted), model).each(pairs)
    return (
        row.as_order() if isinstance(row, Reply) else Order(*row.typed, note=row.problem or "")
        for row in rows
    )


def preferences(
    store: Selectable, pairs: Iterable[WordPair], *, model: str | None = None
) -> list[float | None]:
    """Only p_ab for each pair, which is quicker. A row that is no pair gets None."""
    rows = Router(selection_of(store), model).each(pairs)
    return [row.prediction.p_ab if isinstance(row, Reply) else None for row in rows]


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
    reply = _reply(selection_of(store, unit, counted), a, b, model)
    reasons = reply.asked.model.explain(reply.question.words, reply.seen)
    if context is not None:
        reasons.append(Reason("context", _context_pull(reply, context), context))
    return reasons


def _reply(selection: Selection, a: str, b: str, model: str | None) -> Reply:
    router = Router(selection, model)
    return router.replies([checked_items((a, b), router.language)])[0]


def in_context(found: Prediction, pull: float) -> Prediction:
    odds = math.exp(pull) * found.p_ab
    p_ab = odds / (odds + 1 - found.p_ab) if pull else found.p_ab
    turned = (p_ab - 0.5) * (found.p_ab - 0.5) <= 0 and p_ab != 0.5
    return found._replace(p_ab=p_ab, evidence="context" if turned else found.evidence)


def _context_pull(reply: Reply, context: str) -> float:
    from binolex.ordering.context import typed_pull

    return typed_pull(reply.asked.counts, reply.question.words, context)
