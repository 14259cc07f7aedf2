"""Row ids for conjuncts and conjunctions, cached while a writer runs."""

import sqlite3
from collections.abc import Sequence

from binolex.store.file.connection import insertion

CACHE_ENTRIES = 1_500_000


class RowIds(dict[tuple[object, ...], int]):
    """Maps a row's values to its id, and inserts the row when it is new."""

    def __init__(self, connection: sqlite3.Connection, table: str, columns: Sequence[str]) -> None:
        self._connection = connection
        self._select = f"SELECT id FROM {table} WHERE {' AND '.join(f'{c} = ?' for c in columns)}"
        self._insert = insertion(table, columns)

    def __missing__(self, values: tuple[object, ...]) -> int:
        if len(self) > CACHE_ENTRIES:
            self.clear()
        row = self._connection.execute(self._select, values).fetchone()
        found = row[0] if row else self._connection.execute(self._insert, values).lastrowid
        self[values] = identifier = int(found or 0)
        return identifier
