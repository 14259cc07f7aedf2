"""Builds the order model from a store's pairs, its text and its associative model."""

from collections import Counter
from dataclasses import asdict, dataclass
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from binolex.arrays import Floats, pack_vectors, pack_words
from binolex.counts.selecting import counts_of
from binolex.counts.strata import Balance
from binolex.errors import RequestError, check_number
from binolex.index.text import StoredText, word_counts
from binolex.ordering.knowledge.fitted import FITTED
from binolex.ordering.knowledge.learned import TABLE_STEPS, Learned
from binolex.ordering.knowledge.lexicon import Lexicon, WordFeatures
from binolex.ordering.knowledge.network import Network
from binolex.ordering.knowledge.pair_table import PairTable
from binolex.ordering.learning.cooccurrences import Tables, cooccurrence_tables, counted_pairs
from binolex.ordering.learning.logistic import fit_logistic
from binolex.ordering.learning.networks import Examples, train_networks
from binolex.ordering.learning.vocabulary import (
    Vocabulary,
    choose_words,
    nearest_words,
    partner_vectors,
    usage_vectors,
)
from binolex.ordering.learning.weights import fit_weights, held_out_weights, minhash
from binolex.ordering.models.loading import mixing_weights, model_kind
from binolex.ordering.models.mixture import Mixture
from binolex.ordering.models.recipes import RECIPES
from binolex.paths import StrPath
from binolex.records import ADJECTIVES, ROLES, Progress, WordPair, no_progress
from binolex.sheets.gold import read_gold
from binolex.sheets.rates import read_rates
from binolex.store.models.records import ModelRecord, find_model, load_arrays, save_model
from binolex.store.models.states import new_record
from binolex.store.read.coordinations import has_uses
from binolex.store.select.selection import Counted, Selectable, Store, selection_of
from binolex.store.select.subcorpus import text_subcorpus
from binolex.usage.learning.build import ClassesBuilt, build_classes, most_classes
from binolex.usage.model import usage_model

LEAST_GOLD_PAIRS = 100
Rates = list[tuple[WordPair, float]]


@dataclass(frozen=True)
class OrderBuilt:
    """What `build_order` learned from, and the weights that mix its sources."""

    corpora: list[str]
    words: int
    pairs: int
    built_classes: bool
    weights: dict[str, dict[str, float]]
    adjectives: bool


def build(
    store: Selectable, *, seed: int = 0, progress: Progress = no_progress
) -> list[ClassesBuilt | OrderBuilt]:
    """Build every model that the selected text allows. `progress` starts again for each."""
    selection = selection_of(store)
    built: list[ClassesBuilt | OrderBuilt] = [build_classes(store, seed=seed, progress=progress)]
    for role in ("and", ADJECTIVES):
        if has_uses(text_subcorpus(selection.counting(counted=Counted(role)))):
            adjectives = role == ADJECTIVES
            built.append(build_order(store, adjectives=adjectives, seed=seed, progress=progress))
    return built


