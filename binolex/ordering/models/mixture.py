"""A model that adds up its sources' log odds, each with a weight."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from binolex.arrays import Flags, Floats, sigmoid
from binolex.counts.interface import Counts, PairCounts
from binolex.counts.strata import ENOUGH_USES, Balance, Weights
from binolex.counts.words import WordCounts
from binolex.ordering.evidence.source import Pairs, Source
from binolex.ordering.evidence.tables import OlderText
from binolex.ordering.knowledge.fitted import FITTED
from binolex.ordering.knowledge.learned import Learned, Table
from binolex.ordering.models.guards import Guards
from binolex.ordering.models.interface import (
    Evidence,
    Prediction,
    Reason,
    describe_balance,
    describe_counts,
)
from binolex.records import WordPair

_SETTINGS = FITTED["mixture"]


@dataclass(frozen=True)
class Terms:
    """The log odds of some pairs, before the weights. Arrays have a row for each pair."""

    own_share: Floats  # the log odds of the pair's own counts, which no weight touches
    columns: Floats  # one for each source
    is_older: Flags  # for each source
    guards: Guards

    def __getitem__(self, rows: Flags) -> "Terms":
        guards = self.guards.of_rows(rows)
        return Terms(self.own_share[rows], self.columns[rows], self.is_older, guards)

    def unguarded(self, weights: Floats) -> Floats:
        total: Floats = self.own_share + self.columns @ weights
        return total

    def log_odds(self, weights: Floats) -> Floats:
        of_older_text = self.columns @ (weights * self.is_older)
        return self.guards.applied(self.unguarded(weights), of_older_text).round(6)


@dataclass(frozen=True)
class Mixture:
    name: str
    sources: Sequence[Source]
    weights: Mapping[str, float]
    learned: Learned
    counts: Counts
    balance: Balance

    @cached_property
    def reads_counts(self) -> bool:
        """Whether the pair's own share takes over from the sources as its uses grow."""
        return any(source.reads_own_uses for source in self.sources)

    def predict(
        self, pairs: Sequence[WordPair], seen: Sequence[PairCounts], own_counts: bool = True
    ) -> list[Prediction]:
        if not own_counts:
            others = [source for source in self.sources if not source.reads_own_uses]
            return replace(self, sources=others).predict(pairs, seen)
        asked = self._read(pairs, seen)
        terms = self._terms(asked)
        log_odds = terms.log_odds(self.source_weights)
        uses, evidence = self._uses(asked), self._evidence(terms, log_odds)
        figures = sigmoid(log_odds).tolist(), self._strengths(asked).tolist(), *uses.tolist()
        return [
            Prediction(p_ab, kind, strength, 0, Weights(ab, ba))
            for kind, p_ab, strength, ab, ba in zip(evidence, *figures, strict=True)
        ]

    def _evidence(self, terms: Terms, log_odds: Floats) -> list[Evidence]:
        """The kind that adds most to each answer. The sources that count are one kind."""
        side, kinds = np.sign(log_odds), list(dict.fromkeys(own.kind for own in self.sources))
        is_of_kind = np.array([[own.kind == kind for kind in kinds] for own in self.sources])
        support = (terms.columns * self.source_weights) @ is_of_kind
        if self.reads_counts:  # the guards go by counts too
            support[:, kinds.index("indirect")] += log_odds - support.sum(axis=1)
        best = (support * side[:, None]).argmax(axis=1).tolist()
        is_observed = ((terms.own_share * side > 0) | (terms.guards.unanimous != 0)).tolist()
        return [
            "alphabetical" if not own else "observed" if observed and kind == "indirect" else kind
            for own, observed, kind in zip(
                side, is_observed, map(kinds.__getitem__, best), strict=True
            )
        ]

    def _uses(self, pairs: Pairs) -> Floats:
        """Each pair's counted uses or, if those are few, the times that it stands side by side."""
        today, older = pairs.side_by_side, pairs.in_table(Table.OLDER)
        loose = today + older * (today.sum(axis=0) < ENOUGH_USES)
        is_counted = pairs.weights.sum(axis=0) >= np.minimum(loose.sum(axis=0), ENOUGH_USES)
        return np.where(is_counted, pairs.weights, loose) * self.reads_counts

    def explain(self, pair: WordPair, seen: PairCounts) -> list[Reason]:
        asked = self._read([pair], [seen])
        terms = self._terms(asked)
        weighted = zip(self.sources, self.source_weights, self._scales(asked), strict=True)
        reasons = [
            reason
            for source, weight, scale in weighted
            for reason in source.explain(asked, float(weight) * scale.item())
        ]
        if self.reads_counts:
            detail = describe_counts(seen.own) + describe_balance(seen.own, asked.own[0])
            reasons.insert(0, Reason("counts", terms.own_share.item() + 0.0, detail))
        held_back = (
            terms.log_odds(self.source_weights) - terms.unguarded(self.source_weights)
        ).item()
        if abs(held_back) > 1e-5:
            is_unanimous = terms.guards.unanimous.item()
            rule = "uses that all agree" if is_unanimous else "the present day's majority"
            reasons.append(Reason("a guard", held_back, f"the other evidence yields to {rule}"))
        return reasons

    def terms(self, pairs: Sequence[WordPair], seen: Sequence[PairCounts]) -> Terms:
        return self._terms(self._read(pairs, seen))

    def _read(self, pairs: Sequence[WordPair], seen: Sequence[PairCounts]) -> Pairs:
        return Pairs(self.learned, pairs, seen, self.counts, self._frequencies, self.balance)

    @cached_property
    def _frequencies(self) -> WordCounts:
        return WordCounts(self.counts.selection)

    @cached_property
    def source_weights(self) -> Floats:
        return np.array([self.weights.get(source.name, 0.0) for source in self.sources])

    def _terms(self, pairs: Pairs) -> Terms:
        log_odds = [source.log_odds(pairs) for source in self.sources]
        ab, ba = pairs.weights + 0.5
        guards = Guards.of(pairs) if self.reads_counts else Guards(*np.zeros((2, len(pairs.words))))
        return Terms(
            own_share=self._trust(pairs) * (np.log(ab) - np.log(ba)),
            columns=(np.array(log_odds) * self._scales(pairs)).T,
            is_older=np.array([isinstance(source, OlderText) for source in self.sources]),
            guards=guards,
        )

    def _trust(self, pairs: Pairs) -> Floats:
        """How far the pair's own share takes over from the sources."""
        uses = pairs.weights.sum(axis=0) * self.reads_counts
        trust: Floats = uses / (uses + _SETTINGS["even_uses"])
        return trust

    def _scales(self, pairs: Pairs) -> Floats:
        """A row for each source. Likeness matters less, the more often the words co-occur."""
        rest, fading = 1 - self._trust(pairs), _SETTINGS["fading_uses"]
        likeness = rest * fading / (fading + self._cooccurrences(pairs))
        return np.array([rest if source.reads_own_uses else likeness for source in self.sources])

    def _cooccurrences(self, pairs: Pairs) -> Floats:
        if not self.reads_counts:
            return np.zeros(len(pairs.words))
        total: Floats = (pairs.side_by_side + pairs.in_table(Table.OLDER)).sum(axis=0)
        return total

    def _strengths(self, pairs: Pairs) -> Floats:
        """How many observations each answer is worth, which sets the width of its interval.

        Another body of text would have other shares, so a use is only part of an observation.
        """
        trust, part = self._trust(pairs), _SETTINGS["strength_of_a_use"]
        uses = np.maximum(pairs.weights.sum(axis=0) * self.reads_counts, self._cooccurrences(pairs))
        strengths: Floats = FITTED["strengths"][self.name] + uses * (part + (1 - part) * trust**2)
        return strengths
