"""Puts a judgement into effect on the stored tokens and counts, or takes it back."""

import sqlite3

from binolex.records import Conjunct, Coordination
from binolex.store.file.connection import numbers
from binolex.store.read import coordinations
from binolex.store.select.selection import Store
from binolex.store.write.fingerprints import fingerprint
from binolex.store.write.identifiers import RowIds
from binolex.store.write.judged import JudgedCoordination, JudgedPair
from binolex.store.write.phrases import mark_unsettled
from binolex.text.items import item_form

_KEY = "document_id, first_id, second_id, conjunction_id"
_PLACE = "document_id = :document AND sentence_id = :sentence AND char_start = :start"


def settle_pair(store: Store, place: dict[str, int], pair: JudgedPair, verdict: str | None) -> None:
    keys = list(store.rows(f"SELECT {_KEY} FROM pair_tokens WHERE {_PLACE}", place))
    if verdict == "added" and not keys:
        keys = [_add_token(store.connection, place, pair)]
    for key in keys:
        _mark(store, "pair_tokens", f"({_KEY}) = {numbers(key)} AND {_PLACE}", place, verdict)
        _count_again(store.connection, *key)


def settle_coordination(
    store: Store, place: dict[str, int], token: JudgedCoordination, verdict: str | None
) -> None:
    start = place["start"]
    if verdict == "added":
        ((text, language),) = store.rows(
            """SELECT text, language FROM sentences JOIN documents ON documents.id = document_id
            JOIN corpora ON corpora.id = corpus_id WHERE sentences.id = :sentence""",
            place,
        )
        spans = tuple((start + one, start + two) for one, two in token.spans)
        items = tuple(item_form(text[one:two], language) for one, two in spans)
        found = Coordination(
            place["sentence"], spans, items, token.conjunction, token.pos, "user", None
        )
        joiner = RowIds(store.connection, "conjunctions", ("word", "role"))[token.conjunction]
        row = coordinations.as_row(found, language, place["document"], joiner, fingerprint(text))
        coordinations.write_rows(store.connection, [row])
    same = f"{_PLACE} AND char_end = {start + token.extent:d}"
    _mark(store, "coordination_tokens", same, place, verdict)


def _mark(store: Store, table: str, token: str, place: dict[str, int], verdict: str | None) -> None:
    """A token that the user added goes when that no longer stands. Any other is only flagged."""
    if verdict != "added":
        store.connection.execute(f"DELETE FROM {table} WHERE {token} AND method = 'user'", place)
    rejected = int(verdict == "rejected")
    store.connection.execute(f"UPDATE {table} SET rejected = {rejected} WHERE {token}", place)


def _add_token(
    connection: sqlite3.Connection, place: dict[str, int], token: JudgedPair
) -> tuple[int, ...]:
    conjuncts = RowIds(connection, "conjuncts", Conjunct._fields)
    conjunction = RowIds(connection, "conjunctions", ("word", "role"))[token.conjunction]
    key = place["document"], conjuncts[token.first], conjuncts[token.second], conjunction
    connection.execute(
        f"""INSERT INTO pair_tokens ({_KEY}, sentence_id, char_start, char_end, in_list, method)
        VALUES (?, ?, ?, ?, ?, ?, ?, 0, 'user')""",
        [*key, place["sentence"], place["start"], token.char_end],
    )
    return key


def _count_again(
    connection: sqlite3.Connection, document: int, first: int, second: int, conjunction: int
) -> None:
    key, keyed = [document, first, second, conjunction], f"({_KEY}) = (?, ?, ?, ?)"
    connection.execute(f"DELETE FROM pair_counts WHERE {keyed}", key)
    connection.execute(
        f"""INSERT INTO pair_counts ({_KEY}, count, in_lists, fingerprints)
        SELECT {_KEY}, count(*), sum(in_list),
            group_concat((SELECT fingerprint(text) FROM sentences WHERE id = sentence_id), ' ')
        FROM pair_tokens WHERE {keyed} AND NOT rejected GROUP BY {_KEY}""",
        key,
    )
    mark_unsettled(connection, (first, second))
