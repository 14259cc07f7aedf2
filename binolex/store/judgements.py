"""The user's own judgements of tokens and pairs, which outlive a re-ingest and a merge."""

import hashlib
import json
import sqlite3
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from binolex.errors import RequestError
from binolex.records import Conjunct, WordPair
from binolex.store.identifiers import RowIds
from binolex.store.pairs import SIDES, sides
from binolex.store.phrases import mark_unsettled
from binolex.store.scope import Scope
from binolex.store.selection import Selectable, Store, store_of

Verdict = Literal["rejected", "added"]
_KEY = "document_id, first_id, second_id, conjunction_id"
_PLACE = "document_id = :document AND sentence_id = :sentence AND char_start = :start"
_IN_ANY_VERSION = "document, sentence_digest, occurrence, char_start"
_JUDGED = f"source_digest, {_IN_ANY_VERSION}, verdict, token"


@dataclass(frozen=True)
class JudgedToken:
    char_end: int
    first: Conjunct
    second: Conjunct
    conjunction: tuple[str, str]

    @classmethod
    def parse(cls, stored: str) -> "JudgedToken":
        end, first, second, conjunction = json.loads(stored)
        return cls(end, Conjunct(*first), Conjunct(*second), tuple(conjunction))

    @property
    def phrase(self) -> str:
        return " ".join(filter(None, [self.first.form, self.conjunction[0], self.second.form]))


@dataclass(frozen=True)
class Correction:
    """A judgement of a token, or a mark on a pair."""

    id: int | None  # None for a mark, which is undone by its two words
    verdict: str
    phrase: str
    document: str
    active: bool  # false while its sentence is not in the store


def token_at(store: Store, sentence_id: int, start: int) -> tuple[JudgedToken, bool] | None:
    """The token that starts here, and whether it is rejected."""
    rows = store.rows(
        f"""SELECT char_end, rejected, {SIDES.format("pair_tokens")}
        WHERE document_id = (SELECT document_id FROM sentences WHERE id = ?1)
        AND sentence_id = ?1 AND char_start = ?2""",
        [sentence_id, start],
    )
    found = [(JudgedToken(end, *sides(columns)), bool(out)) for end, out, *columns in rows]
    return found[0] if found else None


def record(
    connection: sqlite3.Connection,
    sentence_id: int,
    start: int,
    verdict: Verdict,
    token: JudgedToken,
) -> int:
    """Keep a judgement, put it into effect, and return its id."""
    source, digest, document = connection.execute(
        """SELECT source_id, digest, coalesce(nullif(documents.name, sources.name), '')
        FROM sentences
        JOIN documents ON documents.id = document_id JOIN sources ON sources.id = source_id
        WHERE sentences.id = ?""",
        [sentence_id],
    ).fetchone()
    key = next(
        key
        for key, _, sentence in _sentences(connection, source, document)
        if sentence == sentence_id
    )
    stored = json.dumps([token.char_end, token.first, token.second, token.conjunction])
    values = [digest, document, *key, start, verdict, stored]
    # A place that is judged again keeps its id, so that an earlier hint to undo it still holds.
    held = f"(source_digest, {_IN_ANY_VERSION}) = (?1, ?2, ?3, ?4, ?5)"
    inserted = connection.execute(
        f"""REPLACE INTO token_judgements (id, {_JUDGED})
        VALUES ((SELECT id FROM token_judgements WHERE {held}), ?1, ?2, ?3, ?4, ?5, ?6, ?7)""",
        values,
    )
    _settle(connection, "id = ?", [inserted.lastrowid], in_effect=True)
    return inserted.lastrowid or 0


def undo(connection: sqlite3.Connection, judgement_id: int) -> None:
    """Also from the file's other versions, to which it was carried over."""
    same = f"({_IN_ANY_VERSION}) = (SELECT {_IN_ANY_VERSION} FROM token_judgements WHERE id = ?1)"
    condition = f"id = ?1 OR ({same} AND source_digest NOT IN (SELECT digest FROM sources))"
    _settle(connection, "id = ?", [judgement_id], in_effect=False)
    if not connection.execute(
        f"DELETE FROM token_judgements WHERE {condition}", [judgement_id]
    ).rowcount:
        raise RequestError(
            f"There is no judgement {judgement_id}. Check its number.", see="corrections()"
        )


