"""What the text says of one gap: estimates of its filler, each backed by a broader one."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from binolex.arrays import Floats, Ints, normalised
from binolex.usage.contexts import ANY, EDGE
from binolex.usage.gaps import Estimate, FillerCounts, Gap, count_fillers, smoothed
from binolex.usage.model import UsageModel
from binolex.usage.predictor import OFFSETS
from binolex.usage.surroundings import Context

_PASSAGE = 10  # places on each side
# The offsets of the patterns whose fillers are counted, with the most that are read.
_SHAPES: dict[tuple[int, ...], int] = {
    shape: most
    for most, shapes in (
        (100_000, [(-1,), (1,)]),
        (30_000, [(-2, -1), (1, 2), (-1, 1), (-3, -2, -1), (1, 2, 3), (-2, -1, 1), (-1, 1, 2)]),
        (15_000, [(-2,), (2,), (-3,), (3,)]),
    )
    for shape in shapes
}
_MOST_PASSAGES = 2000
_LEAST_RARITY, _MOST_TOPIC_WORDS = 0.3, 12
_GAPS_IN_A_PASS, _GAPS_IN_A_PRODUCT = 1024, 32


class Side(NamedTuple):
    """The filler's distribution, given ever more of what stands on one side."""

    by_class: Estimate
    one_word: Estimate
    two_words: Estimate
    three_words: Estimate


class SentenceWords(NamedTuple):
    """The other words of the sentence that the model knows."""

    words: Ints
    distances: Ints
    rarities: Floats


@dataclass(frozen=True)
class Findings:
    """What one search of the text found for some gaps: their patterns' fillers, and passages.

    All words that are too rare for the model to know are counted under the number `unknown`.
    """

    fillers: Mapping[Context, Ints]
    passages: Mapping[int, Ints]
    unknown: int
    _counted: dict[Context, FillerCounts] = field(default_factory=dict)

    def fillers_of(self, pattern: Context) -> FillerCounts:
        if pattern not in self._counted:
            self._counted[pattern] = self.counted(self.fillers.get(pattern, np.zeros(0, np.int32)))
        return self._counted[pattern]

    def counted(self, words: Ints) -> FillerCounts:
        return count_fillers(np.minimum(words, self.unknown))


class GapFeatures:
    """Its arrays over words have one place for each known word, and a last for all the others."""

    def __init__(self, model: UsageModel, gap: Gap, findings: Findings, predicted: Floats) -> None:
        self.model, self.gap, self.findings, self.predicted = model, gap, findings, predicted
        self.unigram, self.sentence_words = model.lifts.unigram, _sentence_words(model, gap)
        self._patterns = _patterns(model, gap)

    def given(self, *offsets: int, base: Floats, strength: float) -> Estimate:
        """From the fillers of the pattern that has the gap's own words at these offsets."""
        return smoothed(self._fillers(*offsets), base, strength)

    @cached_property
    def sides(self) -> tuple[Side, Side]:
        return self._side(-1), self._side(1)

    @cached_property
    def between(self) -> Estimate:
        """From both neighbours together, backed by the two as if they were independent."""
        left, right = (side.one_word.chances for side in self.sides)
        return self.given(-1, 1, base=normalised(left / self.unigram * right), strength=5)

    def _fillers(self, *offsets: int) -> FillerCounts:
        return self.findings.fillers_of(self._patterns.get(tuple(sorted(offsets)), ()))

    def _side(self, side: int) -> Side:
        """Without `structure`, only identical words make two contexts alike."""
        by_class = Estimate(self.unigram, np.zeros_like(self.unigram))
        if self.model.record.settings["structure"]:
            by_class = self.model.lifts.of_fillers(self._fillers(side))
        one = self.given(side, base=by_class.chances, strength=20)
        two = self.given(side, 2 * side, base=one.chances, strength=3)
        three = self.given(side, 2 * side, 3 * side, base=two.chances, strength=3)
        return Side(by_class, one, two, three)


def features_of(model: UsageModel, gaps: Sequence[Gap]) -> Iterator[GapFeatures]:
    """The text is searched for the words of many gaps at once."""
    for some in _in_groups(gaps, _GAPS_IN_A_PASS):
        findings = _findings(model, some)
        for few in _in_groups(some, _GAPS_IN_A_PRODUCT):
            windows = [gap.sentence.words.take(gap.position + OFFSETS, mode="clip") for gap in few]
            predicted = model.predictor.predict(model.meanings, np.array(windows))
            for gap, scores in zip(few, predicted @ model.meanings.both.T, strict=True):
                yield GapFeatures(model, gap, findings, scores)


def topic_words(sentence_words: SentenceWords) -> SentenceWords:
    """The words that are rare enough to tell what the sentence is about, nearest first."""
    words, distances, rarities = sentence_words
    nearest = np.argsort(distances, kind="stable")
    chosen = nearest[rarities[nearest] > _LEAST_RARITY][:_MOST_TOPIC_WORDS]
    return SentenceWords(words[chosen], distances[chosen], rarities[chosen])


def _findings(model: UsageModel, gaps: Sequence[Gap]) -> Findings:
    surroundings = model.surroundings()
    most = {own: _SHAPES[shape] for gap in gaps for shape, own in _patterns(model, gap).items()}
    wanted = (
        word for gap in gaps for word in topic_words(_sentence_words(model, gap)).words.tolist()
    )
    passages = surroundings.of_words(dict.fromkeys(wanted, _MOST_PASSAGES), _PASSAGE)
    return Findings(surroundings.fillers(most), passages, model.known)


def _patterns(model: UsageModel, gap: Gap) -> dict[tuple[int, ...], Context]:
    """The patterns whose every word is known at this gap, by their offsets.

    In "add some _ to", (-1, 1) is "some _ to". No pattern reaches past the sentence's edge.
    """
    words = gap.symbols(gap.sentence.words)
    given = {
        offset
        for offset in model.window.offsets
        if ANY < words[offset] < len(model.words) and words[offset - np.sign(offset)] != EDGE
    }
    return {own: tuple((at, words[at]) for at in own) for own in _SHAPES if given.issuperset(own)}


def _sentence_words(model: UsageModel, gap: Gap) -> SentenceWords:
    words = gap.sentence.words
    distances = np.abs(np.arange(len(words)) - gap.position)
    usable = (words > EDGE) & (words < model.known) & (distances > 0)
    return SentenceWords(words[usable], distances[usable], model.meanings.rarities[words[usable]])


def _in_groups(gaps: Sequence[Gap], size: int) -> Iterator[Sequence[Gap]]:
    return (gaps[start : start + size] for start in range(0, len(gaps), size))
