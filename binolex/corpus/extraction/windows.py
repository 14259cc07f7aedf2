"""The detector's input: the words around each "word and word"."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from binolex.arrays import Ints
from binolex.corpus.extraction.form_facts import FormFacts
from binolex.text.tokens import OUTSIDE, Tokens

REACH = 6


@dataclass
class Windows:
    positions: NDArray[np.int64]  # of each conjunction, among the tokens
    sentences: NDArray[np.int64]
    ids: NDArray[np.int32]  # a row of 2 * REACH + 1 form numbers for each


def find_windows(tokens: Tokens, facts: FormFacts) -> Windows:
    joining, eligible = facts.is_linking, facts.can_be_conjunct
    positions = np.flatnonzero(joining.take(tokens.ids))
    sentences = np.searchsorted(tokens.ends, positions, side="right")
    places = positions[:, None] + np.arange(-REACH, REACH + 1)
    ids = ids_at(tokens, places, sentences)
    sides = ids[:, [REACH - 1, REACH + 1]]
    anchors = tokens.anchors(places[:, REACH - 1 : REACH + 2])
    spaced = (np.diff(anchors) > 0).all(axis=1)
    keep = eligible[sides].all(axis=1) & ~joining[sides].any(axis=1) & spaced
    return Windows(positions[keep], sentences[keep], ids[keep])


def ids_at(tokens: Tokens, places: Ints, sentences: Ints) -> NDArray[np.int32]:
    """`places` has a row of positions for each of `sentences`."""
    starts = np.where(sentences > 0, tokens.ends[sentences - 1], 0)
    inside = (places >= starts[:, None]) & (places < tokens.ends[sentences, None])
    return np.where(inside, tokens.ids.take(places, mode="clip"), np.int32(OUTSIDE))
