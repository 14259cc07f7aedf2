"""Which content a corpus holds from which paths, and taking it out again."""

import json
import sqlite3
from collections import Counter
from dataclasses import dataclass

from binolex.errors import RequestError
from binolex.store.connection import Store
from binolex.store.corpora import find_corpus
from binolex.store.models import delete_model, models

_DOCUMENTS_OF_SOURCE = "SELECT id FROM documents WHERE source_id = ?"


@dataclass(frozen=True)
class KnownSource:
    id: int
    name: str
    settings: str


def ensure_corpus(connection: sqlite3.Connection, name: str, language: str) -> int:
    row = connection.execute("SELECT id, language FROM corpora WHERE name = ?", [name]).fetchone()
    if row is None:
        sql = "INSERT INTO corpora (name, language) VALUES (?, ?)"
        return int(connection.execute(sql, [name, language]).lastrowid or 0)
    if row[1] != language:
        raise RequestError(
            f"The corpus {name!r} is in the language {row[1]!r}, not {language!r}. "
            "Name another corpus with --corpus."
        )
    return int(row[0])


def find_source(store: Store, corpus: str, digest: str) -> KnownSource | None:
    """The source with this content, compressed or not."""
    rows = store.rows(
        """SELECT sources.id, sources.name, settings FROM sources
        JOIN corpora ON corpora.id = corpus_id
        WHERE corpora.name = ?1 AND (digest = ?2 OR file_digest = ?2)""",
        [corpus, digest],
    )
    return next((KnownSource(*row) for row in list(rows)), None)


def link_path(connection: sqlite3.Connection, source_id: int, path: str) -> int | None:
    """Record that `path` holds this source, and return the source that it held before."""
    corpus = "(SELECT corpus_id FROM sources WHERE id = :source)"
    names = {"source": source_id, "path": path}
    before = connection.execute(
        f"SELECT source_id FROM source_paths WHERE corpus_id = {corpus} AND path = :path", names
    ).fetchone()
    connection.execute(f"REPLACE INTO source_paths VALUES ({corpus}, :path, :source)", names)
    return int(before[0]) if before else None


def release_source(connection: sqlite3.Connection, source_id: int) -> None:
    """Delete a source once no path holds its content."""
    held = connection.execute("SELECT 1 FROM source_paths WHERE source_id = ?", [source_id])
    if not held.fetchone():
        delete_source(connection, source_id)


def supersede_source(connection: sqlite3.Connection, old_id: int, new_id: int) -> None:
    connection.execute(
        "UPDATE source_paths SET source_id = ? WHERE source_id = ?", [new_id, old_id]
    )
    delete_source(connection, old_id)


def delete_source(connection: sqlite3.Connection, source_id: int) -> None:
    corpus_id, first, last = connection.execute(
        """SELECT corpus_id, min(first_sentence), max(first_sentence + sentences) - 1
        FROM documents WHERE source_id = ?""",
        [source_id],
    ).fetchone()
    _delete_sentences(connection, corpus_id, first, last)
    for statement in (
        f"""DELETE FROM pair_counts WHERE (first_id, second_id, conjunction_id, document_id) IN (
            SELECT first_id, second_id, conjunction_id, document_id FROM pair_tokens
            WHERE document_id IN ({_DOCUMENTS_OF_SOURCE}))""",
        f"DELETE FROM pair_tokens WHERE document_id IN ({_DOCUMENTS_OF_SOURCE})",
        f"DELETE FROM document_fields WHERE document_id IN ({_DOCUMENTS_OF_SOURCE})",
        "DELETE FROM documents WHERE source_id = ?",
        "DELETE FROM source_paths WHERE source_id = ?",
        "DELETE FROM sources WHERE id = ?",
    ):
        connection.execute(statement, [source_id])


def _delete_sentences(
    connection: sqlite3.Connection, corpus_id: int, first: int, last: int
) -> None:
    span = [first, last]
    counts: Counter[int] = Counter()
    for (tokens,) in connection.execute(
        "SELECT tokens FROM sentences WHERE id BETWEEN ? AND ?", span
    ):
        counts.update(json.loads(tokens))
    connection.executemany(
        "UPDATE form_counts SET count = count - ? WHERE form_id = ? AND corpus_id = ?",
        ((count, form, corpus_id) for form, count in counts.items()),
    )
    connection.executemany(
        "DELETE FROM form_counts WHERE form_id = ? AND corpus_id = ? AND count = 0",
        ((form, corpus_id) for form in counts),
    )
    connection.execute(
        """INSERT INTO sentence_index (sentence_index, rowid, tokens)
        SELECT 'delete', id, tokens FROM sentences WHERE id BETWEEN ? AND ?""",
        span,
    )
    connection.execute("DELETE FROM sentences WHERE id BETWEEN ? AND ?", span)


def remove_corpus(store: Store, name: str) -> list[str]:
    """Delete a corpus, and return the kinds of model that went with it, since they hold its text.

    The file is rewritten, so that nothing lingers in free pages.
    """
    with store.writing() as connection:
        corpus = find_corpus(store, name)
        dropped: list[str] = [model.kind for model in models(store) if name in model.corpora]
        for kind in dropped:
            delete_model(connection, kind)
        held = connection.execute("SELECT id FROM sources WHERE corpus_id = ?", [corpus.id])
        for (source_id,) in held.fetchall():
            delete_source(connection, source_id)
        connection.execute("DELETE FROM corpora WHERE id = ?", [corpus.id])
        connection.execute("DELETE FROM forms WHERE id NOT IN (SELECT form_id FROM form_counts)")
        connection.execute(
            """DELETE FROM conjuncts WHERE id NOT IN (SELECT first_id FROM pair_counts)
            AND id NOT IN (SELECT second_id FROM pair_counts)"""
        )
        connection.execute("INSERT INTO sentence_index (sentence_index) VALUES ('optimize')")
    with store.explaining_failures():
        store.connection.execute("VACUUM")
    return dropped
