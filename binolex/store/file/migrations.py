"""Makes a file of the current format, or brings an older one to it by the scripts in schema/."""

import re
import sqlite3
from pathlib import Path

from binolex.store.file.connection import tables
from binolex.store.select.selection import Store
from binolex.store.write.fingerprints import fingerprint, sentence_digest

APPLICATION_ID = int.from_bytes(b"BNLX")
FORMAT_VERSION = 3

_PACKAGE = Path(__file__).parents[2]
# The wheel holds schema/ inside the package, and a checkout holds it beside it.
SCHEMA = _PACKAGE / "schema" if (_PACKAGE / "schema").is_dir() else _PACKAGE.parent / "schema"
_VIEWS = "\n-- The views"  # in current.sql
_STEP = re.compile(r"(?m)^-- Step: (\w+)$")


def scripts() -> list[Path]:
    return sorted(SCHEMA.glob("[0-9]*.sql"))


def migrate(file: Store) -> None:
    """In one transaction. Another program may have done it since the file was opened."""
    current = (SCHEMA / "current.sql").read_text(encoding="utf-8")
    with file.writing() as connection:
        version = file.value("PRAGMA user_version")
        if version == 0:
            _run(connection, current)
        elif version < FORMAT_VERSION:
            _upgrade(file, scripts()[version:], views=current[current.index(_VIEWS) :])
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def _upgrade(file: Store, missing: list[Path], views: str) -> None:
    from binolex.store.file import upgrades

    database = tables(file.connection)
    # Format 2's script calls these.
    database.register_function(sentence_digest)
    database.register_function(_hexadecimal_fingerprint, name="fingerprint")
    for script in missing:
        for view in database.views if script == missing[-1] else ():
            view.drop()
        sql, *rest = _STEP.split(script.read_text(encoding="utf-8"))
        _run(file.connection, sql)
        for step, sql in zip(rest[::2], rest[1::2], strict=True):
            getattr(upgrades, step)(file)
            _run(file.connection, sql)
    _run(file.connection, views)
    upgrades.finish(file)


def _hexadecimal_fingerprint(text: str) -> str:
    return fingerprint(text).to_bytes(6, signed=True).hex()


def _run(connection: sqlite3.Connection, script: str) -> None:
    """A statement at a time, since Python's `executescript` would end the transaction."""
    for statement in script.split(";\n"):
        connection.execute(statement)
