"""Rank the words that stand before a noun, for binolex/data/ranks.zip, and weigh that rank.

It reads text that describes things. An encyclopaedia's "American black bear" and "French red wine"
are names of kinds, and tell little of how a speaker orders two free modifiers.
"""

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

import binolex
from binolex.arrays import Floats, Ints, sigmoid
from binolex.bundled import save_table
from binolex.counts.selecting import counts_of
from binolex.index.patterns import search_for
from binolex.index.text import Lexicon, StoredText
from binolex.ordering.evidence.rank import STEPS
from binolex.ordering.learning.logistic import fit_logistic
from binolex.ordering.learning.weights import terms_of
from binolex.ordering.models.loading import load_model
from binolex.records import ADJECTIVES
from binolex.store.select.subcorpus import text_subcorpus
from binolex.text.spelling import can_be_conjunct
from binolex.usage.model import UsageModel, usage_model

DESCRIPTIVE = "genre=book,everyday,talk,recipe,travel_guides"
PATTERNS = {"_ADJ _ADJ _NOUN": 1, "_ADJ _NOUN _NOUN": 0.3}  # with what each use is worth
TOPIC_AXES, VECTOR_SCALE, RIDGE = 64, 0.13, 0.7
HELD_OUT_PAIRS = 6000


class Modifiers(NamedTuple):
    """Each two that stand in this order, by the numbers of the associative model."""

    first: Ints
    second: Ints
    weights: Floats


def modifiers(selection: binolex.Selection, model: UsageModel) -> Modifiers:
    """Each noun counts once for a pair, and less if the second word often goes with it."""
    text, lexicon = StoredText(text_subcorpus(selection)), Lexicon(model.store, model.numbers)
    triples, worths = [], []
    for pattern, worth in PATTERNS.items():
        for spans in search_for(text, pattern).spans():
            triples.append(
                lexicon.numbers(spans.run.types_at(spans.starts[:, None] + np.arange(3)))
            )
            worths.append(np.full(len(spans), worth))
    words, size = np.vstack(triples).astype(np.int64), len(lexicon)
    _, slots, together = np.unique(
        words[:, 1:] @ [size, 1], return_inverse=True, return_counts=True
    )
    weights = np.concatenate(worths) / np.sqrt(together[slots])
    usable = np.flatnonzero((words[:, :2].max(axis=1) < model.known) & (words[:, 0] != words[:, 1]))
    keys, once = np.unique(words[usable] @ [size**2, size, 1], return_index=True)
    pairs, slots = np.unique(keys // size, return_inverse=True)
    return Modifiers(*np.divmod(pairs, size), np.bincount(slots, weights[usable[once]]))


def fitted_ranks(seen: Modifiers, model: UsageModel) -> Floats:
    """Bradley and Terry's model. A rare word's rank is mostly what its vectors predict."""
    meanings, (first, second, weights), size = model.meanings, seen, model.known
    vectors = VECTOR_SCALE * np.hstack([meanings.usages, meanings.topics[:, :TOPIC_AXES]])[:size]
    unordered = np.minimum(first, second) * size + np.maximum(first, second)
    slots = np.unique(unordered, return_inverse=True)[1]
    weights = weights / np.sqrt(np.maximum(np.bincount(slots, weights), 1))[slots]

    def ranks_of(parameters: Floats) -> Floats:
        return vectors @ parameters[size:].astype(np.float32) + parameters[:size]

    def loss_and_slope(parameters: Floats) -> tuple[float, Floats]:
        ranks, own = ranks_of(parameters), parameters[:size]
        margins = ranks[first] - ranks[second]
        errors = weights * sigmoid(-margins)
        slopes = np.bincount(second, errors, size) - np.bincount(first, errors, size)
        loss = weights @ np.logaddexp(0, -margins) + RIDGE * own @ own / 2
        return loss, np.concatenate([slopes + RIDGE * own, slopes.astype(np.float32) @ vectors])

    start = np.zeros(size + vectors.shape[1])
    found = minimize(loss_and_slope, start, jac=True, method="L-BFGS-B", options={"maxiter": 150})
    ranks = ranks_of(found.x)
    return ranks - np.median(ranks[np.unique(first)])


def save_ranks(store: binolex.Store, seen: Modifiers) -> None:
    model = usage_model(store)
    ranks, anywhere = fitted_ranks(seen, model), modifiers(store.select(), model)
    uses = np.bincount(np.concatenate(anywhere[:2]))
    words = (n for n in np.flatnonzero(uses > 1).tolist() if can_be_conjunct(model.words[n]))
    save_table("ranks", {model.words[n]: round(STEPS * ranks[n]) for n in words})


def weights_on_unseen(store: binolex.Store, seen: Modifiers) -> dict[str, float]:
    """Of the sources that go by likeness, on held-out pairs that the ranks never met."""
    model = usage_model(store)
    met = set(map(frozenset, zip(seen.first.tolist(), seen.second.tolist(), strict=True)))
    held_out = modifiers(store.where(DESCRIPTIVE, "lot<100"), model)
    rows = zip(*(column.tolist() for column in held_out), strict=True)
    unseen = [(a, b, weight) for a, b, weight in rows if frozenset((a, b)) not in met]
    chances = np.array([weight for *_, weight in unseen])
    chosen = np.random.default_rng(0).choice(len(unseen), HELD_OUT_PAIRS, p=chances / chances.sum())
    pairs = [(model.words[unseen[n][0]], model.words[unseen[n][1]]) for n in chosen]
    mixture = load_model("analogy", counts_of(store.select().joined_by(ADJECTIVES)))
    columns = terms_of(mixture, pairs).columns
    weights = fit_logistic(columns, np.ones(len(pairs)), least=np.zeros(columns.shape[1]))
    return {own.name: round(w, 3) for own, w in zip(mixture.sources, weights.tolist(), strict=True)}


def fit_ranks(store: binolex.Store) -> dict[str, float]:
    """Saves them, and returns the weights for the store's model of adjectives."""
    seen = modifiers(store.where(DESCRIPTIVE, "lot>=100"), usage_model(store))
    save_ranks(store, seen)
    return weights_on_unseen(store, seen)
