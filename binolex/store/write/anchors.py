"""Where in its source a correction lies, and how it is found again in another version."""

import json
from collections import defaultdict
from functools import cache, cached_property
from typing import NamedTuple

from binolex.records import CoordinationType, Item, Shape, Span, Words
from binolex.store.file.connection import WITH_SENTENCES
from binolex.store.select.selection import Store
from binolex.store.write.fingerprints import sentence_digest
from binolex.store.write.uses import BY_USER
from binolex.text.items import as_pair, item_form, longer_type
from binolex.text.spelling import fold

_LEAST_LIKENESS = 70  # in 100, for a sentence to be an edit of another
_REST = "…"  # of an item, in a counts-only export of format 2
_FULL_DIGEST = len(sentence_digest(""))


class CorrectedToken(NamedTuple):
    """A coordination that is rejected or added. Its spans count from its own start."""

    type: CoordinationType
    spans: tuple[Span, ...]

    @classmethod
    def parse(cls, stored: str) -> "CorrectedToken":
        (items, conjunction, shape), spans = json.loads(stored)
        own = CoordinationType(tuple(map(Item._make, items)), tuple(conjunction), Shape(shape))
        return cls(own, tuple(map(tuple, spans)))

    @classmethod
    def of(cls, own: CoordinationType, spans: tuple[Span, ...]) -> "CorrectedToken":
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


class SourceSentence(NamedTuple):
    id: int
    place: int  # its document's
    text: str
    digest: str


