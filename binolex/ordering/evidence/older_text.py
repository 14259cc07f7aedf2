"""Every "a and b" in the text that the build was told is older."""

from binolex.arrays import Floats
from binolex.ordering.evidence.source import CountingSource, Pairs


class OlderText(CountingSource):
    name = "older text"
    manner = "side by side"

    def weights(self, pairs: Pairs) -> Floats:
        return pairs.in_older_text
