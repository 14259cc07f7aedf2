"""Queries for sentences."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from binolex.errors import RequestError
from binolex.store.select.selection import Store
from binolex.store.select.subcorpus import Subcorpus


class StoredSentence(NamedTuple):
    text: str
    document_id: int
    document: str
    corpus: str
    source: str


def sentences_numbered(store: Store, ids: Sequence[int]) -> dict[int, StoredSentence]:
    """Those of them that there are."""
    rows = store.rows(
        """SELECT sentences.id, text, document_id, documents.name, corpora.name, sources.name
        FROM json_each(?) CROSS JOIN sentences ON sentences.id = value
        CROSS JOIN documents ON documents.id = document_id
        CROSS JOIN corpora ON corpora.id = documents.corpus_id
        CROSS JOIN sources ON sources.id = source_id""",
        [json.dumps(ids)],
    )
    return {number: StoredSentence._make(columns) for number, *columns in rows}


def fetch_sentence(store: Store, sentence_id: int) -> StoredSentence:
    for sentence in sentences_numbered(store, [sentence_id]).values():
        return sentence
    raise RequestError(f"There is no sentence {sentence_id}. Look up today's ids.", see="concord()")


def first_sentences(subcorpus: Subcorpus) -> list[tuple[int, int]]:
    """The id of each document's first sentence, with the document's own, in order."""
    sql = f"""SELECT first_sentence, document_id FROM document_sizes
        WHERE sentences AND {subcorpus.condition} ORDER BY 1"""
    return list(subcorpus.store.rows(sql))
