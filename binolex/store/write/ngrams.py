"""Writes the lines of n-gram files."""

import sqlite3
from collections.abc import Sequence

from binolex.records import CoordinationType
from binolex.store.write.uses import type_ids

Line = tuple[CoordinationType, str, int, str]  # with its casing, count and years


def write_lines(connection: sqlite3.Connection, document: int, lines: Sequence[Line]) -> None:
    ids = type_ids(connection, [line[0] for line in lines])
    connection.executemany(
        """INSERT INTO ngram_lines (document_id, type_id, casing, count, years)
        VALUES (?, ?, ?, ?, ?) ON CONFLICT (document_id, type_id, casing) DO UPDATE
        SET count = count + excluded.count, years = trim(years || ',' || excluded.years, ',')""",
        ((document, own, *line[1:]) for own, line in zip(ids, lines, strict=True)),
    )


def finish_file(connection: sqlite3.Connection, document: int, coverage: str) -> None:
    connection.execute(
        """INSERT INTO uses (type_id, document_id, sentence_id, char_start, count)
        SELECT type_id, document_id, 0, 0, sum(count) FROM ngram_lines
        WHERE document_id = ? GROUP BY type_id""",
        [document],
    )
    connection.execute(
        """UPDATE sources SET coverage = ?
        WHERE id = (SELECT source_id FROM documents WHERE id = ?)""",
        [coverage, document],
    )
