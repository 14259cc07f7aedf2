"""Copies a source's documents from one store into another, through the writer that ingest uses."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, chain, groupby
from typing import NamedTuple

import numpy as np

from binolex.records import Batch, Coverage, Document, Part
from binolex.store.file.blocks import EDGE
from binolex.store.file.connection import LISTED
from binolex.store.read.tokens import sentence_runs
from binolex.store.read.words import types_numbered
from binolex.store.select.metadata import document_metadata
from binolex.store.select.selection import Store
from binolex.store.sources.records import Source, unkept_counts
from binolex.store.write import ngrams
from binolex.store.write.corrections import Event, events
from binolex.store.write.uses import UseRow, stored_types, stored_uses, write_uses
from binolex.store.write.writer import Writer
from binolex.text.spelling import fold

_SENTENCES_AT_ONCE = 50_000
_WORDS_AT_ONCE, _LINES_AT_ONCE = 10_000_000, 100_000


class StoredDocument(NamedTuple):
    id: int
    name: str
    place: int
    words: int
    first_sentence: int
    sentences: int
    stands_for: int


class _Span(NamedTuple):
    """Some of a document's sentences."""

    document: int
    start: int
    stop: int


def documents_of(store: Store, source_id: int) -> list[StoredDocument]:
    sql = f"SELECT {', '.join(StoredDocument._fields)} FROM documents WHERE source_id = ?"
    return list(map(StoredDocument._make, store.rows(sql, [source_id])))


