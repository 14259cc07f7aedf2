"""Tells by their content whether two sources are one file, where no mark says so."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from binolex.records import Kind, Shape
from binolex.store.read.words import words_numbered
from binolex.store.select.selection import Store
from binolex.store.sources.records import (
    REDACTED_WORD,
    Source,
    sentence_hashes,
    unkept_counts,
    vocabulary,
)

_LEAST_SHARED_WORDS = 0.6  # of the distinct words in either
_LEAST_SHARED_SENTENCES = 2 / 3  # of those in each
_LEAST_SHARED_PAIRS, _LEAST_PAIRS = 0.8, 10
_LEAST_DETAILS = 3  # sizes of documents and pairs in them, for a match to be no coincidence
_SHORT_LIST = 1_000  # of words, which would not have all those of another file


class Content:
    """What a store has of one source. Each part is read when it is first needed."""

    def __init__(self, store: Store, source: Source) -> None:
        self.store, self.source = store, source

    @cached_property
    def words(self) -> set[str]:
        return vocabulary(self.store, self.source.id)

    @cached_property
    def sentences(self) -> set[int]:
        return sentence_hashes(self.store, self.source.id)

    @cached_property
    def sizes(self) -> set[tuple[int, int]]:
        """The place and the number of words of each of its documents."""
        sql = "SELECT place, words FROM documents WHERE source_id = ?"
        return set(self.store.rows(sql, [self.source.id]))

    @cached_property
    def pairs(self) -> set[tuple[int, str]]:
        """The document's place and the forms of each plain pair, unless a user added it."""
        rows = self.store.rows(
            """SELECT place, forms FROM documents CROSS JOIN uses ON document_id = documents.id
            CROSS JOIN spelled_types USING (type_id) WHERE source_id = ? AND shape = ? AND kind = ?
            AND method IS NOT (SELECT id FROM methods WHERE name = 'user')""",
            [self.source.id, int(Shape.WORDS), int(Kind.WORD)],
        )
        return set(rows)

    @cached_property
    def spellings(self) -> set[str]:
        return {forms for _, forms in self.pairs}

    def has_words_like(self, other: "Content") -> bool:
        return _overlap(self.words, other.words) >= _LEAST_SHARED_WORDS

    def has_sentences_like(self, other: "Content") -> bool:
        most = max(len(self.sentences), len(other.sentences))
        return len(self.sentences & other.sentences) >= _LEAST_SHARED_SENTENCES * most > 0

    def has_pairs_like(self, other: "Content") -> bool:
        one, two = self.spellings, other.spellings
        return len(one) >= _LEAST_PAIRS and _overlap(one, two) >= _LEAST_SHARED_PAIRS

    def is_redacted_copy_of(self, other: "Content") -> bool:
        """Whether it is what a counts-only export would leave of the other."""
        is_as_long = self.sizes == other.sizes or (
            self.source.is_partial and self.sizes <= other.sizes
        )
        if not (self.source.is_redacted and is_as_long and self.pairs <= other.pairs):
            return False
        if self.pairs and len(self.sizes) + len(self.pairs) >= _LEAST_DETAILS:
            return True
        if other.source.is_redacted or not self.is_distinctive:
            return False
        listed = self._word_list
        lacking = len(other.words - listed.keys())
        has_all = self._shares_words or listed.keys() - {REDACTED_WORD} <= other.words
        return 0 < len(listed) < _SHORT_LIST and has_all and lacking <= listed.get(REDACTED_WORD, 0)

    @property
    def is_distinctive(self) -> bool:
        """Whether it has pairs or its own list of words. Sizes alone could be those of any file."""
        return bool(self.pairs) or not self._shares_words

    @property
    def _shares_words(self) -> bool:
        """The name of a list of words ends in the number of sources that share it."""
        return not (self.source.word_list or " 1").endswith(" 1")

    @cached_property
    def details(self) -> set[tuple[int, int, str]]:
        """Each pair with its document's place and size; or the sizes alone, if there is none."""
        sizes = dict(self.sizes)
        paired = {(place, sizes[place], forms) for place, forms in self.pairs}
        return paired or {(*size, "") for size in self.sizes if self.is_distinctive}

    @cached_property
    def _word_list(self) -> dict[str, int]:
        """Its counts of words, which it may share with other sources."""
        sql = """SELECT id FROM sources JOIN source_form_counts ON source_id = id
            WHERE id = ? OR word_list = ?"""
        holder = self.store.value(sql, [self.source.id, self.source.word_list])
        types, counts = unkept_counts(self.store.connection, holder)
        return dict(zip(words_numbered(self.store, types), counts, strict=True))


def _overlap(one: set[str], two: set[str]) -> float:
    return len(one & two) / max(len(one | two), 1)


class RedactedMatcher:
    """Finds the sources that have the same content as another, where one side is redacted.

    A redacted source has no digest, so the sizes of its documents and their pairs must tell.
    """

    def __init__(self, contents: Iterable[Content]) -> None:
        self._by_detail: dict[tuple[int, int, str], list[Content]] = defaultdict(list)
        for content in contents:
            for detail in content.details:
                self._by_detail[detail].append(content)

    def same_as(self, other: Content) -> list[Source]:
        found = (self._by_detail.get(detail, ()) for detail in other.details)
        near = {own.source.id: own for listed in found for own in listed}
        return [
            own.source
            for own in near.values()
            if own.is_redacted_copy_of(other) or other.is_redacted_copy_of(own)
        ]
