"""Documents' values for a key: their own metadata, and the keys that every document has."""

import json
from collections.abc import Sequence

from binolex.errors import RequestError, did_you_mean
from binolex.records import Metadata, Value
from binolex.store.file.connection import numbers
from binolex.store.select.corpora import Corpus, all_corpora
from binolex.store.select.selection import Store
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
ALWAYS = {
    "corpus": "corpus",
    "document": "document",
    "source": "(SELECT name FROM sources WHERE id = source_id)",
    "lot": f"({_START} + place * 617) % 1000",
}


def metadata_keys(store: Store, documents: str) -> list[str]:
    """The keys that some documents have. `documents` is SQL that picks them."""
    has_key = f"""SELECT 1 FROM document_fields CROSS JOIN document_sizes USING (document_id)
        WHERE key = ? AND {documents}"""
    keys = store.column("SELECT DISTINCT key FROM document_fields")
    return sorted(key for key in keys if store.value(has_key, [key]))


def documents_by_field(store: Store, key: str) -> dict[Value, list[int]]:
    """In the whole store, the documents that have each value of a key of their own."""
    sql = (
        "SELECT value, json_group_array(document_id) FROM document_fields WHERE key = ? GROUP BY 1"
    )
    return {value: json.loads(ids) for value, ids in store.rows(sql, [key])}


def documents_by_value(
    store: Store, corpora: Sequence[Corpus], typed: str
) -> dict[Value, list[int]]:
    """The documents of some corpora by value, also for derived keys such as `decade`."""
    in_corpora = f"corpus_id IN {numbers(corpus.id for corpus in corpora)}"
    key, is_all = field_name(str(typed)), len(corpora) == len(all_corpora(store))
    if is_all and key != "date" and (found := documents_by_field(store, key)):
        return found
    keys = metadata_keys(store, in_corpora)
    known = ALWAYS | (DATED if "year" in keys else {})
    known |= {own: _FIELD.format(":key") for own in keys if own != "date"}
    if key not in known:
        raise RequestError(
            f"No document has the metadata key {typed!r}. The keys are: {', '.join(sorted(known))}."
            + did_you_mean(key, known)
        )
    rows = store.rows(
        f"""SELECT {known[key]}, json_group_array(document_id) FROM document_sizes AS documents
        WHERE {in_corpora} GROUP BY 1""",
        {"key": key},
    )
    return {value: json.loads(ids) for value, ids in rows if value is not None}


def field_values(store: Store, documents: list[int], key: str) -> dict[int, Value]:
    """Each document's own value for a key. A document without one is left out."""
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
    """Whether all its documents have the same author, who then tells none of them apart."""
    authors = f"""SELECT {FIELD.format("documents.id", "'author'")} AS author FROM sources
        CROSS JOIN documents ON source_id = sources.id WHERE sources.corpus_id = ?1"""
    first = store.value(authors, [corpus.id])
    others = f"""SELECT 1 FROM corpora WHERE id = ?1 AND had_other_authors
        UNION ALL SELECT 1 FROM ({authors}) WHERE author IS NOT ?2 COLLATE NOCASE LIMIT 1"""
    return first is not None and not store.value(others, [corpus.id, first])
