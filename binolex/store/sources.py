"""Which content a corpus holds from which paths, and taking it out again."""

import json
import sqlite3
import zlib
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate, pairwise

from binolex.errors import RequestError
from binolex.records import Metadata
from binolex.store.connection import Store
from binolex.store.corpora import COMPLETENESS, PLACE_IN_SOURCE, Corpus, all_corpora, find_corpus
from binolex.store.models import delete_model, models

_CORPUS_NAMED = "(SELECT id FROM corpora WHERE name = ?)"
_DOCUMENTS_OF_SOURCE = "SELECT id FROM documents WHERE source_id = ?"


@dataclass(frozen=True)
class KnownSource:
    id: int
    name: str
    settings: str
    completeness: int
    is_ngrams: bool


def check_joinable(corpus: Corpus, language: str, kind: str) -> None:
    if (corpus.language, corpus.kind) != (language, kind):
        raise RequestError(
            f"The corpus {corpus.name!r} holds {corpus.kind} in {corpus.language!r}, so {kind} in "
            f"{language!r} cannot join it. Use another name for one of them."
        )


def check_corpus(store: Store, name: str, language: str, kind: str) -> None:
    for corpus in all_corpora(store):
        if corpus.name == name:
            check_joinable(corpus, language, kind)


def ensure_corpus(connection: sqlite3.Connection, name: str, language: str, kind: str) -> int:
    row = connection.execute("SELECT * FROM corpora WHERE name = ?", [name]).fetchone()
    if row is None:
        sql = "INSERT INTO corpora (name, language, kind) VALUES (?, ?, ?)"
        return int(connection.execute(sql, [name, language, kind]).lastrowid or 0)
    check_joinable(Corpus(*row), language, kind)
    return int(row[0])


def digest_of(connection: sqlite3.Connection, source_id: int) -> str:
    return str(
        connection.execute("SELECT digest FROM sources WHERE id = ?", [source_id]).fetchone()[0]
    )


def documents_at(connection: sqlite3.Connection, corpus: str, path: str) -> list[tuple[int, str]]:
    sql = f"""SELECT id, name FROM documents WHERE source_id =
        (SELECT source_id FROM source_paths WHERE corpus_id = {_CORPUS_NAMED} AND path = ?)"""
    return connection.execute(sql, [corpus, path]).fetchall()


def set_fields(connection: sqlite3.Connection, document_id: int, fields: Metadata) -> None:
    rows = ((document_id, *field) for field in fields.items())
    connection.executemany("REPLACE INTO document_fields VALUES (?, ?, ?)", rows)


def copy_paths(connection: sqlite3.Connection, source_id: int, other: Store, other_id: int) -> None:
    connection.executemany(
        "INSERT OR IGNORE INTO source_paths SELECT corpus_id, ?, id FROM sources WHERE id = ?",
        other.rows("SELECT path, ? FROM source_paths WHERE source_id = ?", [source_id, other_id]),
    )


def path_clashes(store: Store, other: Store, corpus: str) -> list[str]:
    """The paths at which the two stores know different content."""
    sql = f"""SELECT path, digest FROM source_paths JOIN sources ON id = source_id
        WHERE sources.corpus_id = {_CORPUS_NAMED}"""
    mine = dict(store.rows(sql, [corpus]))
    return [path for path, digest in other.rows(sql, [corpus]) if mine.get(path, digest) != digest]


def forget_other_members(
    connection: sqlite3.Connection, corpus: str, prefix: str, members: list[str]
) -> None:
    """Takes out what came from an archive that no longer has it."""
    place = f"corpus_id = {_CORPUS_NAMED} AND path"
    held = f"SELECT path, source_id FROM source_paths WHERE {place} BETWEEN ? AND ?"
    found = dict(connection.execute(held, [corpus, prefix, f"{prefix}\U0010ffff"]))
    for path in found.keys() - set(members):
        connection.execute(f"DELETE FROM source_paths WHERE {place} = ?", [corpus, path])
        release_source(connection, found[path])


