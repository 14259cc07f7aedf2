"""Writes sources into a corpus, each whole or not at all."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from binolex.records import Batch, Coverage, Document, Part
from binolex.store.file.connection import insertion, tables
from binolex.store.select.selection import Store
from binolex.store.sources.records import ensure_corpus, new_mark, save_unkept_counts
from binolex.store.write.fingerprints import fingerprint
from binolex.store.write.lemmas import settle_lemmas
from binolex.store.write.tokens import (
    TypeIds,
    TypeTally,
    add_counts,
    index_new_blocks,
    write_sentences,
)
from binolex.store.write.uses import UseRow, use_row, write_uses

# Commits fall between sources. Small sources share one, since a commit costs more than they do.
TOKENS_PER_COMMIT = 4_000_000
# Many together go into the indexes in order, and a common pair is looked up once.
_USES_AT_ONCE = 150_000

_STAGED_TABLES = ("types", "type_counts", "postings", "items", "coordination_types", "uses")
# Writing looks rows up in these, so they cannot wait.
_LOOKED_UP = ("types_by_word", "items_by_form", "coordination_types_by_key")


class Writer:
    """Use `transaction`, inside it `source`, and inside that `write`."""

    def __init__(self, store: Store, corpus: str, language: str, kind: str) -> None:
        self.store, self.corpus, self.language, self.kind = store, corpus, language, kind
        store.before_writing()
        self.connection = connection = store.connection
        self.holds = Coverage.NOTHING  # of the source that is being written
        self._types = TypeIds(connection, language)
        self._data_version = self._corpus_id = self._source_id = self._document_id = self._place = 0
        self._uses: list[UseRow] = []
        self._counts = TypeTally()
        self._source_counts, self._unkept = TypeTally(), TypeTally()

    @property
    def commit_is_due(self) -> bool:
        return self._counts.total >= TOKENS_PER_COMMIT

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self.store.writing():
            version = self.store.value("PRAGMA data_version")
            if version != self._data_version:  # another program wrote since the last commit
                self._types.clear()
            self._data_version, self._counts = version, TypeTally()
            yield
            self._write_index(self._counts)

    @contextmanager
    def source(self, name: str, settings: str, is_partial: bool = False) -> Iterator[int]:
        """Yields the new source's id. Any exception takes back all that was written for it."""
        connection = self.connection
        connection.execute("SAVEPOINT source")
        try:
            corpus_id = ensure_corpus(self.store, self.corpus, self.language, self.kind)
            row = {"corpus_id": corpus_id, "name": name, "settings": settings, "marks": new_mark()}
            not_yet_known = dict.fromkeys(("digest", "file_digest", "format"), "")
            sources = tables(connection).table("sources")
            sources.insert({**row, **not_yet_known, "is_partial": is_partial})
            self._corpus_id, self._source_id = corpus_id, sources.last_rowid or 0
            self._source_counts, self._unkept = TypeTally(), TypeTally()
            self.holds, self._place, self._uses = Coverage.NOTHING, 0, []
            yield self._source_id
        except BaseException:
            self._types.clear()
            if connection.in_transaction:  # a full disk has already rolled everything back
                connection.execute("ROLLBACK TO source")
                connection.execute("RELEASE source")
            raise
        connection.execute("RELEASE source")
        self._counts.absorb(self._source_counts)

    @contextmanager
    def in_bulk(self) -> Iterator[None]:
        """Goes around a source's content. A store's first source is staged, which is faster."""
        if not can_stage(self.connection):
            yield
            return
        with staged(self.connection):
            yield
            self._write_uses()
            self._write_index(self._source_counts)
        self._source_counts = TypeTally()
        self.end_transaction_soon()

    def identify(
        self, digest: str, file_digest: str, input_format: str, reader_version: int
    ) -> None:
        """Completes the source, with what is known only once it has been read to its end."""
        self._write_uses()
        holds = self.holds or Coverage.EVERYTHING  # an empty file leaves nothing out
        save_unkept_counts(self.connection, self._source_id, list(self._unkept.items()))
        identity = {
            "digest": digest,
            "file_digest": file_digest,
            "format": input_format,
            "reader_version": reader_version,
            "holds": int(holds),
            "has_text": bool(holds & Coverage.SENTENCES),
        }
        tables(self.connection).table("sources").update(self._source_id, identity)

    def write(self, batch: Batch) -> None:
        first = int(self.store.value("SELECT coalesce(max(id), 0) + 1 FROM sentences"))
        self.holds |= batch.holds
        documents: list[int] = []
        for part in batch.parts:
            documents += [self._write_part(part, first + len(documents))] * part.sentences
        if not batch.types:
            return
        counts = np.bincount(batch.tokens, minlength=len(batch.types))
        counts += 0 if batch.unkept is None else batch.unkept
        ids = self._types.of(batch.types, counts)
        self._source_counts.add(ids, counts)
        if batch.unkept is not None:
            self._unkept.add(ids[batch.unkept > 0], batch.unkept[batch.unkept > 0])
        if not documents:
            return
        tokens = ids.take(batch.tokens)
        write_sentences(self.connection, first, documents, batch.texts, tokens, batch.ends)
        quoted = {found.sentence for found in batch.coordinations}
        known = {n: (documents[n], first + n, fingerprint(batch.texts[n])) for n in quoted}
        self._uses += [use_row(found, *known[found.sentence]) for found in batch.coordinations]
        if len(self._uses) >= _USES_AT_ONCE:
            self._write_uses()

    def _write_uses(self) -> None:
        write_uses(self.connection, self._uses)
        self._uses = []

    def _write_index(self, counts: TypeTally) -> None:
        add_counts(self.connection, self._corpus_id, counts)
        index_new_blocks(self.connection)

    def write_document(self, document: Document, words: int) -> int:
        """Writes a document that has no sentences, and returns its id."""
        return self._write_part(Part(document, 0, words), 0)

    def end_transaction_soon(self) -> None:
        """Asks for a commit after this source, which was more work than its tokens show."""
        self._counts.total += TOKENS_PER_COMMIT

    def _write_part(self, part: Part, first_sentence: int) -> int:
        if part.document is None:
            self.connection.execute(
                "UPDATE documents SET words = words + ?, sentences = sentences + ? WHERE id = ?",
                [part.words, part.sentences, self._document_id],
            )
            return self._document_id
        place = self._place if part.document.place is None else part.document.place
        self._place = place + 1
        columns = {
            "corpus_id": self._corpus_id,
            "source_id": self._source_id,
            "name": part.document.name,
            "place": place,
            "words": part.words,
            "stands_for": part.document.stands_for,
            "first_sentence": first_sentence,
            "sentences": part.sentences,
        }
        inserted = self.connection.execute(
            insertion("documents", list(columns)), list(columns.values())
        )
        self._document_id = inserted.lastrowid or 0
        self.connection.executemany(
            insertion("document_fields", ("document_id", "key", "value")),
            ((self._document_id, *field) for field in part.document.metadata.items()),
        )
        return self._document_id


