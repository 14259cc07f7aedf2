"""The counts of all pairs at once, as arrays. No row of the store becomes a Python object."""

import json
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from binolex.arrays import Flags, Ints
from binolex.records import Kind
from binolex.store.connection import literals, numbers
from binolex.store.coordinations import SHAPES, Shape
from binolex.store.groups import Group, is_among
from binolex.store.selection import Counted, Store

# In less text than this, the index by document is quicker than a pass over the table.
_INDEXED_WORDS = 2_000_000


class PairTotals(NamedTuple):
    """A row for each two conjuncts in one order."""

    first: Ints
    second: Ints
    times: Ints


class Conjuncts:
    """Arrays by a conjunct's id. `forms` and `lemmas` hold each word's `hash`."""

    def __init__(self, store: Store, counted: Counted) -> None:
        self._store, self._joined = store, _joined_sql(store, counted)
        self._is_counted_kind = np.array([True, counted.names, counted.hyphenated], bool)
        last_kind = max(np.flatnonzero(self._is_counted_kind).tolist())
        ((ids, kinds, has_pos, forms, lemmas),) = store.rows(
            f"""SELECT group_concat(id), group_concat(kind), group_concat({_pos_sql(counted)}),
                json_group_array(form), json_group_array(lemma)
            FROM conjuncts WHERE kind <= {last_kind}"""
        )
        known, size = _parsed(ids), store.value("SELECT coalesce(max(id), 0) + 1 FROM conjuncts")

        def by_id(values: Ints, otherwise: int = 0) -> Ints:
            array = np.full(size, otherwise, values.dtype)
            array[known] = values
            return array

        self.spellings: list[str] = json.loads(forms)
        self.spelling_of = by_id(np.arange(len(known)))
        self.forms, self.lemmas = by_id(hashes(self.spellings)), by_id(hashes(json.loads(lemmas)))
        self._kinds = by_id(_parsed(kinds).astype(np.int8), Kind.HYPHENATED)
        self._has_pos = by_id(_parsed(has_pos).astype(np.int8))

    def totals(self, group: Group) -> PairTotals:
        """Of the pairs that are counted in these documents."""
        rows = f"""SELECT first_id, second_id, sum(count) AS times FROM pair_counts
            WHERE {self._joined} AND {in_group(self._store, group, by_index=True)} GROUP BY 1, 2"""
        sql = "SELECT group_concat(first_id), group_concat(second_id), group_concat(times)"
        (columns,) = self._store.rows(f"{sql} FROM ({rows})")
        first, second, times = map(_parsed, columns)
        kept = self._are_counted(first, second)
        return PairTotals(first[kept], second[kept], times[kept])

    def _are_counted(self, first: Ints, second: Ints) -> Flags:
        """As `counted_sql` decides it."""
        is_of_kind = self._is_counted_kind[np.maximum(self._kinds[first], self._kinds[second])]
        is_echo = self.forms[first] == self.forms[second]
        counted: Flags = is_of_kind & ~is_echo & (self._has_pos[first] > 0)
        return counted


def last_document(store: Store) -> int:
    return int(store.value("SELECT coalesce(max(id), 0) FROM documents"))


def in_group(store: Store, group: Group, by_index: bool = False) -> str:
    """SQL over document_id alone, so that it needs no join."""
    if by_index and 0 < group.words < _INDEXED_WORDS:
        return f"document_id > 0 AND document_id IN {numbers(group.sizes)}"
    is_all = len(group.sizes) == last_document(store)
    return "1" if is_all else is_among(group.sizes)


def set_totals(store: Store, group: Group, shape: Shape, counted: Counted) -> tuple[Ints, Ints]:
    """The keys of the sets of items that phrase pairs or lists have, and the uses of each."""
    (columns,) = store.rows(
        f"""SELECT group_concat(set_key), group_concat(count) FROM coordination_tokens
        WHERE {_joined_sql(store, counted)} AND shape = ? AND NOT rejected
        AND {_pos_sql(counted)} AND {in_group(store, group, by_index=True)}""",
        [SHAPES.index(shape)],
    )
    keys, times = map(_parsed, columns)
    distinct, places = np.unique(keys, return_inverse=True)
    return distinct, np.bincount(places, times).astype(np.int64)


def sources_in_turn(store: Store) -> list[tuple[int, str]]:
    """The first document and the corpus of each source, in an order that no id decides."""
    rows = store.rows(
        """SELECT (SELECT id FROM documents WHERE source_id = sources.id ORDER BY place LIMIT 1),
            corpora.name
        FROM sources JOIN corpora ON corpora.id = corpus_id
        ORDER BY corpora.name, sources.name, digest"""
    )
    return [(first, corpus) for first, corpus in rows if first is not None]


def hashes(words: Sequence[str]) -> Ints:
    """They hold only within one process."""
    return np.fromiter(map(hash, words), np.int64, len(words))


def _joined_sql(store: Store, counted: Counted) -> str:
    """SQLite tests two values sooner than it searches a list of them."""
    ids = store.column("SELECT id FROM conjunctions WHERE role = ?", [counted.conjunction])
    return f"({' OR '.join(f'+conjunction_id = {number}' for number in ids) or 0})"


def _pos_sql(counted: Counted) -> str:
    return f"pos IN ({literals(counted.pos)})" if counted.pos else "1"


def _parsed(numbers: str | None) -> Ints:
    return np.fromstring(numbers or "", np.int64, sep=",")
