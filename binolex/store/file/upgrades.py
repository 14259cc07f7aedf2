"""The steps from format 2 to format 3 that SQL cannot take.

schema/003_core.sql calls each by its name, in a line such as `-- Step: move_tokens`.
"""

import json
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any

import numpy as np

from binolex.arrays import Ints, parse_numbers
from binolex.records import CoordinationType, Coverage, Item, TokenType
from binolex.store.file.connection import Database, tables
from binolex.store.models.records import load_array, models_of, save_arrays
from binolex.store.models.states import mark_outdated_models
from binolex.store.select.selection import Store
from binolex.store.sources.paths import update_paths
from binolex.store.sources.records import save_unkept_counts, unkept_counts
from binolex.store.write import ngrams
from binolex.store.write.anchors import Anchor, CorrectedToken
from binolex.store.write.corrections import Corrector, Event, added_without_text, save_event
from binolex.store.write.fields import normalise_dates
from binolex.store.write.fingerprints import fingerprint
from binolex.store.write.lemmas import settle_lemmas
from binolex.store.write.tokens import (
    TypeIds,
    TypeTally,
    add_counts,
    index_new_blocks,
    write_sentences,
)
from binolex.store.write.uses import (
    METHODS,
    UseRow,
    stored_uses,
    type_ids,
    without_places,
    write_uses,
)
from binolex.text.items import longer_type, pair_spans, pair_type
from binolex.text.languages import ENGLISH
from binolex.text.tagging import raw_types
from binolex.text.tokens import Tokens

_SENTENCES_AT_ONCE = 60_000

_ROWS_AT_ONCE = 100_000
_POOLING = "pooled, weight, again_in_order, again_in_phrase"
_PAIR = "first_id, second_id, conjunction_id"
_WHERE_SOURCE = """WHERE +document_id IN (SELECT documents.id FROM documents
    JOIN sources ON sources.id = source_id WHERE {}) ORDER BY document_id"""


def move_tokens(file: Database) -> None:
    """From JSON to blocks. English is tagged, and a file's own tags come with its next ingest."""
    connection, forms = file.connection, dict(file.rows("SELECT id, form FROM forms"))
    type_ids = {
        own: TypeIds(connection, own) for own in file.column("SELECT language FROM corpora")
    }
    latest = None
    for source, corpus, language, first, stop in list(
        file.rows(
            """SELECT sources.id, corpora.id, language,
                coalesce(min(first_sentence), 0), coalesce(max(first_sentence + sentences), 0)
            FROM sources JOIN corpora ON corpora.id = sources.corpus_id
            LEFT JOIN documents ON source_id = sources.id AND sentences
            GROUP BY sources.id ORDER BY 4"""
        )
    ):
        ids, tally = type_ids[language], TypeTally()
        if language != latest:  # the others have added types since
            ids.clear()
        latest = language
        for start in range(first, stop, _SENTENCES_AT_ONCE):
            span = start, min(start + _SENTENCES_AT_ONCE, stop)
            tally.add(*_move_sentences(file, span, forms, language, ids))
        old, counts = unkept_counts(connection, source)
        if old:
            unkept, times = TypeTally(), np.array(counts)
            unkept.add(ids.of([TokenType(forms[n], "") for n in old], times), times)
            connection.execute("DELETE FROM source_form_counts WHERE source_id = ?", [source])
            save_unkept_counts(connection, source, list(unkept.items()))
            tally.absorb(unkept)
        add_counts(connection, corpus, tally)
        if language == ENGLISH and stop:
            sql = "UPDATE sources SET holds = holds | ? WHERE id = ?"
            connection.execute(sql, [int(Coverage.TAGS), source])
    index_new_blocks(connection)


def _move_sentences(
    file: Database, span: tuple[int, int], forms: dict[int, str], language: str, type_ids: TypeIds
) -> tuple[Ints, Ints]:
    """Returns the ids of their types, and the count of each."""
    in_span = "FROM old_sentences WHERE id >= ? AND id < ?"
    documents, texts, arrays = zip(*file.rows(f"SELECT document_id, text, tokens {in_span}", span))  # noqa: B905
    file.connection.execute(f"DELETE {in_span}", span)  # so that the new rows take their room
    met, ids = np.unique(parse_numbers(",".join(own[1:-1] for own in arrays)), return_inverse=True)
    ends, nothing = np.cumsum([own.count(",") + 1 for own in arrays]), np.zeros(0, np.int32)
    spelled = [forms[number] for number in met.tolist()]
    types, tokens = raw_types(Tokens([], spelled, ids.astype("i4"), ends, nothing, ends, language))
    counts = np.bincount(tokens)
    numbers = type_ids.of(types, counts)
    write_sentences(file.connection, span[0], documents, texts, numbers.take(tokens), ends)
    return numbers, counts


