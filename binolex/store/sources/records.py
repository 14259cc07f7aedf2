"""Which content a corpus holds from which paths, and taking it out again."""

import json
import secrets
import sqlite3
import zlib
from dataclasses import dataclass
from itertools import accumulate, pairwise

from binolex.errors import RequestError
from binolex.records import Coverage
from binolex.store.file.connection import WITH_SENTENCES, Parameters, tables
from binolex.store.read.words import words_numbered
from binolex.store.select.corpora import corpora_by_name
from binolex.store.select.selection import Store
from binolex.store.sources.paths import CORPUS_NAMED, is_orphan, update_paths

_SENTENCES = f"FROM documents {WITH_SENTENCES} WHERE source_id = ?"
_OF_SOURCE = "document_id IN (SELECT id FROM documents WHERE source_id = ?)"
REDACTED_SUFFIX = "-withheld"  # follows the mark that stands in for a digest
REDACTED_WORD = "<withheld>"  # counts all that an export leaves out, so that totals hold


@dataclass(frozen=True)
class Source:
    id: int
    name: str
    digest: str
    file_digest: str
    format: str
    settings: str
    coverage: str | None  # set only for n-grams
    holds: Coverage
    is_partial: bool
    reader_version: int
    marks: str
    earlier: str
    version: int
    word_list: str | None

    @property
    def has_lost_its_text(self) -> bool:
        """Whether it is only the counts of a text. N-grams never had any text."""
        return not (self.holds & Coverage.SENTENCES or self.coverage)

    @property
    def is_redacted(self) -> bool:
        return self.digest.endswith(REDACTED_SUFFIX)


def new_mark() -> str:
    """A random id for one version of a file. It has nothing to do with a user's marks on pairs."""
    return secrets.token_hex(8)


def sources_where(store: Store, condition: str, parameters: Parameters) -> list[Source]:
    sql = f"SELECT {', '.join(Source.__annotations__)} FROM sources WHERE {condition}"
    return [
        Source(holds=Coverage(row.pop("holds")), **row) for row in store.named_rows(sql, parameters)
    ]


def sources_of(
    store: Store, corpus: str, digest: str | None = None, name: str | None = None
) -> list[Source]:
    """A corpus's sources, or those with this name or this digest, compressed or not.

    Several have one digest only if each is a part of the same file.
    """
    content = "1" if digest is None else "(digest = :digest OR file_digest = :digest)"
    content += "" if name is None else " AND name = :name"
    return sources_where(
        store,
        f"+corpus_id = (SELECT id FROM corpora WHERE name = :corpus) AND {content}",
        {"corpus": corpus, "digest": digest, "name": name},
    )


def source_numbered(store: Store, source_id: int) -> Source:
    return sources_where(store, "id = ?", [source_id])[0]


def check_corpus(store: Store, name: str, language: str, kind: str) -> None:
    """Refuses to mix languages, or text with n-grams, in a corpus that the store has already."""
    corpus = corpora_by_name(store).get(name)
    if corpus and (corpus.language, corpus.kind) != (language, kind):
        raise RequestError(
            f"The corpus {corpus.name!r} holds {corpus.kind} in {corpus.language!r}, so {kind} in "
            f"{language!r} cannot join it. Use another name for one of them."
        )


def ensure_corpus(store: Store, name: str, language: str, kind: str) -> int:
    check_corpus(store, name, language, kind)
    if (known := store.value(f"SELECT {CORPUS_NAMED}", [name])) is not None:
        return int(known)
    row = {"name": name, "language": language, "kind": kind}
    return tables(store.connection).table("corpora").insert(row).last_rowid or 0


def sentence_hashes(store: Store, source_id: int) -> set[int]:
    """Python's hashes of its sentences, which hold only within one process."""
    return {hash(text) for (text,) in store.rows(f"SELECT text {_SENTENCES}", [source_id])}


