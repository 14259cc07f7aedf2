"""What the networks leave unexplained of each form, lemma, beginning and ending."""

import numpy as np

from binolex.arrays import Floats
from binolex.ordering.evidence.source import Pairs, Source
from binolex.ordering.models.interface import Reason


class OwnWords(Source):
    name = "the words themselves"
    kind = "analogy"

    def log_odds(self, pairs: Pairs) -> Floats:
        scores = [network.by_word(pairs.a.keys, pairs.b.keys) for network in pairs.learned.networks]
        voted: Floats = (pairs.votes * np.array(scores)).sum(axis=0) * pairs.is_known
        return voted

    def explain(self, pair: Pairs, weight: float) -> list[Reason]:
        detail = "how they, and their beginnings and endings, are placed elsewhere"
        return [self.reason(pair, weight, detail)]
