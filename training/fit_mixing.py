"""Fit the mixing weights, and the strength of the intervals, for binolex/data/mixing.json."""

import argparse

import numpy as np

import binolex
from binolex.counts.selecting import counts_of
from binolex.ordering.knowledge.fitted import FITTED, save_fitted
from binolex.ordering.learning.weights import fit_weights, minhash
from binolex.ordering.models.loading import load_model
from binolex.sheets.gold import read_gold

STRENGTHS = np.arange(1.5, 8, 0.25).tolist()
COVERAGE = 90


def coverage(store: binolex.Store, model: str, shares: dict[tuple[str, str], float]) -> float:
    answers = binolex.order_pairs(store, shares, model=model)
    inside = [a.low <= share <= a.high for a, share in zip(answers, shares.values(), strict=True)]
    return 100 * float(np.mean(inside))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    parser.add_argument("gold", help="a sheet with a, b, count_ab and count_ba")
    args = parser.parse_args()
    gold = read_gold(args.gold)
    sample = dict(list(gold.shares.items())[::3])
    with binolex.open_store(args.store) as store:
        for name in FITTED["weights"]:
            FITTED["weights"][name] = fit_weights(load_model(name, counts_of(store.select())), gold)
        for name in FITTED["strengths"]:
            low, high = 0, len(STRENGTHS) - 1
            while low < high:  # the greatest strength whose intervals still hold enough
                FITTED["strengths"][name] = STRENGTHS[middle := (low + high + 1) // 2]
                is_wide_enough = coverage(store, name, sample) >= COVERAGE
                low, high = (middle, high) if is_wide_enough else (low, middle - 1)
            FITTED["strengths"][name] = STRENGTHS[low]
    FITTED["fitted_on"] = minhash(gold.shares)
    save_fitted()


if __name__ == "__main__":
    main()
