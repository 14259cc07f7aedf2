"""The paths at which a corpus knows each source's content."""

import os
import sqlite3
from itertools import takewhile
from pathlib import PureWindowsPath

from binolex.store.file.connection import tables
from binolex.store.select.selection import Store

CORPUS_NAMED = "(SELECT id FROM corpora WHERE name = ?)"


def _is_file(path: str) -> bool:
    """Whether a stored path is that of a file, and not of standard input."""
    return path.startswith("/") or PureWindowsPath(path).is_absolute()


def is_gone(path: str) -> bool:
    """Whether the file is missing. A member, as in a.zip!b.txt, is there while its archive is."""
    archives = (path[:place] for place, character in enumerate(path) if character == "!")
    is_escaped = "\\udc" in path  # its real name is not Unicode
    is_there = any(map(os.path.isfile, (path, *archives)))
    return _is_file(path) and not (is_escaped or is_there)


def paths_of(connection: sqlite3.Connection, source_id: int) -> list[str]:
    sql = "SELECT path FROM source_paths WHERE source_id = ? ORDER BY path"
    return [path for (path,) in connection.execute(sql, [source_id])]


def is_orphan(connection: sqlite3.Connection, source_id: int) -> bool:
    """Whether no file holds its content."""
    return all(map(is_gone, paths_of(connection, source_id)))


def paths_under(store: Store, corpus: str, prefix: str) -> dict[str, int]:
    """The corpus's paths that start so, each with the id of its source."""
    sql = f"""SELECT path, source_id FROM source_paths
        WHERE corpus_id = {CORPUS_NAMED} AND path BETWEEN ? AND ?"""
    return dict(store.rows(sql, [corpus, prefix, f"{prefix}\U0010ffff"]))


def source_at(store: Store, corpus: str, path: str) -> int | None:
    sql = f"SELECT source_id FROM source_paths WHERE corpus_id = {CORPUS_NAMED} AND path = ?"
    found: int | None = store.value(sql, [corpus, path])
    return found


def link_path(connection: sqlite3.Connection, source_id: int, path: str) -> None:
    connection.execute(
        """REPLACE INTO source_paths (corpus_id, path, source_id)
        SELECT corpus_id, ?, id FROM sources WHERE id = ?""",
        [path, source_id],
    )


def unlink_path(connection: sqlite3.Connection, source_id: int, path: str) -> None:
    sql = "DELETE FROM source_paths WHERE source_id = ? AND path = ?"
    connection.execute(sql, [source_id, path])


def update_paths(connection: sqlite3.Connection, source_id: int, drop_gone: bool = True) -> None:
    """Forgets where a file was before it moved, and names a source after a file that holds it."""
    paths = paths_of(connection, source_id)
    present = [path for path in paths if not is_gone(path)] if drop_gone and paths[1:] else paths
    if not present:
        return
    present = [path for path in present if _is_file(path)] or present
    for path in set(paths) - set(present):
        unlink_path(connection, source_id, path)
    (name,) = connection.execute("SELECT name FROM sources WHERE id = ?", [source_id]).fetchone()
    names = [PureWindowsPath(path.replace("!", "/")).name for path in present if _is_file(path)]
    # The name stays if it is still a file's, or if the file was only packed.
    packed = (
        PureWindowsPath(path).name.startswith(name) or path.endswith(name) for path in present
    )
    if names and not any(packed):
        rename_source(connection, source_id, names[0])
        connection.execute("UPDATE sources SET version = version + 1 WHERE id = ?", [source_id])


def rename_source(connection: sqlite3.Connection, source_id: int, name: str) -> None:
    connection.execute(
        """UPDATE documents SET name = ?1
        WHERE source_id = ?2 AND name = (SELECT name FROM sources WHERE id = ?2)""",
        [name, source_id],
    )
    tables(connection).table("sources").update(source_id, {"name": name})


def copy_paths(store: Store, source_id: int, other: Store, other_id: int) -> None:
    store.connection.executemany(
        """INSERT OR IGNORE INTO source_paths (corpus_id, path, source_id)
        SELECT corpus_id, ?, id FROM sources WHERE id = ?""",
        [(path, source_id) for path in paths_of(other.connection, other_id)],
    )


def distinct_names(store: Store, name: str) -> dict[int, str]:
    """By document id, a longer name for its file, if different files have this name."""
    rows = list(
        store.rows(
            """SELECT id, digest, (SELECT min(path) FROM source_paths WHERE source_id = id)
            FROM sources WHERE name = ?""",
            [name],
        )
    )
    if len({digest for _, digest, _ in rows}) < 2:
        return {}
    folders = [PureWindowsPath(path).parts[:-1] for _, _, path in rows if path]
    shared = len(list(takewhile(lambda parts: len(set(parts)) == 1, zip(*folders, strict=False))))
    longer = {
        source: "/".join(PureWindowsPath(path).parts[shared:]) if path else f"{name} {digest[:12]}"
        for source, digest, path in rows
    }
    documents = (
        "SELECT documents.id, source_id FROM sources JOIN documents ON source_id = sources.id"
    )
    return {
        d: longer[source] for d, source in store.rows(f"{documents} WHERE sources.name = ?", [name])
    }
