"""Where in its source a correction lies, and how it is found again in another version."""

import json
from collections import defaultdict
from functools import cache, cached_property
from typing import NamedTuple

from binolex.records import CoordinationType, Item, Shape, Span, Words
from binolex.store.file.connection import WITH_SENTENCES
from binolex.store.select.selection import Store
from binolex.store.write.fingerprints import sentence_digest
from binolex.store.write.uses import BY_USER, stored_uses
from binolex.text.items import as_pair, item_form, longer_type

_LEAST_LIKENESS = 70  # in 100, for a sentence to be an edit of another
_REST = "…"  # of an item, in a counts-only export of format 2
_FULL_DIGEST = len(sentence_digest(""))


class Token(NamedTuple):
    """A coordination that is rejected or added. Its spans count from its own start."""

    type: CoordinationType
    spans: tuple[Span, ...]

    @classmethod
    def parse(cls, stored: str) -> "Token":
        (items, conjunction, shape), spans = json.loads(stored)
        own = CoordinationType(tuple(map(Item._make, items)), tuple(conjunction), Shape(shape))
        return cls(own, tuple(map(tuple, spans)))

    @classmethod
    def of(cls, own: CoordinationType, spans: tuple[Span, ...]) -> "Token":
        start, items = spans[0][0], tuple(map(Item.as_read, own.items))
        return cls(own._replace(items=items), tuple((a - start, b - start) for a, b in spans))

    @property
    def length(self) -> int:
        return self.spans[-1][1]

    @property
    def phrase(self) -> str:
        first, last = as_pair(self.type.forms)
        return " ".join(filter(None, [first, self.type.conjunction[0], last]))


class Anchor(NamedTuple):
    """Columns of the table `corrections`, which schema/current.sql explains."""

    place: int | None
    document: str
    sentence_digest: str
    occurrence: int
    char_start: int
    nth: int | None
    sentence: str | None = None
    others: str = ""


class Sentence(NamedTuple):
    id: int
    text: str
    digest: str


