"""Writes sentences with their tokens, and keeps the index of the tokens' types."""

import sqlite3
from collections.abc import Iterator, Sequence
from itertools import count, pairwise, repeat

import numpy as np

from binolex.arrays import Ints
from binolex.records import TokenType
from binolex.store.file import blocks
from binolex.store.file.blocks import EDGE, FIRST_BLOCK, SEGMENT_BLOCKS, Block
from binolex.store.file.connection import insert_rows
from binolex.text.spelling import fold

CACHE_ENTRIES = 1_500_000
# A type that is in more of a segment's blocks than this is as quickly found by reading them all.
_MOST_BLOCKS_LISTED = 768


class TypeIds:
    """Looks up only the types that it meets, so a small file costs little in a big store."""

    def __init__(self, connection: sqlite3.Connection, language: str) -> None:
        self._connection, self._language = connection, language
        self._ids: dict[TokenType, int] = {}
        self._is_complete = False  # whether the cache holds the whole table

    def clear(self) -> None:
        self._ids.clear()
        self._is_complete = False

    def of(self, types: Sequence[TokenType], counts: Ints) -> Ints:
        if len(self._ids) > CACHE_ENTRIES:
            self.clear()
        (last_id,) = self._connection.execute("SELECT coalesce(max(id), 0) FROM types").fetchone()
        self._is_complete |= not last_id
        ids = np.fromiter(map(self._ids.get, types, repeat(0)), np.int32, len(types))
        unknown, new = np.flatnonzero(ids == 0), []
        # Commoner types get lower ids, which take less room.
        for index in unknown[np.argsort(-counts[unknown], kind="stable")].tolist():
            own = types[index]
            word = fold(own.form, self._language)
            number = None if self._is_complete else self._stored(own, word)
            if number is None:
                number = last_id = last_id + 1
                new.append((number, (number & 0xFFFF).to_bytes(2, "little"), word, *own))
            ids[index] = self._ids[own] = number
        insert_rows(self._connection, "types", ("id", "low", "word", *TokenType._fields), new)
        return ids

    def _stored(self, own: TokenType, word: str) -> int | None:
        sql = "SELECT id FROM types WHERE word = ? AND (form, +lemma, pos, xpos) IS (?, ?, ?, ?)"
        row = self._connection.execute(sql, [word, *own]).fetchone()
        return int(row[0]) if row else None


class TypeTally:
    """Counts by type id, in memory that follows the types met and not the store's size."""

    def __init__(self) -> None:
        self.total = 0
        self._ids: list[Ints] = []
        self._counts: list[Ints] = []

    def add(self, ids: Ints, counts: Ints) -> None:
        self.total += int(counts.sum())
        self._ids.append(ids)
        self._counts.append(counts)
        if len(self._ids) > 64:
            self._compact()

    def absorb(self, other: "TypeTally") -> None:
        for ids, counts in zip(other._ids, other._counts, strict=True):
            self.add(ids, counts)

    def items(self) -> Iterator[tuple[int, int]]:
        if self._ids:
            self._compact()
            yield from zip(self._ids[0].tolist(), self._counts[0].tolist(), strict=True)

    def _compact(self) -> None:
        ids, slots = np.unique(np.concatenate(self._ids), return_inverse=True)
        sums = np.bincount(slots, np.concatenate(self._counts)).astype(np.int64)
        self._ids, self._counts = [ids], [sums]


def add_counts(connection: sqlite3.Connection, corpus_id: int, tally: TypeTally) -> None:
    """A tally of negative counts takes them away."""
    insert_rows(
        connection,
        "type_counts",
        ("type_id", "count", "corpus_id"),
        ((*row, corpus_id) for row in tally.items()),
        "ON CONFLICT (type_id, corpus_id) DO UPDATE SET count = count + excluded.count",
    )
    if tally.total < 0:
        connection.executemany(
            "DELETE FROM type_counts WHERE type_id = ? AND corpus_id = ? AND count = 0",
            ((type_id, corpus_id) for type_id, _ in tally.items()),
        )


