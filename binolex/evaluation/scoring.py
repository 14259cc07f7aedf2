"""A model's answers for gold pairs. Weights that were fitted on those pairs are cross-validated."""

import zlib
from typing import NamedTuple

import numpy as np

from binolex.arrays import Floats, sigmoid
from binolex.counts.interface import PairCounts
from binolex.evaluation.gold import check_unread
from binolex.ordering.asking import Asked
from binolex.ordering.knowledge.fitted import FITTED
from binolex.ordering.knowledge.lexicon import stem
from binolex.ordering.learning.weights import fitted_weights, gold_terms, overlaps
from binolex.ordering.models.interface import COUNTING_MODELS, Prediction
from binolex.ordering.models.loading import order_record
from binolex.ordering.models.mixture import Mixture
from binolex.records import WordPair
from binolex.sheets.gold import Gold

FOLDS = 10


class Answer(NamedTuple):
    seen: PairCounts
    prediction: Prediction
    favours_first: bool


def was_fitted_on(asked: Asked, gold: Gold) -> bool:
    record = order_record(asked.counts)
    if record is None or asked.model.name not in FITTED["weights"]:
        return False
    return overlaps(record.settings["fitted_on"], gold.shares)


def refitted(model: Mixture, gold: Gold) -> Floats:
    """p_ab for each pair of `gold.shares`, from weights fitted on the other folds.

    All the forms of a pair fall in one fold, and so do the words of the same stems.
    """
    language = model.counts.language
    identified = model.counts.finder.identify(list(gold.shares))
    keys = (sorted(stem(lemma, language) for lemma in found.lemmas) for found in identified)
    folds = np.array([zlib.crc32(" ".join(key).encode()) % FOLDS for key in keys])
    terms, shares = gold_terms(model, gold), np.array(list(gold.shares.values()))
    log_odds = np.zeros(len(shares))
    for out in folds == np.unique(folds)[:, None]:
        log_odds[out] = terms[out].log_odds(fitted_weights(terms[~out], shares[~out]))
    return sigmoid(log_odds)


def answers(asked: Asked, sources: list[Gold], pairs: list[WordPair]) -> dict[WordPair, Answer]:
    if asked.model.name not in COUNTING_MODELS:
        check_unread(order_record(asked.counts), [gold.name for gold in sources if not gold.path])
    fair: dict[WordPair, float] = {}
    for gold in sources:
        if isinstance(asked.model, Mixture) and was_fitted_on(asked, gold):
            fair |= zip(gold.shares, refitted(asked.model, gold).tolist(), strict=True)
    found = {}
    for pair, (seen, prediction) in zip(pairs, asked.predictions(pairs), strict=True):
        prediction = prediction._replace(p_ab=fair.get(pair, prediction.p_ab))
        found[pair] = Answer(seen, prediction, prediction.favours_first(pair))
    return found
