"""The user's own judgements of tokens, and their effect on the counts."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from binolex.errors import RequestError
from binolex.records import Conjunct
from binolex.store.connection import WITH_SENTENCES, insertion, numbers
from binolex.store.fingerprints import sentence_digest
from binolex.store.identifiers import RowIds
from binolex.store.marks import marks
from binolex.store.pairs import SIDES, sides
from binolex.store.phrases import mark_unsettled
from binolex.store.selection import Selectable, Store, store_of

Verdict = Literal["rejected", "added"]
_KEY = "document_id, first_id, second_id, conjunction_id"
_PLACE = "document_id = :document AND sentence_id = :sentence AND char_start = :start"


class Judged(NamedTuple):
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

    def stored(self) -> str:
        return json.dumps([self.char_end, self.first, self.second, self.conjunction])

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


def judged(store: Store, condition: str, *parameters: object) -> list[Judged]:
    sql = f"SELECT {', '.join(Judged._fields)} FROM judgements WHERE {condition} ORDER BY id"
    return list(map(Judged._make, store.rows(sql, parameters)))


def keep(store: Store, row: Judged) -> int:
    """Unless that token is judged already."""
    sql = f"{insertion('judgements', Judged._fields)} ON CONFLICT DO NOTHING"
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
        same = "(source_digest, place, sentence_digest, occurrence, char_start) = (?, ?, ?, ?, ?)"
        earlier = self.store.value(f"SELECT id FROM judgements WHERE {same}", [digest, place, *key])
        self.store.connection.execute("DELETE FROM judgements WHERE id = ?", [earlier])
        row = Judged(earlier, digest, place, None, name, *key, verdict, token.stored())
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

    def _places(self, row: Judged) -> Iterator[dict[str, int]]:
        """One in each corpus that holds the file."""
        for document in self.store.column(
            """SELECT documents.id FROM sources CROSS JOIN documents ON source_id = sources.id
            WHERE digest = ? AND place = ?""",
            [row.source_digest, row.place],
        ):
            for sentence in self._sentences(document)[row.sentence_digest][row.occurrence :][:1]:
                yield {"document": document, "sentence": sentence, "start": row.char_start}

    def _settle(self, row: Judged, in_effect: bool) -> None:
        connection = self.store.connection
        rejected = int(row.verdict == "rejected" and in_effect)
        for place in self._places(row):
            keys = list(self.store.rows(f"SELECT {_KEY} FROM pair_tokens WHERE {_PLACE}", place))
            if row.verdict == "added" and in_effect and not keys:
                keys = [_add_token(connection, place, JudgedToken.parse(row.token))]
            for key in keys:
                token = f"({_KEY}) = {numbers(key)} AND {_PLACE}"
                if row.verdict == "rejected" or not in_effect:
                    own = f"DELETE FROM pair_tokens WHERE {token} AND method = 'user'"
                    connection.execute(own, place)
                connection.execute(
                    f"UPDATE pair_tokens SET rejected = {rejected} WHERE {token}", place
                )
                _count_again(connection, *key)


def corrections(store: Selectable) -> list[Correction]:
    """Every judgement of a token, and every mark on a pair, in the whole store."""
    store = store_of(store)
    rows = store.rows(
        """SELECT judgements.id, verdict, token, coalesce(nullif(document, ''), name, ''),
            place NOT NULL AND name NOT NULL
        FROM judgements LEFT JOIN sources ON digest = source_digest GROUP BY judgements.id"""
    )
    return [
        Correction(number, verdict, JudgedToken.parse(token).phrase, name, bool(is_active))
        for number, verdict, token, name, is_active in rows
    ] + [
        Correction(None, status, " and ".join(pair), "", True)
        for pair, status in marks(store).items()
    ]


def _add_token(
    connection: sqlite3.Connection, place: dict[str, int], token: JudgedToken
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
        f"""INSERT INTO pair_counts ({_KEY}, count, fingerprints)
        SELECT {_KEY}, count(*),
            group_concat((SELECT fingerprint(text) FROM sentences WHERE id = sentence_id), ' ')
        FROM pair_tokens WHERE {keyed} AND NOT rejected GROUP BY {_KEY}""",
        key,
    )
    mark_unsettled(connection, (first, second))