@dataclass(frozen=True)
class Copy:
    """Some or all of a source's documents. Call `write` inside `writer.source`."""

    other: Store
    source: Source  # as it is to be written, but with its id in the other store
    documents: list[StoredDocument]

    def write(self, writer: Writer) -> None:
        writer.holds = self.holds
        if self.source.coverage is not None:
            self._write_ngrams(writer)
        elif self.source.holds & Coverage.SENTENCES:
            for parts, spans in self._pieces():
                self._write_text(writer, parts, spans)
            writer.write(self._unkept_words())
        else:
            writer.write(self._unkept_words())
            ids = {d.id: writer.write_document(self.described(d), d.words) for d in self.documents}
            for rows in self.uses():
                moved = [row._replace(document_id=ids[row.document_id]) for row in rows]
                write_uses(writer.connection, moved)

    def described(self, own: StoredDocument) -> Document:
        return Document(own.name, document_metadata(self.other, own.id), own.place, own.stands_for)

    def uses(self) -> Iterator[list[UseRow]]:
        """Its uses, in lists of a workable size. No document is split between two lists."""
        sizes = accumulate(own.words + 1 for own in self.documents)
        runs = groupby(
            zip(sizes, self.documents, strict=True), lambda own: own[0] // _WORDS_AT_ONCE
        )
        for _, run in runs:
            ids = json.dumps([document.id for _, document in run])
            yield stored_uses(self.other.connection, f"document_id IN {LISTED}", {"listed": ids})

    def corrections(self) -> list[Event]:
        """The corrections that lie in its documents."""
        of_source = "source_digest = (SELECT digest FROM sources WHERE id = ?)"
        found = events(self.other, of_source, self.source.id)
        places = {d.place for d in self.documents}
        return [event._replace(id=None) for event in found if event.anchor.place in places]

    @property
    def holds(self) -> Coverage:
        """The copy's coverage. Without all its sentences, part of a file has no counts of words."""
        total = "SELECT count(*) FROM documents WHERE source_id = ?"
        is_part = len(self.documents) < self.other.value(total, [self.source.id])
        loses_words = is_part and not self.source.holds & Coverage.OTHER_SENTENCES
        return self.source.holds & ~Coverage.WORDS if loses_words else self.source.holds

    def _unkept_words(self) -> Batch:
        known = self.holds & Coverage.WORDS
        ids, counts = unkept_counts(self.other.connection, self.source.id) if known else ([], [])
        return Batch.of_counts(types_numbered(self.other, ids), np.array(counts, int))

    def word_counts(self, language: str) -> Counter[str]:
        totals: Counter[str] = Counter()
        batches = (self._batch(*piece)[0] for piece in self._pieces())
        for batch in chain([self._unkept_words()], batches):
            counts = np.bincount(batch.tokens) if batch.unkept is None else batch.unkept
            for own, count in zip(batch.types, counts.tolist(), strict=True):
                totals[fold(own.form, language)] += count
        return totals

    def _pieces(self) -> Iterator[tuple[list[Part], list[_Span]]]:
        parts: list[Part] = []
        spans: list[_Span] = []
        size = 0
        for document in self.documents:
            number, _, _, words, first, sentences, _ = document
            opening = self.described(document)
            for start in range(first, first + max(sentences, 1), _SENTENCES_AT_ONCE):
                stop = min(start + _SENTENCES_AT_ONCE, first + sentences)
                part = Part(opening, stop - start, words)
                parts.append(part if start == first else part._replace(document=None, words=0))
                spans.append(_Span(number, start, stop))
                if (size := size + part.sentences + 1) >= _SENTENCES_AT_ONCE:
                    yield parts, spans
                    parts, spans, size = [], [], 0
        if parts:
            yield parts, spans

    def _write_text(self, writer: Writer, parts: list[Part], spans: list[_Span]) -> None:
        batch, old_ids = self._batch(parts, spans)
        writer.write(batch)
        sql = "SELECT document_id, id FROM sentences ORDER BY id DESC LIMIT ?"
        written = list(writer.store.rows(sql, [len(old_ids)]))[::-1]
        new = dict(zip(old_ids, written, strict=True))
        rows = stored_uses(
            self.other.connection,
            f"document_id IN {LISTED} AND sentence_id >= :start AND sentence_id < :stop",
            {"listed": json.dumps([span.document for span in spans])}
            | {"start": min(old_ids, default=0), "stop": max(old_ids, default=0) + 1},
        )
        moved = [UseRow._make([row.type, *new[row.sentence_id], *row[3:]]) for row in rows]
        write_uses(writer.connection, moved)

    def _batch(self, parts: list[Part], spans: list[_Span]) -> tuple[Batch, list[int]]:
        """A batch of these sentences, and the ids that they have in the other store."""
        rows = list(
            self.other.rows(
                """SELECT sentences.id, text FROM json_each(?) CROSS JOIN sentences
                ON sentences.id >= json_extract(value, '$[1]')
                AND sentences.id < json_extract(value, '$[2]')""",
                [json.dumps(spans)],
            )
        )
        old_ids = [sentence for sentence, _ in rows]
        runs = list(sentence_runs(self.other, np.array(old_ids, np.int64)))
        stored = np.concatenate([np.zeros(0, np.int32), *(run.types for run in runs)])
        edges = np.flatnonzero(stored == EDGE)
        ids = np.flatnonzero(np.bincount(stored)[1:]) + 1
        numbers = np.zeros(stored.max(initial=0) + 1, dtype=np.int32)
        numbers[ids] = np.arange(len(ids))
        batch = Batch(
            parts,
            [text for _, text in rows],
            types_numbered(self.other, ids.tolist()),
            tokens=numbers[stored[stored != EDGE]],
            ends=edges - np.arange(len(edges)),
        )
        return batch, old_ids

    def _write_ngrams(self, writer: Writer) -> None:
        document = writer.write_document(Document(self.source.name), 0)
        sql = "SELECT type_id, casing, count, years FROM ngram_lines WHERE document_id = ?"
        cursor = self.other.connection.execute(sql, [self.documents[0].id])
        while rows := cursor.fetchmany(_LINES_AT_ONCE):
            types = stored_types(self.other.connection, {row[0] for row in rows})
            lines = [(types[own], casing, count, years) for own, casing, count, years in rows]
            ngrams.write_lines(writer.connection, document, lines)
        ngrams.finish_file(writer.connection, document, self.source.coverage or "")
