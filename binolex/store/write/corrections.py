"""The user's corrections: tokens that are rejected or added.

Each is an event with its time, and of two about one token the later stands. So it makes no
difference in which order stores are merged.
"""

import json
import time
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, partial
from itertools import repeat
from typing import Literal, NamedTuple

from binolex.errors import RequestError
from binolex.records import Coordination, Span
from binolex.store.file.connection import insertion, tables
from binolex.store.select.selection import Store
from binolex.store.write.anchors import Anchor, CorrectedToken, SourceSentence, SourceText
from binolex.store.write.fingerprints import fingerprint, sentence_digest
from binolex.store.write.uses import (
    BY_USER,
    UseRow,
    mark_unsettled,
    stored_uses,
    use_row,
    write_uses,
)
from binolex.text.items import pair_spans

Verdict = Literal["rejected", "added"]
WITHDRAWN = "withdrawn"
# Joins a correction to its source. One whose sentence has gone stays with an earlier version.
IS_ABOUT = "(digest = source_digest OR instr(earlier, substr(source_digest, 1, 12)))"

_COLUMNS = ("id", "uid", "made", "verdict", "source_digest", "token", "phrase", *Anchor._fields)
_KEEP = f"""{insertion("corrections", _COLUMNS)}
    ON CONFLICT (source_digest, place, sentence_digest, occurrence, char_start, phrase) DO UPDATE
    SET made = excluded.made, verdict = excluded.verdict, token = excluded.token
    WHERE (excluded.made, excluded.verdict) > (made, verdict)"""


class Event(NamedTuple):
    id: int | None  # what the user knows it by, in this store
    uid: int
    made: int
    verdict: str
    source_digest: str
    token: CorrectedToken
    anchor: Anchor


@dataclass(frozen=True)
class Correction:
    """A token that was rejected or added, or a mark on a pair."""

    id: int | None  # None for a mark, which is undone by its two words
    verdict: str
    phrase: str
    document: str
    active: bool  # false while its sentence is not in the store


def next_timestamp(store: Store, table: str) -> int:
    """In microseconds, and later than all in the table, even if another clock was ahead."""
    return max(
        time.time_ns() // 1000, store.value(f"SELECT coalesce(max(made), 0) + 1 FROM {table}")
    )


def events(store: Store, condition: str, *parameters: object) -> list[Event]:
    sql = f"SELECT {', '.join(_COLUMNS)} FROM corrections WHERE {condition} ORDER BY made, verdict"
    return [
        Event._make([*row[:5], CorrectedToken.parse(row[5]), Anchor._make(row[7:])])
        for row in store.rows(sql, parameters)
    ]


def save_event(store: Store, event: Event) -> None:
    """Saves it, unless a later event is about the same token. The row for a token keeps its id."""
    token = event.token
    store.connection.execute(_KEEP, [*event[:5], json.dumps(token), token.phrase, *event.anchor])


def tokens_at(store: Store, sentence_id: int, start: int) -> list[tuple[CorrectedToken, bool]]:
    """The coordinations that start here, pairs of words first, each with whether it is rejected."""
    rows = stored_uses(
        store.connection,
        """document_id = (SELECT document_id FROM sentences WHERE id = :sentence)
            AND sentence_id = :sentence AND char_start = :start""",
        {"sentence": sentence_id, "start": start},
    )
    rows.sort(key=lambda row: row.type.shape)
    return [(CorrectedToken.of(row.type, _spans(row)), not row.times) for row in rows]


def _spans(row: UseRow) -> tuple[Span, ...]:
    if row.spans:
        return tuple(map(tuple, json.loads(row.spans)))
    return pair_spans(row.char_start, row.char_end or 0, *row.type.forms)


