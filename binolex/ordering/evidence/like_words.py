"""How words of such use and shape are ordered in general, by the networks."""

import numpy as np

from binolex.arrays import Floats
from binolex.ordering.evidence.constraints import Regression
from binolex.ordering.evidence.source import Pairs, Source
from binolex.ordering.models.interface import Reason


class LikeWords(Source):
    """The networks read the constraints' facts too. This is what they add to the constraints."""

    name = "like words"
    kind = "analogy"

    def log_odds(self, pairs: Pairs) -> Floats:
        scores = [net.by_likeness(pairs.a.dense, pairs.b.dense) for net in pairs.learned.networks]
        voted = (pairs.votes * np.array(scores)).sum(axis=0)
        # Two words that are like nothing known have only the constraints to go by.
        beyond: Floats = (voted - Regression().log_odds(pairs)) * pairs.is_known
        return beyond

    def explain(self, pair: Pairs, weight: float) -> list[Reason]:
        return [self.reason(pair, weight, "how words of such use and shape are ordered in general")]
