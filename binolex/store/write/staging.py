"""Fills an empty store's indexed tables by way of temporary twins.

An index that is built at the end takes half the time, and rows that are copied in order fill their
pages. SQLite looks for a name among the temporary tables first, so the code that writes is the same
either way. The store's own schema never changes, and a rollback removes the twins.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from binolex.store.write.lemmas import settle_lemmas

_TABLES = ("types", "type_counts", "postings", "items", "coordination_types", "uses")
# Writing looks rows up in these, so they cannot wait.
_LOOKED_UP = ("types_by_word", "items_by_form", "coordination_types_by_key")


def can_stage(connection: sqlite3.Connection) -> bool:
    """A twin would hide the rows that its table has."""
    return not any(connection.execute(f"SELECT 1 FROM {t} LIMIT 1").fetchone() for t in _TABLES)


@contextmanager
def staged(connection: sqlite3.Connection) -> Iterator[None]:
    schema = connection.execute("SELECT name, tbl_name, sql FROM sqlite_master").fetchall()
    definitions = {name: sql for name, table, sql in schema if table in _TABLES}
    for table in _TABLES:
        connection.execute(definitions.pop(table).replace("CREATE", "CREATE TEMP", 1))
    (cache_size,) = connection.execute("PRAGMA cache_size").fetchone()
    connection.execute(f"PRAGMA temp.cache_size = {cache_size}")
    connection.execute("PRAGMA temp.secure_delete = OFF")  # their whole file will go
    for index in _LOOKED_UP:
        connection.execute(definitions.pop(index))
    yield
    for definition in definitions.values():
        connection.execute(definition)
    settle_lemmas(connection)  # now, since a row that moved later would split a full page
    for table in _TABLES:  # SQLite copies the indexes too, as the twin has them all
        connection.execute(f"INSERT INTO main.{table} SELECT * FROM temp.{table}")
        connection.execute(f"DROP TABLE temp.{table}")
