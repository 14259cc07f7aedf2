"""Chooses the words that the order model knows, with their vectors, relatives and neighbours."""

from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from binolex.arrays import Floats, Ints, unit_rows
from binolex.index.text import StoredText
from binolex.ordering.knowledge.lexicon import Lexicon, stem
from binolex.ordering.knowledge.pair_table import PairTable
from binolex.store.read.learning import word_rows
from binolex.store.select.subcorpus import Subcorpus
from binolex.text.spelling import can_be_conjunct
from binolex.usage.learning.vectors import positive_association, reduced
from binolex.usage.model import UsageModel
from binolex.usage.predicted_vectors import predicted_vectors

MOST_WORDS, MOST_ADJECTIVES = 65_000, 8_000
_WORTH_OF_A_PAIR = 40  # in uses, since a word that is in pairs matters more than one in none
_PARTNER_DIMENSIONS = 64
# In tokens that a word's vector was made from: what its predicted vector is worth, how many let it
# help to fit the map between the two, and how many need no help.
_WORTH_OF_GAPS, _SURE_TOKENS, _ENOUGH_TOKENS = 22, 100, 600
_LEAST_SURE_WORDS, _RIDGE = 2000, 10

_NEIGHBOURS = 20


class Vocabulary(NamedTuple):
    words: list[str]  # the unknown word, and then the others from the commonest down
    counts: Ints
    lemmas: Ints  # each word's, as the number of that lemma's commonest form
    stems: Ints

    @property
    def known(self) -> dict[str, int]:
        """Each word's number."""
        return dict(zip(self.words, range(len(self.words)), strict=True))

    def numbers(self, numbered_words: list[tuple[int, str]]) -> Ints:
        """An array from the store's ids to the model's numbers."""
        known = self.known
        found = np.zeros(max(number for number, _ in numbered_words) + 1, np.uint16)
        found[[number for number, _ in numbered_words]] = [
            known.get(word, 0) for _, word in numbered_words
        ]
        return found


def choose_words(
    subcorpus: Subcorpus, counts: Counter[str], conjunct_uses: Ints, only_in_pairs: bool
) -> Vocabulary:
    """`conjunct_uses` has, by id, the number of documents' pairs that each conjunct is in."""
    readings: dict[str, Counter[str]] = defaultdict(Counter)
    in_pairs = Counter[str]()
    for number, form, lemma, is_name in word_rows(subcorpus.store):
        if number < len(conjunct_uses) and (uses := int(conjunct_uses[number])):
            readings[form][lemma] += uses
            in_pairs[form] += 0 if is_name else uses
    candidates = readings.keys() if only_in_pairs else readings.keys() | counts.keys()
    merit = {
        word: counts[word] * (not only_in_pairs) + _WORTH_OF_A_PAIR * in_pairs[word]
        for word in sorted(filter(can_be_conjunct, candidates))
    }
    chosen = sorted(merit, key=merit.__getitem__, reverse=True)
    most = MOST_ADJECTIVES if only_in_pairs else MOST_WORDS
    words = ["", *sorted(chosen[:most], key=counts.__getitem__, reverse=True)]
    lemmas = [
        max(sorted(readings[w]), key=readings[w].__getitem__) if w in readings else w for w in words
    ]
    return Vocabulary(
        words,
        np.array([0, *(max(counts[word], 1) for word in words[1:])], dtype=np.uint32),
        _first_of_each(lemmas),
        _first_of_each([stem(lemma, subcorpus.language) for lemma in lemmas]),
    )


def _first_of_each(keys: list[str]) -> Ints:
    first: dict[str, int] = {}
    return np.array([first.setdefault(key, n) for n, key in enumerate(keys)], dtype=np.uint16)


def usage_vectors(vocabulary: Vocabulary, model: UsageModel | None, text: StoredText) -> Floats:
    if model is None:
        return np.zeros((len(vocabulary.words), 1), np.float32)
    numbers = np.array([model.numbers.get(word, 0) for word in vocabulary.words])
    known = (numbers > 0) & (numbers < len(model.vectors))
    vectors: Floats = model.vectors.take(numbers, axis=0, mode="clip") * known[:, None]
    tokens = known * model.counts[numbers] * model.record.settings.get("share_read", 1)
    if (tokens >= _SURE_TOKENS).sum() >= _LEAST_SURE_WORDS and model.has_predictor:
        return _steadied(vectors, tokens, vocabulary, model, text)
    return vectors


def _steadied(
    vectors: Floats, tokens: Floats, vocabulary: Vocabulary, model: UsageModel, text: StoredText
) -> Floats:
    """A vector from few tokens is noisy, so it is drawn toward one that the word's gaps predict.

    A linear map, fitted on the surer words, takes those to the same space (Khodak and others 2018).
    """
    rows = np.flatnonzero(tokens < _ENOUGH_TOKENS)[1:]  # the first is the unknown word
    counts = {vocabulary.words[row]: int(vocabulary.counts[row]) for row in rows}
    predicted = predicted_vectors(model, text, counts)
    rows, predicted = rows[predicted.any(axis=1)], predicted[predicted.any(axis=1)]
    inputs, is_sure = np.column_stack([predicted, np.ones(len(rows))]), tokens[rows] >= _SURE_TOKENS
    squares = inputs[is_sure].T @ inputs[is_sure] + _RIDGE * np.eye(inputs.shape[1])
    mapped = unit_rows(
        inputs @ np.linalg.solve(squares, inputs[is_sure].T @ vectors[rows[is_sure]])
    )
    vectors[rows] = unit_rows(tokens[rows, None] * vectors[rows] + _WORTH_OF_GAPS * mapped)
    return vectors


def partner_vectors(size: int, pairs: PairTable, seed: int) -> Floats:
    """Words are alike if they are joined to the same words. Order plays no part in this."""
    met, (first, second) = np.unique(pairs.words, return_inverse=True)
    vectors = np.zeros((size, _PARTNER_DIMENSIONS), np.float32)
    if len(met):
        cells = first.astype(np.int32), second.astype(np.int32)
        counts = csr_array((pairs.weights, cells), shape=(len(met), len(met)))
        association = positive_association(counts + counts.T).astype(np.float32)
        own = unit_rows(reduced(association, _PARTNER_DIMENSIONS, np.random.default_rng(seed)))
        vectors[met, : own.shape[1]] = unit_rows(own - own.mean(axis=0))
    return vectors


def nearest_words(lexicon: Lexicon, pairs: PairTable) -> Ints:
    """Each word's neighbours, by use or by form, among the words that are in enough pairs."""
    size = len(lexicon.words)
    partners = sum(np.bincount(side, minlength=size) for side in pairs.words)
    candidates = np.flatnonzero(np.asarray(partners) >= (8 if len(pairs.keys) > 50_000 else 1))
    candidates = np.pad(candidates, (0, max(_NEIGHBOURS + 1 - len(candidates), 0)))
    vectors, stems = lexicon.units(candidates).T, lexicon.stems[candidates]
    found = []
    for words in np.array_split(np.arange(size), size // 256 + 1):
        likeness = lexicon.units(words) @ vectors + np.float32(0.2) * (
            lexicon.stems[words, None] == stems
        )
        likeness[words[:, None] == candidates] = -2
        best = np.argpartition(likeness, -_NEIGHBOURS, axis=1)[:, -_NEIGHBOURS:]
        found.append(candidates[best] * (np.take_along_axis(likeness, best, axis=1) > 0))
    return np.vstack(found).astype(np.uint16)
