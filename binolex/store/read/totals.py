"""The counts of all pairs at once, as arrays. No row of the store becomes a Python object."""

import json
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from binolex.arrays import Ints, parse_numbers
from binolex.records import Kind
from binolex.store.file.background import read_meanwhile
from binolex.store.file.connection import literals, numbers
from binolex.store.read.coordinations import SHAPES, Shape
from binolex.store.select.groups import Group
from binolex.store.select.selection import Counted, Store

# In less text than this, the index by document is quicker than a pass over the table.
_INDEXED_WORDS = 2_000_000
# Common words have low ids, so these have about as many rows each. Two threads share them out.
_ID_RANGES = list(pairwise([0, *(4**power for power in range(2, 12)), 2**62]))


class PairTotals(NamedTuple):
    """A row for each two conjuncts in one order."""

    first: Ints
    second: Ints
    times: Ints


class Conjuncts:
    """Arrays by a conjunct's id. `forms` and `lemmas` hold each word's `hash`."""

    def __init__(self, store: Store, counted: Counted) -> None:
        self._is_counted_kind = np.array([True, counted.names, counted.hyphenated], bool)
        last_kind = max(np.flatnonzero(self._is_counted_kind).tolist())
        ((ids, kinds, has_pos, forms, lemmas),) = store.rows(
            f"""SELECT group_concat(id), group_concat(kind), group_concat({_pos_sql(counted)}),
                json_group_array(form), json_group_array(lemma)
            FROM conjuncts WHERE kind <= {last_kind}"""
        )
        known = parse_numbers(ids)
        size = store.value("SELECT coalesce(max(id), 0) + 1 FROM conjuncts")

        def by_id(values: Ints, otherwise: int = 0) -> Ints:
            array = np.full(size, otherwise, values.dtype)
            array[known] = values
            return array

        self.spellings: list[str] = json.loads(forms)
        self.spelling_of = by_id(np.arange(len(known)))
        self.forms, self.lemmas = by_id(hashes(self.spellings)), by_id(hashes(json.loads(lemmas)))
        self._kinds = by_id(parse_numbers(kinds).astype(np.int8), Kind.HYPHENATED)
        self._has_pos = by_id(parse_numbers(has_pos).astype(np.int8))

    def sift(self, totals: PairTotals) -> PairTotals:
        """Only the pairs that `counted_sql` would keep."""
        first, second, times = totals
        is_of_kind = self._is_counted_kind[np.maximum(self._kinds[first], self._kinds[second])]
        is_echo = self.forms[first] == self.forms[second]
        kept = is_of_kind & ~is_echo & (self._has_pos[first] > 0)
        return PairTotals(first[kept], second[kept], times[kept])


def pair_totals(store: Store, group: Group, counted: Counted) -> PairTotals:
    """Every pair that the conjunction joins in these documents. `Conjuncts.sift` comes next."""
    wanted = f"{_joined_sql(store, counted)} AND {in_group(store, group, by_index=True)}"
    if group.words < _INDEXED_WORDS:
        return _totals_where(store, wanted)

    def read(ranges: list[tuple[int, int]]) -> list[PairTotals]:
        sql = "first_id >= {} AND first_id < {}"
        return [_totals_where(store, f"{wanted} AND {sql.format(*ids)}") for ids in ranges]

    with read_meanwhile(store, partial(read, _ID_RANGES[::2])) as others:
        parts = read(_ID_RANGES[1::2]) + others()
    return PairTotals._make(map(np.concatenate, zip(*parts, strict=True)))


def _totals_where(store: Store, condition: str) -> PairTotals:
    (columns,) = store.rows(
        f"""SELECT group_concat(first_id), group_concat(second_id), group_concat(count)
        FROM pair_counts WHERE {condition}"""
    )
    first, second, times = map(parse_numbers, columns)
    # GROUP BY would allocate for each pair, under a lock that SQLite's threads share.
    pairs = first << 32 | second
    order = pairs.argsort(kind="stable")  # which is quick, as they mostly come sorted
    starts = np.flatnonzero(np.diff(pairs[order], prepend=-1))
    once = order[starts]
    return PairTotals(first[once], second[once], np.add.reduceat(times[order], starts))


def last_document(store: Store) -> int:
    return int(store.value("SELECT coalesce(max(id), 0) FROM documents"))


def in_group(store: Store, group: Group, by_index: bool = False) -> str:
    """SQL over document_id alone, so that it needs no join."""
    if by_index and 0 < group.words < _INDEXED_WORDS:
        return f"document_id > 0 AND document_id IN {numbers(group.ids.tolist())}"
    is_all = len(group.ids) == last_document(store)
    return "1" if is_all else group.condition


def set_totals(store: Store, group: Group, shape: Shape, counted: Counted) -> tuple[Ints, Ints]:
    """The keys of the sets of items that phrase pairs or lists have, and the uses of each."""
    (columns,) = store.rows(
        f"""SELECT group_concat(set_key), group_concat(count) FROM coordination_tokens
        WHERE {_joined_sql(store, counted)} AND shape = ? AND NOT rejected
        AND {_pos_sql(counted)} AND {in_group(store, group, by_index=True)}""",
        [SHAPES.index(shape)],
    )
    keys, times = map(parse_numbers, columns)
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
