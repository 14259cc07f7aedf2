"""The sources that look a pair up in a table: loose counts, older text, rates and relatives."""

import numpy as np

from binolex.arrays import Floats
from binolex.ordering.evidence.source import CountingSource, Pairs, both_orders
from binolex.ordering.knowledge.learned import Table


class SideBySide(CountingSource):
    name = "side by side"
    manner = "whether or not as a binomial"

    def weights(self, pairs: Pairs) -> Floats:
        return pairs.side_by_side


class OlderText(CountingSource):
    name = "older text"
    manner = "side by side"

    def weights(self, pairs: Pairs) -> Floats:
        return pairs.in_table(Table.OLDER)


class ReferenceTable(CountingSource):
    name = "reference table"
    manner = "in the table that the build was given"

    def weights(self, pairs: Pairs) -> Floats:
        return pairs.in_table(Table.REFERENCE)


class RelatedForms(CountingSource):
    name = "related forms"
    manner = 'with words of their stems, also with "or" and in lists'

    def weights(self, pairs: Pairs) -> Floats:
        own = both_orders([own.present for own in pairs.own])
        found: Floats = np.maximum(pairs.of_stems, own)
        return found
