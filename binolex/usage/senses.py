"""Divides the tokens of one grammatical use among senses, by the words that could replace them.

Tokens are first put into small groups by their passages. Groups in which like words would fit are
then joined, so that a word with one sense and many topics stays whole. Amrami and Goldberg 2018
find senses by substitutes too, with a language model.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist

from binolex.arrays import Flags, Floats, Ints, largest, softmax, unit_rows
from binolex.usage.predictor import Meanings

PASSAGE = np.array([offset for offset in range(-30, 31) if offset])
# Cosine distances between two groups' substitutes. A use is split if any is over the first, and
# then none within a sense is over the second.
SPLITTING_DISTANCE, SENSE_DISTANCE = 0.55, 0.38
_SAME_SENSE = 0.2  # once the tokens have been dealt out again
LEAST_TOKENS = 60
_MOST_GROUPS, _TOKENS_PER_GROUP, _ROUNDS = 16, 20, 12
_CANDIDATES, _SUBSTITUTES = 1000, 8
_OF_PASSAGE, _OF_LIKENESS = 4, 15  # weights, beside the predictor's log odds
_LESS_LIKENESS = 7
_OF_A_PARTNER = 2


@dataclass(frozen=True)
class Substitutes:
    words: Ints
    scores: Floats  # token, word
    likeness: Floats  # to the word that they would replace

    @classmethod
    def of(
        cls, meanings: Meanings, merits: Floats, likeness: Floats, predicted: Floats, topics: Floats
    ) -> "Substitutes":
        """`merits` picks the candidates. The last two have a vector for each token."""
        words = largest(merits, _CANDIDATES)
        words = words[np.isfinite(merits[words])]
        scores = (
            predicted @ meanings.both[words].T + _OF_PASSAGE * topics @ meanings.topics[words].T
        )
        return cls(words, scores + _OF_LIKENESS * likeness[words], likeness[words])

    def fit(self, tokens: Flags) -> Floats:
        """For each of these tokens, the chance that its word is among their best."""
        is_best = np.isin(self.words, self.best(tokens, 3 * _SUBSTITUTES))
        chances: Floats = softmax(self.scores[tokens])[:, is_best].sum(axis=1)
        return chances

    def best(self, tokens: Flags | Ints, count: int = _SUBSTITUTES) -> Ints:
        found: Ints = self.words[largest(self.scores[tokens].mean(axis=0), count)]
        return found

    def by_context(self) -> "Substitutes":
        """With less weight on likeness, which favours the word's commonest sense."""
        return replace(self, scores=self.scores - _LESS_LIKENESS * self.likeness)


def passage_topics(meanings: Meanings, shares: Floats, passages: Ints, is_partner: Flags) -> Floats:
    """A unit vector for each row of words at PASSAGE. `shares` has each word's in the corpus.

    A word weighs more if it is rare, near, typical of these passages, or joined to the token.
    """
    counts = np.bincount(passages.ravel(), minlength=len(shares))
    keyness = np.log((counts + 2) / (counts[1:].sum() * shares + 2)).clip(0, 3) + 0.3
    weights = (meanings.rarities * keyness)[passages] * np.abs(PASSAGE) ** -0.5
    weights[is_partner] *= _OF_A_PARTNER
    return unit_rows(np.einsum("ij,ijk->ik", weights.astype("f4"), meanings.topics[passages]))


def divide_by_sense(
    meanings: Meanings, substitutes: Substitutes, topics: Floats, least: float
) -> Ints:
    """Each token's sense, from 0. A sense has at `least` so many tokens."""
    if len(topics) < LEAST_TOKENS or not len(substitutes.words):
        return np.zeros(len(topics), int)
    typical = unit_rows(softmax(substitutes.scores) @ meanings.both[substitutes.words])
    vectors = np.hstack([topics, typical])
    wanted = min(len(topics) // _TOKENS_PER_GROUP, _MOST_GROUPS)
    # Evenly spaced rows are the first centres, so that no seed is needed.
    first = vectors[np.linspace(0, len(vectors) - 1, wanted).astype(int)]
    groups = spherical_k_means(vectors, first, least)
    distances = _distances(meanings, substitutes, groups)
    if distances.max(initial=0) < SPLITTING_DISTANCE:
        return np.zeros(len(topics), int)
    senses = _joined(groups, distances, SENSE_DISTANCE)
    senses = spherical_k_means(vectors, _centres(vectors, senses), least)
    return _joined(senses, _distances(meanings, substitutes.by_context(), senses), _SAME_SENSE)


def _distances(meanings: Meanings, substitutes: Substitutes, groups: Ints) -> Floats:
    own = (substitutes.best(groups == group) for group in range(groups.max() + 1))
    distances: Floats = pdist([meanings.both[words].mean(axis=0) for words in own], "cosine")
    return distances


def _joined(groups: Ints, distances: Floats, most: float) -> Ints:
    if not len(distances):
        return groups
    joined: Ints = fcluster(linkage(distances, "complete"), most, "distance")[groups] - 1
    return joined


def spherical_k_means(vectors: Floats, centres: Floats, least: float) -> Ints:
    """Each row's group, from 0. One that has under `least` rows is shared among the others."""
    for _ in range(_ROUNDS):
        centres = _centres(vectors, (vectors @ centres.T).argmax(axis=1))
    sizes = np.bincount((vectors @ centres.T).argmax(axis=1), minlength=len(centres))
    kept = centres[sizes >= min(least, sizes.max())]
    groups: Ints = (vectors @ kept.T).argmax(axis=1)
    return groups


def _centres(vectors: Floats, groups: Ints) -> Floats:
    return unit_rows(np.eye(groups.max() + 1, dtype=np.float32)[groups].T @ vectors)
