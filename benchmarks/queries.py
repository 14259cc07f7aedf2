"""The search for the nearest contexts, in the Open American National Corpus."""

from pathlib import Path

import numpy as np
from harness import built, report_own, seconds

import binolex
from binolex.arrays import row_keys
from binolex.evaluation.model_text import tokens_of
from binolex.usage.blocking import nearest
from binolex.usage.contexts import EDGE, contexts_at
from binolex.usage.measures import CLASS_AWARE
from binolex.usage.model import usage_model

NEAREST, QUERIES = 20, 100


def measure(data: Path, scratch: Path) -> None:
    path = built(scratch / "oanc.db", data / "corpora" / "oanc.jsonl.xz")
    with binolex.open_store(path) as store:
        blocking(store)


def blocking(store: binolex.Store) -> None:
    """The queries are contexts of the text. Each one's own context is left out of both searches."""
    model = usage_model(store)
    tokens = tokens_of(model)
    positions = np.flatnonzero(tokens != EDGE)
    _, first = np.unique(row_keys(contexts_at(tokens, positions, model.window)), return_index=True)
    every = model.lexicon[np.asfortranarray(contexts_at(tokens, positions[first], model.window))]
    found_count, blocked_time, scan_time = 0, 0.0, 0.0
    for position in np.random.default_rng(0).choice(positions, QUERIES):
        query = model.lexicon[contexts_at(tokens, np.array([position]), model.window)[0]]
        results = {}

        def scan(query=query, results=results) -> None:
            parts = (every[start : start + 50_000] for start in range(0, len(first), 50_000))
            distances = np.concatenate([CLASS_AWARE(query, part, model.window) for part in parts])
            results["bound"] = np.partition(distances, NEAREST)[NEAREST]

        def block(query=query, results=results) -> None:
            results["found"] = nearest(model, query).distances[1 : NEAREST + 1]

        scan_time += seconds(scan)
        blocked_time += seconds(block)
        # A context that ties with the twentieth is as good a find.
        found_count += int((results["found"] <= results["bound"] + 1e-6).sum())
    report_own(
        "Nearest contexts, time",
        1000 * blocked_time / QUERIES,
        "exhaustive scan",
        1000 * scan_time / QUERIES,
        "ms",
    )
    report_own(
        "Nearest contexts, found", found_count / QUERIES, "exhaustive scan", NEAREST, "of 20"
    )
