"""Queries for the lines of n-gram files."""

from collections.abc import Iterator

from binolex.records import Words
from binolex.store.read.coordinations import IN_DOCUMENTS, counted_sql
from binolex.store.select.subcorpus import Scope
from binolex.text.items import set_key


def coverages(scope: Scope) -> list[str]:
    return scope.store.column(f"SELECT coverage FROM sources WHERE {scope.in_corpora}")


def lines(scope: Scope, forms: Words) -> Iterator[tuple[str, int, str]]:
    """The casing, count and years of each line with these forms in this order."""
    return scope.store.rows(
        f"""SELECT casing, ngram_lines.count, years FROM spelled_types
        CROSS JOIN uses USING (type_id) {IN_DOCUMENTS}
        CROSS JOIN ngram_lines USING (document_id, type_id)
        WHERE set_key = ? AND +first_form = ? AND {scope.condition}
        AND {counted_sql(scope.store, scope.selection.counted)}""",
        [set_key(forms), forms[0]],
    )
