"""The experts on what fills a gap. A filler's probability is a weighted product of theirs.

Each gives, for every word, the log of how much likelier its own clue makes that word. Most are
grammatical analogy (thesis, 4.4.1): the fillers of contexts that match the query word for word,
class for class, or within a small edit distance.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from binolex.arrays import Floats, Numbers
from binolex.usage.blocking import nearest
from binolex.usage.contexts import EDGE
from binolex.usage.gap_features import GapFeatures
from binolex.usage.gaps import Gap
from binolex.usage.memory import Memory
from binolex.usage.predictor import OFFSETS, REACH

_NEIGHBOUR_SHARPNESS = 8


def frequency(features: GapFeatures) -> Floats:
    return np.log(features.unigram)


def next_word(features: GapFeatures) -> Floats:
    return _gain(*((side.one_word, features.unigram) for side in features.sides))


def next_word_and_class(features: GapFeatures) -> Floats:
    return _gain(*((side.word_and_class, side.one_word) for side in features.sides))


def next_two_words(features: GapFeatures) -> Floats:
    return _gain(*((side.two_words, side.word_and_class) for side in features.sides))


def next_three_words(features: GapFeatures) -> Floats:
    return _gain(*((side.three_words, side.two_words) for side in features.sides))


def words_on_both_sides(features: GapFeatures) -> Floats:
    """What "add some _ to" and "some _ to the" say beyond "some _ to"."""
    between = features.given(-1, 1, base=features.from_both_sides, strength=5)
    wider = (features.given(-1, 1, further, base=between, strength=3) for further in (-2, 2))
    return _gain(*((estimate, between) for estimate in wider))


def second_word(features: GapFeatures) -> Floats:
    return _at_distance(features, 2)


def third_word(features: GapFeatures) -> Floats:
    return _at_distance(features, 3)


def _at_distance(features: GapFeatures, distance: int) -> Floats:
    """Whatever stands between."""
    estimates = (features.beyond(offset) for offset in (-distance, distance))
    return _gain(*((estimate, features.unigram) for estimate in estimates))


def next_class(features: GapFeatures) -> Floats:
    """Its weight is negative, since the other experts have each counted it once."""
    (left, right), lift = features.classes_by_side, features.memory.from_classes.lift
    return np.log(lift(left[1]) * lift(right[1]))


def next_three_classes(features: GapFeatures) -> Floats:
    (left, right), to_words = features.classes_by_side, features.memory.from_classes
    return np.log(to_words.lift(left[3] * right[3] / to_words.prior))


def classes_on_both_sides(features: GapFeatures) -> Floats:
    leftward, rightward = features.classes_between
    return np.log(features.memory.from_classes.lift(leftward[3] * rightward[3] / leftward[1]))


def nearest_contexts(features: GapFeatures) -> Floats:
    index = features.memory.index
    found = nearest(index, features.gap.context(index.window.offsets))
    weights = np.exp(-_NEIGHBOUR_SHARPNESS * found.distances)
    fillers = np.minimum(index.text.words[found.positions], features.memory.unknown)
    votes = np.bincount(fillers, weights, len(features.unigram))
    expected = (weights.sum() + 1) * np.maximum(features.from_both_sides, 1e-20)
    scores: Floats = np.log1p(votes / expected)
    return scores


def predicted_meaning(features: GapFeatures) -> Floats:
    meanings, predictor, gap = features.memory.meanings, features.memory.predictor, features.gap
    window = np.pad(gap.sentence.words, REACH, mode="edge")[REACH + gap.position + OFFSETS]
    scores: Floats = meanings.both @ predictor.predict(meanings, window[None])[0]
    scores[-1] = scores[len(scores) // 2 : -1].mean()  # an unknown word is like a rare one
    return scores


def topic(features: GapFeatures) -> Floats:
    """A word of the sentence gains nothing from being like itself."""
    (words, _, rarities), topics = features.mates, features.memory.meanings.topics
    weights = rarities / np.float32(rarities.sum() + 0.5)
    cosines: Floats = topics @ (weights @ topics[words])
    np.subtract.at(cosines, words, weights)
    return cosines


def company(features: GapFeatures) -> Floats:
    """How much commoner each word is near the sentence's own. Near and rare ones say most."""
    total = np.zeros_like(features.unigram)
    for word, distance, rarity in zip(*features.telling_mates, strict=True):
        counts = features.memory.count(features.memory.passages_with(int(word)))
        counts[word] = 0
        total += rarity / distance * _log_excess(counts, features.unigram, 1.5)
    return total


