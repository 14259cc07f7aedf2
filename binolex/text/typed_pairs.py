"""Reads what a caller gives as a pair or a list."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from binolex.errors import RequestError
from binolex.records import WordPair, Words
from binolex.text.items import TITLES, as_pair, item_form, without_article
from binolex.text.languages import ENGLISH, linking_words
from binolex.text.spelling import dotless, typed_word


class TypedPair(NamedTuple):
    """A pair or a list."""

    given: Words  # what is not text is empty here
    items: Words  # as the store spells them
    problem: str | None  # why it has no order
    has_article: bool = False  # which `items` has lost

    @property
    def typed(self) -> WordPair:
        return as_pair(self.given)

    @property
    def words(self) -> WordPair:
        return as_pair(self.items)

    @property
    def has_capitals(self) -> bool:
        return not any(map(str.islower, self.typed))


def typed_item(typed: str, language: str) -> str:
    """A word or a phrase as the store spells it."""
    word = typed_word(typed, language)
    if word.isalpha():
        return word
    form = without_article(item_form(word, language) or word, language)
    return form[:-1] if form.endswith(".") and form[:-1] in TITLES else form


def read_items(given: Sequence[Any], language: str = "") -> TypedPair:
    """Takes anything, since a column of a data frame may hold None, NaN or a number."""
    typed = [item if isinstance(item, str) else "" for item in given]
    items = [typed_item(item, language) for item in typed]
    problem = None
    if not all(items):
        problem = "a word is missing, or is not text"
    elif len(set(items)) < len(items):
        problem = f"{max(items, key=items.count)!r} twice is an echo, which has no order"
    forms = (typed_word(item, language) for item in typed if not item.isalpha())
    has_article = any(without_article(form, language) != form for form in forms)
    return TypedPair(tuple(typed), tuple(items), problem, has_article)


def read_pair(given: Any, language: str = "") -> TypedPair:
    sides = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else []
    if len(sides) != 2:
        return TypedPair(("", ""), ("", ""), f"{given!r:.60} is not a pair")
    return read_items(sides, language)


def checked_items(given: Sequence[Any], language: str = "") -> TypedPair:
    found = read_items(given, language)
    if found.problem:
        wanted = "two different words" if len(given) == 2 else "different items"
        raise RequestError(f"Give {wanted}: {found.problem}.")
    return found


def as_words(a: str, b: str, language: str = "") -> WordPair:
    return checked_items((a, b), language).words


def as_typed(ordered: str, typed: str) -> str:
    """A name must keep its "&", though that is counted as "and" is."""
    return ordered.replace(" and ", " & ") if " & " in typed and " and " not in typed else ordered


def split_items(text: str, language: str = ENGLISH) -> tuple[list[str], str | None]:
    """The items of "a, b and c" or "a and b and c" as typed, and the role of the conjunction."""
    roles = linking_words(language) | {"&": "and"}
    *earlier, last = (piece.split() for piece in re.split(r",(?!\d)|;", text.strip(" ,;")))
    words = [dotless(word, language).lower() for word in last]
    inner = range(0 if earlier else 1, len(last) - 1)
    cuts = [place for place in inner if words[place] in roles]
    role = roles[words[cuts[-1]]] if cuts else None
    if earlier:  # "Chad, and Trinidad and Tobago", but "Chad, Trinidad and Tobago"
        cuts = cuts[:1] if 0 in cuts else cuts[-1:]
    pieces = (last[start + 1 : end] for start, end in zip([-1, *cuts], [*cuts, None], strict=True))
    return [" ".join(piece) for piece in (*earlier, *pieces) if piece], role
