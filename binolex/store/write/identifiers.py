"""Row ids for forms, conjuncts and conjunctions, cached while a writer runs."""

import sqlite3
from collections.abc import Sequence
from typing import TYPE_CHECKING

from binolex.store.file.connection import insertion

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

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


class FormIds:
    """Looks up only the forms that it meets, so a small file costs little in a big store."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._ids: dict[str, int] = {}
        self._complete = False  # whether the cache holds the whole table

    def clear(self) -> None:
        self._ids.clear()
        self._complete = False

    def of(
        self, forms: list[str], words: list[str], counts: "NDArray[np.int64]"
    ) -> "NDArray[np.int64]":
        import numpy as np

        if len(self._ids) > CACHE_ENTRIES:
            self.clear()
        (last_id,) = self._connection.execute("SELECT coalesce(max(id), 0) FROM forms").fetchone()
        self._complete |= not last_id
        known = self._ids.get
        ids = np.array([known(form, 0) for form in forms], dtype=np.int64)
        unknown = np.flatnonzero(ids == 0)
        new = []
        # Commoner forms get shorter ids, which every sentence repeats.
        for index in unknown[np.argsort(-counts[unknown], kind="stable")].tolist():
            form, word = forms[index], words[index]
            identifier = None if self._complete else self._stored(form, word)
            if identifier is None:
                identifier = last_id = last_id + 1
                new.append((identifier, form, word))
            ids[index] = self._ids[form] = identifier
        self._connection.executemany("INSERT INTO forms (id, form, word) VALUES (?, ?, ?)", new)
        return ids

    def _stored(self, form: str, word: str) -> int | None:
        sql = "SELECT id FROM forms WHERE word = ? AND form = ?"
        row = self._connection.execute(sql, [word, form]).fetchone()
        return int(row[0]) if row else None