def like_passages(features: GapFeatures) -> Floats:
    """The words of passages that have several of the sentence's own, by how rare those are."""
    words = np.unique(features.telling_mates.words)
    surprises = np.append(np.maximum(-np.log(20 * features.unigram[words]), 0), 0)
    slots = np.full(len(features.unigram), len(words), np.uint8)
    slots[words] = np.arange(len(words))
    votes = np.zeros(len(features.unigram))
    for own, word in enumerate(words.tolist()):
        passages = features.memory.passages_with(word)
        has = np.zeros((len(passages), len(surprises)), bool)
        np.put_along_axis(has, slots[passages], True, axis=1)
        has[:, own] = False
        shared = has @ surprises
        weights = np.exp(0.35 * np.minimum(shared[shared > 0] + surprises[own] - 10, 20))
        voters = passages[shared > 0]
        votes += np.bincount(voters.ravel(), np.repeat(weights, voters.shape[1]), len(votes))
    votes[[EDGE, *words]] = 0
    return _log_excess(votes, features.unigram, 1)


def repetition(features: GapFeatures) -> Floats:
    """A rare word is apt to come again, though not at once."""
    words, distances, _ = features.mates
    scores, apart = np.zeros_like(features.unigram), np.clip((distances - 3) / 3, -0.3, 1)
    for row in np.argsort(-distances).tolist():
        scores[words[row]] = apart[row] * np.log1p(0.003 / features.unigram[words[row]])
    return scores


def _gain(*estimates: tuple[Floats, Floats]) -> Floats:
    """Each has a narrower estimate, and the broader one that backs it."""
    logs = [np.log(np.maximum(own, 1e-30) / np.maximum(base, 1e-30)) for own, base in estimates]
    total: Floats = np.sum(logs, axis=0)
    return total


def _log_excess(counts: Numbers, shares: Floats, prior: float) -> Floats:
    """Observed over expected, with `prior` added to both."""
    expected = np.float32(counts.sum()) * shares
    excess: Floats = np.log((counts.astype(np.float32) + prior) / (expected + prior))
    return excess


class Expert(NamedTuple):
    scores: Callable[[GapFeatures], Floats]
    weight: float  # before it is fitted to a corpus
    needs_structure: bool = False  # classes or vectors, and not just identical words


EXPERTS = [
    Expert(frequency, 0.6),
    Expert(next_word, 0.33),
    Expert(next_two_words, 0.2),
    Expert(next_three_words, 0.25),
    Expert(words_on_both_sides, 0.3),
    Expert(second_word, 0.17),
    Expert(third_word, 0.14),
    Expert(company, 0.4),
    Expert(like_passages, 0.2),
    Expert(repetition, 0.65),
    Expert(next_word_and_class, 0.14, needs_structure=True),
    Expert(next_class, -0.45, needs_structure=True),
    Expert(next_three_classes, 0.27, needs_structure=True),
    Expert(classes_on_both_sides, 0.22, needs_structure=True),
    Expert(nearest_contexts, 0.12, needs_structure=True),
    Expert(predicted_meaning, 0.33, needs_structure=True),
    Expert(topic, 2.0, needs_structure=True),
]


class Panel:
    """The experts that a model uses."""

    def __init__(self, memory: Memory, structure: bool = True) -> None:
        self.memory, self._structure = memory, structure
        self.experts = [expert for expert in EXPERTS if structure or not expert.needs_structure]
        self.starting_weights = np.array([expert.weight for expert in self.experts], np.float32)

    def prepare(self, gaps: list[Gap]) -> None:
        """Finds all their words in one pass over the text."""
        self.memory.text.find({word for gap in gaps for word in gap.sentence.words.tolist()})

    def scores(self, gap: Gap) -> Floats:
        """A row for each expert."""
        features = GapFeatures(self.memory, gap, self._structure)
        return np.array([expert.scores(features) for expert in self.experts], np.float32)
