"""Words of the same stems: "protect and preserve" for "protection and preservation"."""

import numpy as np

from binolex.arrays import Floats
from binolex.ordering.evidence.source import CountingSource, Pairs


class RelatedForms(CountingSource):
    name = "related forms"
    manner = "with words of their stems"

    def weights(self, pairs: Pairs) -> Floats:
        learned = pairs.among_relatives(pairs.learned.joined, same_lemmas=False)
        found: Floats = np.maximum(learned, pairs.weights / 2)
        return found
