"""The experts on what fills a gap. The mixer makes a filler's probability of their scores.

Each gives, for every word, the log of how much likelier its own feature makes that word. Most count
the fillers of patterns that share some words with the gap's context (thesis, 4.4.1).
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from binolex.arrays import Floats, softmax
from binolex.usage.contexts import EDGE
from binolex.usage.gap_features import GapFeatures, features_of, topic_words
from binolex.usage.gaps import Estimate, Gap
from binolex.usage.mixer import bundled_mixer, size_of
from binolex.usage.model import UsageModel


def frequency(features: GapFeatures) -> Floats:
    return np.log(features.unigram)


def context_classes(features: GapFeatures) -> Floats:
    """From the context's classes, by their associations, to the word's (thesis, 3.1.3)."""
    model, gap = features.model, features.gap
    (fits,) = model.class_fits(gap.sentence, np.array([gap.position]))
    return model.lifts.of_classes(fits)


def projection(features: GapFeatures) -> Floats:
    model = features.model
    network, context = model.classifier.projection, features.gap.context(model.window.offsets)
    return model.lifts.of_fine_classes(network.chances(network.read(context))[0]).gains


def next_class(features: GapFeatures) -> Floats:
    """From the fine classes of the words that stand beside each neighbour."""
    return _summed(*(side.by_class for side in features.sides))


def next_word(features: GapFeatures) -> Floats:
    return _summed(*(side.one_word for side in features.sides))


def next_two_words(features: GapFeatures) -> Floats:
    return _summed(*(side.two_words for side in features.sides))


def next_three_words(features: GapFeatures) -> Floats:
    return _summed(*(side.three_words for side in features.sides))


def both_neighbours(features: GapFeatures) -> Floats:
    return features.between.gains


def words_on_both_sides(features: GapFeatures) -> Floats:
    """What "add some _ to" and "some _ to the" say beyond "some _ to"."""
    base = features.between.chances
    return _summed(*(features.given(-1, 1, further, base=base, strength=3) for further in (-2, 2)))


def second_word(features: GapFeatures) -> Floats:
    """Whatever stands between."""
    return _summed(*(features.given(at, base=features.unigram, strength=100) for at in (-2, 2)))


def third_word(features: GapFeatures) -> Floats:
    return _summed(*(features.given(at, base=features.unigram, strength=100) for at in (-3, 3)))


def predicted_meaning(features: GapFeatures) -> Floats:
    scores = features.predicted
    scores[-1] = scores[len(scores) // 2 : -1].mean()  # an unknown word is like a rare one
    return scores


def company(features: GapFeatures) -> Floats:
    """How much commoner each word is near the sentence's own. Near and rare ones say most."""
    total = np.zeros_like(features.unigram)
    for word, distance, rarity in zip(*topic_words(features.sentence_words), strict=True):
        words, counts = features.findings.counted(features.findings.passages[word])
        counts = (counts * (words != word)).astype(np.float32)
        weight = np.float32(rarity / distance)
        total -= weight * features.model.lifts.log_expected(counts.sum() / 1.5)
        total[words] += weight * np.log(1 + counts / 1.5)
    return total


def like_passages(features: GapFeatures) -> Floats:
    """The words of passages that have several of the sentence's own, by how rare those are."""
    words, unigram = np.unique(topic_words(features.sentence_words).words), features.unigram
    bits, votes = np.zeros(len(unigram), np.uint16), np.zeros_like(unigram)
    bits[words] = 1 << np.arange(len(words))
    surprises = np.zeros(1, np.float32)  # of each set of the words, by its bits
    for share in unigram[words]:
        surprises = np.append(surprises, surprises + max(-np.log(20 * share), 0))
    for word in words.tolist():
        passages = features.findings.passages[word]
        shared = np.bitwise_or.reduce(bits.take(passages, mode="clip"))
        alike = np.flatnonzero(shared != bits[word])
        weights = np.exp(0.35 * np.minimum(surprises[shared[alike]] - 10, 20))
        voted = np.minimum(passages[:, alike], len(unigram) - 1)
        np.add.at(votes, voted.ravel(), np.tile(weights, len(passages)))
    votes[[EDGE, *words]] = 0
    excess: Floats = np.log((votes + 1) / (votes.sum() * unigram + 1))
    return excess


def repetition(features: GapFeatures) -> Floats:
    """A rare word is apt to come again, though not at once."""
    words, distances, _ = features.sentence_words
    scores, apart = np.zeros_like(features.unigram), np.clip((distances - 3) / 3, -0.3, 1)
    for row in np.argsort(-distances).tolist():
        scores[words[row]] = apart[row] * np.log1p(0.003 / features.unigram[words[row]])
    return scores


def _summed(left: Estimate, right: Estimate) -> Floats:
    return left.gains + right.gains


class Expert(NamedTuple):
    scores: Callable[[GapFeatures], Floats]
    needs_structure: bool = False  # classes or vectors, and not just identical words


EXPERTS = [
    Expert(frequency),
    Expert(next_word),
    Expert(next_two_words),
    Expert(next_three_words),
    Expert(both_neighbours),
    Expert(words_on_both_sides),
    Expert(second_word),
    Expert(third_word),
    Expert(company),
    Expert(like_passages),
    Expert(repetition),
    Expert(next_class, needs_structure=True),
    Expert(projection, needs_structure=True),
    Expert(context_classes, needs_structure=True),
    Expert(predicted_meaning, needs_structure=True),
]


def expert_scores(model: UsageModel, gaps: Sequence[Gap]) -> Iterator[Floats]:
    """For each gap, a row for each of the experts that the model uses."""
    structure = model.record.settings["structure"]
    experts = [expert.scores for expert in EXPERTS if structure or not expert.needs_structure]
    for features in features_of(model, gaps):
        yield np.array([scores(features) for scores in experts], np.float32)


def filler_probabilities(model: UsageModel, gaps: Sequence[Gap]) -> Iterator[Floats]:
    """For each known word and, last, for all the others together. They sum to 1."""
    mixer, size = bundled_mixer(model.record.settings["structure"]), size_of(model.counts.sum())
    for experts in expert_scores(model, gaps):
        scores = mixer.scores(experts, size).astype(np.float64)
        scores[EDGE] = -np.inf
        yield softmax(scores)
