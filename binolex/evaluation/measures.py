"""The thesis's test of structural measures: real text against the same words shuffled."""

from dataclasses import dataclass

import numpy as np

from binolex.arrays import Floats, Ints, largest
from binolex.evaluation.metrics import spearman
from binolex.evaluation.model_text import tokens_of
from binolex.store.select.selection import Selectable
from binolex.usage.contexts import EDGE, contexts_at
from binolex.usage.measures import MEASURES, Measure
from binolex.usage.model import UsageModel, usage_model

QUERIES, POOL, NEIGHBOURS = 200, 30_000, 20


@dataclass(frozen=True)
class MeasureScore:
    """How alike the fillers are of the contexts that one measure finds nearest."""

    measure: str
    text: str  # real or shuffled
    nearest_distance: float  # the mean over each query's nearest contexts
    same_word: float  # percent of those that have the query's own filler
    same_class: float
    filler_cosine: float
    correlation: float | None  # Spearman's, of nearness with the fillers' cosine, over the pool


def evaluate_measures(store: Selectable, *, seed: int = 0) -> list[MeasureScore]:
    """Sampled contexts are compared with every one of a larger sample, with no blocking."""
    model, rng = usage_model(store), np.random.default_rng(seed)
    real = tokens_of(model)
    positions = np.flatnonzero(real != EDGE)
    shuffled = real.copy()
    shuffled[positions] = rng.permutation(real[positions])
    chosen = rng.choice(positions, min(QUERIES + POOL, len(positions)), replace=False)
    queries = min(QUERIES, len(chosen) // 4)
    return [
        _score(model, name, measure, text, tokens, chosen, queries)
        for name, measure in MEASURES.items()
        for text, tokens in (("real", real), ("shuffled", shuffled))
    ]


def _score(
    model: UsageModel,
    name: str,
    measure: Measure,
    text: str,
    tokens: Ints,
    chosen: Ints,
    queries: int,
) -> MeasureScore:
    contexts = model.lexicon[np.asfortranarray(contexts_at(tokens, chosen, model.window))]
    fillers = model.lexicon[tokens[chosen]]
    # A word too rare to have a vector is like nothing.
    vectors = (
        model.vectors.take(fillers.words, axis=0, mode="clip")
        * (fillers.words < len(model.vectors))[:, None]
    )
    pool, figures, correlations = fillers[queries:], [], []
    for query in range(queries):
        distances = measure(contexts[query], contexts[queries:], model.window)
        cosines: Floats = vectors[queries:] @ vectors[query]
        near = largest(-distances, NEIGHBOURS)
        same = (
            100 * (pool.words[near] == fillers.words[query]),
            100 * (pool.coarse[near] == fillers.coarse[query]),
        )
        figures.append(np.mean([distances[near], *same, cosines[near]], axis=1))
        correlations.append(spearman(-distances[::10], cosines[::10]))
    known = [value for value in correlations if value is not None]
    distance, word, of_class, cosine = np.mean(figures, axis=0).tolist()
    return MeasureScore(
        name, text, distance, word, of_class, cosine, float(np.mean(known)) if known else None
    )
