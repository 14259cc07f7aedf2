"""How evenly a pair is spread over a corpus: 1 minus Gries's deviation of proportions."""

from collections import Counter
from collections.abc import Iterable, Mapping

from binolex.store.pairs import Use
from binolex.store.scope import Group

# Nearly all of many short documents lack any one pair, so that every pair would look clumped.
MOST_PARTS = 50


class Dispersion:
    """Over the documents or, if they are many, over runs of them with equally many words."""

    def __init__(self, group: Group, ranks: Mapping[int, int]) -> None:
        self._parts: dict[int, int] = {}
        self._shares: dict[int, float] = {}
        total, before = group.words or 1, 0
        for document in sorted(group.sizes, key=ranks.__getitem__):
            words = group.sizes[document]
            part = document if len(group.sizes) <= MOST_PARTS else MOST_PARTS * before // total
            self._parts[document] = part
            self._shares[part] = self._shares.get(part, 0) + words / total
            before += words

    def of(self, uses: Iterable[Use]) -> float:
        """1 if they are spread as the text is, and near 0 if they are all in one place."""
        found: Counter[int] = Counter()
        for use in uses:
            found[self._parts[use.document]] += use.times
        total = found.total()
        return sum(min(times / total, self._shares[part]) for part, times in found.items())
