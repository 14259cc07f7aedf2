"""Queries that hand a selection's pairs and lists to a model, a block of rows at a time."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from binolex.store.read.pairs import author_sql
from binolex.store.select.scope import Scope
from binolex.store.select.selection import Store

_ROWS_AT_ONCE = 200_000


def _blocks(rows: Iterator[Any]) -> Iterator[list[Any]]:
    while block := list(islice(rows, _ROWS_AT_ONCE)):
        yield block


def pair_rows(scope: Scope, role: str) -> Iterator[list[tuple[int, int, int, int]]]:
    """The ids of the two conjuncts and of the document, and the count."""
    return _blocks(
        scope.store.rows(
            f"""SELECT first_id, second_id, document_id, count FROM pair_counts
            CROSS JOIN (SELECT id, corpus_id, source_id FROM documents) ON id = document_id
            WHERE conjunction_id IN (SELECT id FROM conjunctions WHERE role = ?)
            AND {scope.condition}""",
            [role],
        )
    )


def conjunct_rows(store: Store) -> Iterator[tuple[int, str, str, int]]:
    """The id, form, lemma and kind of each in the store."""
    return store.rows("SELECT id, form, lemma, kind FROM conjuncts")


def coordination_rows(scope: Scope) -> Iterator[list[tuple[str, int]]]:
    """The items, as they are stored, and the document."""
    sql = f"SELECT items, document_id FROM all_coordination_tokens WHERE {scope.condition}"
    return _blocks(scope.store.rows(sql))


def authors(scope: Scope) -> Iterator[tuple[int, str | float | None]]:
    """Each document's id, and its author where that tells documents apart."""
    return scope.store.rows(
        f"""SELECT document_id, {author_sql(scope, "sizes")} FROM document_sizes AS sizes
        WHERE {scope.condition}"""
    )