def complete_models(file: Database) -> None:
    """Older models get the arrays and settings that they lack. No order changes by this."""
    for record in models_of(file):
        if record.kind != "classes":
            lacking = {name: np.zeros(0, np.uint8) for name in ("older", "reference")}
            for weights in record.settings["weights"].values():
                weights["constraints"] = weights.get("like words", 0)  # of which they were a part
            settings = {"balance": {}, **record.settings}
            tables(file.connection).table("models").update(record.kind, {"settings": settings})
        elif (vectors := load_array(file, record, "vectors")) is not None:
            size = vectors.shape[1]
            reads = 7 * size + 4 * min(size, 48)
            shapes = {
                "inputs": (reads, 1),
                "bias": (1,),
                "outputs": (1, 2 * size),
                "direct": (reads, 2 * size),
            }
            lacking = {f"predictor_{name}": np.zeros(shapes[name], "f4") for name in shapes}
            lacking["topics"] = vectors
        else:
            continue
        held = file.column("SELECT name FROM model_arrays WHERE kind = ?", [record.kind])
        save_arrays(file.connection, record, {k: v for k, v in lacking.items() if k not in held})


def finish(file: Store) -> None:
    """Does for the whole store what ingest does after each source."""
    for digest in file.column("SELECT DISTINCT source_digest FROM corrections"):
        Corrector(file).receive(digest)
    settle_lemmas(file.connection)
    for source_id in file.column("SELECT id FROM sources"):
        normalise_dates(file.connection, source_id)
        update_paths(file.connection, source_id, drop_gone=False)
    mark_outdated_models(file)


def move_coordinations(file: Store) -> None:
    """From format 2's separate tables of pairs, lists and n-grams to `uses`."""
    old = _OldTables(file)
    for rows in (old.pair_tokens(), old.pair_counts(), old.longer()):
        for batch in _whole_documents(rows):
            placed = [row for row in batch if row.sentence_id]
            others = without_places(row for row in batch if not row.sentence_id)
            write_uses(file.connection, placed + others)
    for document, coverage in list(
        file.rows(
            """SELECT documents.id, coverage FROM documents JOIN sources ON sources.id = source_id
            WHERE coverage NOT NULL"""
        )
    ):
        sql = f"SELECT {_PAIR}, casing, count, years FROM old_ngram_lines WHERE document_id = ?"
        cursor = file.connection.execute(sql, [document])
        while found := cursor.fetchmany(_ROWS_AT_ONCE):
            lines = [(old.ngram(*row[:3]), row[3], row[4], row[5]) for row in found]
            ngrams.write_lines(file.connection, document, lines)
        ngrams.finish_file(file.connection, document, coverage)


def _whole_documents(rows: Iterable[UseRow]) -> Iterator[list[UseRow]]:
    batch: list[UseRow] = []
    for _, own in groupby(rows, attrgetter("document_id")):
        batch += own
        if len(batch) >= _ROWS_AT_ONCE:
            yield batch
            batch = []
    yield batch


def _number(fingerprint: str | None) -> int | None:
    return int.from_bytes(bytes.fromhex(fingerprint), signed=True) if fingerprint else None


def _found_by(method: str, score: float | None) -> tuple[int | None, int | None]:
    return METHODS.index(method) if method else None, None if score is None else round(1000 * score)


