"""The nearest contexts to a given one, without comparing it with them all.

Contexts that share a word with it, or have a similar word beside the gap, are the candidates.
rapidfuzz ranks those, and the slower measure that was asked for orders the best of them.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from binolex.arrays import Floats, Ints, grouped_order, largest, row_keys
from binolex.usage.contexts import ANY, EDGE, Window
from binolex.usage.measures import CLASS_AWARE, POSITION_WEIGHTS, SAME_CLASS, Measure, Symbols
from binolex.usage.model import UsageModel

_BLOCK = 30_000  # tokens of each word of the context
_STAND_INS = 10  # words of the same fine class, for each neighbour of the gap
_PROPOSED, _RANKED = 8000, 3000
_FIRST_CODE_POINT = 0x10000  # past the surrogates, so that any number spells a character


@dataclass(frozen=True)
class Neighbours:
    """Distinct contexts of the text, nearest and then commonest first, and some of their tokens."""

    contexts: Ints  # open where the query is
    distances: Floats
    fillers: Ints
    filled: Ints  # for each filler, in turn, the row of its context


def nearest(model: UsageModel, query: Symbols, measure: Measure = CLASS_AWARE) -> Neighbours:
    window, is_open = model.window, query.words == ANY
    tokens = np.hstack([np.zeros((len(is_open) + 1, 0), np.int32), *_blocks(model, query)])
    tokens[:-1][is_open] = EDGE
    _, firsts, slots, counts = np.unique(
        row_keys(tokens[:-1].T), return_index=True, return_inverse=True, return_counts=True
    )
    rows = largest(counts, None)
    # Each step keeps the best by a slower and truer measure. Ties keep their order.
    for likeness, most in ((_agreement, _PROPOSED), (_edit_likeness, _RANKED)):
        found = model.lexicon[tokens[:-1].take(firsts[rows], axis=1).T]
        rows = rows[largest(likeness(window, query, found), most)]
    contexts = tokens[:-1].T[firsts[rows]]
    distances = measure(query, model.lexicon[contexts], window)
    order, ranks = np.lexsort((-counts[rows], distances)), np.full(len(counts), len(rows))
    ranks[rows[order]] = np.arange(len(rows))
    in_turn = grouped_order(ranks[slots])[: counts[rows].sum()]
    contexts = np.where(is_open, ANY, contexts[order])
    return Neighbours(contexts, distances[order], tokens[-1, in_turn], ranks[slots[in_turn]])


def _blocks(model: UsageModel, query: Symbols) -> Iterator[Ints]:
    """Tokens whose context has a word of the query. A column is a context and then its filler."""
    window, anchors = model.window, _anchors(model, query)
    reach, offsets = window.left + window.right, np.array([*window.offsets, 0])
    most = {word: size for _, word, size in sorted(anchors, key=lambda anchor: anchor[2])}
    around = model.surroundings().of_words(most, reach)
    for offset, word, size in anchors:
        block = around[word][reach + offsets - offset, :size]
        yield block.compress((block[-1] != EDGE) & (block < len(model.words)).all(axis=0), axis=1)


def _anchors(model: UsageModel, query: Symbols) -> list[tuple[int, int, int]]:
    """The offset and the word of each block, and its size."""
    found = []
    for offset, word, fine in zip(model.window.offsets, query.words, query.fine, strict=True):
        if EDGE < word < len(model.words):
            found.append((offset, int(word), _BLOCK))
        if abs(offset) == 1 and word > EDGE:
            alike = np.flatnonzero(model.lexicon.fine == fine)[:_STAND_INS].tolist()
            found += [(offset, own, _BLOCK // _STAND_INS) for own in alike if own != word]
    return found


def _agreement(window: Window, query: Symbols, found: Symbols) -> Floats:
    """In words and in classes, place by place."""
    total = np.zeros(len(found.words), np.float32)
    for column in np.flatnonzero(query.words != ANY):
        weight = np.float32(POSITION_WEIGHTS[abs(window.offsets[column]) - 1])
        for own, wanted in zip(found.levels, query.levels, strict=True):
            total += weight * (own[:, column] == wanted[column])
    return total


def _edit_likeness(window: Window, query: Symbols, found: Symbols) -> Floats:
    """Minus plain edit distances over words and over classes. Nested windows localise them."""
    distances = np.abs(window.offsets)
    total = np.zeros(len(found.words), dtype=np.float32)
    reaches = sorted(set(distances[query.words != ANY].tolist()))
    weights = [*(POSITION_WEIGHTS[reach - 1] for reach in reaches), 0]
    for reach, step in zip(reaches, -np.diff(weights), strict=True):
        columns = np.flatnonzero((distances <= reach) & (query.words != ANY))
        for share, level in ((SAME_CLASS, "words"), (1 - SAME_CLASS, "coarse")):
            wanted = _as_strings(getattr(query, level)[None, columns])
            others = _as_strings(getattr(found, level)[:, columns])
            total -= step * share * cdist(wanted, others, scorer=Levenshtein.distance)[0]
    return total


def _as_strings(rows: Ints) -> list[str]:
    """Numbers as characters, which rapidfuzz reads far faster than lists."""
    codes = np.ascontiguousarray(rows.astype(np.uint32) % 0x100000 + _FIRST_CODE_POINT)
    strings: list[str] = codes.view(f"U{rows.shape[1]}").ravel().tolist()
    return strings
