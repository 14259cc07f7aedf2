"""Fit the weights of the text so far, for binolex/data/mixing.json.

The store is as training/fit_phrases.py needs it, and the same twentieth is left for measuring.
"""

import argparse
import random

import numpy as np
from scipy.special import logit

import binolex
from binolex.evaluation.tokens import text_before
from binolex.ordering.asking import Asked
from binolex.ordering.knowledge.fitted import FITTED, save_fitted
from binolex.ordering.learning.logistic import fit_logistic
from binolex.store.read.coordinations import counted_hits
from binolex.store.select.subcorpus import text_subcorpus
from binolex.text.items import as_pair

SAMPLE = 8000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    with binolex.open_store(parser.parse_args().store) as store:
        hits = random.Random(0).sample(counted_hits(text_subcorpus(store.where("lot<50"))), SAMPLE)
        pairs = [as_pair(hit.type.forms) for hit in hits]
        found = Asked.of(store.where("lot>=100"), "combined").predictions(pairs)
        without = logit([prediction.p_ab for _, prediction in found])
        rows = [text_before(store, h, "en").features(p) for h, p in zip(hits, pairs, strict=True)]
    features = np.array([list(row.values()) for row in rows])
    weights = fit_logistic(features, np.ones(len(rows)), offset=without)
    FITTED["context"] = dict(zip(rows[0], weights.round(2).tolist(), strict=True))
    save_fitted()


if __name__ == "__main__":
    main()
