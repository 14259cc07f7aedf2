"""Writes the counts that an abridged store keeps, and the models that go with them."""

import hashlib
from collections import Counter
from dataclasses import dataclass, field, replace

import numpy as np

from binolex.records import Batch, Document, Holds, TokenType
from binolex.store.models.records import copy_model, models
from binolex.store.models.states import corpus_states
from binolex.store.read.coordinations import CoordinationRow, write_rows
from binolex.store.select.corpora import Corpus, describe_corpus
from binolex.store.select.selection import Store
from binolex.store.sharing.merge import compact
from binolex.store.sources.records import sources_of
from binolex.store.write.phrases import leave_as_settled
from binolex.store.write.writer import PairCount, Writer

_HOLDS = Holds.COMMON_WORDS | Holds.PAIRS | Holds.ADJECTIVE_PAIRS | Holds.COMMON_PHRASES


@dataclass
class AbridgedSource:
    """Its rows have the place of their document in `documents`, and not yet its id."""

    name: str
    word_counts: Counter[str]
    documents: list[tuple[Document, int]] = field(default_factory=list)  # each with its words
    pairs: list[PairCount] = field(default_factory=list)
    coordinations: list[tuple[CoordinationRow, tuple[str, str]]] = field(default_factory=list)


def write_abridged(store: Store, whole: Store, corpus: Corpus, parts: list[AbridgedSource]) -> None:
    originals = sources_of(whole, corpus.name)
    content = " ".join(sorted(source.digest for source in originals))
    reader_version = min(source.reader_version for source in originals)
    writer = Writer(store, corpus.name, corpus.language, corpus.kind)
    with writer.transaction():
        for part in parts:
            with writer.source(part.name, "{}"):
                _write_source(writer, part)
                digest = hashlib.sha256(f"{part.name} {content}".encode()).hexdigest()
                writer.identify(digest, digest, "abridged", reader_version)
    describe_corpus(store, corpus.name, corpus.origin, corpus.licence)
    with store.writing() as connection:
        leave_as_settled(connection)
        for record in models(whole):
            if record.kind != "classes":  # the order model has the word vectors too
                own = replace(record, corpora=corpus_states(store, [corpus.name]))
                copy_model(connection, whole, own, with_text=False)
        # That is for replacing one source among many, and would take a sixth of the file.
        connection.execute("DROP INDEX pair_counts_by_document")
        connection.execute("DROP INDEX document_fields_by_value")  # few documents are left
    compact(store)


def _write_source(writer: Writer, part: AbridgedSource) -> None:
    words = sorted(part.word_counts)
    writer.write(
        Batch.of_counts(
            [TokenType(w, w) for w in words], np.array([part.word_counts[w] for w in words], int)
        )
    )
    writer.holds = _HOLDS
    ids = [writer.write_document(document, size) for document, size in part.documents]
    writer.write_counts([row._replace(document=ids[row.document]) for row in part.pairs])
    numbers = Counter[int]()
    rows = []
    for row, joiner in sorted(part.coordinations, key=lambda kept: kept[0].items):
        numbers[document := ids[row.document_id]] += 1
        conjunction = writer.conjunction_id(*joiner)
        rows.append(
            row._replace(
                document_id=document, char_start=numbers[document], conjunction_id=conjunction
            )
        )
    write_rows(writer.connection, rows)