def save_unkept_counts(
    connection: sqlite3.Connection, source_id: int, counts: list[tuple[int, int]]
) -> None:
    """`counts` is in the order of its form ids."""
    if counts:
        steps = [b - a for a, b in pairwise([0, *(form for form, _ in counts)])]
        data = zlib.compress(json.dumps([steps, [count for _, count in counts]]).encode())
        connection.execute("INSERT INTO source_form_counts VALUES (?, ?)", [source_id, data])


def unkept_counts(connection: sqlite3.Connection, source_id: int) -> tuple[list[int], list[int]]:
    """Form ids, and their counts in those of a source's sentences that the store does not have."""
    sql = "SELECT data FROM source_form_counts WHERE source_id = ?"
    row = connection.execute(sql, [source_id]).fetchone()
    steps, counts = json.loads(zlib.decompress(row[0])) if row else ([], [])
    return list(accumulate(steps)), counts


def find_source(store: Store, corpus: str, digest: str) -> KnownSource | None:
    """The source with this content, compressed or not."""
    rows = store.rows(
        f"""SELECT sources.id, sources.name, settings, {COMPLETENESS}, coverage NOT NULL
        FROM sources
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
    copy_fields(connection, new_id, connection, old_id)
    delete_source(connection, old_id)


def copy_fields(
    connection: sqlite3.Connection, source_id: int, other: sqlite3.Connection, other_id: int
) -> None:
    """Adds the metadata that another copy of a source has, if it has the same documents."""
    span = "SELECT min(id), count(*) FROM documents WHERE source_id = ?"
    first, size = connection.execute(span, [source_id]).fetchone()
    if size == other.execute(span, [other_id]).fetchone()[1]:
        fields = other.execute(
            f"""SELECT ? + {PLACE_IN_SOURCE}, key, value FROM documents
            JOIN document_fields ON document_id = documents.id WHERE source_id = ?""",
            [first, other_id],
        )
        connection.executemany(
            "INSERT OR IGNORE INTO document_fields VALUES (?, ?, ?)", fields.fetchall()
        )


def delete_source(connection: sqlite3.Connection, source_id: int) -> None:
    corpus_id, first, last = connection.execute(
        """SELECT corpus_id, min(first_sentence), max(first_sentence + sentences) - 1
        FROM documents WHERE source_id = ?""",
        [source_id],
    ).fetchone()
    _delete_sentences(connection, corpus_id, first, last, source_id)
    # With no tokens to lead to its counts, they can only be found by reading them all.
    if connection.execute(
        "SELECT 1 FROM sources WHERE id = ? AND NOT has_text", [source_id]
    ).fetchone():
        for table in ("pair_counts", "ngram_lines"):
            connection.execute(
                f"DELETE FROM {table} WHERE document_id IN ({_DOCUMENTS_OF_SOURCE})", [source_id]
            )
    for statement in (
        f"""DELETE FROM pair_counts WHERE (first_id, second_id, conjunction_id, document_id) IN (
            SELECT first_id, second_id, conjunction_id, document_id FROM pair_tokens
            WHERE document_id IN ({_DOCUMENTS_OF_SOURCE}))""",
        f"DELETE FROM pair_tokens WHERE document_id IN ({_DOCUMENTS_OF_SOURCE})",
        f"DELETE FROM document_fields WHERE document_id IN ({_DOCUMENTS_OF_SOURCE})",
        "DELETE FROM documents WHERE source_id = ?",
        "DELETE FROM source_paths WHERE source_id = ?",
        "DELETE FROM source_form_counts WHERE source_id = ?",
        "DELETE FROM sources WHERE id = ?",
    ):
        connection.execute(statement, [source_id])


def _delete_sentences(
    connection: sqlite3.Connection, corpus_id: int, first: int, last: int, source_id: int
) -> None:
    span = [first, last]
    counts = Counter(dict(zip(*unkept_counts(connection, source_id), strict=True)))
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
            AND id NOT IN (SELECT second_id FROM pair_counts)
            AND id NOT IN (SELECT first_id FROM pair_tokens WHERE rejected)
            AND id NOT IN (SELECT second_id FROM pair_tokens WHERE rejected)"""
        )
        connection.execute("INSERT INTO sentence_index (sentence_index) VALUES ('optimize')")
    with store.explaining_failures():
        store.connection.execute("VACUUM")
    return dropped
