"""All that the experts consult: the whole text, a sample of it by classes, and the vectors."""

from functools import cached_property, lru_cache

import numpy as np

from binolex.arrays import Ints, normalised
from binolex.index.whole_text import WholeText
from binolex.usage.class_patterns import ClassToWords
from binolex.usage.contexts import EDGE
from binolex.usage.index import PatternCounts, TextIndex
from binolex.usage.predictor import Meanings, Predictor
from binolex.usage.tagger import Memberships

_PATTERNS_KEPT, _PASSAGES_KEPT = 256, 64
_MOST_PASSAGES = 5000
_PASSAGE = np.array([offset for offset in range(-10, 11) if offset], np.int32)


def thinned(places: Ints, most: int) -> Ints:
    return places[:: len(places) // most + 1]


class Memory:
    """Its arrays over words have one place for each known word, and a last for all the others."""

    def __init__(
        self,
        text: WholeText,
        index: TextIndex,
        members: Memberships,
        meanings: Meanings,
        predictor: Predictor,
    ) -> None:
        self.text, self.index, self.meanings, self.predictor = text, index, meanings, predictor
        self.unknown, self._members = meanings.unknown, members
        self._counts = text.counts + 0.01
        self._counts[EDGE] = 1e-6
        known, others = np.split(self._counts, [self.unknown])
        self.unigram = normalised(np.append(known, others.sum() + 0.5)).astype(np.float32)
        self.fillers_of = lru_cache(_PATTERNS_KEPT)(self._fillers_of)
        self.passages_with = lru_cache(_PASSAGES_KEPT)(self._passages_with)

    def words_at(self, places: Ints) -> Ints:
        return np.minimum(self.text.take(places), self.unknown)

    def count(self, words: Ints) -> Ints:
        counts = np.bincount(words.ravel(), minlength=self.unknown + 1).astype(np.int32)
        counts[EDGE] = 0
        return counts

    @cached_property
    def class_patterns(self) -> dict[str, PatternCounts]:
        shapes = {
            "left": (-1, -2, -3),
            "right": (1, 2, 3),
            "both, then left": (-1, 1, -2),
            "both, then right": (1, -1, 2),
        }
        classes, window = self.index.text.coarse, self.index.window
        return {name: PatternCounts(classes, shape, window) for name, shape in shapes.items()}

    @cached_property
    def fine_patterns(self) -> dict[int, PatternCounts]:
        classes, window = self.index.text.fine, self.index.window
        return {side: PatternCounts(classes, [side], window) for side in (-1, 1)}

    @cached_property
    def from_classes(self) -> ClassToWords:
        return self._to_words(self._members, self.class_patterns["left"].size)

    @cached_property
    def from_fine_classes(self) -> ClassToWords:
        fine = self.index.lexicon.fine
        whole = Memberships(fine[:, None], np.ones((len(fine), 1), np.float32))
        return self._to_words(whole, self.fine_patterns[1].size)

    def _to_words(self, members: Memberships, size: int) -> ClassToWords:
        return ClassToWords(members, self._counts[: len(members.classes)], self.unknown, size)

    def _fillers_of(self, pattern: tuple[tuple[int, int], ...]) -> Ints:
        """Counted over all of the text. The pattern has offsets, each with its word."""
        return self.count(self.words_at(self.text.gaps(dict(pattern))))

    def _passages_with(self, word: int) -> Ints:
        """A row for each of its tokens, or of an even sample, with the words around it."""
        places = thinned(self.text.places_of(word), _MOST_PASSAGES)
        return self.words_at(places[:, None] + _PASSAGE)
