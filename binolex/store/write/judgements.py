"""Keeps the user's own judgements of tokens, and finds the sentences that they are about."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from binolex.errors import RequestError
from binolex.store.file.connection import WITH_SENTENCES, insertion
from binolex.store.read import coordinations
from binolex.store.read.pairs import SIDES, sides
from binolex.store.select.selection import Selectable, Store, store_of
from binolex.store.write.fingerprints import sentence_digest
from binolex.store.write.judged import JudgedCoordination, JudgedPair, JudgedToken, parse_token
from binolex.store.write.judged_counts import settle_coordination, settle_pair
from binolex.store.write.marks import marks

Verdict = Literal["rejected", "added"]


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
                settle_pair(self.store, place, token, verdict)
            else:
                settle_coordination(self.store, place, token, verdict)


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
