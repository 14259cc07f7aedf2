"""The steps of a migration that SQL cannot take. schema/003_core.sql names them."""

import numpy as np

from binolex.arrays import Ints, parse_numbers
from binolex.records import Coverage, TokenType
from binolex.store.file.connection import Database, tables
from binolex.store.models.records import load_array, models_of, save_arrays
from binolex.store.models.states import mark_outdated_models
from binolex.store.select.selection import Store
from binolex.store.sources.paths import settle_paths
from binolex.store.sources.records import save_unkept_counts, unkept_counts
from binolex.store.write.corrections import Corrector
from binolex.store.write.fields import settle_dates
from binolex.store.write.lemmas import settle_lemmas
from binolex.store.write.tokens import (
    TypeIds,
    TypeTally,
    add_counts,
    index_new_blocks,
    write_sentences,
)
from binolex.text.languages import ENGLISH
from binolex.text.tagging import raw_types
from binolex.text.tokens import Tokens

_SENTENCES_AT_ONCE = 60_000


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


def settle(file: Store) -> None:
    """What is otherwise settled as each source is written."""
    for digest in file.column("SELECT DISTINCT source_digest FROM corrections"):
        Corrector(file).receive(digest)
    settle_lemmas(file.connection)
    for source_id in file.column("SELECT id FROM sources"):
        settle_dates(file.connection, source_id)
        settle_paths(file.connection, source_id, drop_gone=False)
    mark_outdated_models(file)
