"""The counts of all coordinations at once, as arrays. No row becomes a Python object."""

import json
from functools import cached_property
from typing import NamedTuple

import numpy as np

from binolex.arrays import Flags, Ints, parse_numbers
from binolex.records import Unit
from binolex.store.file.connection import LISTED, numbers
from binolex.store.read.coordinations import TOUCHING, counted_sql
from binolex.store.select.groups import Group
from binolex.store.select.selection import Counted, Store

# Under these sizes an index is quicker than a pass over its table.
_INDEXED_WORDS, _INDEXED_TYPES = 2_000_000, 50_000
_ENDS = ("first_id", "last_id")


class TypeTotals(NamedTuple):
    types: Ints
    times: Ints


def type_totals(store: Store, group: Group, touching: list[str] | None = None) -> TypeTotals:
    """How often these documents use each type, or each that has one of the lemmas `touching`."""
    if touching is not None:
        condition = f"type_id IN ({TOUCHING}) AND {in_group(store, group)}"
    elif 0 < group.words < _INDEXED_WORDS:
        condition = f"document_id IN {numbers(group.ids.tolist())}"
    else:
        condition = in_group(store, group)
    # Nearly every count is 1, so the others are read apart.
    ((listed, odd, counts),) = store.rows(
        f"""SELECT * FROM (SELECT group_concat(type_id) FROM uses WHERE {condition}), (
            SELECT group_concat(type_id), group_concat(count) FROM uses
            WHERE count != 1 AND {condition})""",
        {"lemmas": json.dumps(touching)},
    )
    times = np.bincount(parse_numbers(listed))
    np.add.at(times, parse_numbers(odd), parse_numbers(counts) - 1)
    used = np.flatnonzero(times)
    return TypeTotals(used, times[used])


class CountedTypes:
    """The types, among some, that `counted` admits, in the order of their ids."""

    def __init__(self, store: Store, counted: Counted, among: Ints, unit: Unit = "lemma") -> None:
        self._store, self._condition = store, counted_sql(store, counted)
        self._listed, self._unit, self._is_of_words = "[]", unit, counted.items == "words"
        if len(among) < _INDEXED_TYPES:
            self._condition += f" AND id IN {LISTED}"
            self._listed = json.dumps(among.tolist())
        wanted = ("key",) if unit == "lemma" else _ENDS
        self.ids, *self._known = self._columns("id", *wanted)
        self._places = np.full(max(among.max(initial=0), self.ids.max(initial=0)) + 1, -1)
        self._places[self.ids] = np.arange(len(self.ids))

    def places(self, types: Ints) -> tuple[Flags, Ints]:
        """Whether each of these types is counted, and the places in `ids` of those that are."""
        places = self._places[types]
        return places >= 0, places[places >= 0]

    def keys(self) -> Ints:
        """A key for each type, equal for the same items in any order.

        By form the keys are Python hashes, and so hold only within one process.
        """
        if self._unit == "lemma":
            return self._known[0]
        words, place_of = self._forms
        hashes = np.fromiter(map(hash, words), np.int64, len(words))[place_of]
        keys: Ints = hashes[self._known[0]] + hashes[self._known[1]]
        if self._is_of_words:
            return keys
        sql = (
            "SELECT group_concat(type_id), group_concat(item_id) FROM inner_items WHERE type_id < ?"
        )
        types, items = map(parse_numbers, next(self._store.rows(sql, [len(self._places)])))
        is_counted, places = self.places(types)
        np.add.at(keys, places, hashes[items[is_counted]])
        return keys

    def spellings(self) -> tuple[list[str], Ints, Ints]:
        """Some forms, and the places in them of each type's first item and of its last."""
        words, place_of = self._forms
        first, last = self._columns(*_ENDS) if self._unit == "lemma" else self._known
        return words, place_of[first], place_of[last]

    @cached_property
    def _forms(self) -> tuple[list[str], Ints]:
        ((listed, forms),) = self._store.rows(
            """SELECT group_concat(id), json_group_array(form) FROM items NOT INDEXED
            WHERE NOT (? AND instr(form, ' '))""",
            [self._is_of_words],
        )
        ids = parse_numbers(listed)
        place_of = np.zeros(ids.max(initial=0) + 1, np.int64)
        place_of[ids] = np.arange(len(ids))
        return json.loads(forms) or [""], place_of

    def _columns(self, *names: str) -> list[Ints]:
        joined = ", ".join(f"group_concat({name})" for name in names)
        sql = f"SELECT {joined} FROM coordination_types WHERE {self._condition}"
        return list(map(parse_numbers, next(self._store.rows(sql, {"listed": self._listed}))))


def last_document(store: Store) -> int:
    return int(store.value("SELECT coalesce(max(id), 0) FROM documents"))


def in_group(store: Store, group: Group) -> str:
    """SQL over document_id alone, so that it needs no join."""
    return "1" if len(group.ids) == last_document(store) else group.condition


def sources_in_turn(store: Store) -> list[tuple[int, str]]:
    """The first document and the corpus of each source, in an order that no id decides."""
    rows = store.rows(
        """SELECT (SELECT id FROM documents WHERE source_id = sources.id ORDER BY place LIMIT 1),
            corpora.name
        FROM sources JOIN corpora ON corpora.id = corpus_id
        ORDER BY corpora.name, sources.name, digest"""
    )
    return [(first, corpus) for first, corpus in rows if first is not None]


def types_with_ends(store: Store, counted: Counted) -> list[Ints]:
    """The ids of all counted types, of their first items and of their last items."""
    sql = f"""SELECT group_concat(id), group_concat(first_id), group_concat(last_id)
        FROM coordination_types WHERE {counted_sql(store, counted)}"""
    return list(map(parse_numbers, next(store.rows(sql))))
