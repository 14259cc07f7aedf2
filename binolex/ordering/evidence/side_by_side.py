"""Every "a and b", "a or b" and "a nor b" in the text, whether or not it is a binomial."""

import numpy as np

from binolex.arrays import Floats
from binolex.ordering.evidence.source import CountingSource, Pairs, both_orders


class SideBySide(CountingSource):
    name = "side by side"
    manner = "whether or not as a binomial"

    def weights(self, pairs: Pairs) -> Floats:
        joined, a, b = pairs.learned.joined, pairs.a.numbers, pairs.b.numbers
        # A binomial weighs one half in the table. One ingested since the build is not in it.
        as_spelled = both_orders([counts.by_form for counts in pairs.seen]) / 2
        found: Floats = np.maximum([joined.get(a, b), joined.get(b, a)], as_spelled)
        return found
