"""The two words as neighbours in a list: "a, b"."""

from binolex.arrays import Floats
from binolex.ordering.evidence.source import CountingSource, Pairs


class InLists(CountingSource):
    name = "in lists"
    manner = "with a comma between"

    def weights(self, pairs: Pairs) -> Floats:
        return pairs.among_relatives(pairs.learned.listed, same_lemmas=True)
