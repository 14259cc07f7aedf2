"""Saves and loads models: their settings, their arrays and the tables behind the class views."""

import io
import json
import sqlite3
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from operator import methodcaller
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from binolex.errors import StoreError
from binolex.store.file.connection import LISTED, Database, insert_rows, insertion, tables
from binolex.store.select.selection import Selectable, Store, store_of

if TYPE_CHECKING:
    from numpy.typing import NDArray

ModelKind = Literal["classes", "order", "adjectives"]

# Raise a kind's number when its arrays change their meaning.
ARRAY_VERSIONS: dict[ModelKind, int] = {"classes": 1, "order": 1, "adjectives": 1}

_MODEL = ("kind", "built", "settings", "corpora", "version")
_ARRAY = ("kind", "name", "data")
# The arrays that are known to hold no run of words. Any other stays out of a counts-only export.
_WITHOUT_TEXT = (
    *("words", "lemmas", "stems", "counts", "vectors", "neighbours", "weights", "endings"),
    *("coarse", "fine", "member_classes", "member_shares", "form_log_features", "form_log_sizes"),
    *("profile_after", "profile_before", "profile_capitals", "use_classes", "use_counts"),
    *("use_starts", "topics", "constraint_weights", "joined", "listed", "older", "reference"),
    *("leanings_bias", "leanings_direct"),
    *("leanings_inputs", "leanings_outputs", "leanings_table"),
)
_CLASS_TABLES = {
    "classes": ("kind", "class", "parent", "leaf", "count", "pattern", "members"),
    "word_class_members": ("word", "class", "membership"),
    "context_class_members": ("class", "left_context", "right_context", "membership"),
    "class_links": ("word_class", "context_class", "p_word_given_context", "p_context_given_word"),
}


@dataclass(frozen=True)
class ModelRecord:
    """A built model. `corpora` has a hash of each that it read, and `version` is its arrays'."""

    kind: ModelKind
    built: str
    settings: dict[str, Any]
    corpora: dict[str, str]
    version: int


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
    """The rows of each table."""

    classes: Iterable[ClassNode]
    word_class_members: Iterable[tuple[str, int, float]]
    context_class_members: Iterable[tuple[int, str, str, float]]
    class_links: Iterable[tuple[int, int, float, float]]


def save_model(
    store: Store,
    record: ModelRecord,
    arrays: Mapping[str, "NDArray[Any]"],
    classes: ClassTables | None = None,
) -> None:
    """Replace the model of this kind, in one transaction."""
    with store.writing() as connection:
        delete_model(connection, record.kind)
        _save_record(connection, record)
        save_arrays(connection, record, arrays)
        for table, rows in vars(classes).items() if classes else ():
            insert_rows(connection, table, _CLASS_TABLES[table], rows)


def save_arrays(
    connection: sqlite3.Connection, record: ModelRecord, arrays: Mapping[str, "NDArray[Any]"]
) -> None:
    import numpy as np

    for name, array in arrays.items():
        np.save(buffer := io.BytesIO(), array, allow_pickle=False)
        row = {"kind": record.kind, "name": name, "data": buffer.getvalue()}
        tables(connection).table("model_arrays").insert(row, replace=True)


def _save_record(connection: sqlite3.Connection, record: ModelRecord) -> None:
    # A setting may be one of numpy's numbers, which sqlite-utils would save as its repr.
    settings = json.dumps(record.settings, default=methodcaller("item"))
    tables(connection).table("models").insert({**vars(record), "settings": settings})


def delete_model(connection: sqlite3.Connection, kind: str) -> None:
    for table in ("model_arrays", "models"):
        tables(connection).table(table).delete_where("kind = ?", [kind])
    for table in _CLASS_TABLES if kind == "classes" else ():
        tables(connection).table(table).delete_where()


def models(store: Selectable) -> list[ModelRecord]:
    """The models that have been built, in the whole store."""
    return models_of(store_of(store))