class SourceText:
    """The sentences of one source. It reads each document once, so is for one transaction."""

    def __init__(self, store: Store, source_id: int) -> None:
        self._store, self._source_id = store, source_id
        self._sentences = cache(self._read_sentences)
        self._by_digest = cache(self._sort_sentences)

    @cached_property
    def documents(self) -> dict[int, tuple[int, str]]:
        """By place, each one's id, and its name unless that is the file's."""
        rows = self._store.rows(
            """SELECT place, documents.id, coalesce(nullif(documents.name, sources.name), '')
            FROM sources CROSS JOIN documents ON source_id = sources.id WHERE sources.id = ?
            ORDER BY place""",
            [self._source_id],
        )
        return {place: (number, name) for place, number, name in rows}

    def sentence_at(self, anchor: Anchor, token: Token) -> Sentence | None:
        """For an anchor that was made in this content."""
        found = self._candidates(anchor.place, anchor, token)
        return next(iter(found[anchor.occurrence :]), None)

    def anchor(self, place: int, sentence: Sentence, start: int, token: Token) -> Anchor:
        document, name = self.documents[place]
        written = sentence.text[start : start + token.length]
        others = (own.digest for own in self._sentences(place) if written in own.text)
        occurrence = self._by_digest(place)[sentence.digest].index(sentence)
        nth = self._nth(document, sentence.id, start, token)
        listed = " ".join(sorted(set(others) - {sentence.digest}))
        return Anchor(place, name, sentence.digest, occurrence, start, nth, sentence.text, listed)

    def without_text(self, anchor: Anchor, token: Token) -> Anchor:
        """The same place, known only by what the counts show anyway and by an offset."""
        bare = Anchor(anchor.place, "", "", anchor.occurrence, anchor.char_start, anchor.nth)
        if sentence := self.sentence_at(anchor, token):
            return bare._replace(
                occurrence=self._candidates(bare.place, bare, token).index(sentence)
            )
        return bare

    def followed(self, anchor: Anchor, token: Token) -> Anchor | None:
        """For an anchor that was made in any version of this source."""
        places = self._places(anchor)
        for place in places:
            found = self._candidates(place, anchor, token)
            if anchor.occurrence < len(found):
                return self.anchor(place, found[anchor.occurrence], anchor.char_start, token)
        return self._edited(anchor, token, places) if anchor.sentence else None

    def _places(self, anchor: Anchor) -> list[int]:
        """Of the documents that it may be in, the nearest first."""
        if len(anchor.sentence_digest) < _FULL_DIGEST:
            return [anchor.place] if anchor.place in self.documents else []
        named = [place for place, (_, name) in self.documents.items() if name == anchor.document]
        return sorted(named, key=lambda place: abs(place - (anchor.place or 0)))

    def _candidates(self, place: int | None, anchor: Anchor, token: Token) -> list[Sentence]:
        if place is None or place not in self.documents:
            return []
        if len(anchor.sentence_digest) == _FULL_DIGEST:
            return self._by_digest(place).get(anchor.sentence_digest, [])
        return [
            own
            for own in self._sentences(place)
            if own.digest.startswith(anchor.sentence_digest)
            and self._has(own.text[anchor.char_start :], token)
        ]

    def _has(self, text: str, token: Token) -> bool:
        for form, found in zip(token.type.forms, self._forms(text, token), strict=True):
            known = form.strip("-").replace(" ", "")
            if known not in (found.replace(" ", ""), found[:1] + _REST):
                return False
        return True

    def _forms(self, text: str, token: Token) -> Words:
        return tuple(item_form(text[start:end], self._language) for start, end in token.spans)

    def completed(self, anchor: Anchor, token: Token) -> Token:
        """With its items read from its sentence, if it has only their initials."""
        if not (anchor.sentence and token.type.forms[0].endswith(_REST)):
            return token
        forms, own = self._forms(anchor.sentence[anchor.char_start :], token), token.type
        return token._replace(type=longer_type(forms, own.pos, own.conjunction, self._language))

    def _edited(self, anchor: Anchor, token: Token, places: list[int]) -> Anchor | None:
        """In the new sentence that is most like the old one, and still has its token."""
        from rapidfuzz import fuzz, process

        old, start, known = anchor.sentence or "", anchor.char_start, set(anchor.others.split())
        written = old[start : start + token.length]
        options = [
            (place, own)
            for place in places
            for own in self._sentences(place)
            if written in own.text and own.digest not in {*known, anchor.sentence_digest}
        ]
        best = process.extractOne(
            old, [own.text for _, own in options], scorer=fuzz.ratio, score_cutoff=_LEAST_LIKENESS
        )
        if best is None or best[0].count(written) != old.count(written):
            return None
        before = written.join(best[0].split(written)[: old.count(written, 0, start) + 1])
        return self.anchor(*options[best[2]], len(before), token)

    def _nth(self, document: int, sentence: int, start: int, token: Token) -> int | None:
        found = stored_uses(
            self._store.connection,
            """document_id = :document AND method != :user AND type_id IN
                (SELECT type_id FROM spelled_types WHERE first_form = :first
                    AND second_form = :last AND conjunction = :conjunction)""",
            {"document": document, "user": BY_USER, "conjunction": token.type.conjunction[0]}
            | {"first": token.type.forms[0], "last": token.type.forms[-1]},
        )
        places = [(r.sentence_id, r.char_start) for r in found if r.type.forms == token.type.forms]
        return places.index((sentence, start)) if (sentence, start) in places else None

    @cached_property
    def _language(self) -> str:
        sql = "SELECT language FROM corpora WHERE id = (SELECT corpus_id FROM sources WHERE id = ?)"
        return str(self._store.value(sql, [self._source_id]))

    def _read_sentences(self, place: int) -> list[Sentence]:
        sql = f"SELECT sentences.id, text FROM documents {WITH_SENTENCES} WHERE documents.id = ?"
        rows = self._store.rows(sql, [self.documents[place][0]])
        return [Sentence(number, text, sentence_digest(text)) for number, text in rows]

    def _sort_sentences(self, place: int) -> dict[str, list[Sentence]]:
        found = defaultdict(list)
        for sentence in self._sentences(place):
            found[sentence.digest].append(sentence)
        return found
