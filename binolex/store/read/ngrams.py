"""Queries for the lines of n-gram files."""

from collections.abc import Iterator

from binolex.records import Words
from binolex.store.read.coordinations import IN_DOCUMENTS, counted_sql
from binolex.store.select.subcorpus import Subcorpus
from binolex.text.items import set_key


def coverages(subcorpus: Subcorpus) -> list[str]:
    return subcorpus.store.column(f"SELECT coverage FROM sources WHERE {subcorpus.in_corpora}")


def lines(subcorpus: Subcorpus, forms: Words) -> Iterator[tuple[str, int, str]]:
    """The casing, count and years of each line with these forms in this order."""
    return subcorpus.store.rows(
        f"""SELECT casing, ngram_lines.count, years FROM spelled_types
        CROSS JOIN uses USING (type_id) {IN_DOCUMENTS}
        CROSS JOIN ngram_lines USING (document_id, type_id)
        WHERE set_key = ? AND +first_form = ? AND {subcorpus.condition}
        AND {counted_sql(subcorpus.store, subcorpus.selection.counted)}""",
        [set_key(forms), forms[0]],
    )
