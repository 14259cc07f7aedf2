"""How many of a context's 20 nearest contexts the search finds, by an exhaustive scan."""

import argparse

import numpy as np

import binolex
from binolex.arrays import row_keys
from binolex.evaluation.model_text import tokens_of
from binolex.usage.blocking import nearest
from binolex.usage.contexts import EDGE, contexts_at
from binolex.usage.measures import CLASS_AWARE
from binolex.usage.model import UsageModel, usage_model

NEAREST, QUERIES, BATCH = 20, 100, 50_000


def mean_found(model: UsageModel) -> float:
    """The queries are contexts of the text. Each one's own context is left out of both searches."""
    tokens, window = tokens_of(model), model.window
    positions = np.flatnonzero(tokens != EDGE)
    _, first = np.unique(row_keys(contexts_at(tokens, positions, window)), return_index=True)
    every = model.lexicon[np.asfortranarray(contexts_at(tokens, positions[first], window))]
    found = 0
    for position in np.random.default_rng(0).choice(positions, QUERIES):
        query = model.lexicon[contexts_at(tokens, np.array([position]), window)[0]]
        parts = (every[start : start + BATCH] for start in range(0, len(first), BATCH))
        distances = np.concatenate([CLASS_AWARE(query, part, window) for part in parts])
        # A context that ties with the twentieth is as good a find.
        bound = np.partition(distances, NEAREST)[NEAREST] + 1e-6
        found += int((nearest(model, query).distances[1 : NEAREST + 1] <= bound).sum())
    return found / QUERIES


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", help="one whose classes are built")
    with binolex.open_store(parser.parse_args().store) as store:
        print(f"{mean_found(usage_model(store)):.1f} of {NEAREST}")
