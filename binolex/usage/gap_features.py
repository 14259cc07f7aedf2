"""What the text says of one gap: estimates of its filler, each backed by a broader one."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from binolex.arrays import Floats, Ints, normalised
from binolex.usage.class_patterns import chain
from binolex.usage.contexts import ANY, EDGE
from binolex.usage.gaps import Gap, smoothed
from binolex.usage.memory import Memory, thinned

_MOST_PLACES = 200_000  # of a common word, for the patterns that are not word for word
_LEAST_RARITY = 0.3  # of a word that tells what a sentence is about
_MOST_TELLING = 12


class Side(NamedTuple):
    """The filler's distribution, given ever more of what stands on one side."""

    one_word: Floats
    word_and_class: Floats
    two_words: Floats
    three_words: Floats


class Mates(NamedTuple):
    """The other words of the sentence that the model knows."""

    words: Ints
    distances: Ints
    rarities: Floats


class GapFeatures:
    """Without `structure`, only identical words make two contexts alike."""

    def __init__(self, memory: Memory, gap: Gap, structure: bool) -> None:
        self.memory, self.gap, self._structure = memory, gap, structure
        self.unigram = memory.unigram
        window, size = memory.index.window, len(memory.index.lexicon.words)
        self.words = {
            offset: word if offset in window and word < size else ANY
            for offset, word in gap.symbols(gap.sentence.words).items()
            if offset
        }
        self._classes = gap.symbols(gap.sentence.coarse)
        memory.text.find([*self.words.values(), *self.telling_mates.words.tolist()])

    def given(self, *offsets: int, base: Floats, strength: float) -> Floats:
        """From the fillers of the pattern that has the query's own words at these offsets."""
        pattern = tuple((offset, self.words[offset]) for offset in sorted(offsets))
        if any(word == ANY for _, word in pattern):
            return base
        return smoothed(self.memory.fillers_of(pattern), base, strength)

    def beyond(self, offset: int) -> Floats:
        """From the words that stand as far from this one as the gap does."""
        places = thinned(self.memory.text.places_of(self.words[offset]), _MOST_PLACES)
        return smoothed(self.memory.count(self.memory.words_at(places - offset)), self.unigram, 100)

    @cached_property
    def sides(self) -> tuple[Side, Side]:
        return self._side(-1), self._side(1)

    @cached_property
    def from_both_sides(self) -> Floats:
        """As if the two neighbours were independent."""
        left, right = self.sides
        return normalised(left.one_word / self.unigram * right.one_word)

    @cached_property
    def classes_by_side(self) -> list[list[Floats]]:
        """For the left and the right, the filler's class given none to three classes there."""
        patterns, prior = self.memory.class_patterns, self.memory.from_classes.prior
        return [chain(patterns[side], self._classes, prior) for side in ("left", "right")]

    @cached_property
    def classes_between(self) -> list[list[Floats]]:
        """The same for the classes on both sides, and then one more to the left or the right."""
        left, right = self.classes_by_side
        start = normalised(left[2] * right[2] / self.memory.from_classes.prior)
        names = ("both, then left", "both, then right")
        return [chain(self.memory.class_patterns[n], self._classes, start, skip=1) for n in names]

    @cached_property
    def mates(self) -> Mates:
        words = self.gap.sentence.words
        distances = np.abs(np.arange(len(words)) - self.gap.position)
        usable = (words > EDGE) & (words < self.memory.unknown) & (distances > 0)
        return Mates(words[usable], distances[usable], self.memory.meanings.rarities[words[usable]])

    @cached_property
    def telling_mates(self) -> Mates:
        words, distances, rarities = self.mates
        nearest = np.argsort(distances, kind="stable")
        chosen = nearest[rarities[nearest] > _LEAST_RARITY][:_MOST_TELLING]
        return Mates(words[chosen], distances[chosen], rarities[chosen])

    def _side(self, side: int) -> Side:
        base = self._by_fine_class(side) if self._structure else self.unigram
        one = self.given(side, base=base, strength=20)
        half = smoothed(self._with_class(side), one, 5) if self._structure else one
        two = self.given(side, 2 * side, base=half, strength=3)
        return Side(one, half, two, self.given(side, 2 * side, 3 * side, base=two, strength=3))

    def _by_fine_class(self, side: int) -> Floats:
        to_words, classes = self.memory.from_fine_classes, self.gap.symbols(self.gap.sentence.fine)
        estimate = chain(self.memory.fine_patterns[side], classes, to_words.prior)[1]
        return self.unigram * to_words.lift(estimate)

    def _with_class(self, side: int) -> Ints:
        """The fillers beside the same word, where the word beyond it has the same class."""
        memory, wanted = self.memory, self._classes[2 * side]
        places = thinned(memory.text.places_of(self.words[side]), _MOST_PLACES)
        beyond = memory.index.lexicon.coarse.take(memory.text.take(places + side), mode="clip")
        is_alike = (beyond == wanted) & (2 * side in memory.index.window)
        return memory.count(memory.words_at(places[is_alike] - side))
