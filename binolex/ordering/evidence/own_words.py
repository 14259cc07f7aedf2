"""What the networks leave unexplained of each form, lemma, beginning and ending."""

from binolex.arrays import Floats
from binolex.ordering.evidence.source import Pairs, Source
from binolex.ordering.models.interface import Reason


class OwnWords(Source):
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