class SourceText:
    """The sentences of one source. It reads each document once, so is for one transaction."""

    def __init__(self, store: Store, source_id: int) -> None:
        self._store, self._source_id = store, source_id
        self._sentences = cache(self._read_sentences)
        self._by_digest, self._with_word = cache(self._sort_sentences), cache(self._find_word)
        self._copies, self._found = cache(self._find_copies), cache(self._number_uses)

    @cached_property
    def documents(self) -> dict[int, tuple[int, str]]:
        """By place, each document's id and name. The name is empty if it is just the file's."""
        rows = self._store.rows(
            """SELECT place, documents.id, coalesce(nullif(documents.name, sources.name), '')
            FROM sources CROSS JOIN documents ON source_id = sources.id WHERE sources.id = ?
            ORDER BY place""",
            [self._source_id],
        )
        return {place: (number, name) for place, number, name in rows}

    def sentence_at(self, anchor: Anchor, token: CorrectedToken) -> SourceSentence | None:
        """The sentence of an anchor that was made in this very content."""
        return next(iter(self._candidates(anchor, token)[anchor.occurrence :]), None)

    def anchor(self, sentence: SourceSentence, start: int, token: CorrectedToken) -> Anchor:
        document, name = self.documents[sentence.place]
        occurrence = self._by_digest(sentence.place)[sentence.digest].index(sentence)
        nth = self._found(document, token.type.forms, token.type.conjunction[0])
        place = sentence.id, start
        return Anchor(sentence.place, name, sentence.digest, occurrence, start, nth.get(place))

    def without_text(self, anchor: Anchor, token: CorrectedToken) -> Anchor:
        """The anchor for a counts-only export: without the digest, which could confirm a guess."""
        bare = anchor._replace(document="", sentence_digest="")
        if sentence := self.sentence_at(anchor, token):
            return bare._replace(occurrence=self._candidates(bare, token).index(sentence))
        return bare

    def reanchored(
        self, anchor: Anchor, token: CorrectedToken, old: "SourceText | None"
    ) -> Anchor | None:
        """Re-anchors a correction from any version. `old` is that version, if it is at hand."""
        start, was = anchor.char_start, old and old.sentence_at(anchor, token)
        if old and was:
            name = old.documents[was.place][1]
            before, after = (own._copies(name).get(was.digest, []) for own in (old, self))
            if same := after[before.index(was) :]:
                return self.anchor(same[0], start, token)
            return self._edited(was, start, token, old)
        found = self.sentence_at(anchor, token)
        if found is None and len(anchor.sentence_digest) == _FULL_DIGEST:
            copies = self._copies(anchor.document).get(anchor.sentence_digest, [])
            found = next(iter(copies[anchor.occurrence :]), None)
        return found and self.anchor(found, start, token)

    def _candidates(self, anchor: Anchor, token: CorrectedToken) -> list[SourceSentence]:
        if anchor.place is None or anchor.place not in self.documents:
            return []
        if len(anchor.sentence_digest) == _FULL_DIGEST:
            return self._by_digest(anchor.place).get(anchor.sentence_digest, [])
        word = token.type.forms[0].strip(f"-{_REST}").split()[0]
        return [
            own
            for own in self._with_word(anchor.place, word)
            if own.digest.startswith(anchor.sentence_digest)
            and self._has(own.text[anchor.char_start :], token)
        ]

    def _has(self, text: str, token: CorrectedToken) -> bool:
        for form, found in zip(token.type.forms, self._forms(text, token), strict=True):
            known = form.strip("-").replace(" ", "")
            if known not in (found.replace(" ", ""), found[:1] + _REST):
                return False
        return True

    def _forms(self, text: str, token: CorrectedToken) -> Words:
        return tuple(item_form(text[start:end], self._language) for start, end in token.spans)

    def completed(self, anchor: Anchor, token: CorrectedToken) -> CorrectedToken:
        """The token with its items spelled out, where an old export kept only their initials."""
        sentence = token.type.forms[0].endswith(_REST) and self.sentence_at(anchor, token)
        if not sentence:
            return token
        forms, own = self._forms(sentence.text[anchor.char_start :], token), token.type
        return token._replace(type=longer_type(forms, own.pos, own.conjunction, self._language))

    def _edited(
        self, was: SourceSentence, start: int, token: CorrectedToken, old: "SourceText"
    ) -> Anchor | None:
        """An anchor in the new sentence that is most like the old one, and still has the token."""
        from rapidfuzz import fuzz, process

        written, name = was.text[start : start + token.length], old.documents[was.place][1]
        options = [
            copies[0]
            for digest, copies in self._copies(name).items()
            if written in copies[0].text and digest not in old._copies(name)
        ]
        texts = [own.text for own in options]
        best = process.extractOne(was.text, texts, scorer=fuzz.ratio, score_cutoff=_LEAST_LIKENESS)
        if best is None or best[0].count(written) != was.text.count(written):
            return None
        before = written.join(best[0].split(written)[: was.text.count(written, 0, start) + 1])
        return self.anchor(options[best[2]], len(before), token)

    def _number_uses(self, document: int, forms: Words, joiner: str) -> dict[tuple[int, int], int]:
        """Numbers a document's extracted uses of these words, by their sentence and start."""
        rows = self._store.rows(
            """SELECT sentence_id, char_start FROM spelled_types CROSS JOIN uses USING (type_id)
            WHERE (first_form, second_form, forms, conjunction) = (?, ?, ?, ?)
            AND document_id = ? AND method != ? ORDER BY 1, 2""",
            [forms[0], forms[-1], "\t".join(forms), joiner, document, BY_USER],
        )
        return {place: number for number, place in enumerate(rows)}

    @cached_property
    def _language(self) -> str:
        sql = "SELECT language FROM corpora WHERE id = (SELECT corpus_id FROM sources WHERE id = ?)"
        return str(self._store.value(sql, [self._source_id]))

    def _read_sentences(self, place: int) -> list[SourceSentence]:
        sql = f"SELECT sentences.id, text FROM documents {WITH_SENTENCES} WHERE documents.id = ?"
        rows = self._store.rows(sql, [self.documents[place][0]])
        return [SourceSentence(number, place, text, sentence_digest(text)) for number, text in rows]

    def _sort_sentences(self, place: int) -> dict[str, list[SourceSentence]]:
        found = defaultdict(list)
        for sentence in self._sentences(place):
            found[sentence.digest].append(sentence)
        return found

    def _find_copies(self, name: str) -> dict[str, list[SourceSentence]]:
        """By digest, the sentences of all the documents that have this name."""
        found = defaultdict(list)
        for place in self._places[name]:
            for sentence in self._sentences(place):
                found[sentence.digest].append(sentence)
        return dict(found)

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for place, (_, name) in self.documents.items():
            found[name].append(place)
        return found

    def _find_word(self, place: int, word: str) -> list[SourceSentence]:
        return [own for own in self._sentences(place) if word in fold(own.text, self._language)]
