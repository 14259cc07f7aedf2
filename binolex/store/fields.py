"""Writes documents' metadata, and keeps what a user gave through a file's later versions."""

import sqlite3
from collections import defaultdict
from collections.abc import Mapping
from enum import IntEnum

from binolex.records import Metadata, Value
from binolex.store.connection import literals
from binolex.store.selection import Store
from binolex.text.dates import AS_WRITTEN, DATING_KEYS, DateOrder, dated, is_ambiguous, order_of

_SET = "REPLACE INTO document_fields (document_id, key, value, given) VALUES (?, ?, ?, ?)"
_SET_IF_NEW = _SET.replace("REPLACE", "INSERT OR IGNORE")
_DATED = literals(key + suffix for key in ("year", "date") for suffix in ("", AS_WRITTEN))


class Given(IntEnum):
    """Where a value came from. The numbers are stored."""

    IN_THE_FILE = 0
    FOR_THE_DOCUMENT = 1
    FOR_THE_FILE = 2
    NOT_KNOWN = 3  # in format 1


def set_fields(
    connection: sqlite3.Connection, document: int, fields: Mapping[str, Value | None], given: Given
) -> None:
    """None takes away a value that a user gave."""
    forget = "DELETE FROM document_fields WHERE document_id = ? AND"
    emptied = {key for key, value in fields.items() if value is None}
    connection.executemany(f"{forget} given AND key = ?", ((document, key) for key in emptied))
    if dating := fields.keys() & set(DATING_KEYS):  # a document has one date
        own_too = int(not dating <= emptied)
        connection.execute(f"{forget} key IN ({_DATED}) AND (given OR {own_too})", [document])
    rows = ((document, key, value, int(given)) for key, value in fields.items())
    connection.executemany(_SET, (row for row in rows if row[1] not in emptied))


def carry_fields(connection: sqlite3.Connection, old_id: int, new_id: int) -> None:
    """To the documents of the same name. What was given for the file holds for new ones too."""
    named = """SELECT documents.id, nullif(documents.name, sources.name) AS name, place
        FROM sources JOIN documents ON source_id = sources.id WHERE sources.id = ?"""
    kept: dict[tuple[Given, str | None], Metadata] = defaultdict(dict)
    for name, key, value, given in connection.execute(
        f"SELECT name, key, value, given FROM ({named}) JOIN document_fields ON document_id = id "
        "WHERE given",
        [old_id],
    ):
        fields = kept[Given(given), None if given == Given.FOR_THE_FILE else name]
        # Records without ids share a name, and so keep only what they all had.
        fields[key] = (
            value if given == Given.FOR_THE_FILE or fields.get(key, value) == value else ""
        )
    for document, name, _ in connection.execute(named, [new_id]).fetchall() if kept else ():
        connection.executemany(
            _SET_IF_NEW,
            (
                (document, key, value, int(Given.NOT_KNOWN))
                for key, value in kept[Given.NOT_KNOWN, name].items()
                if value != ""
            ),
        )
        set_fields(connection, document, kept[Given.FOR_THE_FILE, None], Given.FOR_THE_FILE)
        set_fields(connection, document, kept[Given.FOR_THE_DOCUMENT, name], Given.FOR_THE_DOCUMENT)


def settle_dates(
    connection: sqlite3.Connection, source_id: int, order: DateOrder | None = None
) -> str | None:
    """Gives each document its one date. Returns one that could be read two ways, if any could."""
    documents: dict[int, Metadata] = defaultdict(dict)
    origins: dict[int, int] = defaultdict(int)
    for document, key, value, given in connection.execute(
        f"""SELECT id, key, value, given FROM documents CROSS JOIN document_fields
        ON document_id = id WHERE source_id = ? AND key IN ({literals(DATING_KEYS)})""",
        [source_id],
    ):
        documents[document][key], origins[document] = value, max(origins[document], given)
    written = {str(value) for fields in documents.values() for value in fields.values()}
    order, doubtful = order or order_of(written), None
    for document, fields in documents.items():
        unclear = (
            None if order else next((v for v in map(str, fields.values()) if is_ambiguous(v)), None)
        )
        if unclear and "-" in str(fields.get("date")) and f"date{AS_WRITTEN}" in fields:
            continue  # it was settled when the order was known
        doubtful = doubtful or unclear
        if not (settled := dated(fields, order)).items() <= fields.items():
            connection.execute(
                f"DELETE FROM document_fields WHERE document_id = ? AND key IN ({_DATED})",
                [document],
            )
            connection.executemany(
                _SET, ((document, *f, origins[document]) for f in settled.items())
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
