"""A table of rates from outside the store, such as a language model's trigrams."""

from binolex.arrays import Floats
from binolex.ordering.evidence.source import CountingSource, Pairs


class ReferenceTable(CountingSource):
    name = "reference table"
    manner = "in the table that the build was given"

    def weights(self, pairs: Pairs) -> Floats:
        return pairs.in_table(pairs.learned.reference)
