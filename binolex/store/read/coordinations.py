"""Writes and reads lists, phrase pairs, and pairs of words in a frame."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from binolex.records import Coordination, Pooling
from binolex.store.file.connection import Database, insertion, numbers
from binolex.store.read.pairs import POOLING, author_sql
from binolex.store.select.scope import Scope
from binolex.text.items import item_stems, set_key
from binolex.text.spelling import can_be_conjunct

Shape = Literal["framed", "phrases", "list"]
SHAPES: tuple[Shape, ...] = ("framed", "phrases", "list")  # a shape is stored as its place here
_WANTED = "json_each(:keys) CROSS JOIN all_coordination_tokens AS token ON set_key = value"

# A counts-only export quotes a longer coordination only if it is a common one.
_MOST_WORDS_QUOTED, _LEAST_DOCUMENTS = 3, 3


class CoordinationRow(NamedTuple):
    """Of the table `coordination_tokens`, which schema/002_phrases.sql explains."""

    document_id: int
    sentence_id: int
    char_start: int
    char_end: int
    set_key: int
    arrangement: str
    shape: int
    items: str
    spans: str
    conjunction_id: int
    pos: str
    method: str
    score: float | None
    fingerprint: str | None
    count: int = 1  # type: ignore[assignment]  # (it hides the method of a tuple)
    pooled: int | None = None
    weight: int | None = None
    again_in_order: int | None = None
    again_in_phrase: int | None = None


class CoordinationUse(NamedTuple):
    set_key: int
    items: list[str]
    pos: str
    document: int
    document_words: int
    author: str | float | None
    times: int
    fingerprint: str | None
    pooling: Pooling | None


class CoordinationHit(NamedTuple):
    sentence_id: int
    char_start: int
    char_end: int
    items: str
    conjunction: str
    pos: str
    method: str
    score: float | None


def shape_of(items: Sequence[str]) -> Shape:
    if len(items) > 2:
        return "list"
    return "framed" if can_be_conjunct(items[0] + items[1]) else "phrases"


def key_of(items: Sequence[str], language: str) -> int:
    return set_key(item_stems(items, language))


def as_row(
    found: Coordination, language: str, document: int, conjunction: int, fingerprint: str
) -> CoordinationRow:
    """`found.sentence` is the sentence's id."""
    stems = item_stems(found.items, language)
    ranked = sorted(stems)
    return CoordinationRow(
        document,
        found.sentence,
        found.spans[0][0],
        found.spans[-1][1],
        set_key(stems),
        "".join([chr(ord("0") + min(ranked.index(stem), 1000)) for stem in stems]),
        SHAPES.index(shape_of(found.items)),
        ", ".join(found.items),
        f"[{','.join([f'[{start},{end}]' for start, end in found.spans])}]",
        conjunction,
        found.pos,
        found.method,
        found.score,
        fingerprint,
    )


def write_rows(connection: sqlite3.Connection, rows: Iterable[CoordinationRow]) -> None:
    sql = insertion("coordination_tokens", CoordinationRow._fields)
    connection.executemany(f"{sql} ON CONFLICT DO NOTHING", rows)


def stored_rows(
    store: Database, condition: str, parameters: Sequence[object]
) -> Iterator[tuple[CoordinationRow, tuple[str, str]]]:
    """Each with its conjunction, since the id of that holds only in this store."""
    rows = store.rows(
        f"""SELECT word, role, {", ".join(CoordinationRow._fields)} FROM coordination_tokens
        CROSS JOIN conjunctions ON conjunctions.id = conjunction_id WHERE {condition}""",
        parameters,
    )
    return ((CoordinationRow._make(columns), (word, role)) for word, role, *columns in rows)


def as_coordination(row: CoordinationRow, sentence: int, joiner: tuple[str, str]) -> Coordination:
    spans = tuple((start, end) for start, end in json.loads(row.spans))
    items = tuple(row.items.split(", "))
    return Coordination(sentence, spans, items, joiner, row.pos, row.method, row.score)


def is_short(items: Sequence[str], pos: str) -> bool:
    """Whether it gives away no more of a sentence, or of a person, than a binomial does."""
    words = " ".join(items).count(" ") + 1
    return words == 2 or (words <= _MOST_WORDS_QUOTED and pos != "PROPN")


def common_sets(scope: Scope) -> set[int]:
    """The keys of those that several documents have, in sentences of their own."""
    return set(
        scope.store.column(
            f"""SELECT set_key FROM all_coordination_tokens WHERE {scope.selected} GROUP BY set_key
            HAVING min(count(DISTINCT document_id), count(DISTINCT fingerprint)) >= ?
                OR count(fingerprint) = 0  -- it was abridged already
            """,
            [_LEAST_DOCUMENTS],
        )
    )


def _in_scope(scope: Scope, shape: Shape) -> str:
    role = scope.selection.counted.conjunction
    return f"shape = '{shape}' AND role = '{role}' AND {scope.condition}"


def sets_containing(store: Database, glob: str) -> list[int]:
    """The keys of those in which part of some spelling matches."""
    sql = "SELECT DISTINCT set_key FROM coordination_tokens WHERE items GLOB ?"
    return store.column(sql, [f"*{glob}*"])


def uses(
    scope: Scope, shape: Shape, keys: Iterable[int] | None = None
) -> Iterator[CoordinationUse]:
    """Of these sets, or else of all."""
    rows = scope.store.rows(
        f"""SELECT set_key, items, pos, document_id, document_words, {author_sql(scope, "token")},
            count, fingerprint, {POOLING}
        FROM {"all_coordination_tokens AS token" if keys is None else _WANTED}
        WHERE {_in_scope(scope, shape)}""",
        {"keys": json.dumps(sorted(set(keys or ())))},
    )
    for key, items, pos, document, words, author, times, fingerprint, *pooling in rows:
        own = Pooling._make(pooling) if pooling[0] else None
        yield CoordinationUse(
            key, items.split(", "), pos, document, words, author, times, fingerprint, own
        )


def hits(scope: Scope, shape: Shape, keys: Iterable[int] | None = None) -> list[CoordinationHit]:
    rows = scope.store.rows(
        f"""SELECT {", ".join(CoordinationHit._fields)}
        FROM {"all_coordination_tokens" if keys is None else _WANTED}
        WHERE {_in_scope(scope, shape)}""",
        {"keys": json.dumps(sorted(set(keys or ())))},
    )
    return sorted(map(CoordinationHit._make, rows))


def hits_in_documents(
    scope: Scope, shape: Shape, documents: Sequence[int]
) -> list[CoordinationHit]:
    rows = scope.store.rows(
        f"""SELECT {", ".join(CoordinationHit._fields)} FROM all_coordination_tokens
        WHERE document_id IN {numbers(documents)} AND shape = ? AND role = ?""",
        [shape, scope.selection.counted.conjunction],
    )
    return list(map(CoordinationHit._make, rows))


def framed_totals(store: Database, role: str, keys: Iterable[int]) -> dict[int, int]:
    """In the whole store, how often each of these pairs of words stands in a frame."""
    rows = store.rows(
        f"""SELECT set_key, sum(count) FROM {_WANTED} WHERE shape = 'framed' AND role = :role
        GROUP BY set_key""",
        {"keys": json.dumps(sorted(set(keys))), "role": role},
    )
    return dict(rows)


def is_stored(store: Database, items: Sequence[str]) -> bool:
    """In any order, and in any of the store's languages."""
    keys = [key_of(items, language) for language in store.column("SELECT language FROM corpora")]
    return bool(store.value(f"SELECT 1 FROM {_WANTED}", {"keys": json.dumps(keys)}))
