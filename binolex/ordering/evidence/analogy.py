"""Analogy: "tea and biscuits" supports "coffee and cake", as far as their words are alike."""

from dataclasses import dataclass

import numpy as np

from binolex.arrays import Floats, Ints
from binolex.ordering.knowledge.lexicon import UNKNOWN, Lexicon, Words
from binolex.ordering.knowledge.pair_table import PairTable

NEIGHBOURS = 20
_SHARPNESS = 5
_DOUBT = 0.7  # as if analogues of this weight went each way equally


@dataclass(frozen=True)
class Analogues:
    """For each pair, every neighbour of its first word against every neighbour of its second."""

    firsts: Ints
    seconds: Ints
    pulls: Floats  # pair, first, second; they sum to the pair's score


def nearest_words(lexicon: Lexicon, pairs: PairTable) -> Ints:
    """Each word's neighbours, by use or by form, among the words that are in enough pairs."""
    size = len(lexicon.words)
    partners = sum(np.bincount(side, minlength=size) for side in pairs.words)
    candidates = np.flatnonzero(np.asarray(partners) >= (8 if len(pairs.keys) > 50_000 else 1))
    candidates = np.pad(candidates, (0, max(NEIGHBOURS + 1 - len(candidates), 0)))
    vectors, stems = lexicon.units(candidates).T, lexicon.stems[candidates]
    found = []
    for words in np.array_split(np.arange(size), size // 256 + 1):
        likeness = lexicon.units(words) @ vectors + np.float32(0.2) * (
            lexicon.stems[words, None] == stems
        )
        likeness[words[:, None] == candidates] = -2
        best = np.argpartition(likeness, -NEIGHBOURS, axis=1)[:, -NEIGHBOURS:]
        found.append(candidates[best] * (np.take_along_axis(likeness, best, axis=1) > 0))
    return np.vstack(found).astype(np.uint16)


class Analogy:
    def __init__(self, lexicon: Lexicon, neighbours: Ints, pairs: PairTable) -> None:
        self._lexicon, self._neighbours, self._pairs = lexicon, neighbours, pairs

    def analogues(self, a: Words, b: Words) -> Analogues:
        """The pair itself is left out, in all its forms: that is evidence of another kind."""
        (firsts, like_a), (seconds, like_b) = self._near(a), self._near(b)
        ab = self._pairs.get(firsts[:, :, None], seconds[:, None])
        ba = self._pairs.get(seconds[:, None], firsts[:, :, None])
        row, x, y = cells = np.nonzero(ab + ba)
        lemma = self._lexicon.lemmas
        own_a, own_b = lemma[a.numbers[row]], lemma[b.numbers[row]]
        one, two = lemma[firsts[row, x]], lemma[seconds[row, y]]
        itself = ((one == own_a) & (two == own_b)) | ((one == own_b) & (two == own_a))
        uses = (ab + ba)[cells].astype(np.float64)
        weights = like_a[row, x] * like_b[row, y] * np.sqrt(uses) * ~itself
        pulls = np.zeros(ab.shape)
        totals = np.bincount(row, weights, len(firsts)) + _DOUBT
        pulls[cells] = weights * (ab - ba)[cells] / uses / totals[row]
        return Analogues(firsts, seconds, pulls)

    def _near(self, words: Words) -> tuple[Ints, Floats]:
        distinct, slots = np.unique(words.proxies, return_inverse=True)
        near = (
            np.column_stack([distinct, self._neighbours[distinct]]) * (distinct != UNKNOWN)[:, None]
        )
        vectors, stems = self._lexicon.units(near), self._lexicon.stems[near]
        cosines = np.einsum("wnd,wd->wn", vectors, vectors[:, 0])
        cosines = np.where(stems == stems[:, :1], np.maximum(cosines, 0.9), cosines)
        return near[slots], np.exp(_SHARPNESS * (cosines - 1))[slots]
