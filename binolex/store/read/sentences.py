"""Queries for sentences."""

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from binolex.errors import RequestError
from binolex.store.select.selection import Store
from binolex.store.select.subcorpus import Subcorpus

if TYPE_CHECKING:
    from binolex.arrays import Ints


class StoredSentence(NamedTuple):
    text: str
    document_id: int
    document: str
    corpus: str
    source: str


def sentences_numbered(store: Store, ids: Sequence[int]) -> dict[int, StoredSentence]:
    """By id. An id that no sentence has is left out."""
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


def first_sentences(subcorpus: Subcorpus) -> tuple["Ints", "Ints"]:
    """The ids of the documents' first sentences, in rising order, and the ids of the documents."""
    from binolex.arrays import parse_numbers  # it needs numpy, which `order` does without

    ((firsts, documents),) = subcorpus.store.rows(
        f"""SELECT group_concat(first_sentence), group_concat(document_id)
        FROM (SELECT id AS document_id, * FROM documents)
        WHERE sentences AND {subcorpus.condition}"""
    )
    order = (starts := parse_numbers(firsts)).argsort(kind="stable")
    return starts[order], parse_numbers(documents)[order]
