"""Documents' values for a key: their own metadata, and the keys that every document has."""

import json
from collections.abc import Iterator, Sequence

from binolex.errors import RequestError, did_you_mean
from binolex.records import Metadata, Value
from binolex.store.connection import literals, numbers
from binolex.store.corpora import Corpus
from binolex.store.selection import Store
from binolex.text.spelling import field_name

# Takes SQL for a document's id, and for a key.
FIELD = "(SELECT value FROM document_fields AS field WHERE (field.document_id, key) = ({}, {}))"
_FIELD = FIELD.format("documents.document_id", "{}")
_YEAR = _FIELD.format("'year'")
DATED = {
    "date": f"""coalesce({_FIELD.format("'date'")}, {_YEAR})""",
    "decade": f"{_YEAR} / 10 * 10",
    "century": f"{_YEAR} / 100 * 100",
}
# A lot is a scatter over 0 to 999. It starts from the file's digest, so is the same in every store.
_DIGITS = (f"instr('123456789abcdef', substr(digest, {n + 1}, 1)) * {16**n}" for n in range(5))
_START = f"(SELECT {' + '.join(_DIGITS)} FROM sources WHERE id = source_id)"
_ALWAYS = {
    "corpus": "corpus",
    "document": "document",
    "source": "(SELECT name FROM sources WHERE id = source_id)",
    "lot": f"({_START} + place * 617) % 1000",
}


def metadata_keys(store: Store, documents: str) -> list[str]:
    """`documents` is SQL that picks them."""
    return store.column(
        f"""SELECT DISTINCT key FROM document_fields JOIN document_sizes USING (document_id)
        WHERE {documents} ORDER BY key"""
    )


def document_values(
    store: Store, corpora: Sequence[Corpus], typed: str
) -> Iterator[tuple[int, Value]]:
    """The id and value of each document that has one."""
    in_corpora = f"corpus_id IN {numbers(corpus.id for corpus in corpora)}"
    key, keys = field_name(str(typed)), metadata_keys(store, in_corpora)
    known = _ALWAYS | (DATED if "year" in keys else {})
    known |= {own: _FIELD.format(literals([own])) for own in keys if own != "date"}
    if key not in known:
        raise RequestError(
            f"No document has the metadata key {typed!r}. The keys are: {', '.join(sorted(known))}."
            + did_you_mean(key, known)
        )
    sql = f"SELECT document_id, {known[key]} FROM document_sizes AS documents WHERE {in_corpora}"
    return ((document, value) for document, value in store.rows(sql) if value is not None)


def field_values(store: Store, documents: list[int], key: str) -> dict[int, Value]:
    """Of those of the documents that have this key of their own."""
    rows = store.rows(
        """SELECT document_id, field.value FROM json_each(?) AS wanted
        CROSS JOIN document_fields AS field ON document_id = wanted.value AND field.key = ?""",
        [json.dumps(documents), field_name(key)],
    )
    return dict(rows)


def document_metadata(store: Store, document_id: int) -> Metadata:
    sql = "SELECT key, value FROM document_fields WHERE document_id = ?"
    return dict(store.rows(sql, [document_id]))


def is_by_one_author(store: Store, corpus: Corpus) -> bool:
    """Then the author tells no documents apart."""
    authors = f"""SELECT {FIELD.format("documents.id", "'author'")} AS author FROM sources
        CROSS JOIN documents ON source_id = sources.id WHERE sources.corpus_id = ?1"""
    first = store.value(authors, [corpus.id])
    others = f"""SELECT 1 FROM corpora WHERE id = ?1 AND had_other_authors
        UNION ALL SELECT 1 FROM ({authors}) WHERE author IS NOT ?2 COLLATE NOCASE LIMIT 1"""
    return first is not None and not store.value(others, [corpus.id, first])
