"""Queries for words, and for the sentences that hold them."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from binolex.errors import RequestError
from binolex.records import Metadata
from binolex.store.connection import Store
from binolex.store.corpora import Scope, has_text
from binolex.store.pairs import Counted, Unit, WordPair

# A wildcard with more forms than this is quicker to check in each sentence than to look up.
_FORMS_PER_LOOKUP = 2_000
_SENTENCES_PER_RUN = 100_000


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


def matching_forms(store: Store, glob: str) -> set[int]:
    return {form for (form,) in store.rows("SELECT id FROM forms WHERE word GLOB ?", [glob])}


def spell_forms(store: Store, ids: Sequence[int]) -> list[str]:
    sql = "SELECT form FROM json_each(?) CROSS JOIN forms ON forms.id = value"
    return [form for (form,) in store.rows(sql, [json.dumps(ids)])]


def commonest_words(store: Store, glob: str, limit: int) -> list[str]:
    rows = store.rows(
        """SELECT word FROM forms CROSS JOIN form_counts ON form_id = id WHERE word GLOB ?
        GROUP BY word ORDER BY sum(count) DESC, word LIMIT ?""",
        [glob, limit],
    )
    return [word for (word,) in rows]


def word_count(scope: Scope, word: str) -> int:
    if not scope.is_whole and has_text(scope):
        forms = {
            form for (form,) in scope.store.rows("SELECT id FROM forms WHERE word = ?", [word])
        }
        found = sentences_with(scope, [forms]) if forms else ()
        return sum(form in forms for _, tokens in found for form in tokens)
    return _corpus_count(scope, word)


def _corpus_count(scope: Scope, word: str) -> int:
    sql = f"""SELECT coalesce(sum(count), 0) FROM forms CROSS JOIN form_counts ON form_id = id
        WHERE word = ? AND corpus_id IN ({scope.corpus_ids})"""
    return int(scope.store.value(sql, [word]))


def sentences_with(scope: Scope, choices: Sequence[set[int]]) -> Iterator[tuple[int, list[int]]]:
    """Ids and tokens of the sentences that may have one form from each set, in corpus order."""
    narrow = [forms for forms in choices if len(forms) <= _FORMS_PER_LOOKUP]
    query = " AND ".join(f"({' OR '.join(map(str, forms))})" for forms in narrow)
    tables = "sentence_index(:query) CROSS JOIN sentences ON sentences.id = sentence_index.rowid"
    rows = scope.store.rows(
        f"""SELECT sentences.id, sentences.tokens FROM {tables if narrow else "sentences"}
        CROSS JOIN document_sizes USING (document_id) WHERE {scope.condition}""",
        {"query": query},
    )
    return ((sentence, json.loads(tokens)) for sentence, tokens in rows)


def binomial_hits(scope: Scope, counted: Counted, pair: WordPair, unit: Unit) -> list[BinomialHit]:
    """The tokens of one pair in one order."""
    column = "lemma" if unit == "lemma" else "form"
    # An echo is in no count, but its lines can be asked for.
    condition = counted.condition.replace(" AND NOT echo", "")
    rows = scope.store.rows(
        f"""SELECT {_HIT} FROM all_binomial_tokens
        WHERE first_id IN (SELECT id FROM conjuncts WHERE {column} = ?)
        AND second_id IN (SELECT id FROM conjuncts WHERE {column} = ?)
        AND {scope.condition} AND {condition}""",
        pair,
    )
    return list(map(BinomialHit._make, rows))


def binomials_in_document(store: Store, document_id: int) -> list[BinomialHit]:
    rows = store.rows(
        """SELECT sentence_id, char_start, char_end, one.lemma, two.lemma, conjunctions.word,
            one.form, two.form, one.pos, in_list, method, score
        FROM pair_tokens
        JOIN conjuncts AS one ON one.id = first_id JOIN conjuncts AS two ON two.id = second_id
        JOIN conjunctions ON conjunctions.id = conjunction_id
        WHERE document_id = ? AND one.kind = 0 AND two.kind = 0 AND NOT rejected""",
        [document_id],
    )
    return list(map(BinomialHit._make, rows))


def fetch_sentence(store: Store, sentence_id: int) -> StoredSentence:
    rows = store.rows(
        """SELECT text, tokens, documents.id, documents.name, corpora.name, sources.name
        FROM sentences JOIN documents ON documents.id = document_id
        JOIN corpora ON corpora.id = documents.corpus_id JOIN sources ON sources.id = source_id
        WHERE sentences.id = ?""",
        [sentence_id],
    )
    for text, tokens, *place in list(rows):
        return StoredSentence(text, json.loads(tokens), *place)
    raise RequestError(f"There is no sentence {sentence_id}. Look up today's ids.", see="concord()")


def document_metadata(store: Store, document_id: int) -> Metadata:
    sql = "SELECT key, value FROM document_fields WHERE document_id = ?"
    return dict(store.rows(sql, [document_id]))


def token_runs(scope: Scope, gap: int) -> Iterator[str]:
    """Every sentence's form ids, between commas, with `gap` zeros after each sentence."""
    spans: list[list[int]] = []
    for first, size in scope.store.rows(
        f"""SELECT first_sentence, sentences FROM document_sizes WHERE {scope.condition}
        ORDER BY (SELECT digest FROM sources WHERE id = source_id), document_id"""
    ):
        if spans and spans[-1][1] == first:
            spans[-1][1] += size
        else:
            spans.append([first, first + size])
    padding = ",0" * gap
    for first, stop in spans:
        for start in range(first, stop, _SENTENCES_PER_RUN):
            arrays = scope.store.value(
                "SELECT group_concat(tokens, '') FROM sentences WHERE id >= ? AND id < ?",
                [start, min(start + _SENTENCES_PER_RUN, stop)],
            )
            if arrays:
                yield arrays[1:-1].replace("][", f"{padding},") + padding


def forms_in(scope: Scope) -> Iterator[tuple[int, str, str]]:
    """The id, spelling and word of each form that the corpora use."""
    return scope.store.rows(
        f"""SELECT id, form, word FROM forms WHERE EXISTS (
            SELECT 1 FROM form_counts WHERE form_id = id AND corpus_id IN ({scope.corpus_ids}))"""
    )


def sample_sentences(scope: Scope, word: str, at_most: int) -> list[tuple[str, list[int]]]:
    """The text and tokens of sentences with a word, spread evenly over the corpus."""
    store = scope.store
    forms = [str(form) for (form,) in store.rows("SELECT id FROM forms WHERE word = ?", [word])]
    if not forms:
        return []
    step = _corpus_count(scope, word) // at_most + 1
    rows = store.rows(
        f"""SELECT text, sentences.tokens FROM sentence_index(:query)
        CROSS JOIN sentences ON sentences.id = sentence_index.rowid
        CROSS JOIN document_sizes USING (document_id)
        WHERE sentence_index.rowid % :step = 0 AND {scope.condition}""",
        {"query": " OR ".join(forms), "step": step},
    )
    return [(text, json.loads(tokens)) for text, tokens in rows]


def all_hits(scope: Scope, counted: Counted) -> list[BinomialHit]:
    sql = f"SELECT {_HIT} FROM all_binomial_tokens WHERE {scope.condition} AND {counted.condition}"
    return sorted(map(BinomialHit._make, scope.store.rows(sql)))
