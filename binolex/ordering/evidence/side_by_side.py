"""Every "a and b" in the text of the present day, whether or not it is a binomial."""

from binolex.arrays import Floats
from binolex.ordering.evidence.source import CountingSource, Pairs


class SideBySide(CountingSource):
    name = "side by side"
    manner = "whether or not as a binomial"

    def weights(self, pairs: Pairs) -> Floats:
        return pairs.side_by_side
