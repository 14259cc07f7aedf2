"""The experts on what fills a gap. Each gives a score to every word of the vocabulary.

Most are grammatical analogy (thesis, 4.4.1): the fillers of the contexts that match the query
word for word, class for class, or within a small edit distance.
"""

from dataclasses import dataclass

import numpy as np

from binolex.arrays import Floats, Ints, Numbers, normalised, table
from binolex.usage.blocking import nearest
from binolex.usage.contexts import ANY, EDGE, PADDING
from binolex.usage.index import PatternCounts, TextIndex
from binolex.usage.measures import Symbols
from binolex.usage.tagger import Memberships

# Each expert's weight before it is fitted to a corpus.
EXPERTS = {
    "frequency": 0.6,
    "next word": 0.35,
    "next two words": 0.35,
    "word on each side": 0.4,
    "word at two places": 0.15,
    "next class": -0.5,
    "next three classes": 0.4,
    "classes on each side": 0.3,
    "next fine class": -0.2,
    "fine classes around": 0.15,
    "next word and class": 0.15,
    "fine class at two places": 0.18,
    "neighbours": 0.1,
    "like the neighbours": 1.0,
    "topic": 5.0,
    "repetition": 0.7,
}
# What remains without structural similarity: only identical words make contexts alike.
EXACT_EXPERTS = (*list(EXPERTS)[:5], "topic", "repetition")

_DISCOUNT = 0.8
_NEIGHBOUR_SHARPNESS = 8


@dataclass(frozen=True)
class Gap:
    sentence: Symbols  # with PADDING places at each end, which are EDGE or ANY
    position: int

    def symbols(self, level: Ints) -> dict[int, int]:
        near = level[self.position - PADDING : self.position + PADDING + 1].tolist()
        return dict(enumerate(near, -PADDING))

    def context(self, offsets: list[int]) -> Symbols:
        return self.sentence[self.position + np.array(offsets)]


def smoothed(counts: Numbers, base: Floats, strength: float) -> Floats:
    """A Pitman-Yor estimate: discounted counts, backed by a broader distribution."""
    seen = np.flatnonzero(counts)
    if not len(seen):
        return base
    kept = counts[seen] - _DISCOUNT
    total = kept.sum() + _DISCOUNT * len(seen) + strength
    estimate: Floats = base * np.float32(1 - kept.sum() / total)
    estimate[seen] += kept / total
    return estimate


