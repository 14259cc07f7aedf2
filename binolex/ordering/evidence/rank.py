"""How far from its noun an English modifier stands: "lovely" far, and "leather" next to it."""

import numpy as np

from binolex.arrays import Floats
from binolex.bundled import look_up
from binolex.ordering.evidence.source import Pairs, Source
from binolex.ordering.models.interface import Reason

STEPS = 20  # the table has whole numbers, with so many to 1 of log odds


class Rank(Source):
    name = "rank"
    kind = "rank"
    is_for_coordinations = False

    def log_odds(self, pairs: Pairs) -> Floats:
        if not pairs.are_english_modifiers:
            return np.zeros(len(pairs.words))
        ranks = _ranks(pairs)
        differences: Floats = ranks[pairs.a] - ranks[pairs.b]
        return differences

    def explain(self, pair: Pairs, weight: float) -> list[Reason]:
        if not pair.are_english_modifiers:
            return []
        ranks = ", ".join(map("{} {:.1f}".format, pair.distinct, _ranks(pair)))
        return [self.reason(pair, weight, f"the higher stands further from the noun: {ranks}")]


def _ranks(pairs: Pairs) -> Floats:
    """A word that has none takes that of its last part, or of a like word, or else the usual 0."""
    known, found = pairs.learned.lexicon.words, []
    for word, proxy in zip(pairs.distinct, pairs.described.proxies.tolist(), strict=True):
        like = word, word.rpartition("-")[2], look_up("kinds", word) or word, known[proxy]
        ranks = (look_up("ranks", own) for own in like)
        found.append(next((rank for rank in ranks if rank is not None), 0))
    return np.array([rank / STEPS for rank in found])
