"""Orders two phrases by their own counts, and by their heads, modifiers and length."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from binolex.counts.interface import Counts, PairCounts
from binolex.counts.shares import Tally
from binolex.counts.strata import Balance, Balanced, Weights, balanced
from binolex.ordering.knowledge.fitted import FITTED
from binolex.ordering.models.interface import (
    COUNTING_MODELS,
    Evidence,
    OrderModel,
    Prediction,
    Reason,
    describe_counts,
)
from binolex.records import WordPair
from binolex.text.items import PREPOSITIONS
from binolex.text.spelling import can_be_conjunct
from binolex.text.stress import compared_lengths, length

_HEAD_FIRST = ("ca", "es", "fr", "it", "pt", "ro")


class Parts(NamedTuple):
    """Log odds toward "a and b", before their weights."""

    heads: float
    modifiers: float
    length: float


class _Compared(NamedTuple):
    heads: WordPair | None
    modifiers: WordPair | None


@dataclass(frozen=True)
class ByParts:
    """`words` orders single words from `counts`."""

    words: OrderModel
    counts: Counts

    @property
    def name(self) -> str:
        return self.words.name

    @property
    def balance(self) -> Balance:
        return self.words.balance

    def predict(
        self, pairs: Sequence[WordPair], seen: Sequence[PairCounts], own_counts: bool = True
    ) -> list[Prediction]:
        contributions = map(self._contributions, self.parts(pairs))
        tallies = [counts.own if own_counts else Tally() for counts in seen]
        uses = balanced(self.counts.subcorpus.store, self.balance, tallies)
        return list(
            map(self._with_counts, (sum(own.values()) for own in contributions), tallies, uses)
        )

    def explain(self, pair: WordPair, seen: PairCounts) -> list[Reason]:
        contributions, compared = self._contributions(*self.parts([pair])), self._compared(pair)
        (found,) = self.predict([pair], [seen])
        details = {
            "heads": compared.heads and "how {} and {} are ordered".format(*compared.heads),
            "modifiers": compared.modifiers
            and "how {} and {} are ordered".format(*compared.modifiers),
            "length": compared_lengths(pair, self.counts.language),
        }
        counted = found.log_odds - sum(contributions.values())
        return [
            Reason("counts", round(counted, 12) + 0.0, describe_counts(seen.own)),
            *(
                Reason(name, contribution, detail)
                for name, contribution in contributions.items()
                if (detail := details[name])
            ),
        ]

    def parts(self, pairs: Sequence[WordPair]) -> list[Parts]:
        compared = list(map(self._compared, pairs))
        asked = sorted({words for both in compared for words in both if words})
        found = self.words.predict(asked, self.counts.pairs(asked)) if asked else []
        log_odds: dict[WordPair | None, float] = {None: 0.0}
        for words, prediction in zip(asked, found, strict=True):
            log_odds[words] = prediction.log_odds
        return [
            Parts(
                heads=log_odds[heads],
                modifiers=log_odds[modifiers],
                length=math.log(length(b, self.counts.language)[0])
                - math.log(length(a, self.counts.language)[0]),
            )
            for (a, b), (heads, modifiers) in zip(pairs, compared, strict=True)
        ]

    def _contributions(self, parts: Parts) -> dict[str, float]:
        weights = FITTED["phrases"]["counting" if self.name in COUNTING_MODELS else "learned"]
        return {name: weights[name] * value for name, value in parts._asdict().items()}

    def _with_counts(self, log_odds: float, tally: Tally, uses: Balanced) -> Prediction:
        prior = 1 / (1 + math.exp(-round(log_odds, 9)))
        tally = tally.undamped() if self.name == "backoff" else tally
        if tally.total and self.name in COUNTING_MODELS:
            untied: Evidence = "parts" if prior != 0.5 else "alphabetical"
            evidence = "observed" if tally.share != 0.5 else untied
            return Prediction(tally.share, evidence, tally, prior - 0.5, uses.weights)
        ab, ba = weights = uses.weights if self.name == "combined" else Weights()
        prior_uses = FITTED["phrases"]["prior_uses"]
        p_ab = 0.5 + (ab - ba + prior_uses * (2 * prior - 1)) / (2 * (ab + ba + prior_uses))
        if p_ab == 0.5:
            return Prediction(p_ab, "alphabetical", tally, uses=weights)
        is_observed = (ab - ba) * (p_ab - 0.5) > prior_uses * (2 * prior - 1) * (p_ab - 0.5)
        strength = prior_uses + 1 + ab + ba
        return Prediction(p_ab, "observed" if is_observed else "parts", strength, uses=weights)

    def _compared(self, pair: WordPair) -> _Compared:
        """The two heads and the first two modifiers that differ, where a model can order them."""
        (head_a, *rest_a), (head_b, *rest_b) = map(self._head_first, pair)
        differing = ((x, y) for x, y in zip(rest_a, rest_b, strict=False) if x != y)
        return _Compared(_orderable((head_a, head_b)), _orderable(next(differing, ("", ""))))

    def _head_first(self, phrase: str) -> list[str]:
        words = phrase.replace(".", "").split() or [phrase]
        end = next((n for n, word in enumerate(words) if n and word in PREPOSITIONS), len(words))
        head = 0 if self.counts.language in _HEAD_FIRST else end - 1
        return [words[head], *words[:head], *words[head + 1 :]]


def _orderable(pair: WordPair) -> WordPair | None:
    return pair if pair[0] != pair[1] and all(map(can_be_conjunct, pair)) else None