def models_of(file: Database) -> list[ModelRecord]:
    return [
        ModelRecord(**row | {name: json.loads(row[name]) for name in ("settings", "corpora")})
        for row in file.named_rows(f"SELECT {', '.join(_MODEL)} FROM models")
    ]


def find_model(store: Store, kind: ModelKind) -> ModelRecord | None:
    return next((record for record in models_of(store) if record.kind == kind), None)


def load_array(store: Database, record: ModelRecord, name: str) -> "NDArray[Any] | None":
    if record.version != ARRAY_VERSIONS[record.kind]:
        raise StoreError(
            f"The {record.kind} model in {store.path} has arrays of version {record.version}, "
            "which this binolex cannot read. Upgrade binolex, or build the model again.",
            see="build()",
        )
    data = store.value(
        """SELECT data FROM model_arrays JOIN models USING (kind)
        WHERE kind = ? AND name = ? AND built = ?""",
        [record.kind, name, record.built],
    )
    if data is None:
        return None
    try:
        return _as_array(data)
    except (ValueError, EOFError) as error:
        raise StoreError(
            f"A model in {store.path} is damaged. Build it again.", see="build()"
        ) from error


def _as_array(data: bytes) -> "NDArray[Any]":
    """What `numpy.load` gives, but without copying the bytes, and so read-only."""
    import numpy as np
    from numpy.lib import format as npy

    npy.read_magic(stream := io.BytesIO(data))
    shape, is_fortran, kind = npy.read_array_header_1_0(stream)
    # This refuses an array of objects, so that nothing is ever unpickled.
    flat = np.frombuffer(data, kind, offset=stream.tell())
    return flat.reshape(shape, order="F" if is_fortran else "C")


def load_arrays(store: Store, record: ModelRecord) -> dict[str, "NDArray[Any]"]:
    with store.snapshot():
        names = store.column("SELECT name FROM model_arrays WHERE kind = ?", [record.kind])
        found = {name: load_array(store, record, name) for name in names}
    return {name: array for name, array in found.items() if array is not None}


def class_nodes(store: Store, kind: str) -> list[ClassNode]:
    columns = ", ".join(_CLASS_TABLES["classes"])
    rows = store.rows(f"SELECT {columns} FROM classes WHERE kind = ? ORDER BY class", [kind])
    return list(map(ClassNode._make, rows))


def class_associations(store: Store, kind: str, number: int) -> list[tuple[int, float]]:
    """The other kind's classes, by their probability given this one."""
    wanted = (
        "context_class, p_context_given_word FROM class_links WHERE word_class"
        if kind == "word"
        else "word_class, p_word_given_context FROM class_links WHERE context_class"
    )
    return list(store.rows(f"SELECT {wanted} = ? ORDER BY 2 DESC", [number]))


def class_links(store: Store) -> list[tuple[int, int, float]]:
    """Each word class and context class, with the first's probability given the second."""
    sql = "SELECT word_class, context_class, p_word_given_context FROM class_links"
    return list(store.rows(sql))


def copy_model(
    connection: sqlite3.Connection, other: Store, record: ModelRecord, with_text: bool
) -> None:
    """Without text, a model keeps what it knows of words and pairs, and nothing of contexts."""
    _save_record(connection, record)
    arrays = other.connection.execute(
        f"""SELECT {", ".join(_ARRAY)} FROM model_arrays
        WHERE kind = :kind AND (:with_text OR name IN {LISTED})""",
        {"kind": record.kind, "with_text": with_text, "listed": json.dumps(_WITHOUT_TEXT)},
    )
    connection.executemany(insertion("model_arrays", _ARRAY), arrays)
    for table, columns in _CLASS_TABLES.items() if record.kind == "classes" else ():
        if with_text or table != "context_class_members":
            kept = ("''" if name == "pattern" and not with_text else name for name in columns)
            rows = other.rows(f"SELECT {', '.join(kept)} FROM {table}")
            insert_rows(connection, table, columns, rows)
