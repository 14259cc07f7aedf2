"""Orders a list of up to eight items, by trying every order."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np

from binolex.arrays import Floats, largest
from binolex.counts.shares import Tally
from binolex.counts.strata import balanced
from binolex.counts.text import Arrangement, TextCounts
from binolex.errors import RequestError, check_optional_number
from binolex.ordering import permutations
from binolex.ordering.knowledge.fitted import FITTED
from binolex.ordering.models.interface import Reason
from binolex.ordering.routing import Reply, Router
from binolex.records import ADJECTIVES, Unit, Words
from binolex.store.select.selection import Counted, Selectable, Selection, selection_of
from binolex.store.select.subcorpus import pooled
from binolex.text.typed_pairs import checked_items, read_items

MOST_ITEMS = 8  # which have 40,320 orders
_LIKELY, _ALWAYS_SHOWN = 0.01, 6


@dataclass(frozen=True)
class ListOrder:
    """One order of some items. `count` is of the whole list, and None if that is not known."""

    ordered: str
    probability: float
    count: int | None
    items: list[str]  # as typed


@dataclass(frozen=True)
class Ranking:
    """All the orders of some items, which are sorted so that their given order plays no part."""

    typed: list[str]
    pairs: dict[tuple[int, int], Reply]
    whole: dict[Arrangement, Tally]  # the orders that occur
    unseen: Tally  # for one that does not
    uses: Floats  # of every order of the whole list, as the model weighs them
    model: str
    joiner: str

    @cached_property
    def before(self) -> Floats:
        chances = np.ones((len(self.typed),) * 2)
        for (i, j), reply in self.pairs.items():
            # The alphabet, or whatever else breaks a pair's tie, breaks it here too.
            nudge = 1e-7 if reply.prediction.favours_first(reply.question.words) else -1e-7
            chances[i, j] = reply.prediction.p_ab + nudge * (reply.prediction.p_ab == 0.5)
            chances[j, i] = 1 - chances[i, j]
        return chances

    @cached_property
    def from_pairs(self) -> Floats:
        if len(self.typed) == 2:
            return np.array([self.before[0, 1], self.before[1, 0]])
        return permutations.from_pairs(self.before, FITTED["lists"]["pair_weight"])

    @cached_property
    def probabilities(self) -> Floats:
        return permutations.with_counts(self.from_pairs, self.uses, FITTED["lists"]["prior_uses"])

    def best(self, limit: int | None) -> list[ListOrder]:
        """With no limit, the likely ones and those that occur."""
        numbers = largest(self.probabilities.round(14), limit)
        if limit is None:
            is_shown = self.probabilities >= _LIKELY
            is_shown[list(map(permutations.order_number, self.whole))] = True
            is_shown[numbers[:_ALWAYS_SHOWN]] = True
            numbers = numbers[is_shown[numbers]]
        orders = permutations.all_orders(len(self.typed))[numbers].tolist()
        return [self.row(tuple(order)) for order in orders]

    def row(self, order: Arrangement) -> ListOrder:
        items = [self.typed[n] for n in order]
        *earlier, last = map(str.strip, items)
        return ListOrder(
            ordered=(", " if self.joiner.strip() else " ").join(earlier) + self.joiner + last,
            probability=round(float(self.probabilities[permutations.order_number(order)]), 12),
            count=self.whole.get(order, self.unseen).shown[0],
            items=items,
        )

    def row_of(self, typed: Sequence[str]) -> ListOrder:
        return self.row(tuple(map(self.typed.index, typed)))


class ListRanker:
    def __init__(self, selection: Selection, model: str | None) -> None:
        self._router = Router(selection, model)
        lists = selection.counting(counted=replace(selection.counted, items="lists"))
        self._counts = TextCounts(pooled(lists, lists.counted.needs))

    def rank(self, lists: Sequence[Sequence[str]]) -> list[Ranking]:
        language, counts = self._router.language, self._counts
        read = [sorted(zip(self._items(typed), typed, strict=True)) for typed in lists]
        questions = [
            read_items((a, b), language)
            for items in read
            for (_, a), (_, b) in combinations(items, 2)
        ]
        replies = iter(self._router.replies(questions))
        wholes = counts.orders([tuple(item for item, _ in items) for items in read])
        unseen = counts.unseen
        if counts.role == ADJECTIVES:
            unseen = Tally(lone=(None, None), caveat="adjectives are counted two at a time")
        found = []
        for items, whole in zip(read, wholes, strict=True):
            pairs = {pair: next(replies) for pair in combinations(range(len(items)), 2)}
            if len(items) == 2:
                own = pairs[0, 1].seen.own
                whole = {(0, 1): own, (1, 0): own.turned()}
            typed, model = [typed for _, typed in items], self._router.plain.model.name
            found.append(
                Ranking(
                    typed,
                    pairs,
                    whole,
                    unseen if not whole else Tally(),
                    self._uses(len(items), whole),
                    model,
                    counts.joiner,
                )
            )
        return found

    def are_seen(self, lists: Sequence[Sequence[str]]) -> list[bool]:
        """Whether each occurs whole, in any order. That is far quicker to know than a ranking."""
        return list(map(bool, self._counts.orders(list(map(self._items, lists)))))

    def _uses(self, size: int, whole: dict[Arrangement, Tally]) -> Floats:
        uses, model = np.zeros(math.factorial(size)), self._router.plain.model
        if size > 2 and whole and model.name not in ("constraints", "analogy"):
            tallies = [t.undamped() if model.name == "backoff" else t for t in whole.values()]
            weighed = balanced(self._counts.subcorpus.store, model.balance, tallies)
            uses[list(map(permutations.order_number, whole))] = [own.weights.ab for own in weighed]
        return uses

    def _items(self, typed: Sequence[str]) -> Words:
        if not 2 <= len(typed) <= MOST_ITEMS:
            raise RequestError(
                f"Give from 2 to {MOST_ITEMS} different items, not {len(typed):,}. "
                "Order a longer list in groups."
            )
        return checked_items(typed, self._router.language).items


def order_list(
    store: Selectable,
    items: Iterable[str],
    *,
    model: str | None = None,
    unit: Unit | None = None,
    counted: Counted | None = None,
    limit: int | None = None,
) -> list[ListOrder]:
    """The likely orders of words, names or phrases, best first. A `limit` of 0 gives all orders."""
    check_optional_number("limit", limit, 0)
    (ranking,) = ListRanker(selection_of(store, unit, counted), model).rank([as_list(items)])
    return ranking.best(limit)


def explain_list(
    store: Selectable,
    items: Iterable[str],
    *,
    model: str | None = None,
    unit: Unit | None = None,
    counted: Counted | None = None,
) -> list[Reason]:
    """The whole list's counts, and each pair. Pulls are log odds toward the best order."""
    (ranking,) = ListRanker(selection_of(store, unit, counted), model).rank([as_list(items)])
    (best,) = ranking.best(1)
    order = tuple(map(ranking.typed.index, best.items))
    number, total = permutations.order_number(order), sum(t.ab for t in ranking.whole.values())
    pull = _log_odds(ranking.probabilities[number]) - _log_odds(ranking.from_pairs[number])
    detail = f"{best.count:,} of its {total:,} uses" if best.count is not None else "not counted"
    reasons = [Reason("the whole list", pull, detail)]
    for i, j in combinations(order, 2):
        reply = ranking.pairs[min(i, j), max(i, j)]
        tally = reply.seen.own if i < j else reply.seen.own.turned()
        detail = f"{reply.prediction.evidence}; as a pair, {tally.ab:,} to {tally.ba:,}"
        source = f"{ranking.typed[i]} before {ranking.typed[j]}"
        reasons.append(Reason(source, _log_odds(ranking.before[i, j]), detail))
    return reasons


def as_list(items: Iterable[Any]) -> list[Any]:
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        raise RequestError(
            f'Give the items as a list, as in ["salt", "pepper"], not {items!r:.60}.'
        )
    return list(items)


def _log_odds(chance: float) -> float:
    return round(math.log(chance / max(1 - chance, 1e-12)), 6) + 0.0
