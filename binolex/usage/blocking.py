"""The nearest contexts to a given one, without comparing it with them all.

Its words and their like propose candidates, rapidfuzz ranks them, and a measure settles the rest.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from binolex.arrays import Floats, Ints, largest, row_keys
from binolex.usage.contexts import ANY, EDGE, Window
from binolex.usage.measures import CLASS_AWARE, POSITION_WEIGHTS, SAME_CLASS, Measure, Symbols
from binolex.usage.model import UsageModel

_BLOCK = 30_000  # tokens of each word of the context
_STAND_INS = 10  # words of the same fine class, for a neighbour that has too few
_PROPOSED, _RANKED = 3000, 3000
_FIRST_CODE_POINT = 0x10000  # past the surrogates, so that any number spells a character


@dataclass(frozen=True)
class Neighbours:
    """Contexts of the text, nearest first, each with one of its fillers."""

    contexts: Ints  # open where the query is
    fillers: Ints
    distances: Floats


def nearest(model: UsageModel, query: Symbols, measure: Measure = CLASS_AWARE) -> Neighbours:
    window, is_open = model.window, query.words == ANY
    rows = np.vstack([np.zeros((0, len(is_open) + 1), np.int32), *_proposed(model, query)])
    rows[:, :-1][:, is_open] = EDGE
    rows = rows[np.unique(row_keys(rows), return_index=True)[1]]
    rows = rows[largest(-_edit_ranks(window, query, model.lexicon[rows[:, :-1]]), _RANKED)]
    distances = measure(query, model.lexicon[rows[:, :-1]], window)
    order = np.argsort(distances, kind="stable")
    return Neighbours(np.where(is_open, ANY, rows[order, :-1]), rows[order, -1], distances[order])


def _proposed(model: UsageModel, query: Symbols) -> Iterator[Ints]:
    """From each block, the rows that agree most with the query: a context, and then its filler."""
    window, anchors = model.window, _anchors(model, query)
    reach, offsets = window.left + window.right, np.array([*window.offsets, 0])
    most = {word: size for _, word, size in sorted(anchors, key=lambda anchor: anchor[2])}
    around = model.surroundings().of_words(most, reach)
    for offset, word, size in anchors:
        block = around[word][reach + offsets - offset, :size]
        block = block.compress((block[-1] != EDGE) & (block < len(model.words)).all(axis=0), axis=1)
        agreement = np.zeros(block.shape[1], np.float32)
        for column in np.flatnonzero(query.words != ANY):
            weight = np.float32(POSITION_WEIGHTS[abs(offsets[column]) - 1])
            for own, wanted in zip(model.lexicon[block[column]].levels, query.levels, strict=True):
                agreement += weight * (own == wanted[column])
        yield block.T[largest(agreement, _PROPOSED * size // _BLOCK)]


def _anchors(model: UsageModel, query: Symbols) -> list[tuple[int, int, int]]:
    """The offset and the word of each block, and its size."""
    found = []
    for offset, word, fine in zip(model.window.offsets, query.words, query.fine, strict=True):
        if is_known := EDGE < word < len(model.words):
            found.append((offset, int(word), _BLOCK))
        if abs(offset) == 1 and word > EDGE and not (is_known and model.counts[word] >= _BLOCK):
            alike = np.flatnonzero(model.lexicon.fine == fine)[:_STAND_INS].tolist()
            found += [(offset, own, _BLOCK // _STAND_INS) for own in alike if own != word]
    return found


def _edit_ranks(window: Window, query: Symbols, found: Symbols) -> Floats:
    """Plain edit distances over words and over classes. Nested windows localise them."""
    distances = np.abs(window.offsets)
    total = np.zeros(len(found.words), dtype=np.float32)
    reaches = sorted(set(distances[query.words != ANY].tolist()))
    weights = [*(POSITION_WEIGHTS[reach - 1] for reach in reaches), 0]
    for reach, step in zip(reaches, -np.diff(weights), strict=True):
        columns = np.flatnonzero((distances <= reach) & (query.words != ANY))
        for share, level in ((SAME_CLASS, "words"), (1 - SAME_CLASS, "coarse")):
            wanted = _as_strings(getattr(query, level)[None, columns])
            others = _as_strings(getattr(found, level)[:, columns])
            total += step * share * cdist(wanted, others, scorer=Levenshtein.distance)[0]
    return total


def _as_strings(rows: Ints) -> list[str]:
    """Numbers as characters, which rapidfuzz reads far faster than lists."""
    codes = np.ascontiguousarray(rows.astype(np.uint32) % 0x100000 + _FIRST_CODE_POINT)
    strings: list[str] = codes.view(f"U{rows.shape[1]}").ravel().tolist()
    return strings
