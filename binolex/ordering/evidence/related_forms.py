"""Words of the same stems: "protect and preserve" for "protection and preservation"."""

import numpy as np

from binolex.arrays import Floats
from binolex.ordering.evidence.source import CountingSource, Pairs, both_orders


class RelatedForms(CountingSource):
    name = "related forms"
    manner = 'with words of their stems, also with "or" and in lists'

    def weights(self, pairs: Pairs) -> Floats:
        tables = pairs.learned.joined, pairs.learned.listed
        learned = sum(pairs.among_relatives(table.get, same_lemmas=False) for table in tables)
        found: Floats = np.maximum(learned, both_orders([own.present for own in pairs.own]))
        return found
