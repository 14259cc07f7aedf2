"""The pair's own counts."""

from binolex.arrays import Floats
from binolex.ordering.evidence.source import CountingSource, Pairs
from binolex.ordering.models.interface import Reason, describe_counts


class OwnCounts(CountingSource):
    name = "counts"
    kind = "observed"

    def weights(self, pairs: Pairs) -> Floats:
        return pairs.weights

    def explain(self, pair: Pairs, weight: float) -> list[Reason]:
        return [self.reason(pair, weight, describe_counts(pair.seen[0].own))]
