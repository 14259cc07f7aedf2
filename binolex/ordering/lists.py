"""Orders a list: by its scale, or else by trying every order of up to eight items."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np

from binolex.arrays import Floats, largest, normalised, sigmoid
from binolex.counts.shares import Tally
from binolex.counts.strata import ENOUGH_USES, balanced
from binolex.counts.text import Arrangement, TextCounts
from binolex.errors import RequestError, check_optional_number
from binolex.ordering import permutations
from binolex.ordering.context import TextSoFar
from binolex.ordering.headlines import Headline, headline, headline_of
from binolex.ordering.knowledge.fitted import FITTED
from binolex.ordering.models.interface import Reason
from binolex.ordering.routing import Reply, Router
from binolex.ordering.scales import LEAST_USES, ON_A_SCALE, chain_log_odds, scale_reason
from binolex.records import ADJECTIVES, Unit, Words
from binolex.store.select.selection import Counted, Selectable, Selection, selection_of
from binolex.store.select.subcorpus import pooled
from binolex.text.chains import Chain
from binolex.text.typed_pairs import checked_items, read_items
from binolex.text.values import Scale

MOST_ITEMS = 8  # which have 40,320 orders
_LIKELY, _ALWAYS_SHOWN = 0.01, 6
_FIXED_SHARE = 0.7  # of a list's uses, for an order to stand against its scale's


@dataclass(frozen=True)
class ListOrder:
    """One order of some items. `count` is of the whole list, and None if that is not known."""

    ordered: str
    probability: float
    count: int | None
    items: list[str]  # as typed
    headline: Headline | None = None  # of the best order
    scale: str | None = None  # the name of one that decides


@dataclass(frozen=True)
class Ranking:
    """All the orders of some items, which are sorted so that their given order plays no part."""

    typed: list[str]
    whole: dict[Arrangement, Tally]  # the orders that occur
    unseen: Tally  # for one that does not
    weights: dict[Arrangement, float]  # of those orders' uses, as the model weighs them
    model: str
    joiner: str
    scale: Scale | None  # if that decides, and then there are no pairs
    chain: Chain
    pairs: dict[tuple[int, int], Reply] = field(default_factory=dict)
    context: dict[tuple[int, int], float] = field(default_factory=dict)  # log odds for each pair

    @cached_property
    def before(self) -> Floats:
        chances = np.ones((len(self.typed),) * 2)
        for (i, j), reply in self.pairs.items():
            # The alphabet, or whatever else breaks a pair's tie, breaks it here too.
            nudge = 1e-7 if reply.prediction.favours_first(reply.question.words) else -1e-7
            chances[i, j] = chance = reply.prediction.p_ab + nudge * (reply.prediction.p_ab == 0.5)
            chances[j, i] = 1 - chance
        for (i, j), witnesses in self.chain.witnesses.items():
            chances[j, i] = 1 / (1 + math.exp(chain_log_odds(witnesses)))
            chances[i, j] = 1 - chances[j, i]
        return chances

    @cached_property
    def from_pairs(self) -> Floats:
        return permutations.from_pairs(self.before, FITTED["lists"]["pair_weight"])

    @cached_property
    def uses(self) -> Floats:
        """Of every order."""
        uses = np.zeros(math.factorial(len(self.typed)))
        for order, weight in self.weights.items():
            uses[permutations.order_number(order)] = weight
        return uses

    @cached_property
    def from_counts(self) -> Floats:
        return permutations.with_counts(self.from_pairs, self.uses, FITTED["lists"]["prior_uses"])

    @cached_property
    def probabilities(self) -> Floats:
        if not any(self.context.values()):
            return self.from_counts
        log_odds = np.zeros_like(self.before)
        for (i, j), own in self.context.items():
            log_odds[i, j], log_odds[j, i] = own, -own
        of_context = permutations.from_pairs(sigmoid(log_odds), pair_weight=1)
        return normalised(self.from_counts * of_context)

    def best(self, limit: int | None) -> list[ListOrder]:
        """With no limit, the likely ones and those that occur."""
        first, *others = self._on_its_scale(limit) if self.scale else self._likely(limit)
        return [self.row(first, self._headline(first)), *map(self.row, others)]

    def _on_its_scale(self, limit: int | None) -> list[Arrangement]:
        assert self.scale
        others = sorted(self.whole, key=lambda order: -self.whole[order].ab)
        if limit is not None and limit != 1 and len(self.typed) <= MOST_ITEMS:
            others += map(tuple, permutations.all_orders(len(self.typed)).tolist())
        return list(dict.fromkeys([self.scale.order, *others]))[: limit or None]

    def _likely(self, limit: int | None) -> list[Arrangement]:
        numbers = largest(self.probabilities.round(14), limit)
        if limit is None:
            is_shown = self.probabilities >= _LIKELY
            is_shown[list(map(permutations.order_number, self.whole))] = True
            is_shown[numbers[:_ALWAYS_SHOWN]] = True
            numbers = numbers[is_shown[numbers]]
        return list(map(tuple, permutations.all_orders(len(self.typed))[numbers].tolist()))

    def probability(self, order: Arrangement) -> float:
        if self.scale is None:
            return round(self.probabilities.item(permutations.order_number(order)), 12)
        if order == self.scale.order:
            return ON_A_SCALE
        return (1 - ON_A_SCALE) / (math.factorial(min(len(order), 170)) - 1)

    def _headline(self, best: Arrangement) -> Headline:
        if self.scale:
            return "almost always"
        probability = self.probability(best)
        if len(best) == 2:
            found = self.pairs[0, 1].prediction
            return headline_of(found._replace(p_ab=self.probability((0, 1))))
        if best == self.chain.order and not self.weights:
            is_firm = min(self.chain.witnesses.values()) >= ENOUGH_USES and probability > 0.5
            return "usually" if is_firm else "a guess"
        return headline(probability, self.weights.get(best, 0), sum(self.weights.values()))

    def row(self, order: Arrangement, headline: Headline | None = None) -> ListOrder:
        items = [self.typed[n] for n in order]
        *earlier, last = map(str.strip, items)
        return ListOrder(
            ordered=(", " if self.joiner.strip() else " ").join(earlier) + self.joiner + last,
            probability=self.probability(order),
            count=self.whole.get(order, self.unseen).shown[0],
            items=items,
            headline=headline,
            scale=self.scale and self.scale.name,
        )

    def row_of(self, typed: Sequence[str]) -> ListOrder:
        places = {item: place for place, item in enumerate(self.typed)}
        return self.row(tuple(map(places.__getitem__, typed)))


class ListRanker:
    def __init__(self, selection: Selection, model: str | None, with_scales: bool = True) -> None:
        self._router = Router(selection, model, with_scales)
        self.language = self._router.language
        lists = selection.counting(counted=replace(selection.counted, items="lists"))
        self._counts = TextCounts(pooled(lists, lists.counted.needs))
        if not self._router.plain.counts.subcorpus.is_ngrams:
            self._counts.finder = self._router.plain.counts.finder

    def rank(self, lists: Sequence[Sequence[str]], context: str | None = None) -> list[Ranking]:
        read = [sorted(zip(self._items(typed), typed, strict=True)) for typed in lists]
        counted = [tuple(item for item, _ in own) for own in read if 2 < len(own) <= MOST_ITEMS]
        wholes = dict(zip(counted, self._counts.orders(counted), strict=True))
        rankings = [self._without_pairs(own, wholes) for own in read]
        by_pairs = [ranking for ranking in rankings if not ranking.scale]
        questions = [
            read_items(pair, self.language)
            for own in by_pairs
            for pair in combinations(own.typed, 2)
        ]
        replies = iter(self._router.replies(questions))
        text = None if context is None else TextSoFar(context, self.language)
        for ranking in by_pairs:
            for places in combinations(range(len(ranking.typed)), 2):
                reply = ranking.pairs[places] = next(replies)
                if text and reply.prediction.evidence != "scale":
                    ranking.context[places] = text.log_odds(reply.question.words)
            if len(ranking.typed) == 2:
                ranking.whole.update({(0, 1): reply.seen.own, (1, 0): reply.seen.own.turned()})
        return rankings

    def _without_pairs(
        self, read: list[tuple[str, str]], wholes: dict[Words, dict[Arrangement, Tally]]
    ) -> Ranking:
        """`read` has each item as the store spells it, and as it was typed."""
        items, typed = zip(*read, strict=True)
        plain, whole = self._router.plain, wholes.get(items, {})
        scale = plain.scales.of_list(items) if len(items) > 2 else None
        weights = self._weights(whole)
        total = sum(weights.values())
        chain = plain.scales.chain(() if scale or total >= LEAST_USES else items)
        if len(items) > MOST_ITEMS and chain.order:
            scale = Scale("a chain that lists keep", chain.order)
        if len(items) > MOST_ITEMS and not scale:
            raise RequestError(
                f"Give from 2 to {MOST_ITEMS} different items, not {len(items):,}, unless they are "
                "on a scale, as months and sizes are. Order a longer list in groups."
            )
        others = (own for order, own in weights.items() if scale and order != scale.order)
        is_fixed = total >= LEAST_USES and max(others, default=0) >= _FIXED_SHARE * total
        unseen = Tally() if whole else self._unseen(len(items))
        deciding = scale if scale and not is_fixed else None
        described = plain.model.name, self._counts.joiner
        return Ranking(list(typed), whole, unseen, weights, *described, deciding, chain)

    def _unseen(self, size: int) -> Tally:
        if self._counts.role == ADJECTIVES:
            return Tally(lone=(None, None), caveat="adjectives are counted two at a time")
        if size > MOST_ITEMS:
            return Tally(lone=(None, None), caveat="so long a list is not looked up")
        return self._counts.unseen

    def _weights(self, whole: dict[Arrangement, Tally]) -> dict[Arrangement, float]:
        model = self._router.plain.model
        if not whole or model.name in ("constraints", "analogy"):
            return {}
        tallies = [t.undamped() if model.name == "backoff" else t for t in whole.values()]
        weighed = balanced(self._counts.subcorpus.store, model.balance, tallies)
        return {order: own.weights.ab for order, own in zip(whole, weighed, strict=True)}

    def _items(self, typed: Sequence[str]) -> Words:
        if len(typed) < 2:
            raise RequestError(f"Give from 2 to {MOST_ITEMS} different items, not {len(typed)}.")
        return checked_items(typed, self.language).items


def order_list(
    store: Selectable,
    items: Iterable[str],
    *,
    model: str | None = None,
    unit: Unit | None = None,
    counted: Counted | None = None,
    limit: int | None = None,
    context: str | None = None,
) -> list[ListOrder]:
    """The likely orders of words, names or phrases, best first. A `limit` of 0 gives all orders."""
    check_optional_number("limit", limit, 0)
    ranker = ListRanker(selection_of(store, unit, counted), model)
    return ranker.rank([as_list(items)], context)[0].best(limit)


def explain_list(
    store: Selectable,
    items: Iterable[str],
    *,
    model: str | None = None,
    unit: Unit | None = None,
    counted: Counted | None = None,
    context: str | None = None,
) -> list[Reason]:
    """The whole list's counts, and each pair. Pulls are log odds toward the best order."""
    ranker = ListRanker(selection_of(store, unit, counted), model)
    (ranking,) = ranker.rank([as_list(items)], context)
    if ranking.scale:
        return [scale_reason(ranking.scale)]
    (best,) = ranking.best(1)
    order = tuple(map(ranking.typed.index, best.items))
    number, total = permutations.order_number(order), sum(t.ab for t in ranking.whole.values())
    stages = ranking.from_pairs, ranking.from_counts, ranking.probabilities
    by_pairs, by_counts, in_context = (_log_odds(own[number]) for own in stages)
    detail = f"{best.count:,} of its {total:,} uses" if best.count is not None else "not counted"
    reasons = [Reason("the whole list", by_counts - by_pairs, detail)]
    for i, j in combinations(order, 2):
        reply = ranking.pairs[min(i, j), max(i, j)]
        tally = reply.seen.own if i < j else reply.seen.own.turned()
        detail = f"{reply.prediction.evidence}; as a pair, {tally.ab:,} to {tally.ba:,}"
        if witnesses := ranking.chain.witnesses.get((i, j)):
            detail = f"a chain, in {witnesses:,} documents' lists"
        source = f"{ranking.typed[i]} before {ranking.typed[j]}"
        reasons.append(Reason(source, _log_odds(ranking.before[i, j]), detail))
    if context is not None:
        reasons.append(Reason("context", in_context - by_counts, "the text so far"))
    return reasons


def as_list(items: Iterable[Any]) -> list[Any]:
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        raise RequestError(
            f'Give the items as a list, as in ["salt", "pepper"], not {items!r:.60}.'
        )
    return list(items)


def _log_odds(chance: float) -> float:
    return round(math.log(chance / max(1 - chance, 1e-12)), 6) + 0.0
