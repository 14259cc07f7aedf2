"""Decides what goes into an export that has no text. docs/sharing.md says what that is."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import blake2b

import numpy as np

from binolex.errors import RequestError, did_you_mean
from binolex.records import Batch, CoordinationType, Coverage, Document, TokenType, Value
from binolex.store.models.records import models
from binolex.store.select.conditions import Condition
from binolex.store.select.metadata import document_metadata, metadata_keys
from binolex.store.select.subcorpus import Subcorpus
from binolex.store.sharing.copying import Copy, StoredDocument
from binolex.store.sharing.safe_words import is_ordinary, safe_words, widespread_sets
from binolex.store.sources.records import REDACTED_SUFFIX, REDACTED_WORD, new_mark
from binolex.store.sources.versions import without_digests
from binolex.store.write.anchors import Anchor, SourceText
from binolex.store.write.corrections import Event, added_without_text
from binolex.store.write.fingerprints import keyed_fingerprint
from binolex.store.write.uses import BY_USER, UseRow, without_places, write_uses
from binolex.store.write.writer import Writer
from binolex.text.items import type_key
from binolex.text.spelling import field_name

GROUPING_KEYS = (
    *("year", "date", "decade", "century", "period", "author", "genre", "register", "type"),
    *("category", "topic", "domain", "medium", "language", "variety", "country", "gender"),
)

_BESIDE_KEYS = {"id", "files", "words"}  # what else `keep` may name
_OF_TIME = ("year", "date", "decade", "century", "period")
_CONTACT = re.compile(r"[@\\]|://|^~?/|/.*/|\w\w\.\w|^\d+ \w+ ")  # also a file, a host, a house
_LONG_NUMBER, _NO_DATE = re.compile(r"(?:\d\D*){5}"), re.compile(r"\d{5}|(?:\d\D*){9}")
_WORDS_IN_A_LABEL, _WORDS_IN_A_NAME = 3, 6
_MOST_WORDS_QUOTED = 3  # of a phrase pair or a list that is not widespread
_SHORT_FILE = 5_000  # words. The word list of a shorter one would all but spell it out.


class Redaction:
    def __init__(self, subcorpus: Subcorpus, keep: Iterable[str]) -> None:
        self._subcorpus = subcorpus
        self.named = set(map(field_name, keep))
        self.secret = os.urandom(16)
        keys = metadata_keys(subcorpus.store, subcorpus.with_copies)
        for key in self.named - {*keys, *_BESIDE_KEYS}:
            hint = did_you_mean(key, [*keys, *_BESIDE_KEYS])
            raise RequestError(f"No document has the metadata key {key!r}.{hint}", see="keep")
        self.kept = sorted(key for key in keys if key in self.named or key in GROUPING_KEYS)
        self.left_out = sorted(set(keys) - set(self.kept))
        for key in sorted(_keys_of_models(subcorpus).intersection(self.left_out)):
            raise RequestError(
                f"The order model weighs documents by {key!r}, which would be left out. Keep it.",
                see="keep",
            )

    def keeps_word(self, word: str) -> bool:
        return "words" in self.named or word in self._words or word.strip("-.") in self._words

    def keeps(self, own: CoordinationType, language: str) -> bool:
        words, is_plain = " ".join(own.forms).split(), own.pos != "PROPN"
        is_brief = len(words) <= _MOST_WORDS_QUOTED and is_plain
        is_asked_for = "words" in self.named and len(words) == 2
        if not (is_brief or is_asked_for or type_key(own) in self._sets):
            return False
        return all(self.keeps_word(w) or (is_plain and is_ordinary(w, language)) for w in words)

    def value(self, key: str, value: Value) -> Value:
        """A short label stays. Other values become hashes, so one author still counts as one."""
        text, most = str(value), _WORDS_IN_A_NAME if key == "author" else _WORDS_IN_A_LABEL
        numbers = _NO_DATE if key in _OF_TIME else _LONG_NUMBER
        is_label = len(text.split()) <= most and not (_CONTACT.search(text) or numbers.search(text))
        if is_label or key in self.named:
            return value
        hashed = blake2b(text.lower().encode(), digest_size=5, key=self.secret)
        return f"withheld-{hashed.hexdigest()}"

    def of(self, copies: list[Copy], language: str) -> Iterator[Copy]:
        """Redacts a corpus's sources. Short files share a list of words, held by the first."""
        short = {copy.source.id: copy for copy in copies if self._is_short(copy)}
        word_list, shared = f"{new_mark()} {len(short)}", Counter[str]()
        for copy in short.values():
            shared.update(copy.word_counts(language))
        in_turn = sorted(copies, key=lambda copy: (copy.source.name, copy.source.digest))
        for number, copy in enumerate(in_turn, 1):
            source, words = copy.source, None
            if source.coverage is not None:  # n-grams are counts already
                yield copy
                continue
            if source.id in short:
                source, words, shared = replace(source, word_list=word_list), shared, Counter()
            if "files" not in self.named:
                stand_in = self._stand_in(source.digest)
                name = str(number).zfill(len(str(len(copies))))
                source = replace(source, name=name, digest=stand_in, file_digest=stand_in)
                source = replace(source, earlier=without_digests(source.earlier))
            yield _RedactedCopy(
                copy.other, source, copy.documents, self, language, copy.source.name, words
            )

    def _is_short(self, copy: Copy) -> bool:
        has_own_words = copy.holds & Coverage.WORDS and not copy.source.word_list
        size = sum(document.words for document in copy.documents)
        return bool(has_own_words) and size < _SHORT_FILE and "files" not in self.named

    def _stand_in(self, digest: str) -> str:
        """Takes the place of a digest. It is the same for a file that two corpora hold."""
        listed = self._subcorpus.store.column(
            "SELECT marks FROM sources WHERE digest = ?", [digest]
        )
        return min(" ".join(listed).split()) + REDACTED_SUFFIX

    @cached_property
    def _words(self) -> set[str]:
        selection, corpora = self._subcorpus.selection, self._subcorpus.corpora
        languages = {corpus.language for corpus in corpora if corpus.kind == "text"}
        groups = (
            [c for c in corpora if (c.language, c.kind) == (own, "text")] for own in languages
        )
        return set[str]().union(*(safe_words(Subcorpus(selection, own)) for own in groups))

    @cached_property
    def _sets(self) -> set[int]:
        return widespread_sets(self._subcorpus)