def write_sentences(
    connection: sqlite3.Connection,
    first: int,
    documents: Sequence[int],
    texts: Sequence[str],
    tokens: Ints,
    ends: Ints,
) -> None:
    """The sentences get ids from `first` on. Call `index_new_blocks` before the commit."""
    ids, starts = blocks.with_edges(tokens, ends)
    new = list(blocks.encoded(ids, starts, first))
    insert_rows(connection, "blocks", Block._fields, new)
    (last_block,) = connection.execute("SELECT max(id) FROM blocks").fetchone()
    firsts, lengths = blocks.first_sentences(starts), np.diff(ends, prepend=0)
    numbers = np.repeat(np.arange(len(firsts)), np.diff(firsts, append=len(starts)))
    in_block = (last_block - len(new) + 1 + numbers).tolist(), starts - starts[firsts][numbers]
    insert_rows(
        connection,
        "sentences",
        ("id", "document_id", "block_id", "start", "length", "text"),
        zip(count(first), documents, in_block[0], in_block[1].tolist(), lengths.tolist(), texts),
    )
    (known,) = connection.execute("SELECT coalesce(max(position), -1) FROM positions").fetchone()
    longer = zip(range(known + 1, int(lengths.max())))
    insert_rows(connection, "positions", ["position"], longer)


def index_new_blocks(connection: sqlite3.Connection) -> None:
    """No block's id is ever used again, so the index need not forget those that are deleted."""
    while rows := connection.execute(
        """SELECT id, low, high
        FROM blocks, (
            SELECT min(id) AS first FROM blocks
            WHERE id > (SELECT coalesce(max(last_block), 0) FROM segments)
        ) WHERE id >= first AND id < (first / :size + 1) * :size""",
        {"size": SEGMENT_BLOCKS},
    ).fetchall():
        numbers, segment = np.array([row[0] for row in rows]), rows[0][0] // SEGMENT_BLOCKS
        _, lows, highs = zip(*rows, strict=True)
        places = np.repeat(numbers % SEGMENT_BLOCKS, [len(low) // 2 for low in lows])
        insert_rows(
            connection,
            "postings",
            ("segment", "type_id", "blocks"),
            zip(repeat(segment), *_postings(blocks.decoded(lows, highs), places)),
            "ON CONFLICT (segment, type_id) DO UPDATE SET blocks = blocks || excluded.blocks",
        )
        connection.execute(
            "REPLACE INTO segments (id, last_block) VALUES (?, ?)", [segment, rows[-1][0]]
        )


def _postings(ids: Ints, places: Ints) -> tuple[list[int], list[str | None]]:
    """Each type, and the places of its blocks in the segment."""
    keys = (ids.astype(np.int64) * SEGMENT_BLOCKS + places)[ids != EDGE]
    keys.sort()
    types, places = np.divmod(keys[np.diff(keys, prepend=0) > 0], SEGMENT_BLOCKS)
    firsts = np.flatnonzero(np.diff(types, prepend=0))
    listed, bounds = blocks.as_characters(FIRST_BLOCK + places), [*firsts.tolist(), len(types)]
    return types[firsts].tolist(), [
        listed[start:end] if end - start <= _MOST_BLOCKS_LISTED else None
        for start, end in pairwise(bounds)
    ]


def delete_sentences(connection: sqlite3.Connection, first: int, last: int) -> TypeTally:
    """Deletes one source's sentences, which share no block with another's.

    Returns the counts of their types, negated, for `add_counts`.
    """
    in_blocks = """id BETWEEN (SELECT block_id FROM sentences WHERE id = :first)
        AND (SELECT block_id FROM sentences WHERE id = :last)"""
    span, tally = {"first": first, "last": last}, TypeTally()
    rows = connection.execute(f"SELECT low, high FROM blocks WHERE {in_blocks}", span)
    while some := rows.fetchmany(SEGMENT_BLOCKS):
        ids = blocks.decoded(*zip(*some, strict=True))
        types, counts = np.unique(ids[ids != EDGE], return_counts=True)
        tally.add(types, -counts)
    connection.execute(f"DELETE FROM blocks WHERE {in_blocks}", span)
    connection.execute("DELETE FROM sentences WHERE id BETWEEN :first AND :last", span)
    return tally


def delete_unused_types(connection: sqlite3.Connection) -> None:
    """Also deletes their postings, since a later type may be given one of their ids."""
    connection.execute("DELETE FROM types WHERE id NOT IN (SELECT type_id FROM type_counts)")
    connection.execute("DELETE FROM postings WHERE type_id NOT IN (SELECT id FROM types)")
