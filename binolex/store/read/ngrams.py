"""Writes and reads the lines of n-gram files."""

import sqlite3
from collections.abc import Iterable, Iterator

from binolex.records import WordPair
from binolex.store.read.pairs import in_scope
from binolex.store.select.scope import Scope

Line = tuple[int, int, int, str, int, str]  # two conjuncts, the conjunction, casing, count, years


def write_lines(connection: sqlite3.Connection, document_id: int, lines: Iterable[Line]) -> None:
    connection.executemany(
        f"""INSERT INTO ngram_lines
            (document_id, first_id, second_id, conjunction_id, casing, count, years)
        VALUES ({document_id:d}, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (document_id, first_id, second_id, conjunction_id, casing) DO UPDATE
        SET count = count + excluded.count, years = trim(years || ',' || excluded.years, ',')""",
        lines,
    )


def finish_file(connection: sqlite3.Connection, document_id: int, coverage: str) -> None:
    connection.execute(
        """INSERT INTO pair_counts (first_id, second_id, conjunction_id, document_id, count)
        SELECT first_id, second_id, conjunction_id, document_id, sum(count) FROM ngram_lines
        WHERE document_id = ? GROUP BY first_id, second_id, conjunction_id""",
        [document_id],
    )
    connection.execute(
        """UPDATE sources SET coverage = ?
        WHERE id = (SELECT source_id FROM documents WHERE id = ?)""",
        [coverage, document_id],
    )


def coverages(scope: Scope) -> list[str]:
    return scope.store.column(f"SELECT coverage FROM sources WHERE {scope.in_corpora}")


def lines(scope: Scope, forms: WordPair) -> Iterator[tuple[str, int, str]]:
    """The casing, count and years of each line with these forms in this order."""
    return scope.store.rows(
        f"""SELECT casing, ngram_lines.count, years FROM all_binomials
        CROSS JOIN ngram_lines USING (document_id, first_id, second_id, conjunction_id)
        WHERE first_id IN (SELECT id FROM conjuncts WHERE form = ?)
        AND second_id IN (SELECT id FROM conjuncts WHERE form = ?)
        AND {in_scope(scope)}""",
        forms,
    )
