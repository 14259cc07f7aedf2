"""Writes documents' metadata, and keeps what a user gave through a file's later versions."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Mapping
from enum import IntEnum

from binolex.records import Metadata, Value
from binolex.store.file.connection import LISTED, Parameters
from binolex.store.select.metadata import document_metadata
from binolex.store.select.selection import Store
from binolex.store.sources.records import Source
from binolex.text.dates import AS_WRITTEN, DATING_KEYS, DateOrder, dated, is_ambiguous, order_of

_SET = "REPLACE INTO document_fields (document_id, key, value, given) VALUES (?, ?, ?, ?)"
_SET_IF_NEW = """INSERT OR IGNORE INTO document_fields (document_id, key, value, given)
    SELECT ?1, ?2, ?3, ?4
    WHERE NOT EXISTS (SELECT 1 FROM fields_set_aside WHERE document_id = ?1 AND key = ?2)"""
_LISTED_KEYS = f"document_id = :document AND key IN {LISTED}"
_DATE_FIELDS = {key + suffix for key in ("year", "date") for suffix in ("", AS_WRITTEN)}
_WITHOUT_FIELDS = ("text", "tokens", "tagged", "candc")


class Given(IntEnum):
    """Where a value came from. The numbers are stored."""

    IN_THE_FILE = 0
    FOR_THE_DOCUMENT = 1
    FOR_THE_FILE = 2
    NOT_KNOWN = 3  # in format 1


def set_fields(
    connection: sqlite3.Connection, document: int, fields: Mapping[str, Value | None], given: Given
) -> None:
    """None takes away a value that a user gave, and brings back the file's own."""
    filled = {key: value for key, value in fields.items() if value is not None}
    if emptied := _with_dates(fields.keys() - filled.keys()):
        keys = _keys(document, emptied)
        _set_aside(connection, "NULL", f"{_LISTED_KEYS} AND given", keys)
        connection.execute(
            f"""INSERT OR IGNORE INTO document_fields (document_id, key, value)
            SELECT document_id, key, value FROM fields_set_aside
            WHERE {_LISTED_KEYS} AND value NOT NULL""",
            keys,
        )
    if covered := _with_dates(set(filled)):
        keys = _keys(document, covered)
        _set_aside(connection, "CASE WHEN NOT given THEN value END", _LISTED_KEYS, keys)
        connection.executemany(_SET, ((document, *field, int(given)) for field in filled.items()))


def _with_dates(keys: set[str]) -> set[str]:
    """A document has one date, so to give any of it is to replace it all."""
    return keys | _DATE_FIELDS if keys & set(DATING_KEYS) else keys


def _keys(document: int, keys: set[str]) -> Parameters:
    return {"document": document, "listed": json.dumps(list(keys))}


def _set_aside(connection: sqlite3.Connection, value: str, rows: str, keys: Parameters) -> None:
    connection.execute(
        f"""INSERT OR IGNORE INTO fields_set_aside (document_id, key, value)
        SELECT document_id, key, {value} FROM document_fields WHERE {rows}""",
        keys,
    )
    connection.execute(f"DELETE FROM document_fields WHERE {rows}", keys)