class Experts:
    """Words from `known` on are one unknown word, whose number is `known`."""

    def __init__(
        self, index: TextIndex, members: Memberships, vectors: Floats, structure: bool = True
    ) -> None:
        self.index, self.known, self._structure = index, len(vectors), structure
        self.names = list(EXPERTS if structure else EXACT_EXPERTS)
        self._vectors = np.vstack([vectors, np.zeros_like(vectors[:1])])
        text, window, lexicon = index.text, index.window, index.lexicon
        counts = np.bincount(text.words, minlength=len(lexicon.words)) + 0.01
        counts[EDGE] = 1e-6
        self.unigram = normalised(np.append(counts[: self.known], counts[self.known :].sum() + 0.5))
        self.unigram = self.unigram.astype(np.float32)
        self._fillers = np.minimum(text.words, self.known)
        if structure:
            shapes = ((-1, -2, -3), (1, 2, 3), (-1, 1, -2), (1, -1, 2))
            self._coarse = [PatternCounts(text.coarse, shape, window) for shape in shapes]
            self._fine = [
                PatternCounts(text.fine, shape, window) for shape in ((-1, -2), (1, 2), (-1, 1))
            ]
            self._to_coarse = _ClassToWords(members, counts, self.known, self._coarse[0].size)
            hard = Memberships(lexicon.fine[:, None], np.ones((len(counts), 1), np.float32))
            self._to_fine = _ClassToWords(hard, counts, self.known, self._fine[0].size)

    def scores(self, gap: Gap) -> Floats:
        """A row for each expert, in the order of `names`."""
        found: dict[str, Floats] = {}
        bases = [self.unigram, self.unigram]
        if self._structure:
            found, bases = self._class_experts(gap)
        ratios, start = self._word_experts(gap, bases)
        found = {name: np.log(ratio) for name, ratio in (found | ratios).items()}
        found |= self._sentence_experts(gap) | (
            self._neighbour_experts(gap, start) if self._structure else {}
        )
        return np.stack([found[name] for name in self.names])

    def _class_experts(self, gap: Gap) -> tuple[dict[str, Floats], list[Floats]]:
        """Also gives each side's word distribution, for the word experts to fall back on."""
        coarse, fine = gap.symbols(gap.sentence.coarse), gap.symbols(gap.sentence.fine)
        prior, lift = self._to_coarse.prior, self._to_coarse.lift
        left, right = (_chain(side, coarse, prior) for side in self._coarse[:2])
        start = normalised(left[2] * right[2] / prior)
        one, two = (_chain(side, coarse, start, skip=1) for side in self._coarse[2:])
        found = {
            "next class": lift(left[1]) * lift(right[1]),
            "next three classes": lift(left[3] * right[3] / prior),
            "classes on each side": lift(one[3] * two[3] / one[1]),
        }
        prior, lift = self._to_fine.prior, self._to_fine.lift
        left, right = (_chain(side, fine, prior) for side in self._fine[:2])
        around = _chain(self._fine[2], fine, normalised(left[2] * right[2] / prior), skip=1)
        sides = [lift(left[1]), lift(right[1])]
        found |= {"next fine class": sides[0] * sides[1], "fine classes around": lift(around[1])}
        return found, [self.unigram * side for side in sides]

    def _word_experts(self, gap: Gap, bases: list[Floats]) -> tuple[dict[str, Floats], Floats]:
        index, text, unigram = self.index, self.index.text, self.unigram
        word, coarse = gap.symbols(gap.sentence.words), gap.symbols(gap.sentence.coarse)
        sides = []
        for side, base in zip((-1, 1), bases, strict=True):
            places = index.places_of(word[side])
            beside = index.gaps_beside(places, side)
            one = smoothed(self._counts(beside), base, 20)
            alike = index.narrowed(beside, 2 * side, text.coarse, coarse[2 * side])
            half = smoothed(self._counts(alike), one, 5) if self._structure else one
            same = index.narrowed(alike, 2 * side, text.words, word[2 * side])
            two = smoothed(self._counts(same), half, 3)
            apart = index.gaps_beside(index.places_of(word[2 * side] or ANY), 2 * side)
            sides.append((beside, apart, one, half, two))
        beside, apart, one, half, two = zip(*sides, strict=True)  # type: ignore[assignment]
        start = normalised(one[0] * one[1] / unigram)
        between = index.narrowed(beside[0], 1, text.words, word[1])
        skips = [smoothed(self._counts(gaps), unigram, 100) / unigram for gaps in apart]
        found = {
            "frequency": unigram,
            "next word": one[0] * one[1] / unigram**2,
            "next two words": two[0] * two[1] / (half[0] * half[1]),
            "word on each side": smoothed(self._counts(between), start, 5) / start,
            "word at two places": skips[0] * skips[1],
        }
        if self._structure:
            prior = self._to_fine.prior
            classes = [np.bincount(text.fine.take(gaps), minlength=len(prior)) for gaps in apart]
            both = smoothed(classes[0], prior, 30) * smoothed(classes[1], prior, 30) / prior
            found["fine class at two places"] = self._to_fine.lift(both)
            found["next word and class"] = half[0] * half[1] / (one[0] * one[1])
        return found, start

    def _neighbour_experts(self, gap: Gap, start: Floats) -> dict[str, Floats]:
        found = nearest(self.index, gap.context(self.index.window.offsets))
        weights = np.exp(-_NEIGHBOUR_SHARPNESS * found.distances)
        fillers = self._fillers[found.positions]
        votes = np.bincount(fillers, weights, self.known + 1).astype(np.float32)
        typical = weights @ self._vectors[fillers] / (weights.sum() + 0.1)
        return {
            "neighbours": np.log1p(votes / ((weights.sum() + 1) * start)),
            "like the neighbours": self._vectors @ typical,
        }

    def _sentence_experts(self, gap: Gap) -> dict[str, Floats]:
        words = gap.sentence.words
        distances = np.abs(np.arange(len(words)) - gap.position)
        usable = (words > EDGE) & (words < self.known) & (distances > 0)
        words, distances = words[usable], distances[usable]
        weights = 1 / (1 + 2000 * self.unigram[words]) / distances  # near and rare words say most
        topic = (weights @ self._vectors[words] / (weights.sum() + 0.5)).astype(np.float32)
        repetition, repeated = np.zeros_like(self.unigram), words[distances > 2]
        repetition[repeated] = np.log1p(0.003 / self.unigram[repeated])
        return {"topic": self._vectors @ topic, "repetition": repetition}

    def _counts(self, gaps: Ints) -> Ints:
        return np.bincount(self._fillers.take(gaps))


def _chain(
    counts: PatternCounts, class_at: dict[int, int], base: Floats, skip: int = 0
) -> list[Floats]:
    """Estimates from ever longer patterns, each backed by the last. Item 0 is the base."""
    estimates = [base]
    for length, found in enumerate(counts.nested(class_at), 1):
        if length > skip:
            estimates.append(smoothed(found, estimates[-1], 5 * length + 5 * skip))
    return estimates + [estimates[-1]] * (4 - len(estimates))


class _ClassToWords:
    """Turns a distribution over classes into how much likelier than usual it makes each word."""

    def __init__(self, members: Memberships, counts: Floats, known: int, size: int) -> None:
        classes = np.minimum(members.classes, size - 1)
        tokens = members.shares * counts[:, None]
        is_unknown = np.repeat(np.arange(len(counts)) >= known, classes.shape[1])
        by_class = table(is_unknown, classes.ravel(), (2, size), tokens.ravel()) + 1e-3
        self.prior = normalised(by_class.sum(axis=0)).astype(np.float32)
        self._unknown = normalised(by_class[1])
        self._main = np.append(classes[:known, 0], EDGE)
        self._main_share = np.append(members.shares[:known, 0], 1).astype(np.float32)
        self._words, slots = np.nonzero(members.shares[:known, 1:])
        self._classes = classes[self._words, slots + 1]
        self._shares = members.shares[self._words, slots + 1]

    def lift(self, distribution: Floats) -> Floats:
        ratios = distribution / self.prior
        lifted: Floats = ratios.take(self._main) * self._main_share
        np.add.at(lifted, self._words, ratios.take(self._classes) * self._shares)
        lifted[-1] = ratios @ self._unknown
        return np.maximum(lifted, 1e-12)
