"""Orders pairs of words or phrases with any of the models."""

from collections.abc import Iterable, Iterator

from binolex.ordering.asking import Order
from binolex.ordering.context import TextSoFar
from binolex.ordering.models.interface import Reason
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
    """Which way round two words, names or phrases go. `context` is the text so far."""
    reply = _reply(selection_of(store, unit, counted), a, b, model)
    if context is not None:
        found = TextSoFar(context, reply.asked.counts.language).applied(
            reply.question.words, reply.prediction
        )
        reply = reply._replace(prediction=found)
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
    reasons = reply.asked.explain(reply.question.words, reply.seen)
    if context is not None and reply.prediction.evidence != "scale":
        reasons.append(TextSoFar(context, reply.asked.counts.language).reason(reply.question.words))
    return reasons


def _reply(selection: Selection, a: str, b: str, model: str | None) -> Reply:
    router = Router(selection, model)
    return router.replies([checked_items((a, b), router.language)])[0]