def inherit_fields(store: Store, old: Source, new: Source) -> None:
    """Passes the metadata that a user gave from an old version of a file to the new one.

    A value for a document goes to the document of the same name. A value for the whole file also
    goes to documents that are new.
    """
    sizes = [
        store.value("SELECT count(*) FROM documents WHERE source_id = ?", [s.id])
        for s in (old, new)
    ]
    is_same = old.digest == new.digest and sizes[0] == sizes[1]
    known_by = "place" if is_same else "nullif(documents.name, sources.name)"
    named = f"""SELECT documents.id, {known_by} AS name
        FROM sources JOIN documents ON source_id = sources.id WHERE sources.id = ?"""
    kept: dict[tuple[Given, object], Metadata] = defaultdict(dict)
    for name, key, value, given in store.rows(
        f"""SELECT name, key, value, given FROM ({named})
        JOIN document_fields ON document_id = id WHERE given""",
        [old.id],
    ):
        # Once a file that has fields of its own is edited, a value of unknown origin may be stale.
        if given != Given.NOT_KNOWN or is_same or old.format in _WITHOUT_FIELDS:
            kept[Given(given), None if given == Given.FOR_THE_FILE else name][key] = value
    for document, name in list(store.rows(named, [new.id])) if kept else ():
        unknown = kept[Given.NOT_KNOWN, name]
        own = document_metadata(store, document) if unknown else {}
        differing = {key: value for key, value in unknown.items() if own.get(key) != value}
        for fields, given in (
            (differing, Given.FOR_THE_DOCUMENT),
            (kept[Given.FOR_THE_FILE, None], Given.FOR_THE_FILE),
            (kept[Given.FOR_THE_DOCUMENT, name], Given.FOR_THE_DOCUMENT),
        ):
            set_fields(store.connection, document, fields, given)


def normalise_dates(
    connection: sqlite3.Connection, source_id: int, order: DateOrder | None = None
) -> str | None:
    """Gives each document one `year` and `date`. Returns an ambiguous date, if there is one."""
    documents: dict[int, Metadata] = defaultdict(dict)
    origins: dict[int, int] = defaultdict(int)
    for document, key, value, given in connection.execute(
        f"""SELECT id, key, value, given FROM documents CROSS JOIN document_fields
        ON document_id = id WHERE source_id = :source AND key IN {LISTED}""",
        {"source": source_id, "listed": json.dumps(list(DATING_KEYS))},
    ):
        documents[document][key], origins[document] = value, max(origins[document], given)
    written = {str(value) for fields in documents.values() for value in fields.values()}
    order, doubtful = order or order_of(written), None
    for document, fields in documents.items():
        unclear = None if order else next(filter(is_ambiguous, map(str, fields.values())), None)
        if unclear and "-" in str(fields.get("date")) and f"date{AS_WRITTEN}" in fields:
            continue  # it was read when the order was known
        doubtful = doubtful or unclear
        if not (parsed := dated(fields, order)).items() <= fields.items():
            old = _keys(document, _DATE_FIELDS)
            connection.execute(f"DELETE FROM document_fields WHERE {_LISTED_KEYS}", old)
            connection.executemany(
                _SET, ((document, *f, origins[document]) for f in parsed.items())
            )
    return doubtful


def copy_fields(store: Store, source_id: int, other: Store, other_id: int) -> None:
    """Adds the metadata that another copy of a source has, unless it was divided otherwise."""
    places = "SELECT place, id FROM documents WHERE source_id = ?"
    mine, theirs = dict(store.rows(places, [source_id])), dict(other.rows(places, [other_id]))
    partial = "SELECT is_partial FROM sources WHERE id = ?"
    if mine.keys() == theirs.keys() or (
        store.value(partial, [source_id]) or other.value(partial, [other_id])
    ):
        fields = other.rows(
            """SELECT place, key, value, given FROM documents
            JOIN document_fields ON document_id = documents.id WHERE source_id = ?""",
            [other_id],
        )
        store.connection.executemany(
            _SET_IF_NEW,
            [(mine[place], *field) for place, *field in fields if place in mine],
        )


def copy_origins(
    connection: sqlite3.Connection, source_id: int, other: Store, other_id: int
) -> None:
    """Marks the values of a copied source that a user gave."""
    given = other.rows(
        """SELECT given, ?, place, key FROM documents
        JOIN document_fields ON document_id = documents.id WHERE source_id = ? AND given""",
        [source_id, other_id],
    )
    connection.executemany(
        """UPDATE document_fields SET given = ?
        WHERE document_id = (SELECT id FROM documents WHERE source_id = ? AND place = ?)
        AND key = ?""",
        given,
    )
