"""Queries for sentences, and for the binomials in them."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from binolex.errors import RequestError
from binolex.records import Unit, WordPair
from binolex.store.file.connection import numbers
from binolex.store.read.pairs import counted_sql, in_scope
from binolex.store.select.scope import Scope
from binolex.store.select.selection import Store


class BinomialHit(NamedTuple):
    sentence_id: int
    char_start: int
    char_end: int
    first_word: str
    second_word: str
    conjunction: str
    first_form: str
    second_form: str
    pos: str
    in_list: int
    method: str
    score: float | None


class StoredSentence(NamedTuple):
    text: str
    document_id: int
    document: str
    corpus: str
    source: str


_HIT = ", ".join(BinomialHit._fields)


def binomial_hits(scope: Scope, pair: WordPair, unit: Unit) -> list[BinomialHit]:
    """The tokens of one pair in one order."""
    column = "lemma" if unit == "lemma" else "form"
    # An echo is in no count, but its lines can be asked for.
    condition = counted_sql(scope.selection.counted, echoes=unit == "form")
    rows = scope.store.rows(
        f"""SELECT {_HIT} FROM all_binomial_tokens
        WHERE first_id IN (SELECT id FROM conjuncts WHERE {column} = ?)
        AND second_id IN (SELECT id FROM conjuncts WHERE {column} = ?)
        AND {scope.condition} AND {condition}""",
        pair,
    )
    return list(map(BinomialHit._make, rows))


def hits_in_documents(scope: Scope, documents: Sequence[int]) -> list[BinomialHit]:
    """The tokens that are counted there."""
    sql = f"""SELECT {_HIT} FROM all_binomial_tokens WHERE document_id > 0
        AND document_id IN {numbers(documents)} AND {counted_sql(scope.selection.counted)}"""
    return list(map(BinomialHit._make, scope.store.rows(sql)))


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


def first_sentences(scope: Scope) -> list[tuple[int, int]]:
    """The id of each document's first sentence, with the document's own, in order."""
    sql = f"""SELECT first_sentence, document_id FROM document_sizes
        WHERE sentences AND {scope.condition} ORDER BY 1"""
    return list(scope.store.rows(sql))


def all_hits(scope: Scope) -> list[BinomialHit]:
    sql = f"SELECT {_HIT} FROM all_binomial_tokens WHERE {in_scope(scope)}"
    return sorted(map(BinomialHit._make, scope.store.rows(sql)))
