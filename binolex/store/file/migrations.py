"""Brings a file to the current format by running the numbered scripts in schema/."""

from pathlib import Path

from binolex.store.file.connection import Database
from binolex.store.models.states import mark_outdated_models
from binolex.store.sources.paths import settle_paths
from binolex.store.write.fields import settle_dates
from binolex.store.write.phrases import settle_phrases

APPLICATION_ID = int.from_bytes(b"BNLX")
FORMAT_VERSION = 2


def scripts() -> list[Path]:
    package = Path(__file__).parents[2]
    # The wheel holds schema/ inside the package, and a checkout holds it beside it.
    folder = package / "schema" if (package / "schema").is_dir() else package.parent / "schema"
    return sorted(folder.glob("[0-9]*.sql"))


def migrate(file: Database) -> None:
    """In one transaction. Another program may have done it since the file was opened."""
    import sqlite_utils

    with file.writing() as connection:
        missing = scripts()[file.value("PRAGMA user_version") :]
        runner = sqlite_utils.Database(connection, execute_plugins=False, recursive_triggers=False)
        for script in missing:
            runner.executescript(script.read_text(encoding="utf-8"))
        settle_phrases(connection)
        for source_id in file.column("SELECT id FROM sources"):
            settle_dates(connection, source_id)
            settle_paths(connection, source_id, drop_gone=False)
        mark_outdated_models(file)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
