"""A model's answers for gold pairs. Weights that were fitted on those pairs are cross-validated."""

import zlib
from collections.abc import Container

import numpy as np

from binolex.arrays import Floats, Ints
from binolex.evaluation.gold import check_unread
from binolex.ordering.knowledge.lexicon import stem
from binolex.ordering.learning.logistic import cross_validate, sigmoid
from binolex.ordering.models.loading import order_record
from binolex.ordering.models.mixture import USES, Mixed, design
from binolex.ordering.order import Asked, Order
from binolex.sheets.gold import Gold
from binolex.store.pairs import WordPair

FOLDS = 10


def folds_of(pairs: list[WordPair], asked: Asked) -> Ints:
    """All the forms of a pair of lemmas fall in one fold."""
    counts = asked.counts
    keys = (
        " ".join(sorted(stem(counts.lemma(w), counts.scope.language) for w in pair))
        for pair in pairs
    )
    return np.array([zlib.crc32(key.encode()) % FOLDS for key in keys])


def was_fitted_on(asked: Asked, gold: Gold) -> bool:
    record = order_record(asked.counts)
    mixes = asked.model.name in ("analogy", "combined")
    return mixes and record is not None and record.settings["fitted_on"] == gold.fingerprint


def refitted(asked: Asked, gold: Gold, without: Container[str] = ()) -> Floats:
    """p_ab for each pair of `gold.shares`, from weights fitted on the other folds."""
    assert isinstance(asked.model, Mixed)
    pairs, name = list(gold.shares), asked.model.name
    parts = [
        design(name, asked.model.evidence(words, seen), "counts" not in without)
        for _, words, seen in asked.batches(pairs)
    ]
    columns, fixed = (np.concatenate(side) for side in zip(*parts, strict=True))
    kept = [number for number, feature in enumerate(USES[name]) if feature not in without]
    shares = np.array(list(gold.shares.values()))
    return sigmoid(cross_validate(columns[:, kept], shares, folds_of(pairs, asked), fixed).round(6))


def answers(asked: Asked, sources: list[Gold], pairs: list[WordPair]) -> dict[WordPair, Order]:
    fair: dict[WordPair, float] = {}
    if asked.model.name != "backoff":
        check_unread(
            order_record(asked.counts), [gold.name for gold in sources if gold.path is None]
        )
    for gold in sources:
        if was_fitted_on(asked, gold):
            fair |= zip(gold.shares, refitted(asked, gold).tolist(), strict=True)
    return {
        pair: asked.answer(pair, counts, found._replace(p_ab=fair.get(pair, found.p_ab)))
        for _, words, seen in asked.batches(pairs)
        for pair, counts, found in zip(words, seen, asked.model.predict(words, seen), strict=True)
    }
