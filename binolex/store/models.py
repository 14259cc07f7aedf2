"""Saves and loads models: their settings, their arrays and the tables behind the class views."""

import hashlib
import io
import json
import sqlite3
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from binolex.errors import StoreError
from binolex.store.connection import Store
from binolex.store.corpora import Corpus, Scope, all_corpora, chosen_corpora

if TYPE_CHECKING:
    from numpy.typing import NDArray

ModelKind = Literal["classes", "order", "adjectives"]

# Each table's number of columns, in the order of ClassTables.
_CLASS_TABLES = {
    "classes": 7,
    "word_class_members": 3,
    "context_class_members": 4,
    "class_links": 4,
}


@dataclass(frozen=True)
class ModelRecord:
    kind: ModelKind
    built: str
    settings: dict[str, Any]
    corpora: dict[str, str]


class ClassNode(NamedTuple):
    kind: str
    number: int
    parent: int | None
    leaf: bool
    tokens: int
    pattern: str
    members: str


@dataclass(frozen=True)
class ClassTables:
    nodes: Iterable[ClassNode]
    word_members: Iterable[tuple[str, int, float]]
    context_members: Iterable[tuple[int, str, str, float]]
    links: Iterable[tuple[int, int, float, float]]


def fingerprints(store: Store, corpora: Iterable[Corpus]) -> dict[str, str]:
    """For each corpus, a hash that changes whenever its content does."""
    found = {}
    for corpus in corpora:
        sql = "SELECT digest, format FROM sources WHERE corpus_id = ? ORDER BY digest"
        listed = json.dumps(list(store.rows(sql, [corpus.id])))
        found[corpus.name] = hashlib.sha256(listed.encode()).hexdigest()[:16]
    return found


def new_record(kind: ModelKind, scope: Scope, settings: dict[str, Any]) -> ModelRecord:
    """Call this before reading the corpora, so that a change during the build shows as one."""
    built = datetime.now(UTC).isoformat(timespec="microseconds")
    settings = settings | {"language": scope.language, "where": list(scope.store.conditions)}
    return ModelRecord(kind, built, settings, fingerprints(scope.store, scope.corpora))


def save_model(
    store: Store,
    record: ModelRecord,
    arrays: Mapping[str, "NDArray[Any]"],
    tables: ClassTables | None = None,
) -> None:
    """Replace the model of this kind, in one transaction."""
    import numpy as np

    with store.writing() as connection:
        delete_model(connection, record.kind)
        connection.execute(
            "INSERT INTO models VALUES (?, ?, ?, ?)",
            [record.kind, record.built, json.dumps(record.settings), json.dumps(record.corpora)],
        )
        for name, array in arrays.items():
            np.save(buffer := io.BytesIO(), array, allow_pickle=False)
            row = [record.kind, name, buffer.getbuffer()]
            connection.execute("INSERT INTO model_arrays VALUES (?, ?, ?)", row)
        if tables:
            for name, rows in zip(_CLASS_TABLES, vars(tables).values(), strict=True):
                marks = ", ".join("?" * _CLASS_TABLES[name])
                connection.executemany(f"INSERT INTO {name} VALUES ({marks})", rows)


def delete_model(connection: sqlite3.Connection, kind: str) -> None:
    connection.execute("DELETE FROM model_arrays WHERE kind = ?", [kind])
    connection.execute("DELETE FROM models WHERE kind = ?", [kind])
    for table in _CLASS_TABLES if kind == "classes" else ():
        connection.execute(f"DELETE FROM {table}")


def models(store: Store) -> list[ModelRecord]:
    """The models that have been built."""
    rows = store.rows("SELECT kind, built, settings, corpora FROM models")
    return [ModelRecord(kind, built, *map(json.loads, rest)) for kind, built, *rest in rows]


def find_model(store: Store, kind: ModelKind) -> ModelRecord | None:
    return next((record for record in models(store) if record.kind == kind), None)


def load_array(store: Store, record: ModelRecord, name: str) -> "NDArray[Any] | None":
    import numpy as np

    data = store.value(
        """SELECT data FROM model_arrays JOIN models USING (kind)
        WHERE kind = ? AND name = ? AND built = ?""",
        [record.kind, name, record.built],
    )
    if data is None:
        return None
    try:
        array: NDArray[Any] = np.load(io.BytesIO(data), allow_pickle=False)
    except (ValueError, EOFError) as error:
        raise StoreError(
            f"A model in {store.path} is damaged. Build it again.", see="build()"
        ) from error
    return array


def load_arrays(store: Store, record: ModelRecord) -> dict[str, "NDArray[Any]"]:
    with store.snapshot():
        names = list(store.rows("SELECT name FROM model_arrays WHERE kind = ?", [record.kind]))
        found = {name: load_array(store, record, name) for (name,) in names}
    return {name: array for name, array in found.items() if array is not None}


def class_nodes(store: Store, kind: str) -> list[ClassNode]:
    rows = store.rows("SELECT * FROM classes WHERE kind = ? ORDER BY class", [kind])
    return list(map(ClassNode._make, rows))


def model_caveat(store: Store, record: ModelRecord) -> str | None:
    """Says how a model differs from the corpora that a query asks about, if it does."""
    held = fingerprints(store, (c for c in all_corpora(store) if c.name in record.corpora))
    if changed := [name for name, state in record.corpora.items() if held.get(name) != state]:
        return f"The {record.kind} model is older than {', '.join(changed)}. Build it again."
    asked = [corpus.name for corpus in chosen_corpora(store)]
    seen, wanted = [*record.corpora, *record.settings["where"]], [*asked, *store.conditions]
    if set(seen) != set(wanted):
        built, asks = ", ".join(seen), ", ".join(wanted)
        return f"The {record.kind} model was built on {built}; this query is about {asks}."
    return None


def class_associations(store: Store, kind: str, number: int) -> list[tuple[int, float]]:
    """The other kind's classes, by their probability given this one."""
    wanted = (
        "context_class, p_context_given_word FROM class_links WHERE word_class"
        if kind == "word"
        else "word_class, p_word_given_context FROM class_links WHERE context_class"
    )
    return list(store.rows(f"SELECT {wanted} = ? ORDER BY 2 DESC", [number]))


def copy_model(
    connection: sqlite3.Connection, other: Store, record: ModelRecord, with_text: bool
) -> None:
    """Without text, a model keeps what it knows of words and pairs, and nothing of contexts."""
    kind, rows = [record.kind], other.rows
    connection.executemany(
        "INSERT INTO models VALUES (?, ?, ?, ?)", rows("SELECT * FROM models WHERE kind = ?", kind)
    )
    wanted = "1" if with_text else "name != 'text' AND name NOT GLOB 'exemplar*'"
    for (name,) in list(rows(f"SELECT name FROM model_arrays WHERE kind = ? AND {wanted}", kind)):
        found = rows("SELECT * FROM model_arrays WHERE kind = ? AND name = ?", [*kind, name])
        connection.executemany("INSERT INTO model_arrays VALUES (?, ?, ?)", found)
    for table, width in _CLASS_TABLES.items() if record.kind == "classes" else ():
        if with_text or table != "context_class_members":
            columns = (
                "*"
                if with_text or table != "classes"
                else "kind, class, parent, leaf, count, '', members"
            )
            marks = ", ".join("?" * width)
            connection.executemany(
                f"INSERT INTO {table} VALUES ({marks})", rows(f"SELECT {columns} FROM {table}")
            )
