"""Every token of a selection, in memory, for counts that are exact.

A token takes two bytes, so that a search of 300 million words for one of them takes a tenth of a
second, and no index needs to be stored.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from binolex.arrays import Flags, Ints
from binolex.usage.contexts import EDGE, PADDING

RARE = 0xFFFF  # the code of every word from this number on
_TOKENS_AT_ONCE, _TOKENS_IN_AN_ARRAY = 1 << 21, 1 << 24
_FEW_WORDS = 30  # for more than this, to sort the text is quicker than to search it for each

Pattern = Mapping[int, int]  # the word that stands at each offset from a gap


@dataclass
class WholeText:
    words: list[str]  # the edge, and then the words by their numbers
    counts: Ints
    codes: Ints  # with PADDING edges around each sentence
    rare_words: Ints  # the number of each token whose code is RARE, in turn
    documents: Ints  # a key for each, which is the same in any store
    document_ends: Ints
    _places: dict[int, Ints] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def of_tokens(cls, words: list[str], tokens: Ints) -> "WholeText":
        """Of sentences whose documents are not known."""
        codes, rare_words = np.minimum(tokens, RARE).astype(np.uint16), tokens[tokens >= RARE]
        counts, nothing = count_words(codes, rare_words, len(words)), np.zeros(0, np.uint64)
        return cls(words, counts, codes, rare_words, nothing, nothing)

    @classmethod
    def of_arrays(cls, words: list[str], counts: Ints, array: Callable[[str], Ints]) -> "WholeText":
        documents, ends = array("documents"), array("document_ends")
        codes = np.empty(ends[-1], np.uint16)
        for start in range(0, len(codes), _TOKENS_IN_AN_ARRAY):
            codes[start : start + _TOKENS_IN_AN_ARRAY] = array(f"codes_{start}")
        return cls(words, counts, codes, array("rare_words"), documents, ends)

    def as_arrays(self) -> dict[str, Ints]:
        """All but the words and their counts. A value in SQLite must be under a gigabyte."""
        starts = range(0, len(self.codes), _TOKENS_IN_AN_ARRAY)
        return {
            **{f"codes_{n}": self.codes[n : n + _TOKENS_IN_AN_ARRAY] for n in starts},
            **{name: vars(self)[name] for name in ("rare_words", "documents", "document_ends")},
        }

    def number_of(self, word: str) -> int:
        """A word that the text lacks gets the number after the last."""
        try:
            return self.words.index(word, 1)
        except ValueError:
            return len(self.words)

    def take(self, places: Ints) -> Ints:
        """The words at these places. Beyond the text there are edges."""
        words: Ints = self.codes.take(places, mode="clip").astype(np.int32)
        if (is_rare := words == RARE).any():
            turns = np.searchsorted(self._rare_places, places[is_rare].astype(np.int32))
            words[is_rare] = self.rare_words[turns]
        return words

    def places_of(self, word: int) -> Ints:
        self.find([word])
        return self._places.get(word, np.zeros(0, np.int32))

    def find(self, words: Iterable[int]) -> None:
        """Searches for them all in one pass, and remembers their places."""
        new = {word for word in words if EDGE < word < len(self.words)} - self._places.keys()
        for word in new - (common := {word for word in new if word < RARE}):
            self._places[word] = self._rare_places[self.rare_words == word]
        self._places.update(_search(self.codes, sorted(common)))

    def gaps(self, pattern: Pattern) -> Ints:
        """The places of all the words that have this pattern around them."""
        if any(word >= len(self.words) for word in pattern.values()):
            return np.zeros(0, np.int32)
        offsets = self.rarest_first(pattern)
        gaps: Ints
        if offsets and pattern[offsets[0]] != EDGE:
            first, *offsets = offsets
            gaps = self.places_of(pattern[first]) - np.int32(first)
            gaps = gaps.compress(self.codes.take(gaps) != EDGE)
        elif offsets and abs(offsets[0]) == 1:
            gaps = self._sentence_bounds[offsets[0] > 0]
        else:
            gaps = np.flatnonzero(self.codes)
        for offset in offsets:
            is_same = self.codes.take(gaps + offset) == min(pattern[offset], RARE)
            gaps = gaps.compress(is_same)
            if pattern[offset] >= RARE:
                gaps = gaps.compress(self.take(gaps + offset) == pattern[offset])
        return gaps

    def part(self, documents: Ints) -> "WholeText | None":
        """The text of these documents, or None if it lacks any of them."""
        is_kept = np.isin(self.documents, documents)
        if is_kept.sum() != len(documents):
            return None
        sizes = np.diff(self.document_ends, prepend=PADDING)
        kept = np.repeat([True, *is_kept], [PADDING, *sizes])
        codes, rare_words = self.codes[kept], self.rare_words[kept[self._rare_places]]
        return replace(
            self,
            counts=count_words(codes, rare_words, len(self.words)),
            codes=codes,
            rare_words=rare_words,
            documents=self.documents[is_kept],
            document_ends=PADDING + np.cumsum(sizes[is_kept]),
        )

    def without(self, part: Flags, hidden: Flags) -> "WholeText":
        """With edges at those of the places of a part that are `hidden`."""
        codes = self.codes.copy()
        codes[part] = np.where(hidden, np.uint16(EDGE), codes[part])
        return replace(
            self, codes=codes, rare_words=self.rare_words[codes[self._rare_places] == RARE]
        )

    def rarest_first(self, pattern: Pattern) -> list[int]:
        """Its offsets. Those of edges come last, and of them the nearest first."""
        words = [offset for offset in pattern if pattern[offset] != EDGE]
        words.sort(key=lambda offset: int(self.counts[pattern[offset]]))
        return words + sorted(pattern.keys() - words, key=abs)

    @cached_property
    def _rare_places(self) -> Ints:
        return _search(self.codes, [RARE])[RARE]

    @cached_property
    def _sentence_bounds(self) -> tuple[Ints, Ints]:
        """The first place of each sentence, and its last."""
        inside = self.codes != EDGE
        changes = np.flatnonzero(inside[1:] != inside[:-1]).astype(np.int32)
        return changes[::2] + 1, changes[1::2]


def count_words(codes: Ints, rare_words: Ints, size: int) -> Ints:
    counts = np.bincount(rare_words, minlength=size)
    for _, chunk in _chunks(codes):
        found = np.bincount(chunk)[:RARE]
        counts[: len(found)] += found
    counts[EDGE] = 0
    return counts


def _chunks(codes: Ints) -> Iterator[tuple[int, Ints]]:
    for start in range(0, len(codes), _TOKENS_AT_ONCE):
        yield start, codes[start : start + _TOKENS_AT_ONCE]


def _search(codes: Ints, wanted: list[int]) -> dict[int, Ints]:
    parts: dict[int, list[Ints]] = defaultdict(list)
    for start, chunk in _chunks(codes) if wanted else ():
        if len(wanted) <= _FEW_WORDS:
            found = [np.flatnonzero(chunk == code) for code in wanted]
        else:
            order = np.argsort(chunk, kind="stable")
            ends = np.cumsum(np.bincount(chunk, minlength=RARE + 1)).tolist()
            found = [order[ends[code - 1] : ends[code]] for code in wanted]
        for code, places in zip(wanted, found, strict=True):
            parts[code].append(places.astype(np.int32) + np.int32(start))
    return {code: np.concatenate(parts.pop(code)) for code in wanted}
