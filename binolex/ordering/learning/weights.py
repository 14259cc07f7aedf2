"""The weights that mix the sources of evidence: fitted on the corpus's own pairs, or on gold."""

from collections.abc import Iterable

import numpy as np

from binolex.ordering.asking import in_batches
from binolex.ordering.evidence.constraints import Regression
from binolex.ordering.knowledge.fitted import FITTED
from binolex.ordering.knowledge.pair_table import PairTable
from binolex.ordering.learning.logistic import fit_logistic, pair_hash
from binolex.ordering.learning.networks import Examples
from binolex.ordering.models.guards import Guards
from binolex.ordering.models.mixture import Mixture, Terms
from binolex.records import WordPair
from binolex.sheets.gold import Gold

_MINHASH_SIZE = 128
_HASH_VALUES = 1 << 20  # so few that a hash stands for a thousand pairs, and gives none away
_LEAST_OVERLAP = 0.2
_MOST_HELD_OUT = 6000
_RIDGE = 10  # so that a source that a few pairs happen to favour gains little


def terms_of(model: Mixture, wanted: Iterable[WordPair]) -> Terms:
    parts = [model.terms(pairs, model.counts.pairs(pairs)) for pairs in in_batches(wanted)]
    guards = zip(*(part.guards for part in parts), strict=True)
    return Terms(
        own_share=np.concatenate([part.own_share for part in parts]),
        columns=np.vstack([part.columns for part in parts]),
        is_older=parts[0].is_older,
        guards=Guards._make(map(np.concatenate, guards)),
    )


def fit_weights(model: Mixture, gold: Gold) -> dict[str, float]:
    terms, shares = terms_of(model, gold.shares), np.array(list(gold.shares.values()))
    fitted = fit_logistic(terms.columns, shares, offset=terms.own_share)
    return dict(zip((s.name for s in model.sources), fitted.round(3).tolist(), strict=True))


def held_out_weights(model: Mixture, binomials: PairTable, seed: int) -> dict[str, float]:
    """For sources that never read the pair itself, by how well they order the corpus's pairs.

    The fit starts from the constraints alone, and another source gets what it can add to those.
    No weight is negative.
    """
    pairs, words = Examples.of(binomials), model.learned.lexicon.words
    pairs = pairs[np.random.default_rng(seed).permutation(len(pairs.a))[:_MOST_HELD_OUT]]
    names = [source.name for source in model.sources]
    weights = np.array([name == Regression.name for name in names], float)
    if len(pairs.a):
        spelled = [(words[a], words[b]) for a, b in zip(pairs.a, pairs.b, strict=True)]
        columns = terms_of(model, spelled).columns
        weights += fit_logistic(columns, pairs.shares, columns @ weights, _RIDGE, least=-weights)
    return dict(zip(names, weights.round(3).tolist(), strict=True))


def minhash(pairs: Iterable[WordPair]) -> list[int]:
    """A sheet's smallest hashes, by which it is known again though rows were added or dropped."""
    return sorted(_hashes(pairs))[:_MINHASH_SIZE]


def overlaps(fitted_on: list[int] | None, pairs: Iterable[WordPair]) -> bool:
    """Whether many of these pairs were fitted on, or many of those that were are among them.

    None stands for the bundled weights' sheet. An empty minhash could be any sheet's.
    """
    known = set(FITTED["fitted_on"] if fitted_on is None else fitted_on)
    if not known:
        return True
    comparable = {value for value in _hashes(pairs) if value <= max(known)}
    return len(known & comparable) > _LEAST_OVERLAP * min(len(known), len(comparable))


def _hashes(pairs: Iterable[WordPair]) -> set[int]:
    return {pair_hash(pair) % _HASH_VALUES for pair in pairs}
