"""Chooses an order model by name, and reads it from the store."""

from binolex.counts.text import Counts
from binolex.errors import RequestError, did_you_mean
from binolex.ordering.models.backoff import Backoff
from binolex.ordering.models.interface import OrderModel
from binolex.store.models import ModelKind, ModelRecord, find_model, load_arrays
from binolex.store.pairs import ADJECTIVES, Unit

MODELS = ("backoff", "constraints", "analogy", "combined")


def order_record(counts: Counts) -> ModelRecord | None:
    """The built model that suits these counts, if there is one."""
    kind: ModelKind = "adjectives" if counts.counted.conjunction == ADJECTIVES else "order"
    record = find_model(counts.scope.store, kind)
    return record if record and record.settings["language"] == counts.scope.language else None


def default_is_learned(counts: Counts) -> bool:
    """N-grams answer for themselves, and so does a subcorpus: the model has read all the rest."""
    record, scope = order_record(counts), counts.scope
    same_part = record is not None and record.settings["where"] == list(scope.store.conditions)
    return record is not None and not scope.is_ngrams and (same_part or not scope.store.conditions)


def load_model(name: str | None, counts: Counts, unit: Unit) -> OrderModel:
    if name not in (None, *MODELS):
        raise RequestError(
            f"Unknown model {name!r}. The models are: {', '.join(MODELS)}."
            + did_you_mean(name or "", MODELS)
        )
    record, store = order_record(counts), counts.scope.store
    if name == "backoff" or (name is None and not default_is_learned(counts)):
        return Backoff(counts, unit)
    if record is None:
        argument = "adjectives=True" if counts.counted.conjunction == ADJECTIVES else ""
        raise RequestError(
            f"The model {name} is not built yet. Build it.", see=f"build_order({argument})"
        )
    from binolex.ordering.knowledge.learned import Learned
    from binolex.ordering.models.mixture import Mixed

    if store.loaded.get(record.kind, (None,))[0] != record:
        store.loaded[record.kind] = (
            record,
            Learned(load_arrays(store, record), counts.scope.language),
        )
    return Mixed(
        name or "combined", store.loaded[record.kind][1], counts, unit, record.settings["weights"]
    )
