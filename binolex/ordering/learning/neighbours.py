"""Finds the words that analogy may put in each word's place."""

import numpy as np

from binolex.arrays import Ints
from binolex.ordering.knowledge.lexicon import Lexicon
from binolex.ordering.knowledge.pair_table import PairTable

NEIGHBOURS = 20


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
