"""Queries that hand a selection's pairs and lists to a model, a block of rows at a time."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from binolex.records import Shape
from binolex.store.read.coordinations import IN_DOCUMENTS, author_sql
from binolex.store.select.selection import Store
from binolex.store.select.subcorpus import Subcorpus

_ROWS_AT_ONCE = 200_000


def _blocks(rows: Iterator[Any]) -> Iterator[list[Any]]:
    while block := list(islice(rows, _ROWS_AT_ONCE)):
        yield block


def pair_rows(subcorpus: Subcorpus, role: str) -> Iterator[list[tuple[int, int, int, int]]]:
    """The ids of the two words and of the document, and the count."""
    return _blocks(
        subcorpus.store.rows(
            f"""SELECT first_id, last_id, document_id, sum(count) FROM coordination_types AS own
            CROSS JOIN uses ON type_id = own.id {IN_DOCUMENTS}
            WHERE +conjunction_id IN (SELECT id FROM conjunctions WHERE role = ?)
            AND shape <= {Shape.WORDS:d} AND count AND {subcorpus.condition}
            GROUP BY own.id, document_id""",
            [role],
        )
    )


def word_rows(store: Store) -> Iterator[tuple[int, str, str, bool]]:
    """The id, form and lemma of each item that is one word, and whether it is a name."""
    return store.rows(
        """SELECT id, form, lemma, pos = 'PROPN' AND NOT instr(form, '-') FROM items
        WHERE NOT instr(form, ' ')"""
    )


def longer_rows(subcorpus: Subcorpus) -> Iterator[list[tuple[str, int]]]:
    """For each use of a list, a phrase pair or a frame: its forms, tab-separated, and document."""
    return _blocks(
        subcorpus.store.rows(
            f"""SELECT forms, document_id FROM spelled_types CROSS JOIN uses USING (type_id)
            {IN_DOCUMENTS} WHERE shape > {Shape.WORDS:d} AND count AND {subcorpus.condition}"""
        )
    )


def authors(subcorpus: Subcorpus) -> Iterator[tuple[int, str | float | None]]:
    """Each document's id, and its author where that tells documents apart."""
    return subcorpus.store.rows(
        f"""SELECT document_id, {author_sql(subcorpus, "sizes")} FROM document_sizes AS sizes
        WHERE {subcorpus.condition}"""
    )