def can_stage(connection: sqlite3.Connection) -> bool:
    """Only in an empty store: a temporary table would hide the rows of its namesake."""
    return not any(
        connection.execute(f"SELECT 1 FROM {t} LIMIT 1").fetchone() for t in _STAGED_TABLES
    )


@contextmanager
def staged(connection: sqlite3.Connection) -> Iterator[None]:
    """Fills an empty store's indexed tables by way of temporary tables of the same names.

    An index that is built at the end takes half the time, and rows that are copied in order fill
    their pages. SQLite looks for a name among the temporary tables first, so the code that writes
    is the same either way. The store's own schema never changes, and a rollback removes the
    temporary tables.
    """
    schema = connection.execute("SELECT name, tbl_name, sql FROM sqlite_master").fetchall()
    definitions = {name: sql for name, table, sql in schema if table in _STAGED_TABLES}
    for table in _STAGED_TABLES:
        connection.execute(definitions.pop(table).replace("CREATE", "CREATE TEMP", 1))
    (cache_size,) = connection.execute("PRAGMA cache_size").fetchone()
    connection.execute(f"PRAGMA temp.cache_size = {cache_size}")
    connection.execute("PRAGMA temp.secure_delete = OFF")  # their whole file will go
    for index in _LOOKED_UP:
        connection.execute(definitions.pop(index))
    yield
    for definition in definitions.values():
        connection.execute(definition)
    settle_lemmas(connection)  # now, since a row that moved later would split a full page
    for table in _STAGED_TABLES:  # SQLite copies the indexes too, as both tables have them
        connection.execute(f"INSERT INTO main.{table} SELECT * FROM temp.{table}")
        connection.execute(f"DROP TABLE temp.{table}")
