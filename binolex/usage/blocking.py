"""The nearest contexts to a given one, without comparing it with them all.

Index keys propose candidates, rapidfuzz ranks them, and the class-aware measure settles the rest.
"""

from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from binolex.arrays import Floats, Ints, largest
from binolex.usage.contexts import ANY, contexts_at
from binolex.usage.index import TextIndex
from binolex.usage.measures import CLASS_AWARE, POSITION_WEIGHTS, SAME_CLASS, Measure, Symbols

QUERY_EFFORT = 10  # for contexts that a user will read; the experts make do with 1
_LEAST_BLOCK = 6_000
_PROPOSED = 800
_RANKED = 400
_FIRST_CODE_POINT = 0x10000  # past the surrogates, so that any number spells a character


@dataclass(frozen=True)
class Neighbours:
    """Gaps in the text, nearest first."""

    positions: Ints
    distances: Floats


def nearest(
    index: TextIndex, query: Symbols, measure: Measure = CLASS_AWARE, effort: int = 1
) -> Neighbours:
    """`effort` multiplies the number of candidates at each step."""
    proposed = _propose(index, query, effort)
    found = index.text[proposed[:, None] + np.array(index.window.offsets)]
    best = largest(-_edit_ranks(index, query, found), _RANKED * effort)
    distances = measure(query, found[best], index.window)
    order = np.argsort(distances, kind="stable")
    return Neighbours(proposed[best][order], distances[order])


def _propose(index: TextIndex, query: Symbols, effort: int) -> Ints:
    """Gaps with the query's own neighbour, or its like, and most of its other keys."""
    window, text = index.window, index.text
    given = [(c, offset) for c, offset in enumerate(window.offsets) if query.words[c] != ANY]
    blocks: list[Ints] = [np.zeros(0, dtype=np.int32)]
    for column, offset in given:
        if abs(offset) > 1:
            continue
        word, fine, coarse = (int(level[column]) for level in query.levels)
        places = index.places_near(word, fine, coarse, _LEAST_BLOCK * effort)
        gaps = index.gaps_beside(places, offset)
        other_side = [(c, o) for c, o in given if o == -offset]
        if len(gaps) > _LEAST_BLOCK * effort and other_side:
            agreeing = index.narrowed(gaps, -offset, text.coarse, query.coarse[other_side[0][0]])
            gaps = agreeing if len(agreeing) > _PROPOSED * effort // 2 else gaps
        agreement = np.zeros(len(gaps), dtype=np.float32)
        for c, o in given:
            at, weight = gaps + o, np.float32(POSITION_WEIGHTS[abs(o) - 1])
            for symbols, wanted in zip(text.levels, query.levels, strict=True):
                agreement += weight * (symbols.take(at) == wanted[c])
        blocks.append(gaps[largest(agreement, _PROPOSED * effort // 2)])
    return np.unique(np.concatenate(blocks))


def _edit_ranks(index: TextIndex, query: Symbols, found: Symbols) -> Floats:
    """Plain edit distances over words and over classes. Nested windows localise them."""
    distances = np.abs(index.window.offsets)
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


def distinct_contexts(index: TextIndex, found: Neighbours, query: Symbols) -> list[list[int]]:
    """Groups the neighbours' numbers by their context, as far as the query gives it."""
    contexts = contexts_at(index.text.words, found.positions, index.window)[:, query.words != ANY]
    groups: dict[bytes, list[int]] = {}
    for number, context in enumerate(contexts):
        groups.setdefault(context.tobytes(), []).append(number)
    return list(groups.values())
