"""Brings a file to the current format by running the numbered scripts in schema/."""

import sqlite3
from pathlib import Path

APPLICATION_ID = int.from_bytes(b"BNLX")
FORMAT_VERSION = 1


def scripts() -> list[Path]:
    package = Path(__file__).parents[1]
    # The wheel holds schema/ inside the package, and a checkout holds it beside it.
    folder = package / "schema" if (package / "schema").is_dir() else package.parent / "schema"
    return sorted(folder.glob("[0-9]*.sql"))


def migrate(connection: sqlite3.Connection) -> None:
    """Run the scripts that the file lacks, inside the caller's transaction."""
    from sqlite_utils import Database

    database = Database(connection, execute_plugins=False, recursive_triggers=False)
    (version,) = database.execute("PRAGMA user_version").fetchone()
    for script in scripts()[version:]:
        database.executescript(script.read_text(encoding="utf-8"))
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
