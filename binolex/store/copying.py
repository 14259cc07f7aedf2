"""Copies one source from one store into another, through the writer that ingest uses."""

import json
from collections.abc import Container, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from binolex.records import TEXT_FIELDS, Batch, BinomialToken, Conjunct, Document, Part
from binolex.store import ngrams
from binolex.store.connection import Store
from binolex.store.corpora import COMPLETENESS
from binolex.store.sentences import document_metadata
from binolex.store.sources import unkept_counts
from binolex.store.writer import Writer

_SENTENCES_AT_ONCE = 50_000
# Longer metadata, such as a summary, may be the very text that must not be passed on.
_LONGEST_VALUE_WITHOUT_TEXT = 6
_SIDES = """one.form, one.lemma, one.pos, one.kind, two.form, two.lemma, two.pos, two.kind,
        word, role
    FROM {} JOIN conjunctions ON conjunctions.id = conjunction_id
    JOIN conjuncts AS one ON one.id = first_id JOIN conjuncts AS two ON two.id = second_id"""

Span = tuple[int, int, int]  # a document's id, and the start and stop of some of its sentences


@dataclass(frozen=True)
class Source:
    id: int
    name: str
    digest: str
    file_digest: str
    format: str
    settings: str
    has_text: bool
    coverage: str | None
    completeness: int


def sources_of(store: Store, corpus_id: int) -> list[Source]:
    columns = ", ".join(Source.__annotations__).replace("completeness", COMPLETENESS)
    rows = store.rows(f"SELECT {columns} FROM sources WHERE corpus_id = ?", [corpus_id])
    return [Source(*row) for row in rows]


def copy_source(other: Store, source: Source, writer: Writer) -> None:
    """Call it inside `writer.source`. Judgements are left for the caller to bring."""
    if source.coverage is not None:
        _copy_ngrams(other, source, writer)
    elif source.has_text:
        for parts, spans in _pieces(other, source):
            writer.write(_batch(other, parts, spans))
        ids, counts = (
            np.array(side, dtype=np.int64) for side in unkept_counts(other.connection, source.id)
        )
        writer.write(Batch.of_counts(*_spelled(other, ids), counts))
    else:
        copy_counts(other, source, writer)


def copy_counts(
    other: Store, source: Source, writer: Writer, abridged_to: Container[str] | None = None
) -> None:
    """Only counts. Ids are given by frequency and alphabet, since the order of first appearance
    would spell out the sentences of rare words. `abridged_to` keeps only those words'
    counts, and only the binomials that the paper counts.
    """
    totals: dict[str, int] = {}
    for word, count in _word_counts(other, source):
        if abridged_to is None or word in abridged_to:
            totals[word] = totals.get(word, 0) + count
    listed = sorted(totals)
    writer.write(
        Batch.of_counts(listed, listed, np.array([totals[word] for word in listed], dtype=np.int64))
    )
    documents = {}
    for number, name, size in list(
        other.rows("SELECT id, name, words FROM documents WHERE source_id = ?", [source.id])
    ):
        kept = {
            key: value
            for key, value in document_metadata(other, number).items()
            if key not in TEXT_FIELDS and len(str(value).split()) <= _LONGEST_VALUE_WITHOUT_TEXT
        }
        documents[number] = writer.write_document(Document(name, kept), size)
    rows = other.rows(
        f"""SELECT document_id, count, {_SIDES.format("pair_counts")}
        WHERE document_id IN (SELECT id FROM documents WHERE source_id = ?)
        AND (? OR (role = 'and' AND one.kind = 0 AND two.kind = 0))""",
        [source.id, abridged_to is None],
    )
    writer.write_counts([(documents[row[0]], row[1], *_sides(row[2:])) for row in rows])


def _sides(row: tuple[object, ...]) -> tuple[Conjunct, Conjunct, tuple[str, str]]:
    return Conjunct._make(row[:4]), Conjunct._make(row[4:8]), (str(row[8]), str(row[9]))


def _word_counts(other: Store, source: Source) -> Iterator[tuple[str, int]]:
    ids, counts = unkept_counts(other.connection, source.id)
    yield from zip(_spelled(other, np.array(ids))[1], counts, strict=True)
    for parts, spans in _pieces(other, source) if source.has_text else ():
        batch = _batch(other, parts, spans)
        yield from zip(batch.words, np.bincount(batch.tokens).tolist(), strict=True)


def _spelled(other: Store, ids: NDArray[np.int64]) -> tuple[list[str], list[str]]:
    sql = "SELECT form, word FROM json_each(?) CROSS JOIN forms ON forms.id = value"
    rows = list(other.rows(sql, [json.dumps(ids.tolist())]))
    return [form for form, _ in rows], [word for _, word in rows]


def _pieces(other: Store, source: Source) -> Iterator[tuple[list[Part], list[Span]]]:
    parts: list[Part] = []
    spans: list[Span] = []
    sql = """SELECT id, name, words, first_sentence, sentences FROM documents
        WHERE source_id = ? ORDER BY id"""
    for number, name, words, first, size in other.rows(sql, [source.id]):
        for start in range(first, first + max(size, 1), _SENTENCES_AT_ONCE):
            stop = min(start + _SENTENCES_AT_ONCE, first + size)
            opening = Document(name, document_metadata(other, number)) if start == first else None
            parts.append(Part(opening, stop - start, words if opening else 0))
            spans.append((number, start, stop))
            if stop - spans[0][1] + len(parts) >= _SENTENCES_AT_ONCE:
                yield parts, spans
                parts, spans = [], []
    if parts:
        yield parts, spans


def _batch(other: Store, parts: list[Part], spans: list[Span]) -> Batch:
    first, stop = spans[0][1], spans[-1][2]
    rows = list(
        other.rows("SELECT text, tokens FROM sentences WHERE id >= ? AND id < ?", [first, stop])
    )
    stored = np.fromstring(",".join(tokens[1:-1] for _, tokens in rows), np.int64, sep=",")
    ids = np.unique(stored)
    numbers = np.zeros(stored.max(initial=0) + 1, dtype=np.int32)
    numbers[ids] = np.arange(len(ids))
    ends = np.cumsum([tokens.count(",") + 1 for _, tokens in rows], dtype=np.int64)
    found = other.rows(
        f"""SELECT sentence_id, char_start, char_end, in_list, method, score,
            {_SIDES.format("pair_tokens")}
        WHERE document_id BETWEEN ? AND ? AND sentence_id >= ? AND sentence_id < ?
        AND method != 'user'""",
        [spans[0][0], spans[-1][0], first, stop],
    )
    binomials = [
        BinomialToken._make((row[0] - first, *row[1:3], *_sides(row[6:]), *row[3:6]))
        for row in found
    ]
    return Batch(
        parts, [text for text, _ in rows], *_spelled(other, ids), numbers[stored], ends, binomials
    )


def _copy_ngrams(other: Store, source: Source, writer: Writer) -> None:
    document = writer.write_document(Document(source.name), 0)
    rows = other.rows(
        f"""SELECT casing, count, years, {_SIDES.format("ngram_lines")}
        WHERE document_id = (SELECT id FROM documents WHERE source_id = ?)""",
        [source.id],
    )
    lines = ((*writer.pair_ids(*_sides(row[3:])), row[0], row[1], row[2]) for row in rows)
    ngrams.write_lines(writer.connection, document, lines)
    ngrams.finish_file(writer.connection, document, source.coverage or "")