class Corrector:
    """For use within one transaction, since it reads each document only once."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.text_of = cache(partial(SourceText, store))

    def record(self, sentence_id: int, start: int, verdict: Verdict, token: CorrectedToken) -> int:
        """Keep a correction, put it into effect, and return its id."""
        ((source, digest, place, text),) = self.store.rows(
            """SELECT source_id, digest, place, text FROM sentences
            JOIN documents ON documents.id = document_id JOIN sources ON sources.id = source_id
            WHERE sentences.id = ?""",
            [sentence_id],
        )
        sentence = SourceSentence(sentence_id, place, text, sentence_digest(text))
        anchor = self.text_of(source).anchor(sentence, start, token)
        made = next_timestamp(self.store, "corrections")
        save_event(self.store, event := Event(None, made, made, verdict, digest, token, anchor))
        self._apply(event)
        return int(self.store.value("SELECT id FROM corrections WHERE made = ?", [made]))

    def undo(self, number: int) -> None:
        if not (found := events(self.store, "id = ? AND verdict != ?", number, WITHDRAWN)):
            raise RequestError(
                f"There is no judgement {number}. Check its number.", see="corrections()"
            )
        withdrawal = {"verdict": WITHDRAWN, "made": next_timestamp(self.store, "corrections")}
        tables(self.store.connection).table("corrections").update(number, withdrawal)
        self._apply(found[0]._replace(verdict=WITHDRAWN))

    def receive(
        self, digest: str, arriving: Iterable[Event] = (), old: SourceText | None = None
    ) -> list[Event]:
        """Puts all corrections of this content into effect, and returns those that have no place.

        The events `arriving` were made elsewhere: in a copy of the same content, or in the version
        `old`.
        """
        whole = "SELECT id FROM sources WHERE digest = ? AND has_text AND NOT is_partial"
        source, lapsed = self.store.value(whole, [digest]), []
        unsure = "source_digest = ? AND (length(sentence_digest) < 20 OR nth IS NULL)"
        held = events(self.store, unsure, digest) if source else []
        for event, made_in in [*zip(held, repeat(None)), *zip(arriving, repeat(old))]:
            token, anchor = event.token, event.anchor
            if not source:
                anchor = self._one_place(event, digest, is_same=old is None)
            elif found := self.text_of(source).reanchored(anchor, token, made_in):
                token, anchor = self.text_of(source).completed(found, token), found
            else:
                if event.verdict != WITHDRAWN:
                    lapsed.append(event)
                continue
            self.store.connection.execute("DELETE FROM corrections WHERE id = ?", [event.id])
            save_event(self.store, event._replace(source_digest=digest, token=token, anchor=anchor))
        for event in events(self.store, "source_digest = ?", digest):
            self._apply(event)
        return lapsed

    def _one_place(self, event: Event, digest: str, is_same: bool) -> Anchor:
        """The anchor for an event in a source without text, so that it never applies twice.

        An anchor from an earlier version is only a guess there. One from the same version is true,
        and replaces the guess.
        """
        same_event = "source_digest = ? AND uid = ? AND phrase = ? AND id IS NOT ?"
        for held in events(self.store, same_event, digest, event.uid, event.token.phrase, event.id):
            if not is_same:
                return held.anchor
            if held.anchor != event.anchor:
                self._apply(held._replace(verdict=WITHDRAWN))
                self.store.connection.execute("DELETE FROM corrections WHERE id = ?", [held.id])
                save_event(self.store, held._replace(anchor=event.anchor))
        return event.anchor

    def _apply(self, event: Event) -> None:
        """Applies it in each corpus that holds the file. Doing so twice changes nothing."""
        anchor, token = event.anchor, event.token
        for source, has_text, document in list(
            self.store.rows(
                """SELECT sources.id, has_text, documents.id FROM sources
                CROSS JOIN documents ON source_id = sources.id WHERE digest = ? AND place = ?""",
                [event.source_digest, anchor.place],
            )
        ):
            if not has_text:
                self._apply_to_counts(event, document)
            elif sentence := self.text_of(source).sentence_at(anchor, token):
                start = anchor.char_start
                spans = tuple((start + one, start + two) for one, two in token.spans)
                found = Coordination(0, spans, token.type, "user")
                row = use_row(found, document, sentence.id, fingerprint(sentence.text))
                self._update_use(row, "char_end = :end", event.verdict)

    def _apply_to_counts(self, event: Event, document: int) -> None:
        anchor, own = event.anchor, event.token.type
        if anchor.nth is None:
            row = added_without_text(UseRow(own, document, in_list=0), anchor)
        else:
            row = UseRow(own, document, sentence_id=0, char_start=anchor.nth)
        same_words = """EXISTS (SELECT 1 FROM spelled_types AS own WHERE own.type_id = uses.type_id
            AND forms = :forms AND conjunction = :conjunction)"""
        self._update_use(row, same_words, event.verdict)

    def _update_use(self, row: UseRow, same: str, verdict: str) -> None:
        """Brings a use in line with a verdict.

        A use that the user added is deleted once the verdict is no longer "added". An extracted use
        stays, and counts 0 while it is rejected.
        """
        connection = self.store.connection
        here = f"(document_id, sentence_id, char_start) = (:document, :sentence, :start) AND {same}"
        names = "document", "sentence", "start", "end"
        values: dict[str, object] = dict(zip(names, row[1:5], strict=True))
        values |= {"forms": "\t".join(row.type.forms), "conjunction": row.type.conjunction[0]}
        types = self.store.column(f"SELECT type_id FROM uses WHERE {here}", values)
        if verdict != "added":
            connection.execute(f"DELETE FROM uses WHERE {here} AND method = {BY_USER}", values)
        elif not types and row.method == BY_USER:
            write_uses(connection, [row])
        values["count"] = verdict != "rejected"
        connection.execute(f"UPDATE uses SET count = :count WHERE {here}", values)
        mark_unsettled(connection, types)


def added_without_text(row: UseRow, anchor: Anchor) -> UseRow:
    """In a source with no text, a token that the user added has the place of its correction."""
    return row._replace(
        sentence_id=-1 - anchor.occurrence,
        char_start=anchor.char_start,
        char_end=None,
        method=BY_USER,
        spans=None,
    )


def token_corrections(store: Store) -> list[Correction]:
    rows = store.rows(
        f"""SELECT corrections.id, verdict, phrase, coalesce(nullif(document, ''), name, ''),
            max(place NOT NULL AND digest = source_digest)
        FROM corrections LEFT JOIN sources ON {IS_ABOUT} WHERE verdict != ?
        GROUP BY corrections.id""",
        [WITHDRAWN],
    )
    return [
        Correction(n, verdict, phrase, name, bool(active))
        for n, verdict, phrase, name, active in rows
    ]
