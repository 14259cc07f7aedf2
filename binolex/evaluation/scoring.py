"""A model's answers for gold pairs. Weights that were fitted on those pairs are cross-validated."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from binolex.arrays import Floats, sigmoid
from binolex.counts.interface import PairCounts
from binolex.evaluation.gold import check_unread, corpora_among
from binolex.ordering.asking import Asked
from binolex.ordering.knowledge.fitted import FITTED
from binolex.ordering.knowledge.lexicon import stem
from binolex.ordering.learning.logistic import fit_logistic, folds_of
from binolex.ordering.learning.weights import overlaps, terms_of
from binolex.ordering.models.interface import COUNTING_MODELS, Prediction
from binolex.ordering.models.loading import order_record
from binolex.ordering.models.mixture import Mixture
from binolex.records import WordPair
from binolex.sheets.gold import Gold


class Answer(NamedTuple):
    seen: PairCounts
    prediction: Prediction
    favours_first: bool


def fitted_on(asked: Asked, gold: Gold) -> list[str]:
    """The sources whose weights were fitted on this gold."""
    record, name = order_record(asked.counts), asked.model.name
    if record is None or name not in FITTED["weights"]:
        return []
    sheet = record.settings["fitted_on"]
    # Without a sheet of its own, a build fits some weights on the corpus, and the rest are bundled.
    on_corpus = record.settings["weights"].get(name, {}) if sheet is None else {}
    sources = [source for source in FITTED["weights"][name] if source not in on_corpus]
    return sources if overlaps(sheet, gold.shares) else []


def refitted(model: Mixture, gold: Gold, sources: Collection[str]) -> Floats:
    """p_ab for each pair of `gold.shares`, with these sources' weights fitted on the other folds.

    All the forms of a pair fall in one fold, and so do the words of the same stems.
    """
    language = model.counts.language
    identified = model.counts.finder.identify(list(gold.shares))
    folds = folds_of([stem(lemma, language) for lemma in found.lemmas] for found in identified)
    terms, shares = terms_of(model, gold.shares), np.array(list(gold.shares.values()))
    is_free = np.array([source.name in sources for source in model.sources])
    log_odds, fixed = np.zeros(len(shares)), model.source_weights * ~is_free
    for out in folds == np.unique(folds)[:, None]:
        rest = terms[~out]
        fitted = fit_logistic(rest.columns * is_free, shares[~out], rest.unguarded(fixed))
        log_odds[out] = terms[out].log_odds(fixed + fitted)
    return sigmoid(log_odds)


def answers(asked: Asked, sources: list[Gold], pairs: list[WordPair]) -> dict[WordPair, Answer]:
    if asked.model.name not in COUNTING_MODELS:
        check_unread(order_record(asked.counts), corpora_among(sources))
    fair: dict[WordPair, float] = {}
    for gold in sources:
        if isinstance(asked.model, Mixture) and (unfair := fitted_on(asked, gold)):
            fair |= zip(gold.shares, refitted(asked.model, gold, unfair).tolist(), strict=True)
    found = {}
    for pair, (seen, prediction) in zip(pairs, asked.predictions(pairs), strict=True):
        prediction = prediction._replace(p_ab=fair.get(pair, prediction.p_ab))
        found[pair] = Answer(seen, prediction, prediction.favours_first(pair))
    return found
