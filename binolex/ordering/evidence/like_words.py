"""How words of such use and shape are ordered in general, by the networks."""

import numpy as np

from binolex.arrays import Floats
from binolex.ordering.evidence.constraints import Regression
from binolex.ordering.evidence.source import Pairs, Source
from binolex.ordering.models.interface import Evidence, Reason


class LikeWords(Source):
    """The networks read the constraints' facts too. That part of their pull is shown apart."""

    name = "like words"
    kind = "analogy"

    def log_odds(self, pairs: Pairs) -> Floats:
        return np.add(*self.by_kind(pairs).values())

    def by_kind(self, pairs: Pairs) -> dict[Evidence, Floats]:
        scores = [net.by_likeness(pairs.a.dense, pairs.b.dense) for net in pairs.learned.networks]
        constraints = Regression().log_odds(pairs)
        # Two words that are like nothing known have only the constraints to go by.
        beyond = ((pairs.votes * np.array(scores)).sum(axis=0) - constraints) * pairs.is_known
        return {"analogy": beyond, "constraints": constraints}

    def explain(self, pair: Pairs, weight: float) -> list[Reason]:
        pull = weight * self.by_kind(pair)["analogy"].item() + 0.0
        detail = "how words of such use and shape are ordered in general"
        return [Reason(self.name, pull, detail), *Regression().explain(pair, weight)]
