"""Which types pass a test, as a table by their ids. What it reads is kept for the next question."""

import re
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import replace
from functools import partial, reduce
from itertools import product
from typing import Any, NamedTuple, TypeVar

import numpy as np

from binolex.arrays import Flags, Ints, numbered
from binolex.errors import PatternError
from binolex.index.expressions import Beginning, ExpressionError, beginnings, matching_lines
from binolex.index.tree import AllOf, AnyOf, Condition, Not, Types, Value
from binolex.records import Attribute
from binolex.store.file.blocks import EDGE
from binolex.store.read import attributes, words
from binolex.store.read.attributes import Column, Table
from binolex.store.select.selection import Store
from binolex.text.spelling import fold, unaccented
from binolex.text.tagsets import UNIVERSAL

Cached = TypeVar("Cached")

TAGS: tuple[Attribute, ...] = ("pos", "xpos")
_CASED_LETTERS = 5


class Numbering(NamedTuple):
    values: list[str]  # the first is empty
    numbers: Ints  # the place there of each type's value, by its id


class Attributes:
    """The forms, lemmas and tags of the types of tokens, or of the items of coordinations."""

    def __init__(self, store: Store, language: str, table: Table = "types") -> None:
        self.store, self.language, self._table = store, language, table
        state = attributes.state(store, table)
        self.size = state[0] + 1
        if store.loaded.get(table, [None])[0] != state:
            store.loaded[table] = state, {}
        self._cache: dict[object, Any] = store.loaded[table][1]
        self._tables: dict[Value, Flags] = {}
        self._among: Ints | None = None

    def among(self, ids: Ints) -> "Attributes":
        """A copy that reads only these ids, and is right only about them."""
        some = copy(self)
        some._among, some._cache, some._tables = ids[ids != EDGE], {}, {}
        return some

    def passing(self, condition: Condition, typed: str = "") -> Flags:
        """By id, whether it passes. `typed` is the whole pattern, for an error to point at."""
        table = np.zeros(self.size, bool)
        match condition:
            case Value():
                if condition not in self._tables:
                    self._tables[condition] = self._with_value(condition, typed)
                return self._tables[condition]
            case Types(ids):
                table[list(ids)] = True
            case Not(inner):
                table = ~self.passing(inner, typed)
            case AllOf(inner):
                table = reduce(np.logical_and, (self.passing(own, typed) for own in inner), ~table)
            case AnyOf(inner):
                table = reduce(np.logical_or, (self.passing(own, typed) for own in inner), table)
        table[EDGE] = False
        return table

    def numbering(self, attribute: Attribute) -> Numbering:
        def read() -> Numbering:
            ids, lines = self._read(attribute)
            numbers = np.zeros(self.size, np.int32)
            values, numbers[ids] = (
                _numbered_tags(lines)
                if attribute == "pos"
                else numbered(lines.split("\n"), len(ids))
            )
            return Numbering(values, numbers)

        return self._cached(("numbering", attribute), read)

    def has(self, word: str) -> bool:
        return bool(words.types_of(self.store, word))

    def lemmas_for(self, word: str) -> list[str]:
        """The word's commonest lemma, and the word itself if it is also a lemma."""
        return words.lemmas_for(self.store, word)

    def _with_value(self, value: Value, typed: str) -> Flags:
        try:
            table = self._with_tag(value) if value.attribute in TAGS else self._with_spelling(value)
        except ExpressionError as error:
            raise PatternError(typed, value.place, str(error)) from error
        table[EDGE] = False
        return table

    def _with_tag(self, value: Value) -> Flags:
        tags, numbers = self.numbering(value.attribute)
        passes = np.zeros(len(tags), bool)
        passes[matching_lines(value.regex, value.ignores_case, "\n".join(tags))] = True
        passes[0] = False  # which is no tag
        table: Flags = passes.take(numbers)
        return table

    def _with_spelling(self, value: Value) -> Flags:
        regex, (ids, lines) = value.regex, self._candidates(value)
        if value.ignores_accents:
            regex, lines = unaccented(regex), unaccented(lines)
        table = np.zeros(self.size, bool)
        table[ids[matching_lines(regex, value.ignores_case, lines)]] = True
        has_capitals = any(own.text != own.text.lower() for own in beginnings(regex))
        if value.attribute == "lemma" and has_capitals and not value.ignores_case:
            table |= self._with_spelling(replace(value, ignores_case=True)) & self._is_raw
        return table

    @property
    def _is_raw(self) -> Flags:
        """By id, whether the lemma is binolex's own, which has no capitals even for "London"."""
        if self._table == "items":
            return np.ones(self.size, bool)
        is_raw: Flags = self.numbering("xpos").numbers == 0
        return is_raw

    def _candidates(self, value: Value) -> Column:
        """The values worth testing: from an index, if the expression says how they start."""
        listed = beginnings(value.regex)
        if value.ignores_accents or not all(own.text or own.is_whole for own in listed):
            return self._column(value.attribute)
        if value.attribute == "form":
            listed = [self._as_word(own) for own in listed]
        elif value.attribute == "lemma" and value.ignores_case:
            listed = [cased for own in listed for cased in _in_every_case(own)]
        return attributes.starting_with(self.store, self._table, value.attribute, listed)

    def _as_word(self, form: Beginning) -> Beginning:
        """The start of a form in lower case. It stops at a sigma, whose small form varies."""
        first, *rest = re.split("[σς]", fold(form.text, self.language))
        return Beginning(first, form.is_whole and not rest)

    def _column(self, attribute: Attribute) -> Column:
        return self._cached(attribute, partial(self._read, attribute))

    def _read(self, attribute: Attribute) -> Column:
        if self._among is None:
            return attributes.column(self.store, self._table, attribute)
        return attributes.column_of(self.store, self._table, attribute, self._among)

    def _cached(self, name: object, read: Callable[[], Cached]) -> Cached:
        if name not in self._cache:
            self._cache[name] = read()
        found: Cached = self._cache[name]
        return found


def _in_every_case(lemma: Beginning) -> Iterator[Beginning]:
    """Of its first few letters, which are enough to narrow the search."""
    first = lemma.text[:_CASED_LETTERS]
    cases = ({letter, letter.lower(), letter.upper()} for letter in first)
    is_whole = lemma.is_whole and first == lemma.text
    return (Beginning("".join(letters), is_whole) for letters in product(*cases))


def _numbered_tags(lines: str) -> tuple[list[str], Ints]:
    """No two universal tags have letters that add up alike, so none need become a string."""
    tags, letters = ["", *UNIVERSAL], np.frombuffer(f"\n{lines}".encode(), np.uint8)
    sums = np.add.reduceat(letters, np.flatnonzero(letters == ord("\n")), dtype=np.uint16)
    number_of = np.zeros(1 << 16, np.int32)
    number_of[[sum(f"\n{tag}".encode()) for tag in tags]] = range(len(tags))
    return tags, number_of.take(sums)