def vocabulary(store: Store, source_id: int) -> set[str]:
    import numpy as np

    from binolex.store.read.tokens import sentence_runs

    types = set(unkept_counts(store.connection, source_id)[0])
    ids = np.array(store.column(f"SELECT sentences.id {_SENTENCES}", [source_id]), np.int64)
    for run in sentence_runs(store, ids):
        types.update(run.types.tolist())
    return set(words_numbered(store, types))


def save_unkept_counts(
    connection: sqlite3.Connection, source_id: int, counts: list[tuple[int, int]]
) -> None:
    """`counts` is in the order of its form ids."""
    if counts:
        steps = [b - a for a, b in pairwise([0, *(form for form, _ in counts)])]
        data = zlib.compress(json.dumps([steps, [count for _, count in counts]]).encode())
        row = {"source_id": source_id, "data": data}
        tables(connection).table("source_form_counts").insert(row)


def unkept_counts(connection: sqlite3.Connection, source_id: int) -> tuple[list[int], list[int]]:
    """Form ids, and their counts in those of a source's sentences that the store does not have."""
    sql = "SELECT data FROM source_form_counts WHERE source_id = ?"
    row = connection.execute(sql, [source_id]).fetchone()
    steps, counts = json.loads(zlib.decompress(row[0])) if row else ([], [])
    return list(accumulate(steps)), counts


def release_source(connection: sqlite3.Connection, source_id: int) -> None:
    """Delete a source once no file holds its content."""
    if is_orphan(connection, source_id):
        delete_source(connection, source_id)
    else:
        update_paths(connection, source_id)


def drop_word_counts(connection: sqlite3.Connection, sources: str, values: Parameters) -> None:
    """Drops the counts of words that some sources keep apart from any sentence.

    `sources` is SQL that picks them. Their counts of words are then unknown, and not zero.
    """
    import numpy as np

    from binolex.store.write.tokens import TypeTally, add_counts

    rows = connection.execute(f"SELECT id, corpus_id FROM sources WHERE {sources}", values)
    for source_id, corpus_id in rows.fetchall():
        types, counts = (np.array(own, np.int64) for own in unkept_counts(connection, source_id))
        (lost := TypeTally()).add(types, -counts)
        add_counts(connection, corpus_id, lost)
        connection.execute("DELETE FROM source_form_counts WHERE source_id = ?", [source_id])
        connection.execute(
            "UPDATE sources SET word_list = NULL, holds = holds & ~? WHERE id = ?",
            [int(Coverage.WORDS), source_id],
        )


def delete_source(connection: sqlite3.Connection, source_id: int) -> None:
    from binolex.store.write.tokens import add_counts, delete_sentences

    if not connection.execute("SELECT 1 FROM sources WHERE id = ?", [source_id]).fetchone():
        return
    corpus_id, word_list, first, last = connection.execute(
        """SELECT sources.corpus_id, word_list, min(first_sentence),
            max(first_sentence + sentences) - 1
        FROM sources LEFT JOIN documents ON source_id = sources.id AND sentences
        WHERE sources.id = ?""",
        [source_id],
    ).fetchone()
    connection.execute(
        """UPDATE models SET holds_lost_text = 1 WHERE EXISTS (SELECT 1 FROM json_each(corpora)
            WHERE key = (SELECT name FROM corpora WHERE id = ?))""",
        [corpus_id],
    )
    add_counts(connection, corpus_id, delete_sentences(connection, first, last))
    drop_word_counts(connection, "id = ? OR word_list = ?", [source_id, word_list])
    connection.execute(
        f"""INSERT OR IGNORE INTO unsettled_types (id)
        SELECT type_id FROM uses WHERE {_OF_SOURCE}""",
        [source_id],
    )
    for table in ("uses", "ngram_lines", "document_fields", "fields_set_aside"):
        connection.execute(f"DELETE FROM {table} WHERE {_OF_SOURCE}", [source_id])
    for table in ("documents", "source_paths"):
        connection.execute(f"DELETE FROM {table} WHERE source_id = ?", [source_id])
    connection.execute("DELETE FROM sources WHERE id = ?", [source_id])
