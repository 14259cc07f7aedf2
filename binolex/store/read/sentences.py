"""Queries for sentences, and for the binomials in them."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from binolex.errors import RequestError
from binolex.records import Unit, WordPair
from binolex.store.file.connection import numbers
from binolex.store.read.pairs import counted_sql, in_scope
from binolex.store.read.words import forms_of
from binolex.store.select.scope import Scope
from binolex.store.select.selection import Store

# A wildcard with more forms than this is quicker to check in each sentence than to look up.
_FORMS_PER_LOOKUP = 2_000
_SENTENCES_PER_RUN = 100_000
_SCATTERER = 2654435761  # so that a sample does not fall in step with a text that repeats
_IN_TURN = """document_sizes WHERE sentences AND {}
    ORDER BY (SELECT digest FROM sources WHERE id = source_id), document_id"""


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
    tokens: list[int]
    document_id: int
    document: str
    corpus: str
    source: str


_HIT = ", ".join(BinomialHit._fields)


def index_query(choices: Sequence[set[int]]) -> str:
    """For the sentences that may have one form from each set. Empty if the index is no help."""
    narrow = [forms for forms in choices if len(forms) <= _FORMS_PER_LOOKUP]
    return " AND ".join(f"({' OR '.join(map(str, forms))})" for forms in narrow)


def sentences_numbered(store: Store, ids: list[int]) -> Iterator[tuple[int, list[int]]]:
    sql = "SELECT value, tokens FROM json_each(?) CROSS JOIN sentences ON sentences.id = value"
    return (
        (sentence, json.loads(tokens)) for sentence, tokens in store.rows(sql, [json.dumps(ids)])
    )


def sentences_with(scope: Scope, choices: Sequence[set[int]]) -> Iterator[tuple[int, list[int]]]:
    """Ids and tokens of the sentences that may have one form from each set, in corpus order."""
    query = index_query(choices)
    tables = "sentence_index(:query) CROSS JOIN sentences ON sentences.id = sentence_index.rowid"
    rows = scope.store.rows(
        f"""SELECT sentences.id, sentences.tokens FROM {tables if query else "sentences"}
        CROSS JOIN document_sizes USING (document_id) WHERE {scope.condition}""",
        {"query": query},
    )
    return ((sentence, json.loads(tokens)) for sentence, tokens in rows)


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


def fetch_sentence(store: Store, sentence_id: int) -> StoredSentence:
    for row in store.named_rows(
        """SELECT text, tokens, document_id, documents.name AS document, corpora.name AS corpus,
            sources.name AS source
        FROM sentences JOIN documents ON documents.id = document_id
        JOIN corpora ON corpora.id = documents.corpus_id JOIN sources ON sources.id = source_id
        WHERE sentences.id = ?""",
        [sentence_id],
    ):
        return StoredSentence(**row | {"tokens": json.loads(row["tokens"])})
    raise RequestError(f"There is no sentence {sentence_id}. Look up today's ids.", see="concord()")


class Run(NamedTuple):
    """Sentences with consecutive ids: their form ids between commas, and zeros after each."""

    first_sentence: int
    form_ids: str


def token_runs(scope: Scope, gap: int) -> Iterator[Run]:
    """`gap` is the number of zeros."""
    spans: list[list[int]] = []
    for first, size in scope.store.rows(
        f"SELECT first_sentence, sentences FROM {_IN_TURN.format(scope.condition)}"
    ):
        if spans and spans[-1][1] == first:
            spans[-1][1] += size
        else:
            spans.append([first, first + size])
    sql = "SELECT group_concat(tokens, '') FROM sentences WHERE id >= ? AND id < ?"
    padding = ",0" * gap
    for first, stop in spans:
        for start in range(first, stop, _SENTENCES_PER_RUN):
            arrays = scope.store.value(sql, [start, min(start + _SENTENCES_PER_RUN, stop)])
            yield Run(start, arrays[1:-1].replace("][", f"{padding},") + padding)


def documents_in_turn(scope: Scope) -> Iterator[tuple[int, ...]]:
    """As `token_runs` reads them: a number for the file's digest, and place, words, sentences."""
    files = {
        n: int(digest[:15], 16) for n, digest in scope.store.rows("SELECT id, digest FROM sources")
    }
    sql = f"SELECT source_id, place, words, sentences FROM {_IN_TURN.format(scope.condition)}"
    return ((files[source], *rest) for source, *rest in scope.store.rows(sql))


def first_sentences(scope: Scope) -> list[tuple[int, int]]:
    """The id of each document's first sentence, with the document's own, in order."""
    sql = f"""SELECT first_sentence, document_id FROM document_sizes
        WHERE sentences AND {scope.condition} ORDER BY 1"""
    return list(scope.store.rows(sql))


def forms_in(scope: Scope) -> Iterator[tuple[int, str, str]]:
    """The id, spelling and word of each form that the corpora use."""
    return scope.store.rows(
        f"""SELECT id, form, word FROM forms WHERE EXISTS (
            SELECT 1 FROM form_counts WHERE form_id = id AND {scope.in_corpora})"""
    )


class Passage(NamedTuple):
    """A sentence, with the form ids of its neighbours in its document."""

    text: str
    before: list[int]
    tokens: list[int]
    after: list[int]


def sample_passages(scope: Scope, word: str, step: int) -> list[Passage]:
    """One in `step` of the sentences that have a word, spread evenly over the corpus."""
    forms = list(map(str, sorted(forms_of(scope.store, word))))
    neighbour = """coalesce((SELECT tokens FROM sentences AS other
        WHERE other.id = own.id {} 1 AND other.document_id = own.document_id), '[]')"""
    rows = scope.store.rows(
        f"""SELECT text, {neighbour.format("-")}, own.tokens, {neighbour.format("+")}
        FROM sentence_index(:query) CROSS JOIN sentences AS own ON own.id = sentence_index.rowid
        CROSS JOIN document_sizes USING (document_id)
        WHERE sentence_index.rowid * {_SCATTERER} / 65536 % :step = 0 AND {scope.condition}""",
        {"query": " OR ".join(forms), "step": step},
    )
    return [Passage(text, *map(json.loads, arrays)) for text, *arrays in rows] if forms else []


def all_hits(scope: Scope) -> list[BinomialHit]:
    sql = f"SELECT {_HIT} FROM all_binomial_tokens WHERE {in_scope(scope)}"
    return sorted(map(BinomialHit._make, scope.store.rows(sql)))