def apply_judgements(connection: sqlite3.Connection, digest: str) -> None:
    """Puts a source's judgements into effect. Doing so twice changes nothing."""
    _settle(connection, "source_digest = ?", [digest], in_effect=True)


def carry_over(connection: sqlite3.Connection, old: str, new: str) -> None:
    """A changed file keeps the judgements of the sentences that it still has."""
    copied = _JUDGED.replace("source_digest", "?")
    connection.execute(
        f"""INSERT OR IGNORE INTO token_judgements ({_JUDGED})
        SELECT {copied} FROM token_judgements WHERE source_digest = ?""",
        [new, old],
    )


def copy_marks(connection: sqlite3.Connection, other: Store, only_if_used: bool) -> None:
    """Where the two stores disagree, this one's mark stands."""
    used = "EXISTS (SELECT 1 FROM conjuncts WHERE form = ?{0} OR lemma = ?{0})"
    wanted = f"{used.format(1)} AND {used.format(2)}" if only_if_used else "1"
    connection.executemany(
        f"""INSERT OR IGNORE INTO pair_marks (a, b, status) SELECT ?1, ?2, ?3
        WHERE NOT EXISTS (SELECT 1 FROM pair_marks WHERE a = ?2 AND b = ?1) AND {wanted}""",
        other.rows("SELECT a, b, status FROM pair_marks"),
    )


def copy_judgements(connection: sqlite3.Connection, scope: Scope) -> None:
    """Those of the selected documents. Where the two stores disagree, this one's stands."""
    # A judgement quotes its pair, so none may come from a document that stays behind.
    named = "AND document IN ('', documents.name)" if scope.selection.conditions else ""
    rows = list(
        scope.store.rows(
            f"""SELECT {_JUDGED} FROM token_judgements WHERE EXISTS (
                SELECT 1 FROM (SELECT id, digest FROM sources) AS sources CROSS JOIN (
                    SELECT id AS document_id, name, source_id, corpus_id FROM documents
                ) AS documents ON source_id = sources.id
                WHERE digest = source_digest AND {scope.with_copies} {named})"""
        )
    )
    connection.executemany(
        f"INSERT OR IGNORE INTO token_judgements ({_JUDGED}) VALUES (?, ?, ?, ?, ?, ?, ?)", rows
    )
    for digest in {digest for digest, *_ in rows}:
        apply_judgements(connection, digest)


def corrections(store: Selectable) -> list[Correction]:
    """Every judgement of a token, and every mark on a pair, in the whole store."""
    store = store_of(store)
    live = {found[0] for found in _located(store.connection, "1", [])}
    # What was carried over to a file's new version is listed once.
    rows = store.rows(
        f"""SELECT id, verdict, token, coalesce(nullif(document, ''),
            (SELECT name FROM sources WHERE digest = source_digest), '')
        FROM token_judgements WHERE source_digest IN (SELECT digest FROM sources) OR id IN (
            SELECT max(id) FROM token_judgements GROUP BY {_IN_ANY_VERSION}
            HAVING NOT max(source_digest IN (SELECT digest FROM sources)))
        ORDER BY id"""
    )
    tokens = [
        Correction(n, verdict, JudgedToken.parse(token).phrase, name, n in live)
        for n, verdict, token, name in rows
    ]
    return tokens + [
        Correction(None, status, " and ".join(pair), "", True)
        for pair, status in marks(store).items()
    ]


def marks(store: Store) -> dict[WordPair, str]:
    return {(a, b): status for a, b, status in store.rows("SELECT a, b, status FROM pair_marks")}


def set_mark(connection: sqlite3.Connection, pair: WordPair, status: str | None) -> None:
    connection.execute("DELETE FROM pair_marks WHERE (a, b) IN (VALUES (?1, ?2), (?2, ?1))", pair)
    if status:
        connection.execute(
            "INSERT INTO pair_marks (a, b, status) VALUES (?, ?, ?)", [*pair, status]
        )


