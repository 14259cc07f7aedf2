"""The networks' two sources: by what the words are like, and by the words themselves."""

from binolex.arrays import Floats
from binolex.ordering.evidence.source import Pairs, Source
from binolex.ordering.models.interface import Reason


class LikeWords(Source):
    """The networks read the constraints' facts too. This is what they add to the constraints."""

    name = "like words"
    kind = "like words"

    def log_odds(self, pairs: Pairs) -> Floats:
        scores = pairs.learned.networks.by_likeness(pairs.described.dense, pairs.a, pairs.b)
        voted = (pairs.votes * scores).sum(axis=0)
        # Two words that are like nothing known have only the constraints to go by.
        beyond: Floats = (voted - pairs.constraints.sum(axis=1)) * pairs.is_known
        return beyond

    def explain(self, pair: Pairs, weight: float) -> list[Reason]:
        return [self.reason(pair, weight, "how words of such use and shape are ordered in general")]


class OwnWords(Source):
    """What the networks leave unexplained of each form, lemma, beginning and ending."""

    name = "the words themselves"
    kind = "the words themselves"

    def log_odds(self, pairs: Pairs) -> Floats:
        of_words = pairs.learned.networks.by_word(pairs.described.keys)
        scores = of_words[:, pairs.a] - of_words[:, pairs.b]
        voted: Floats = (pairs.votes * scores).sum(axis=0) * pairs.is_known
        return voted

    def explain(self, pair: Pairs, weight: float) -> list[Reason]:
        detail = "how they, and their beginnings and endings, are placed elsewhere"
        return [self.reason(pair, weight, detail)]
