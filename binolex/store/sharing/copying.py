"""Copies a source's documents from one store into another, through the writer that ingest uses."""

import json
from collections import Counter
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from binolex.records import Batch, BinomialToken, Document, Holds, Metadata, Part, TokenType
from binolex.store.file.blocks import EDGE
from binolex.store.read import coordinations, ngrams
from binolex.store.read.pairs import SIDES, sides
from binolex.store.read.tokens import sentence_runs
from binolex.store.read.words import types_numbered
from binolex.store.select.metadata import document_metadata
from binolex.store.select.selection import Store
from binolex.store.sources.records import Source, unkept_counts
from binolex.store.write.fingerprints import disguised
from binolex.store.write.phrases import COUNT_COLUMNS
from binolex.store.write.writer import PairCount, Writer
from binolex.text.spelling import fold

_SENTENCES_AT_ONCE = 50_000
_IN_DOCUMENTS = "document_id > 0 AND document_id IN (SELECT value FROM json_each(?))"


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
    """Use it inside `writer.source`. Judgements are left for the caller to bring."""

    other: Store
    source: Source
    documents: list[StoredDocument]

    def write(self, writer: Writer) -> None:
        writer.holds = self._holds
        if self.source.coverage is not None:
            self._write_ngrams(writer)
        elif self.source.holds & Holds.SENTENCES:
            for batch in self._batches():
                writer.write(batch)
            writer.write(self._unkept_words())
        else:
            self.write_counts(writer)

    def write_counts(
        self,
        writer: Writer,
        secret: bytes = b"",
        described: Callable[[str, Metadata, int], Document] = Document,
        common_sets: Container[int] | None = None,
    ) -> None:
        """With `common_sets`, no other long phrase pair or list is kept."""
        lost = (
            Holds.SENTENCES
            | Holds.TAGS
            | (Holds.NOTHING if common_sets is None else Holds.RARE_PHRASES)
        )
        writer.holds = self._holds & ~lost
        # In the order of their first appearance, rare words would spell out their sentences.
        totals = self._word_counts(writer.language)
        listed = sorted(totals)
        types = [TokenType(word, word) for word in listed]
        writer.write(Batch.of_counts(types, np.array([totals[w] for w in listed], int)))
        numbers = {}
        for document in self.documents:
            written = described(
                document.name, document_metadata(self.other, document.id), document.place
            )
            numbers[document.id] = writer.write_document(
                replace(written, stands_for=document.stands_for), document.words
            )
        rows = self.other.rows(
            f"""SELECT document_id, {", ".join(COUNT_COLUMNS)}, {SIDES.format("pair_counts")}
            WHERE {_IN_DOCUMENTS}""",
            [json.dumps(list(numbers))],
        )
        counts, size = [], len(COUNT_COLUMNS)
        for document_id, *columns in rows:
            first, second, conjunction = sides(columns[size:])
            row = PairCount(numbers[document_id], first, second, conjunction, *columns[:size])
            if secret and row.fingerprints:
                pair = " ".join(sorted((first.lemma, second.lemma)))
                row = row._replace(fingerprints=disguised(row.fingerprints, secret, pair))
            counts.append(row)
        writer.write_counts(counts)
        self._write_coordinations(writer, numbers, secret, common_sets)

    def _write_coordinations(
        self,
        writer: Writer,
        numbers: dict[int, int],
        secret: bytes,
        common_sets: Container[int] | None,
    ) -> None:
        """Without their places, and not in the order of the text."""
        kept = []
        wanted = f"{_IN_DOCUMENTS} AND NOT rejected"
        for row, joiner in coordinations.stored_rows(
            self.other, wanted, [json.dumps(list(numbers))]
        ):
            is_common = common_sets is None or row.set_key in common_sets
            if is_common or coordinations.is_short(row.items.split(", "), row.pos):
                hidden = disguised(row.fingerprint or "", secret, str(row.set_key))
                kept.append(
                    row._replace(
                        document_id=numbers[row.document_id],
                        conjunction_id=writer.conjunction_id(*joiner),
                        fingerprint=hidden if secret and hidden else row.fingerprint,
                    )
                )
        kept.sort(key=lambda row: (row.document_id, row.items))
        coordinations.write_rows(
            writer.connection,
            (
                row._replace(sentence_id=0, char_start=number, char_end=0, spans="[]", score=None)
                for number, row in enumerate(kept)
            ),
        )

    @property
    def _holds(self) -> Holds:
        """Words are counted by the file, so those of a part of it can come only from sentences."""
        total = "SELECT count(*) FROM documents WHERE source_id = ?"
        is_part = len(self.documents) < self.other.value(total, [self.source.id])
        loses_words = is_part and not self.source.holds & Holds.OTHER_SENTENCES
        return self.source.holds & ~Holds.WORDS if loses_words else self.source.holds

    def _unkept_words(self) -> Batch:
        known = self._holds & Holds.WORDS
        ids, counts = unkept_counts(self.other.connection, self.source.id) if known else ([], [])
        return Batch.of_counts(types_numbered(self.other, ids), np.array(counts, int))

    def _word_counts(self, language: str) -> Counter[str]:
        totals: Counter[str] = Counter()
        for batch in chain([self._unkept_words()], self._batches()):
            counts = np.bincount(batch.tokens) if batch.unkept is None else batch.unkept
            for own, count in zip(batch.types, counts.tolist(), strict=True):
                totals[fold(own.form, language)] += count
        return totals

    def _batches(self) -> Iterator[Batch]:
        parts: list[Part] = []
        spans: list[_Span] = []
        size = 0
        for number, name, place, words, first, sentences, _ in self.documents:
            opening = Document(name, document_metadata(self.other, number), place)
            for start in range(first, first + max(sentences, 1), _SENTENCES_AT_ONCE):
                stop = min(start + _SENTENCES_AT_ONCE, first + sentences)
                part = Part(opening, stop - start, words)
                parts.append(part if start == first else part._replace(document=None, words=0))
                spans.append(_Span(number, start, stop))
                if (size := size + part.sentences + 1) >= _SENTENCES_AT_ONCE:
                    yield self._batch(parts, spans)
                    parts, spans, size = [], [], 0
        if parts:
            yield self._batch(parts, spans)

    def _batch(self, parts: list[Part], spans: list[_Span]) -> Batch:
        rows: list[Any] = list(
            self.other.rows(
                """SELECT sentences.id, text FROM json_each(?) CROSS JOIN sentences
                ON sentences.id >= json_extract(value, '$[1]')
                AND sentences.id < json_extract(value, '$[2]')""",
                [json.dumps(spans)],
            )
        )
        places = {sentence: place for place, (sentence, _) in enumerate(rows)}
        runs = list(sentence_runs(self.other, np.array(list(places), np.int64)))
        stored = np.concatenate([np.zeros(0, np.int32), *(run.types for run in runs)])
        edges = np.flatnonzero(stored == EDGE)
        ids = np.flatnonzero(np.bincount(stored)[1:]) + 1
        numbers = np.zeros(stored.max(initial=0) + 1, dtype=np.int32)
        numbers[ids] = np.arange(len(ids))
        within = f"{_IN_DOCUMENTS} AND sentence_id >= ? AND sentence_id < ?"
        bounds = json.dumps([span.document for span in spans]), spans[0].start, spans[-1].stop
        found = self.other.rows(
            f"""SELECT sentence_id, char_start, char_end, in_list, method, score,
                {SIDES.format("pair_tokens")} WHERE {within}""",
            bounds,
        )
        return Batch(
            parts,
            [text for _, text in rows],
            types_numbered(self.other, ids.tolist()),
            tokens=numbers[stored[stored != EDGE]],
            ends=edges - np.arange(len(edges)),
            binomials=[
                BinomialToken(places[sentence], start, end, *sides(columns), in_list, method, score)
                for sentence, start, end, in_list, method, score, *columns in found
            ],
            coordinations=[
                coordinations.as_coordination(row, places[row.sentence_id], joiner)
                for row, joiner in coordinations.stored_rows(self.other, within, bounds)
            ],
        )

    def _write_ngrams(self, writer: Writer) -> None:
        document = writer.write_document(Document(self.source.name), 0)
        rows = self.other.rows(
            f"SELECT casing, count, years, {SIDES.format('ngram_lines')} WHERE document_id = ?",
            [self.documents[0].id],
        )
        lines = (
            (*writer.pair_ids(*sides(columns)), casing, count, years)
            for casing, count, years, *columns in rows
        )
        ngrams.write_lines(writer.connection, document, lines)
        ngrams.finish_file(writer.connection, document, self.source.coverage or "")