def _sentences(
    connection: sqlite3.Connection, source: int, document: str
) -> Iterator[tuple[tuple[str, int], int, int]]:
    """The key, document id and id of each sentence under a document name.

    The empty name stands for the file's own, which may change while its content does not.
    """
    seen: Counter[str] = Counter()
    for document_id, sentence_id, text in connection.execute(
        """SELECT documents.id, sentences.id, text FROM documents CROSS JOIN sentences
        ON sentences.id >= first_sentence AND sentences.id < first_sentence + documents.sentences
        WHERE source_id = ?1
        AND name = coalesce(nullif(?2, ''), (SELECT name FROM sources WHERE id = ?1))
        ORDER BY documents.id, sentences.id""",
        [source, document],
    ).fetchall():
        digest = hashlib.sha256(text.encode()).hexdigest()[:20]
        yield (digest, seen[digest]), document_id, sentence_id
        seen[digest] += 1


def _located(
    connection: sqlite3.Connection, condition: str, parameters: list[object]
) -> Iterator[tuple[int, str, JudgedToken, dict[str, int]]]:
    rows = connection.execute(
        f"""SELECT sources.id, document, judged.id, sentence_digest, occurrence, char_start,
            verdict, token
        FROM (SELECT id, {_JUDGED} FROM token_judgements WHERE {condition}) AS judged
        JOIN sources ON digest = source_digest ORDER BY 1, 2""",
        parameters,
    ).fetchall()
    read, places = None, {}
    for source, document, number, digest, occurrence, start, verdict, token in rows:
        if read != (source, document):
            read = source, document
            places = {key: ids for key, *ids in _sentences(connection, source, document)}
        if ids := places.get((digest, occurrence)):
            place = {"document": ids[0], "sentence": ids[1], "start": start}
            yield number, verdict, JudgedToken.parse(token), place


def _settle(
    connection: sqlite3.Connection, condition: str, parameters: list[object], in_effect: bool
) -> None:
    conjuncts = RowIds(connection, "conjuncts", Conjunct._fields)
    conjunctions = RowIds(connection, "conjunctions", ("word", "role"))
    for _, verdict, token, place in _located(connection, condition, parameters):
        found = f"SELECT {_KEY} FROM pair_tokens WHERE {_PLACE}"
        keys = connection.execute(found, place).fetchall()
        if verdict == "added" and in_effect and not keys:
            keys = [
                (
                    place["document"],
                    conjuncts[token.first],
                    conjuncts[token.second],
                    conjunctions[token.conjunction],
                )
            ]
            connection.execute(
                f"""INSERT INTO pair_tokens
                    ({_KEY}, sentence_id, char_start, char_end, in_list, method)
                VALUES (?, ?, ?, ?, ?, ?, ?, 0, 'user')""",
                [*keys[0], place["sentence"], place["start"], token.char_end],
            )
        elif verdict == "rejected" or not in_effect:
            connection.execute(f"DELETE FROM pair_tokens WHERE {_PLACE} AND method = 'user'", place)
        rejected = int(verdict == "rejected" and in_effect)
        connection.execute(f"UPDATE pair_tokens SET rejected = {rejected} WHERE {_PLACE}", place)
        for key in keys:
            _count_again(connection, *key)


def _count_again(
    connection: sqlite3.Connection, document: int, first: int, second: int, conjunction: int
) -> None:
    key, keyed = [document, first, second, conjunction], f"({_KEY}) = (?, ?, ?, ?)"
    connection.execute(f"DELETE FROM pair_counts WHERE {keyed}", key)
    connection.execute(
        f"""INSERT INTO pair_counts ({_KEY}, count, fingerprints)
        SELECT {_KEY}, count(*),
            group_concat((SELECT fingerprint(text) FROM sentences WHERE id = sentence_id), ' ')
        FROM pair_tokens WHERE {keyed} AND NOT rejected GROUP BY {_KEY}""",
        key,
    )
    mark_unsettled(connection, (first, second))
