"""Queries for how single words stand in pairs of words."""

import json
from collections.abc import Iterator

from binolex.records import Shape, Unit
from binolex.store.file.connection import LISTED
from binolex.store.read.coordinations import IN_DOCUMENTS, counted_sql
from binolex.store.select.subcorpus import Subcorpus

_SIDES = ("first_id", "last_id")


def commonest_lemmas(subcorpus: Subcorpus, forms: list[str]) -> dict[str, str]:
    """The lemma that each form most often has in pairs. A form in no pair is left out."""
    totals = " UNION ALL ".join(
        _totals(subcorpus, "form", side, f"shape <= {Shape.WORDS:d}") for side in _SIDES
    )
    sql = f"SELECT form, lemma FROM ({totals}) GROUP BY form, lemma ORDER BY sum(uses), lemma DESC"
    return dict(subcorpus.store.rows(sql, {"listed": json.dumps(forms)})) if forms else {}


def positional_counts(
    subcorpus: Subcorpus, words: list[str], unit: Unit
) -> dict[str, tuple[int, int]]:
    """How often each word is the first of a binomial, and how often the second."""
    counted = counted_sql(subcorpus.store, subcorpus.selection.counted, [Shape.WORDS])

    def on(side: str) -> Iterator[tuple[str, int]]:
        sql = (
            f"SELECT {unit}, sum(uses) FROM ({_totals(subcorpus, unit, side, counted)}) GROUP BY 1"
        )
        return subcorpus.store.rows(sql, {"listed": json.dumps(words)})

    as_first, as_second = (dict(on(side)) for side in _SIDES)
    return {word: (as_first.get(word, 0), as_second.get(word, 0)) for word in words}


def _totals(subcorpus: Subcorpus, unit: Unit, side: str, types: str) -> str:
    return f"""SELECT form, lemma, count AS uses FROM items
        CROSS JOIN coordination_types AS own ON {side} = items.id
        CROSS JOIN uses ON type_id = own.id {IN_DOCUMENTS}
        WHERE {unit} IN {LISTED} AND {types} AND count AND {subcorpus.condition}"""