def build_order(
    store: Selectable,
    *,
    adjectives: bool = False,
    gold: StrPath | None = None,
    balance: str | None = None,
    older: str | None = None,
    reference: StrPath | Rates | None = None,
    seed: int = 0,
    progress: Progress = no_progress,
) -> OrderBuilt:
    """Builds the classes first if there are none. `gold` is a sheet for the mixing weights.

    No one value of the key `balance` then decides a pair, and the documents that meet the
    condition `older` never outvote the others. `reference` is a table of rates of "a and b".
    """
    check_number("seed", seed, 0)
    roles = [ADJECTIVES] if adjectives else ROLES
    selection = selection_of(store, "lemma", Counted(roles[0]))
    subcorpus, strata = text_subcorpus(selection), Balance(balance, older)
    strata.check(subcorpus)
    sheet = read_gold(gold, language=subcorpus.language) if gold else None
    if isinstance(reference, str | PathLike):
        reference = read_rates(reference, subcorpus.language)
    rates = reference or []
    if sheet and len(sheet.shares) < LEAST_GOLD_PAIRS:
        raise RequestError(f"The weights need at least {LEAST_GOLD_PAIRS} gold pairs.", see="gold")
    settings = {"seed": seed, "balance": asdict(strata)}
    record = new_record(model_kind(roles[0]), subcorpus, settings)
    with subcorpus.store.snapshot():
        pairs = {role: counted_pairs(subcorpus, role) for role in roles}
        conjuncts = np.concatenate([rows[:, :2].ravel() for rows in pairs.values()])
        if not len(conjuncts):
            raise RequestError("There are no pairs to learn from. Add more text.", see="ingest()")
        counts = Counter(word_counts(subcorpus))
        vocabulary = choose_words(subcorpus, counts, np.bincount(conjuncts), adjectives)
        tables = cooccurrence_tables(subcorpus, vocabulary, pairs, strata)
    classes = find_model(subcorpus.store, "classes")
    # A model of other corpora stays, unless it is in another language: likeness carries over.
    missing = classes is None or classes.settings["language"] != subcorpus.language
    builds = missing and most_classes(np.array(list(counts.values()))) >= 2
    del counts, pairs, conjuncts
    if builds:
        build_classes(selection, seed=seed)
    with threadpool_limits(1):
        with subcorpus.store.snapshot():
            usage = usage_model(selection) if builds or not missing else None
            by_use = usage_vectors(vocabulary, usage, StoredText(subcorpus))
        arrays = _learn(vocabulary, by_use, tables, subcorpus.language, seed, progress)
    arrays["reference"] = _table_of(rates, vocabulary).packed()
    learned, own = Learned(arrays, subcorpus.language), counts_of(selection)
    models = {
        name: Mixture(name, RECIPES[name], {}, learned, own, strata) for name in FITTED["weights"]
    }
    if sheet:
        weights = {name: fit_weights(model, sheet) for name, model in models.items()}
    else:
        weights = dict.fromkeys(models, held_out_weights(models["analogy"], tables.binomials, seed))
    record.settings.update(weights=weights, fitted_on=sheet and minhash(sheet.shares))
    save_model(subcorpus.store, record, arrays)
    first, second = (vocabulary.lemmas[side] for side in tables.binomials.words)
    return OrderBuilt(
        corpora=subcorpus.names,
        words=len(vocabulary.words) - 1,
        pairs=len(PairTable.of(first, second, tables.binomials.weights).keys),
        built_classes=builds,
        weights=mixing_weights(record),
        adjectives=adjectives,
    )


def weighing_of(store: Store, record: ModelRecord) -> dict[str, Any]:
    """The arguments of `build_order` with which a model weighed its text."""
    balance = Balance(**record.settings["balance"])
    learned = Learned(load_arrays(store, record), record.settings["language"])
    table, words = learned.reference, learned.lexicon.words
    first, second = (side.tolist() for side in table.words)
    rows = zip(first, second, table.weights.tolist(), strict=True)
    rates = [((words[a], words[b]), rate) for a, b, rate in rows]
    return {"balance": balance.by, "older": balance.older, "reference": rates}


def _table_of(rates: Rates, vocabulary: Vocabulary) -> PairTable:
    known = vocabulary.known
    rows = [(known.get(a, 0), known.get(b, 0), rate) for (a, b), rate in rates if rate]
    first, second, weights = np.array(rows).reshape(-1, 3).T
    return PairTable.of(first.astype(int), second.astype(int), weights)


def _learn(
    vocabulary: Vocabulary,
    by_use: Floats,
    tables: Tables,
    language: str,
    seed: int,
    progress: Progress,
) -> dict[str, NDArray[Any]]:
    every = PairTable.sum_of([tables.joined, tables.listed, tables.older])
    vectors = pack_vectors(np.hstack([by_use, partner_vectors(len(by_use), every, seed)]))
    lexicon = Lexicon(vectors=vectors, language=language, **vocabulary._asdict())
    words = lexicon.describe(lexicon.words, {})
    networks = train_networks(lexicon, words, every, seed, progress)
    stacked = {
        name: np.stack([vars(n)[name] for n in networks]) for name in Network.__annotations__
    }
    stacked["table"] = (stacked["table"] * TABLE_STEPS).round().clip(-127, 127).astype(np.int8)
    stacked["inputs"] = stacked["inputs"].astype(np.float16)
    return {
        "words": pack_words(lexicon.words),
        **{name: vars(lexicon)[name] for name in ("counts", "vectors", "lemmas", "stems")},
        **{name: getattr(tables, name).packed() for name in ("joined", "listed", "older")},
        "neighbours": nearest_words(lexicon, every),
        "constraint_weights": _constraint_weights(words, Examples.of(tables.binomials)),
        **{f"leanings_{name}": array for name, array in stacked.items()},
    }


def _constraint_weights(words: WordFeatures, pairs: Examples) -> Floats:
    """Benor and Levy's regression, with each type of binomial as one case."""
    return fit_logistic(words.constraints(pairs.a, pairs.b), pairs.shares, ridge=10)
