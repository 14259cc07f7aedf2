"""A model that adds up its sources' log odds, each with a weight."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from binolex.arrays import Floats, sigmoid
from binolex.counts.interface import Counts, PairCounts
from binolex.counts.words import WordCounts
from binolex.ordering.evidence.own_counts import OwnCounts
from binolex.ordering.evidence.source import Pairs, Source
from binolex.ordering.knowledge.learned import Learned
from binolex.ordering.models.interface import Evidence, Prediction, Reason
from binolex.records import WordPair

# At this many damped uses, a pair's own share weighs as much as all the sources together.
_EVEN_USES = 30
# Another body of text would have other shares, so a use adds only a part of an observation.
_STRENGTH_OF_A_USE = 0.3


@dataclass(frozen=True)
class Mixture:
    name: str
    sources: Sequence[Source]
    weights: Mapping[str, float]
    strength: float
    learned: Learned
    counts: Counts

    def predict(
        self, pairs: Sequence[WordPair], seen: Sequence[PairCounts], own_counts: bool = True
    ) -> list[Prediction]:
        if not own_counts:
            others = [source for source in self.sources if not source.reads_own_uses]
            return replace(self, sources=others).predict(pairs, seen)
        asked = self._read(pairs, seen)
        uses, trust, observed = self._own_share(asked)
        pulls: dict[Evidence, Floats] = defaultdict(lambda: np.zeros(len(pairs)))
        for source in self.sources:
            for kind, values in source.by_kind(asked).items():
                pulls[kind] += self.weights[source.name] * (1 - trust) * values
        log_odds = (sum(pulls.values()) + trust * observed).round(6)
        side = np.sign(log_odds)
        support = {kind: pull * side for kind, pull in pulls.items()}
        # Counts that point the same way are named first, as the plainest kind of evidence.
        support["observed"] = np.where(trust * observed * side > 0, np.inf, -np.inf)
        support["alphabetical"] = np.where(side == 0, np.inf, -np.inf)
        kinds = map(list(support).__getitem__, np.argmax(list(support.values()), axis=0).tolist())
        strengths = self.strength + uses * (_STRENGTH_OF_A_USE + (1 - _STRENGTH_OF_A_USE) * trust)
        return list(map(Prediction, sigmoid(log_odds).tolist(), kinds, strengths.tolist()))

    def explain(self, pair: WordPair, seen: PairCounts) -> list[Reason]:
        asked = self._read([pair], [seen])
        _, trust, observed = (values.item() for values in self._own_share(asked))
        return [
            replace(reason, pull=(reason.pull or 0) + trust * observed)
            if reason.source == OwnCounts.name
            else reason
            for source in self.sources
            for reason in source.explain(asked, self.weights[source.name] * (1 - trust))
        ]

    def design(self, pairs: Sequence[WordPair], seen: Sequence[PairCounts]) -> Floats:
        """To fit weights: the log odds that no weight touches, and a column for each source."""
        asked = self._read(pairs, seen)
        _, trust, observed = self._own_share(asked)
        columns = (source.log_odds(asked) * (1 - trust) for source in self.sources)
        return np.column_stack([trust * observed, *columns])

    def _read(self, pairs: Sequence[WordPair], seen: Sequence[PairCounts]) -> Pairs:
        return Pairs(self.learned, pairs, seen, self._frequencies, self.counts.joiner)

    @cached_property
    def _frequencies(self) -> WordCounts:
        return WordCounts(self.counts.selection)

    def _own_share(self, pairs: Pairs) -> tuple[Floats, Floats, Floats]:
        """The damped uses, how far their share takes over from the sources, and its log odds."""
        reads_counts = any(source.name == OwnCounts.name for source in self.sources)
        uses = pairs.weights.sum(axis=0) * reads_counts
        ab, ba = np.array([counts.own.posterior for counts in pairs.seen]).T
        return uses, uses / (uses + _EVEN_USES), np.log(ab) - np.log(ba)
