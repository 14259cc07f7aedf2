"""Reads what a caller gives as a pair of words."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from binolex.errors import RequestError
from binolex.records import WordPair
from binolex.text.spelling import typed_word


class TypedPair(NamedTuple):
    typed: WordPair  # what is not text is empty here
    words: WordPair
    problem: str | None  # why it has no order


def read_pair(given: Any, language: str = "") -> TypedPair:
    """Takes anything, since a column of a data frame may hold None, NaN or a number."""
    sides = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else []
    if len(sides) != 2:
        return TypedPair(("", ""), ("", ""), f"{given!r:.60} is not a pair")
    a, b = (side if isinstance(side, str) else "" for side in sides)
    one, two = typed_word(a, language), typed_word(b, language)
    if not (one and two):
        problem = "a word is missing, or is not text"
    else:
        problem = f"{one!r} twice is an echo, which has no order" if one == two else ""
    return TypedPair((a, b), (one, two), problem or None)


def as_words(a: str, b: str, language: str = "") -> WordPair:
    pair = read_pair((a, b), language)
    if pair.problem:
        raise RequestError(f"Give two different words: {pair.problem}.")
    return pair.words
