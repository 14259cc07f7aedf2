"""Chooses an order model by name, and reads it from the store."""

from binolex.counts.interface import Counts
from binolex.counts.selecting import also_counting
from binolex.counts.strata import Balance
from binolex.errors import RequestError, check_choice
from binolex.ordering.knowledge.fitted import FITTED
from binolex.ordering.models.backoff import Backoff
from binolex.ordering.models.interface import COUNTING_MODELS, OrderModel
from binolex.ordering.models.parts import ByParts
from binolex.records import ADJECTIVES
from binolex.store.models.records import ModelKind, ModelRecord, find_model, load_arrays
from binolex.store.select.selection import Counted
from binolex.store.select.subcorpus import pooled

MODELS = (*COUNTING_MODELS, "constraints", "analogy", "combined")


def model_kind(role: str) -> ModelKind:
    """Adjectives before a noun have a model of their own. All conjunctions share the other."""
    return "adjectives" if role == ADJECTIVES else "order"


def order_record(counts: Counts) -> ModelRecord | None:
    """The built model that suits these counts, if there is one."""
    record = find_model(counts.subcorpus.store, model_kind(counts.role))
    return record if record and record.settings["language"] == counts.language else None


def mixing_weights(record: ModelRecord) -> dict[str, dict[str, float]]:
    """By model and source. Where the build fitted none, the bundled one stands."""
    own = record.settings["weights"]
    return {name: bundled | own.get(name, {}) for name, bundled in FITTED["weights"].items()}


def available_models(counts: Counts) -> tuple[str, ...]:
    return MODELS if order_record(counts) else COUNTING_MODELS


def default_model(counts: Counts) -> str:
    """N-grams answer for themselves, and so does a subcorpus: the model has read all the rest."""
    record, conditions = order_record(counts), list(counts.selection.conditions)
    suits = record and counts.is_text and conditions in ([], record.settings["where"])
    return "combined" if suits else "damped"


def load_model(name: str | None, counts: Counts) -> OrderModel:
    name = default_model(counts) if name is None else name
    check_choice("model", name, MODELS)
    if counts.selection.counted.items != "words":
        widest = Counted(counts.role, names=True, hyphenated=True)
        has_names = counts.role == ADJECTIVES or pooled(counts.selection).all_hold(widest.needs)
        words = also_counting(counts, widest if has_names else Counted(counts.role))
        return ByParts(load_model(name, words), words)
    if name in COUNTING_MODELS:
        return Backoff(name, counts)
    record, store = order_record(counts), counts.subcorpus.store
    if record is None:
        argument = "adjectives=True" if counts.role == ADJECTIVES else ""
        raise RequestError(
            f"The model {name} is not built yet. Build it.", see=f"build_order({argument})"
        )
    from binolex.ordering.knowledge.learned import Learned
    from binolex.ordering.models.mixture import Mixture
    from binolex.ordering.models.recipes import RECIPES

    loaded, learned = store.loaded.get(record.kind, (None, None))
    if loaded != record:
        learned = Learned(load_arrays(store, record), counts.language)
        store.loaded[record.kind] = record, learned
    # A model of one source has nothing to mix.
    weights = mixing_weights(record).get(name, {name: 1})
    balance = Balance(**record.settings["balance"])
    return Mixture(name, RECIPES[name], weights, learned, counts, balance)
