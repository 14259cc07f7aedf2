"""One line from a Python list to its natural order."""

from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from itertools import count
from numbers import Real
from typing import Any, TypeVar

from binolex.errors import RequestError
from binolex.ordering.lists import ListRanker, as_list
from binolex.records import ADJECTIVES
from binolex.store.file.opening import shared_starter
from binolex.store.select.selection import Selectable, selection_of
from binolex.store.select.subcorpus import pooled
from binolex.text.languages import linking_words
from binolex.text.typed_pairs import typed_item

Item = TypeVar("Item")

_CALLS, _CALLS_IN_A_TURN = count(), 20_000


def arrange(
    items: Iterable[Item],
    *,
    store: Selectable | None = None,
    conjunction: str = "and",
    context: str | None = None,
    min_probability: float = 0,
) -> list[Item]:
    """The same items in their natural order, whatever order they come in.

    They may be words, names or phrases: up to eight different ones, or any number on a scale, as
    sizes and dates are. Equal items stay together. With the `conjunction` "adjectives", they are
    ordered as before a noun. `context` is the text so far. If the best order is not as likely as
    `min_probability`, they come back as they were given.
    """
    given = as_list(items)
    for item in given:
        if not ((isinstance(item, str) and item.strip()) or _is_number(item)):
            raise RequestError(f"Give each item as a word, a phrase or a number, not {item!r:.60}.")
    if not (_is_number(min_probability) and 0 <= min_probability <= 1):
        raise RequestError(f"min_probability must be from 0 to 1, not {min_probability!r:.60}.")
    joiner = str(conjunction or ADJECTIVES).strip().lower()
    turn = next(_CALLS) // _CALLS_IN_A_TURN
    ranker = _starter_ranker(joiner, turn) if store is None else _ranker(store, joiner)
    if all(map(_is_number, given)):
        return sorted(given, key=lambda number: (number, type(number).__name__))
    equal: dict[str, list[Any]] = defaultdict(list)
    for item in sorted(given, key=lambda item: (str(item), repr(item))):
        equal[typed_item(str(item), ranker.language)].append(item)
    groups = {str(group[0]): group for group in equal.values()}
    if len(groups) == 1:
        return next(iter(groups.values()))
    (best,) = ranker.rank([list(groups)], context)[0].best(1)
    if best.probability < min_probability:
        return given
    return [item for typed in best.items for item in groups[typed]]


def _ranker(store: Selectable, conjunction: str) -> ListRanker:
    selection = selection_of(store)
    role = linking_words(pooled(selection).language).get(conjunction, conjunction)
    return ListRanker(selection.joined_by(role), None)


@lru_cache(maxsize=8)
def _starter_ranker(conjunction: str, turn: int) -> ListRanker:
    """The starter never changes, so one ranker serves many calls.

    A ranker remembers every word that it has met. `turn` rises now and then, so that the cache
    makes a new one and memory stays bounded.
    """
    return _ranker(shared_starter(), conjunction)


def _is_number(item: object) -> bool:
    return isinstance(item, Real | Decimal) and not isinstance(item, bool) and item == item