class _OldTables:
    def __init__(self, file: Store) -> None:
        self._file = file
        conjuncts = file.rows("SELECT id, form, lemma, pos, own_lemma FROM conjuncts")
        self._items = {row[0]: Item._make(row[1:]) for row in conjuncts}
        self._joiners = {
            row[0]: row[1:] for row in file.rows("SELECT id, word, role FROM conjunctions")
        }

    def _pair(self, first: int, second: int, joiner: int) -> CoordinationType:
        return pair_type(self._items[first], self._items[second], self._joiners[joiner])

    def ngram(self, first: int, second: int, joiner: int) -> CoordinationType:
        one, two = (Item(self._items[n].form, self._items[n].form, "") for n in (first, second))
        return pair_type(one, two, self._joiners[joiner])

    def pair_tokens(self) -> Iterator[UseRow]:
        for *row, method, score, text in self._file.rows(
            f"""SELECT {_PAIR}, pair_tokens.document_id, sentence_id, char_start, char_end,
                NOT rejected, in_list, method, score, text
            FROM pair_tokens CROSS JOIN sentences ON sentences.id = sentence_id"""
        ):
            found = *_found_by(method, score), None, fingerprint(text), *[None] * 4
            yield UseRow._make([self._pair(*row[:3]), *row[3:], *found])

    def pair_counts(self) -> Iterator[UseRow]:
        """The uses in sources without text, for which format 2 had a count for each document."""
        for first, second, joiner, document, count, in_lists, listed, *pooling in self._file.rows(
            f"""SELECT {_PAIR}, document_id, count, in_lists, fingerprints, {_POOLING}
            FROM pair_counts {_WHERE_SOURCE.format("NOT has_text AND coverage IS NULL")}"""
        ):
            row = UseRow(self._pair(first, second, joiner), document, 0, 0, None, count, in_lists)
            if not listed:
                yield UseRow(*row[:-4], *pooling)
            for number, own in enumerate((listed or "").split()):
                is_tail = None if in_lists is None else int(number < in_lists)
                yield row._replace(times=1, in_list=is_tail, fingerprint=_number(own))

    def longer(self) -> Iterator[UseRow]:
        for items, pos, joiner, language, method, score, spans, known, *row in self._file.rows(
            f"""SELECT items, pos, conjunction_id, language, method, score, spans, fingerprint,
                document_id, sentence_id, char_start, char_end, count * NOT rejected, {_POOLING}
            FROM coordination_tokens CROSS JOIN documents ON documents.id = document_id
            CROSS JOIN corpora ON corpora.id = corpus_id ORDER BY document_id"""
        ):
            own = longer_type(tuple(items.split(", ")), pos, self._joiners[joiner], language)
            found = 0, *_found_by(method, score), spans, _number(known)
            yield UseRow._make([own, *row[:5], *found, *row[5:]])


def move_corrections(file: Store) -> None:
    """From format 2's table `judgements` to `corrections`."""
    for row in list(
        file.named_rows(
            """SELECT judgements.*, coalesce(language, '') AS language FROM judgements
            LEFT JOIN sources ON digest = source_digest LEFT JOIN corpora ON corpora.id = corpus_id
            GROUP BY judgements.id"""
        )
    ):
        token = _token(json.loads(row["token"]), row["char_start"], row["language"])
        anchor = Anchor(**{name: row[name] for name in Anchor._fields[:5]}, nth=None)
        event = Event(
            number := row["id"], number, number, row["verdict"], row["source_digest"], token, anchor
        )
        for document in file.column(
            """SELECT documents.id FROM sources JOIN documents ON source_id = sources.id
            WHERE digest = ? AND place = ? AND NOT has_text""",
            [event.source_digest, anchor.place],
        ):
            anchor = _give_use(file, event, document)
        save_event(file, event._replace(anchor=anchor))


def _token(stored: Any, start: int, language: str) -> CorrectedToken:
    if isinstance(stored, list):
        end, *sides, conjunction = stored
        one, two = (Item(*side[:3], *side[4:]) for side in sides)
        own = pair_type(one, two, tuple(conjunction))
        return CorrectedToken.of(own, pair_spans(start, end, one.form, two.form))
    own = longer_type(tuple(stored["items"]), stored["pos"], tuple(stored["conjunction"]), language)
    return CorrectedToken(own, tuple(map(tuple, stored["spans"])))


def _give_use(file: Store, event: Event, document: int) -> Anchor:
    """Gives a correction a row of `uses` to act on, in a source that has no text.

    Format 2 kept only the corrected count there, so the correction could not be undone.
    """
    connection, own, anchor = file.connection, event.token.type, event.anchor
    here = stored_uses(connection, "document_id = :id AND sentence_id = 0", {"id": document})
    same = [row for row in here if (row.type.forms, row.type[1]) == (own.forms, own[1])]
    if own.forms[0].endswith("…"):  # which only its sentence can spell out
        return anchor._replace(nth=-1)
    if event.verdict == "rejected":
        write_uses(connection, [UseRow(own, document, char_start=len(same), times=0, in_list=0)])
        return anchor._replace(nth=len(same))
    if same:
        connection.execute(
            """UPDATE uses SET count = count - 1
            WHERE (type_id, document_id, sentence_id, char_start) = (?, ?, 0, ?)""",
            [*type_ids(connection, [same[-1].type]), document, same[-1].char_start],
        )
        write_uses(connection, [added_without_text(same[-1]._replace(times=1), anchor)])
    return anchor