@dataclass(frozen=True)
class _RedactedCopy(Copy):
    redaction: Redaction
    language: str
    file_name: str
    shared_words: Counter[str] | None  # in the place of its own

    def write(self, writer: Writer) -> None:
        lost = Coverage.SENTENCES | Coverage.TAGS | Coverage.RARE_PHRASES
        lost |= Coverage.NOTHING if "words" in self.redaction.named else Coverage.RARE_WORDS
        writer.holds = self.holds & ~lost
        self._write_words(writer)
        ids = {d.id: writer.write_document(self._labelled(d), d.words) for d in self.documents}
        for rows in self.uses():
            is_kept = {own: self._keeps(own) for own in {row.type for row in rows}}
            kept = [self._with_keyed_fingerprint(row) for row in rows if is_kept[row.type]]
            placed = self._without_places(kept) if self.source.holds & Coverage.SENTENCES else kept
            moved = [row._replace(document_id=ids[row.document_id]) for row in placed]
            write_uses(writer.connection, moved)

    def corrections(self) -> list[Event]:
        return [
            event._replace(anchor=self._text.without_text(event.anchor, event.token))
            for event in super().corrections()
            if self._keeps(event.token.type)
        ]

    def _keeps(self, own: CoordinationType) -> bool:
        return self.source.format == "abridged" or self.redaction.keeps(own, self.language)

    def _write_words(self, writer: Writer) -> None:
        """Writes the words alphabetically. In order of use they would spell out the text."""
        own = self.word_counts(writer.language) if self.shared_words is None else self.shared_words
        totals = Counter[str]()
        for word, count in own.items():
            totals[word if self.redaction.keeps_word(word) else REDACTED_WORD] += count
        words = sorted(totals)
        types = [TokenType(word, "") for word in words]
        writer.write(Batch.of_counts(types, np.array([totals[word] for word in words], int)))

    def _labelled(self, stored: StoredDocument) -> Document:
        redaction, name = self.redaction, self.source.name
        if stored.name != self.file_name:
            name = stored.name if "id" in redaction.named else f"{name}.{stored.place + 1}"
        metadata = document_metadata(self.other, stored.id)
        kept = {k: redaction.value(k, v) for k, v in metadata.items() if k in redaction.kept}
        return Document(name, kept, stored.place, stored.stands_for)

    def _with_keyed_fingerprint(self, row: UseRow) -> UseRow:
        if row.fingerprint is None:
            return row
        key = type_key(row.type)
        return row._replace(
            fingerprint=keyed_fingerprint(row.fingerprint, self.redaction.secret, key)
        )

    def _without_places(self, rows: list[UseRow]) -> list[UseRow]:
        added = [
            added_without_text(row, self._added[row.sentence_id, row.char_start])
            for row in rows
            if row.method == BY_USER and (row.sentence_id, row.char_start) in self._added
        ]
        return without_places(row for row in rows if row.method != BY_USER) + added

    @cached_property
    def _added(self) -> dict[tuple[int, int], Anchor]:
        """The anchors of the tokens that the user added, by sentence and start."""
        return {
            (sentence.id, event.anchor.char_start): event.anchor
            for event in self.corrections()
            if event.verdict == "added"
            and (sentence := self._text.sentence_at(event.anchor, event.token))
        }

    @cached_property
    def _text(self) -> SourceText:
        return SourceText(self.other, self.source.id)


def _keys_of_models(subcorpus: Subcorpus) -> set[str]:
    within = (
        model for model in models(subcorpus.store) if set(model.corpora) <= set(subcorpus.names)
    )
    balances = [model.settings.get("balance", {}) for model in within]
    groups = {field_name(own["by"]) for own in balances if own.get("by")}
    return groups | {
        field_name(Condition.parse(own["older"]).key) for own in balances if own.get("older")
    }
