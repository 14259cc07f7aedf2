"""Writes the uses of coordinations, and reads them back as they were written."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from binolex.records import Coordination, CoordinationType, Item, Shape
from binolex.store.file.connection import LISTED, insert_rows
from binolex.text.items import type_key

METHODS = ("detector", "user", "tree", "tags", "spacy")  # as the table `methods` numbers them
BY_USER = METHODS.index("user")

_TYPE = ("key", "shape", "kind", "conjunction_id", "first_id", "last_id", "inner_ids")


class UseRow(NamedTuple):
    """Of the table `uses`, which schema/current.sql explains."""

    type: CoordinationType
    document_id: int
    sentence_id: int = 0
    char_start: int = 0
    char_end: int | None = None
    times: int = 1
    in_list: int | None = None
    method: int | None = None
    score: int | None = None
    spans: str | None = None
    fingerprint: int | None = None
    pooled: int | None = None
    weight: int | None = None
    again_in_order: int | None = None
    again_in_phrase: int | None = None


_COLUMNS = ["type_id", *("count" if name == "times" else name for name in UseRow._fields[1:])]


def use_row(found: Coordination, document: int, sentence_id: int, fingerprint: int) -> UseRow:
    _, spans, own, method, score, in_list = found
    return UseRow(
        own,
        document,
        sentence_id,
        spans[0][0],
        spans[-1][1],
        1,
        int(in_list),
        METHODS.index(method),
        None if score is None else round(1000 * score),
        None if own.shape <= Shape.WORDS else f"[{','.join([f'[{a},{b}]' for a, b in spans])}]",
        fingerprint,
    )


def without_places(rows: Iterable[UseRow]) -> list[UseRow]:
    """The rows for a source without text: numbered among a document's uses of the same words."""
    numbers, found = Counter[object](), []
    for row in rows:
        numbers[same := (row.document_id, row.type.forms, row.type.conjunction[0])] += 1
        bare = row._replace(sentence_id=0, char_start=numbers[same] - 1, char_end=None)
        found.append(bare._replace(method=None, score=None, spans=None))
    return found


def write_uses(connection: sqlite3.Connection, rows: Sequence[UseRow]) -> None:
    if not rows:
        return
    ids = type_ids(connection, [row.type for row in rows])
    # Python binds None slowly, so the columns that only an abridged store fills are left out.
    size = len(_COLUMNS) if any(row.pooled for row in rows) else _COLUMNS.index("pooled")
    numbered = [(number, *row[1:size]) for number, row in zip(ids, rows, strict=True)]
    numbered.sort(key=itemgetter(0))
    insert_rows(connection, "uses", _COLUMNS[:size], numbered, "ON CONFLICT DO NOTHING")
    mark_unsettled(connection, set(ids))


def mark_unsettled(connection: sqlite3.Connection, types: Iterable[int]) -> None:
    """Call this after changing these types' uses, and `settle_lemmas` after the last change."""
    sql = "INSERT OR IGNORE INTO unsettled_types (id) SELECT value FROM json_each(?)"
    connection.execute(sql, [json.dumps(sorted(types))])


def type_ids(connection: sqlite3.Connection, types: Sequence[CoordinationType]) -> list[int]:
    """The id of each type. New types are added in sorted order, which says nothing of the text."""
    members = [item for own in types for item in own.items]
    items, _ = _row_ids(connection, "items", Item._fields, members)
    joiners = [own.conjunction for own in types]
    conjunctions, _ = _row_ids(connection, "conjunctions", ("word", "role"), joiners)
    rows, end = [], 0
    for own, joiner in zip(types, conjunctions, strict=True):
        start, end = end, end + len(own.items)
        first, *inner, last = items[start:end]
        listed = f"[{','.join(map(str, inner))}]" if inner else ""
        rows.append((type_key(own), int(own.shape), int(own.kind), joiner, first, last, listed))
    ids, first_new = _row_ids(connection, "coordination_types", _TYPE, rows)
    connection.execute(
        """INSERT OR IGNORE INTO inner_items (item_id, type_id)
        SELECT value, own.id FROM coordination_types AS own CROSS JOIN json_each(inner_ids)
        WHERE own.id >= ? AND inner_ids != ''""",
        [first_new],
    )
    return ids


def _row_ids(
    connection: sqlite3.Connection, table: str, columns: Sequence[str], rows: Sequence[Any]
) -> tuple[list[int], int]:
    """Adds the rows that the table lacks. Returns the id of each row, and the first new id.

    The first column must have an index.
    """
    numbers: dict[Any, int] = {}  # a row is slow to hash, so that is done once
    places = [numbers.setdefault(row, len(numbers)) for row in rows]
    distinct = list(numbers)
    found = connection.execute(
        f"""SELECT {table}.id, {", ".join(f"{table}.{name}" for name in columns)}
        FROM json_each(?) AS listed CROSS JOIN {table} ON {table}.{columns[0]} = listed.value""",
        [json.dumps(sorted({row[0] for row in distinct}))],
    )
    held = {row[1:]: row[0] for row in found}
    ids = [held.get(row, 0) for row in distinct]
    (first_new,) = connection.execute(f"SELECT coalesce(max(id), 0) + 1 FROM {table}").fetchone()
    new = sorted((n for n, known in enumerate(ids) if not known), key=distinct.__getitem__)
    insert_rows(connection, table, columns, map(distinct.__getitem__, new))  # each gets the next id
    for number, place in enumerate(new, first_new):
        ids[place] = number
    return [ids[place] for place in places], first_new


def stored_types(connection: sqlite3.Connection, ids: Iterable[int]) -> dict[int, CoordinationType]:
    rows = connection.execute(
        f"""SELECT own.id, first_id, inner_ids, last_id, word, role, shape
        FROM coordination_types AS own CROSS JOIN conjunctions ON conjunctions.id = conjunction_id
        WHERE own.id IN {LISTED}""",
        {"listed": json.dumps(list(ids))},
    ).fetchall()
    members = [(a, *json.loads(inner), b) if inner else (a, b) for _, a, inner, b, *_ in rows]
    listed = connection.execute(
        f"SELECT id, {', '.join(Item._fields)} FROM items WHERE id IN {LISTED}",
        {"listed": json.dumps(list({item for own in members for item in own}))},
    )
    items, shapes = {row[0]: Item._make(row[1:]) for row in listed}, list(Shape)
    return {
        row[0]: CoordinationType(tuple([items[n] for n in own]), row[4:6], shapes[row[6]])
        for row, own in zip(rows, members, strict=True)
    }


def stored_uses(
    connection: sqlite3.Connection, condition: str, parameters: dict[str, object]
) -> list[UseRow]:
    """The uses that meet a condition, in the order of the text."""
    rows = connection.execute(
        f"""SELECT {", ".join(_COLUMNS)} FROM uses WHERE {condition}
        ORDER BY document_id, sentence_id, char_start""",
        parameters,
    ).fetchall()
    types = stored_types(connection, {row[0] for row in rows})
    return [UseRow(types[row[0]], *row[1:]) for row in rows]


def delete_unused_items(connection: sqlite3.Connection) -> None:
    connection.execute(
        """DELETE FROM items
        WHERE NOT EXISTS (SELECT 1 FROM coordination_types WHERE first_id = items.id)
        AND NOT EXISTS (SELECT 1 FROM coordination_types WHERE last_id = items.id)
        AND NOT EXISTS (SELECT 1 FROM inner_items WHERE item_id = items.id)"""
    )
