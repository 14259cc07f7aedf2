"""One line from a Python list to its natural order."""

from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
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


def arrange(
    items: Iterable[Item], *, store: Selectable | None = None, conjunction: str = "and"
) -> list[Item]:
    """The same items in their natural order, whatever order they come in.

    They may be words, names or phrases, and up to eight different ones. Equal items stay together,
    and numbers ascend. With the `conjunction` "adjectives", they are ordered as before a noun.
    """
    given = as_list(items)
    for item in given:
        if not (_is_number(item) or (isinstance(item, str) and item.strip())):
            raise RequestError(f"Give each item as a word, a phrase or a number, not {item!r:.60}.")
    selection = selection_of(shared_starter() if store is None else store)
    language = pooled(selection).language
    role = linking_words(language).get(str(conjunction).strip().lower(), conjunction or ADJECTIVES)
    selection = selection.joined_by(role)
    if all(map(_is_number, given)):
        return sorted(given, key=lambda number: (number, repr(number)))
    equal: dict[str, list[Any]] = defaultdict(list)
    for item in sorted(given, key=lambda item: (str(item), repr(item))):
        equal[typed_item(str(item), language)].append(item)
    groups = {str(group[0]): group for group in equal.values()}
    if len(groups) == 1:
        return next(iter(groups.values()))
    (ranking,) = ListRanker(selection, None).rank([list(groups)])
    return [item for typed in ranking.best(1)[0].items for item in groups[typed]]


def _is_number(item: object) -> bool:
    return isinstance(item, Real | Decimal) and not isinstance(item, bool) and item == item
