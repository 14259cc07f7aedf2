"""The weights that mix the sources of evidence: bundled, or fitted on a sheet of gold counts."""

import zlib
from collections.abc import Iterable

import numpy as np

from binolex.arrays import Floats
from binolex.ordering.asking import in_batches
from binolex.ordering.knowledge.fitted import FITTED
from binolex.ordering.learning.logistic import fit_logistic
from binolex.ordering.models.guards import Guards
from binolex.ordering.models.mixture import Mixture, Terms
from binolex.records import WordPair
from binolex.sheets.gold import Gold

_SKETCH_SIZE = 128
_HASH_VALUES = 1 << 20  # so few that a hash stands for a thousand pairs, and gives none away
_LEAST_OVERLAP = 0.2


def gold_terms(model: Mixture, gold: Gold) -> Terms:
    parts = [model.terms(pairs, model.counts.pairs(pairs)) for pairs in in_batches(gold.shares)]
    guards = zip(*(part.guards for part in parts), strict=True)
    return Terms(
        own_share=np.concatenate([part.own_share for part in parts]),
        columns=np.vstack([part.columns for part in parts]),
        is_older=parts[0].is_older,
        guards=Guards._make(map(np.concatenate, guards)),
    )


def fitted_weights(terms: Terms, shares: Floats) -> Floats:
    return fit_logistic(terms.columns, shares, offset=terms.own_share)


def fit_weights(model: Mixture, gold: Gold) -> dict[str, float]:
    fitted = fitted_weights(gold_terms(model, gold), np.array(list(gold.shares.values())))
    return dict(zip((s.name for s in model.sources), fitted.round(3).tolist(), strict=True))


def sketch(pairs: Iterable[WordPair]) -> list[int]:
    """A sheet's smallest hashes, by which it is known again though rows were added or dropped."""
    return sorted(_hashes(pairs))[:_SKETCH_SIZE]


def overlaps(fitted_on: list[int] | None, pairs: Iterable[WordPair]) -> bool:
    """Whether many of these pairs were fitted on, or many of those that were are among them.

    None stands for the bundled weights' sheet. An empty sketch could be any sheet's.
    """
    known = set(FITTED["fitted_on"] if fitted_on is None else fitted_on)
    if not known:
        return True
    comparable = {value for value in _hashes(pairs) if value <= max(known)}
    return len(known & comparable) > _LEAST_OVERLAP * min(len(known), len(comparable))


def _hashes(pairs: Iterable[WordPair]) -> set[int]:
    return {zlib.crc32(" ".join(sorted(pair)).encode()) % _HASH_VALUES for pair in pairs}
