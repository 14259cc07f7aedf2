"""The user's own judgements of tokens, and their effect on the counts."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from binolex.errors import RequestError
from binolex.records import Conjunct, Coordination
from binolex.store import coordinations
from binolex.store.connection import WITH_SENTENCES, insertion, numbers
from binolex.store.fingerprints import fingerprint, sentence_digest
from binolex.store.identifiers import RowIds
from binolex.store.judged import JudgedCoordination, JudgedPair, JudgedToken, parse_token
from binolex.store.marks import marks
from binolex.store.pairs import SIDES, sides
from binolex.store.phrases import mark_unsettled
from binolex.store.selection import Selectable, Store, store_of
from binolex.text.items import item_form

Verdict = Literal["rejected", "added"]
_KEY = "document_id, first_id, second_id, conjunction_id"
_PLACE = "document_id = :document AND sentence_id = :sentence AND char_start = :start"


class JudgementRow(NamedTuple):
    """A row of the table `judgements`, which schema/002_phrases.sql explains."""

    id: int | None
    source_digest: str
    place: int | None
    lapsed_from: str | None
    document: str
    sentence_digest: str
    occurrence: int
    char_start: int
    verdict: str
    token: str
    extent: int


@dataclass(frozen=True)
class Correction:
    """A judgement of a token, or a mark on a pair."""

    id: int | None  # None for a mark, which is undone by its two words
    verdict: str
    phrase: str
    document: str
    active: bool  # false while its sentence is not in the store


def tokens_at(store: Store, sentence_id: int, start: int) -> list[tuple[JudgedToken, bool]]:
    """Those that start here, two words first, each with whether it is rejected."""
    here = """document_id = (SELECT document_id FROM sentences WHERE id = ?1)
        AND sentence_id = ?1 AND char_start = ?2"""
    rows = store.rows(
        f"SELECT char_end, rejected, {SIDES.format('pair_tokens')} WHERE {here}",
        [sentence_id, start],
    )
    found: list[tuple[JudgedToken, bool]] = [
        (JudgedPair(end, *sides(columns)), bool(out)) for end, out, *columns in rows
    ]
    for out in (False, True):
        wanted = f"{here} AND rejected = ?3"
        for row, joiner in coordinations.stored_rows(store, wanted, [sentence_id, start, out]):
            held = coordinations.as_coordination(row, sentence_id, joiner)
            spans = tuple((one - start, two - start) for one, two in held.spans)
            found.append(
                (JudgedCoordination(row.char_end, held.items, spans, joiner, row.pos), out)
            )
    return found


def judged(store: Store, condition: str, *parameters: object) -> list[JudgementRow]:
    sql = f"SELECT {', '.join(JudgementRow._fields)} FROM judgements WHERE {condition} ORDER BY id"
    return list(map(JudgementRow._make, store.rows(sql, parameters)))


def keep(store: Store, row: JudgementRow) -> int:
    """Unless that token is judged already."""
    sql = f"{insertion('judgements', JudgementRow._fields)} ON CONFLICT DO NOTHING"
    return store.connection.execute(sql, row).lastrowid or 0


class Judging:
    """For use within one transaction, since it reads each document only once."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._sentences = cache(self._read_sentences)

    def record(self, sentence_id: int, start: int, verdict: Verdict, token: JudgedToken) -> int:
        """Keep a judgement, put it into effect, and return its id."""
        digest, place, document, name, sentence = next(
            self.store.rows(
                """SELECT digest, place, document_id,
                    coalesce(nullif(documents.name, sources.name), ''), sentence_digest(text)
                FROM sentences JOIN documents ON documents.id = document_id
                JOIN sources ON sources.id = source_id WHERE sentences.id = ?""",
                [sentence_id],
            )
        )
        key = sentence, self._sentences(document)[sentence].index(sentence_id), start
        # A token that is judged again keeps its id, so that an earlier hint to undo it still holds.
        earlier = self.store.value(
            """SELECT id FROM judgements WHERE (source_digest, place) = (?, ?)
            AND (sentence_digest, occurrence, char_start, extent) = (?, ?, ?, ?)""",
            [digest, place, *key, token.extent],
        )
        self.store.connection.execute("DELETE FROM judgements WHERE id = ?", [earlier])
        row = JudgementRow(
            earlier, digest, place, None, name, *key, verdict, token.stored(), token.extent
        )
        self._settle(row, in_effect=True)
        return keep(self.store, row)

    def undo(self, judgement_id: int) -> None:
        if not (found := judged(self.store, "id = ?", judgement_id)):
            raise RequestError(
                f"There is no judgement {judgement_id}. Check its number.", see="corrections()"
            )
        self._settle(found[0], in_effect=False)
        self.store.connection.execute("DELETE FROM judgements WHERE id = ?", [judgement_id])

    def apply(self, digest: str) -> None:
        """Puts a source's judgements into effect. Doing so twice changes nothing."""
        for row in judged(self.store, "source_digest = ?", digest):
            self._settle(row, in_effect=True)

    def _read_sentences(self, document: int) -> dict[str, list[int]]:
        found = defaultdict(list)
        for sentence, text in self.store.rows(
            f"SELECT sentences.id, text FROM documents {WITH_SENTENCES} WHERE documents.id = ?",
            [document],
        ):
            found[sentence_digest(text)].append(sentence)
        return found

    def _places(self, row: JudgementRow) -> Iterator[dict[str, int]]:
        """One in each corpus that holds the file."""
        for document in self.store.column(
            """SELECT documents.id FROM sources CROSS JOIN documents ON source_id = sources.id
            WHERE digest = ? AND place = ?""",
            [row.source_digest, row.place],
        ):
            for sentence in self._sentences(document)[row.sentence_digest][row.occurrence :][:1]:
                yield {"document": document, "sentence": sentence, "start": row.char_start}

    def _settle(self, row: JudgementRow, in_effect: bool) -> None:
        token = parse_token(row.token)
        verdict = row.verdict if in_effect else None
        for place in self._places(row):
            if isinstance(token, JudgedPair):
                _settle_pair(self.store, place, token, verdict)
            else:
                _settle_coordination(self.store, place, token, verdict)


def _settle_pair(
    store: Store, place: dict[str, int], pair: JudgedPair, verdict: str | None
) -> None:
    keys = list(store.rows(f"SELECT {_KEY} FROM pair_tokens WHERE {_PLACE}", place))
    if verdict == "added" and not keys:
        keys = [_add_token(store.connection, place, pair)]
    for key in keys:
        _mark(store, "pair_tokens", f"({_KEY}) = {numbers(key)} AND {_PLACE}", place, verdict)
        _count_again(store.connection, *key)


def _settle_coordination(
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


def corrections(store: Selectable) -> list[Correction]:
    """Every judgement of a token, and every mark on a pair, in the whole store."""
    store = store_of(store)
    rows = store.rows(
        """SELECT judgements.id, verdict, token, coalesce(nullif(document, ''), name, ''),
            place NOT NULL AND name NOT NULL
        FROM judgements LEFT JOIN sources ON digest = source_digest GROUP BY judgements.id"""
    )
    return [
        Correction(number, verdict, parse_token(token).phrase, name, bool(is_active))
        for number, verdict, token, name, is_active in rows
    ] + [
        Correction(None, status, " and ".join(pair), "", True)
        for pair, status in marks(store).items()
    ]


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
