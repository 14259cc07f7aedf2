"""Fit the weights of a phrase's parts, and of a list's pairs, for binolex/data/mixing.json.

The store's order model must have been built on the documents with lot >= 100. The others are
the held-out tenth. Half of those fit the weights, and the rest are left for measuring.
"""

import argparse
from itertools import product

import numpy as np

import binolex
from binolex.counts.selecting import counts_of
from binolex.evaluation.tokens import held_out_tokens, is_even
from binolex.ordering import permutations
from binolex.ordering.asking import in_batches
from binolex.ordering.knowledge.fitted import FITTED, save_fitted
from binolex.ordering.learning.logistic import fit_logistic
from binolex.ordering.lists import ListRanker, Ranking
from binolex.ordering.models.loading import load_model
from binolex.ordering.models.parts import Parts
from binolex.text.items import as_pair

SAMPLE = 12_000
PAIR_WEIGHTS, PRIOR_USES = np.arange(0.3, 1.55, 0.1).round(1), (0.25, 0.5, 1, 1.5, 2, 3, 5)
CHAIN_WEIGHTS = (0.5, 0.5), (1, 0.5), (1, 1), (2, 0.5), (2, 1), (3, 1)


def even_tokens(part: binolex.Selection, items: str) -> list[list[str]]:
    hits = held_out_tokens(part.counting(counted=binolex.Counted(items=items)), SAMPLE, seed=0)
    lists = ((list(hit.type.forms), hit.type.pos) for hit in hits)
    return [items for items, pos in lists if is_even(items, pos)]


def part_weights(known: binolex.Selection, tokens: list[list[str]], model: str) -> dict[str, float]:
    """From the pairs that were never seen, which are those that the parts decide."""
    counts = counts_of(known.counting(counted=binolex.Counted(items="phrases")))
    pairs = sorted(set(map(as_pair, tokens)))
    unseen = [p for p, seen in zip(pairs, counts.pairs(pairs), strict=True) if not seen.own.total]
    by_parts = load_model(model, counts)
    features = np.array([parts for batch in in_batches(unseen) for parts in by_parts.parts(batch)])
    weights = fit_logistic(features, np.ones(len(features)))
    return dict(zip(Parts._fields, weights.round(2).tolist(), strict=True))


def list_weights(known: binolex.Selection, tokens: list[list[str]]) -> dict[str, float]:
    ranker = ListRanker(known, "combined")
    rankings = (ranking for batch in in_batches(tokens) for ranking in ranker.rank(batch))
    by_pairs = [own for own in zip(rankings, tokens, strict=True) if not own[0].scale]
    rankings, tokens = zip(*by_pairs, strict=True)
    truths = [
        permutations.order_number(tuple(map(ranking.typed.index, items)))
        for ranking, items in zip(rankings, tokens, strict=True)
    ]
    priors = {w: [permutations.from_pairs(r.before, w) for r in rankings] for w in PAIR_WEIGHTS}

    def likelihood(setting: tuple[float, float]) -> float:
        return sum(
            np.log(permutations.with_counts(prior, ranking.uses, setting[1])[truth])
            for prior, ranking, truth in zip(priors[setting[0]], rankings, truths, strict=True)
        )

    pair_weight, prior_uses = max(product(PAIR_WEIGHTS, PRIOR_USES), key=likelihood)
    return {"pair_weight": float(pair_weight), "prior_uses": prior_uses}


def chain_weights(known: binolex.Selection, tokens: list[list[str]]) -> dict[str, float]:
    """By the lists that a chain bears on."""
    ranker = ListRanker(known, "combined")
    rankings = (ranking for batch in in_batches(tokens) for ranking in ranker.rank(batch))
    chained = [items for items, own in zip(tokens, rankings, strict=True) if own.chain.witnesses]

    def likelihood(weights: dict[str, float]) -> float:
        FITTED["chains"] = weights
        rows = map(Ranking.row_of, ranker.rank(chained), chained)
        return sum(np.log(row.probability) for row in rows)

    return max(({"least": a, "by_witnesses": b} for a, b in CHAIN_WEIGHTS), key=likelihood)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    with binolex.open_store(parser.parse_args().store) as store:
        known, held_out = store.where("lot>=100"), store.where("lot<50")
        pairs = even_tokens(held_out, "phrases")
        FITTED["phrases"] |= {
            "counting": part_weights(known, pairs, "damped"),
            "learned": part_weights(known, pairs, "combined"),
        }
        lists = even_tokens(held_out, "lists")
        FITTED["lists"] = list_weights(known, lists)
        FITTED["chains"] = chain_weights(known, lists)
    save_fitted()


if __name__ == "__main__":
    main()
