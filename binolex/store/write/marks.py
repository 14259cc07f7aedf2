"""The user's marks on pairs and lists, such as "lexicalised"."""

import sqlite3

from binolex.records import Words
from binolex.store.file.connection import tables
from binolex.store.read.coordinations import is_stored
from binolex.store.read.words import types_of
from binolex.store.select.selection import Store
from binolex.store.write.corrections import next_timestamp

_SET = """INSERT INTO marks (items, status, made) VALUES (?, ?, ?) ON CONFLICT (items) DO UPDATE
    SET status = excluded.status, made = excluded.made
    WHERE (excluded.made, excluded.status) > (made, status)"""


def marks(store: Store) -> dict[Words, str]:
    """Each status, oldest first. A mark that was taken off has an empty status."""
    rows = store.rows("SELECT items, status FROM marks ORDER BY made, status, items")
    return {tuple(items.split("\t")): status for items, status in rows}


def set_mark(store: Store, items: Words, status: str) -> None:
    store.connection.execute(_SET, ["\t".join(items), status, next_timestamp(store, "marks")])


def delete_mark(connection: sqlite3.Connection, items: Words) -> None:
    tables(connection).table("marks").delete("\t".join(items))


def copy_marks(store: Store, other: Store, is_part: bool, is_export: bool) -> None:
    """Copies the marks that give nothing away, since a mark quotes its items.

    A copy of part of a store gets a mark only if it has that coordination. An export of the whole
    needs only to have the words.
    """
    for row in other.rows("SELECT items, status, made FROM marks"):
        items = tuple(row[0].split("\t"))
        has_words = all(types_of(store, item) for item in items)
        if is_stored(store, items) or (not is_part and (has_words or not is_export)):
            store.connection.execute(_SET, row)
