"""Counts in which one author, or one document, is not taken for many witnesses."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from binolex.counts.reversibility import independent_uses
from binolex.counts.text import Tally
from binolex.store.corpora import Scope, document_values, document_words, metadata_keys
from binolex.store.pairs import Counted, Unit, Use, WordPair, all_uses


class Witnesses:
    def __init__(self, scope: Scope) -> None:
        self._documents = len(document_words(scope))
        self._authors = document_values(scope, "author") if "author" in metadata_keys(scope) else {}

    def tally(self, forward: Iterable[Use], backward: Iterable[Use]) -> Tally:
        """Its `documents` are authors, and documents whose author is not known."""
        by_witness: dict[tuple[object, int | None], list[int]] = defaultdict(lambda: [0, 0])
        for side, uses in enumerate((forward, backward)):
            for use in uses:
                author = self._authors.get(use.document)
                by_witness[
                    (use.document, use.document_words) if author is None else (author, None)
                ][side] += use.times
        totals = [0.0, 0.0, 0.0, 0.0]
        for (_, words), (ab, ba) in by_witness.items():
            both = ab + ba
            worth = (
                1 + math.log(both)
                if words is None
                else independent_uses(both, words, self._documents)
            ) / both
            totals = [x + y for x, y in zip(totals, (ab, ba, worth * ab, worth * ba), strict=True)]
        return Tally(int(totals[0]), int(totals[1]), len(by_witness), totals[2], totals[3])


@dataclass
class PairUses:
    """The uses of one pair, in alphabetical order and in the other."""

    forward: list[Use]
    backward: list[Use]

    @property
    def counts(self) -> tuple[int, int]:
        return sum(use.times for use in self.forward), sum(use.times for use in self.backward)

    def commonest_forms(self) -> WordPair:
        """In the order of `forward`."""
        forms: Counter[WordPair] = Counter()
        for use in sorted(self.forward):
            forms[use.first_form, use.second_form] += use.times
        for use in sorted(self.backward):
            forms[use.second_form, use.first_form] += use.times
        return max(forms, key=forms.__getitem__)


def uses_by_pair(
    scope: Scope, counted: Counted, unit: Unit, touching: list[str] | None = None
) -> dict[WordPair, PairUses]:
    found: dict[WordPair, PairUses] = {}
    for use in all_uses(scope, counted, touching):
        first, second = use.pair(unit)
        pair = (first, second) if first < second else (second, first)
        uses = found.get(pair) or found.setdefault(pair, PairUses([], []))
        (uses.forward if first < second else uses.backward).append(use)
    return found
