"""Which content a corpus holds from which paths, and taking it out again."""

import json
import sqlite3
import zlib
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate, chain, pairwise

from binolex.errors import RequestError
from binolex.records import Holds, Metadata
from binolex.store.corpora import Corpus, all_corpora, find_corpus
from binolex.store.models import delete_model, models
from binolex.store.phrases import mark_unsettled, settle_phrases
from binolex.store.selection import Selectable, Store, whole_store

_CORPUS_NAMED = "(SELECT id FROM corpora WHERE name = ?)"
_OF_SOURCE = "document_id > 0 AND document_id IN (SELECT id FROM documents WHERE source_id = ?)"


@dataclass(frozen=True)
class Source:
    id: int
    name: str
    digest: str
    file_digest: str
    format: str
    settings: str
    coverage: str | None  # set only for n-grams
    holds: Holds
    is_partial: bool


def sources_of(store: Store, corpus: str, digest: str | None = None) -> list[Source]:
    """All of them, or those with this content, compressed or not. Only partial ones share any."""
    content = "1" if digest is None else "(digest = :digest OR file_digest = :digest)"
    rows = store.named_rows(
        f"""SELECT {", ".join(Source.__annotations__)} FROM sources
        WHERE +corpus_id = (SELECT id FROM corpora WHERE name = :corpus) AND {content}""",
        {"corpus": corpus, "digest": digest},
    )
    return [Source(holds=Holds(row.pop("holds")), **row) for row in rows]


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


def ensure_corpus(store: Store, name: str, language: str, kind: str) -> int:
    check_corpus(store, name, language, kind)
    store.connection.execute(
        """INSERT INTO corpora (name, language, kind)
        SELECT ?1, ?2, ?3 WHERE ?1 NOT IN (SELECT name FROM corpora)""",
        [name, language, kind],
    )
    return int(store.value(f"SELECT {_CORPUS_NAMED}", [name]))


def documents_at(connection: sqlite3.Connection, corpus: str, path: str) -> list[tuple[int, str]]:
    sql = f"""SELECT id, name FROM documents WHERE source_id =
        (SELECT source_id FROM source_paths WHERE corpus_id = {_CORPUS_NAMED} AND path = ?)"""
    return connection.execute(sql, [corpus, path]).fetchall()


def set_fields(connection: sqlite3.Connection, document_id: int, fields: Metadata) -> None:
    rows = ((document_id, *field) for field in fields.items())
    connection.executemany(
        "REPLACE INTO document_fields (document_id, key, value) VALUES (?, ?, ?)", rows
    )


def copy_paths(connection: sqlite3.Connection, source_id: int, other: Store, other_id: int) -> None:
    connection.executemany(
        """INSERT OR IGNORE INTO source_paths (corpus_id, path, source_id)
        SELECT corpus_id, ?, id FROM sources WHERE id = ?""",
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
        connection.execute(
            "INSERT INTO source_form_counts (source_id, data) VALUES (?, ?)", [source_id, data]
        )


def unkept_counts(connection: sqlite3.Connection, source_id: int) -> tuple[list[int], list[int]]:
    """Form ids, and their counts in those of a source's sentences that the store does not have."""
    sql = "SELECT data FROM source_form_counts WHERE source_id = ?"
    row = connection.execute(sql, [source_id]).fetchone()
    steps, counts = json.loads(zlib.decompress(row[0])) if row else ([], [])
    return list(accumulate(steps)), counts


def link_path(connection: sqlite3.Connection, source_id: int, path: str) -> int | None:
    """Record that `path` holds this source, and return the source that it held before."""
    corpus = "(SELECT corpus_id FROM sources WHERE id = :source)"
    names = {"source": source_id, "path": path}
    before = connection.execute(
        f"SELECT source_id FROM source_paths WHERE corpus_id = {corpus} AND path = :path", names
    ).fetchone()
    connection.execute(
        f"REPLACE INTO source_paths (corpus_id, path, source_id) VALUES ({corpus}, :path, :source)",
        names,
    )
    return int(before[0]) if before else None


def release_source(connection: sqlite3.Connection, source_id: int) -> None:
    """Delete a source once no path holds its content."""
    held = connection.execute("SELECT 1 FROM source_paths WHERE source_id = ?", [source_id])
    if not held.fetchone():
        delete_source(connection, source_id)


def hand_over(store: Store, old_id: int, new_id: int) -> None:
    """Gives a source's paths and metadata to a new reading of the same content."""
    store.connection.execute(
        "UPDATE source_paths SET source_id = ? WHERE source_id = ?", [new_id, old_id]
    )
    copy_fields(store, new_id, store, old_id)


def copy_fields(store: Store, source_id: int, other: Store, other_id: int) -> None:
    """Adds the metadata that another copy of a source has, unless it was divided otherwise."""
    places = "SELECT place, id FROM documents WHERE source_id = ?"
    mine, theirs = dict(store.rows(places, [source_id])), dict(other.rows(places, [other_id]))
    partial = "SELECT is_partial FROM sources WHERE id = ?"
    if mine.keys() == theirs.keys() or (
        store.value(partial, [source_id]) or other.value(partial, [other_id])
    ):
        fields = other.rows(
            """SELECT place, key, value FROM documents
            JOIN document_fields ON document_id = documents.id WHERE source_id = ?""",
            [other_id],
        )
        store.connection.executemany(
            "INSERT OR IGNORE INTO document_fields (document_id, key, value) VALUES (?, ?, ?)",
            [(mine[place], key, value) for place, key, value in fields if place in mine],
        )


def delete_source(connection: sqlite3.Connection, source_id: int) -> None:
    corpus_id, first, last = connection.execute(
        """SELECT corpus_id, min(first_sentence), max(first_sentence + sentences) - 1
        FROM documents WHERE source_id = ?""",
        [source_id],
    ).fetchone()
    _delete_sentences(connection, corpus_id, first, last, source_id)
    pairs = f"SELECT first_id, second_id FROM pair_counts WHERE {_OF_SOURCE}"
    mark_unsettled(connection, chain.from_iterable(connection.execute(pairs, [source_id])))
    for table in ("pair_counts", "pair_tokens", "ngram_lines", "document_fields"):
        connection.execute(f"DELETE FROM {table} WHERE {_OF_SOURCE}", [source_id])
    for table in ("documents", "source_paths", "source_form_counts"):
        connection.execute(f"DELETE FROM {table} WHERE source_id = ?", [source_id])
    connection.execute("DELETE FROM sources WHERE id = ?", [source_id])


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


def remove_corpus(store: Selectable, name: str) -> list[str]:
    """Delete a corpus, and return the kinds of model that went with it, since they hold its text.

    The file is rewritten, so that nothing lingers in free pages.
    """
    store = whole_store(store)
    with store.writing() as connection:
        corpus = find_corpus(store, name)
        dropped: list[str] = [model.kind for model in models(store) if name in model.corpora]
        for kind in dropped:
            delete_model(connection, kind)
        held = connection.execute("SELECT id FROM sources WHERE corpus_id = ?", [corpus.id])
        for (source_id,) in held.fetchall():
            delete_source(connection, source_id)
        connection.execute("DELETE FROM corpora WHERE id = ?", [corpus.id])
        settle_phrases(connection)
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
