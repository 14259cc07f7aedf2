"""Context classes: alike in structure first, and then joined by the words that they take."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from binolex.arrays import Floats, Ints, largest, normalised, softmax
from binolex.usage.contexts import context_keys, contexts_at
from binolex.usage.learning.hierarchy import Tree
from binolex.usage.learning.occurrences import Occurrences, indicator
from binolex.usage.measures import Symbols
from binolex.usage.tagger import Memberships

# These words are in so many contexts that they are better kept apart than read as their class.
OWN_SYMBOLS = 200
EXEMPLARS = 10
_MOST_TOKENS_READ = 1_500_000
_JOINING_ROUNDS = 4
# A structural class's fillers count as this many tokens when it is shared among context classes.
_MEMBERSHIP_EVIDENCE = 8


@dataclass(frozen=True)
class ContextClasses:
    tree: Tree
    of_tokens: Ints  # the class of each occurrence's context
    by_word: csr_array
    exemplars: Ints  # a context a row
    exemplar_members: Memberships

    @classmethod
    def learn(cls, seen: Occurrences, lexicon: Symbols, wanted: int) -> "ContextClasses":
        structural = structural_classes(seen, lexicon.fine, lexicon.coarse)
        fillers = filler_counts(seen, structural, symbols(lexicon.fine))
        joined, logs = join_by_fillers(fillers, wanted)
        tree = Tree.over((indicator(joined, len(logs)).T @ fillers).toarray())
        of_tokens = tree.leaf_numbers.astype(np.int32)[joined].take(structural)
        shown = commonest_contexts(seen, of_tokens)
        graded = graded_memberships(fillers[structural[shown]], logs[np.argsort(tree.leaf_numbers)])
        return cls(
            tree,
            of_tokens,
            seen.counts(of_tokens, len(logs) + 1),
            contexts_at(seen.text.tokens, seen.positions[shown], seen.window),
            Memberships.strongest(np.pad(graded, ((0, 0), (1, 0)))),
        )


def symbols(fine: Ints) -> Ints:
    """Each word as itself if it is very common, and otherwise as its fine class."""
    words = np.arange(len(fine), dtype=np.int32)
    return np.where(words <= OWN_SYMBOLS, words, OWN_SYMBOLS + fine).astype(np.int32)


def structural_classes(seen: Occurrences, fine: Ints, coarse: Ints) -> Ints:
    """Puts each token's context with those that share its most detailed common pattern.

    Crowded regions of the space of contexts are so divided more finely (thesis, 4.4.2).
    """
    symbol = symbols(fine)
    patterns: list[dict[int, Ints]] = [
        {-2: symbol, -1: symbol, 1: symbol},
        {-1: symbol, 1: symbol, 2: symbol},
        {-1: symbol, 1: symbol},
        {-1: symbol, 1: coarse},
        {-1: coarse, 1: symbol},
        {-1: coarse, 1: coarse},
    ]
    near = {offset: seen.neighbours(offset) for offset in (-2, -1, 1, 2)}
    least = max(30, len(seen.positions) // 20_000)
    found = np.zeros(len(seen.positions), dtype=np.int32)
    waiting, total = np.arange(len(found), dtype=np.int32), 0
    for pattern in patterns:
        keys = _keys(
            reading.take(near[offset].take(waiting)) for offset, reading in pattern.items()
        )
        distinct, counts = np.unique(keys, return_counts=True)
        common = distinct if pattern is patterns[-1] else distinct[counts >= least]
        if len(common):
            numbers = np.searchsorted(common, keys)
            matched = common.take(numbers, mode="clip") == keys
            found[waiting[matched]] = total + numbers[matched]
            waiting, total = waiting[~matched], total + len(common)
    return found


def _keys(columns: Iterable[Ints]) -> Ints:
    keys: Ints = np.zeros(1, dtype=np.int64)
    for column in columns:
        keys = keys << 16 | column
    return keys


def filler_counts(seen: Occurrences, structural: Ints, filler_of: Ints) -> csr_array:
    """Structural classes by the classes of their fillers: their members' counts, summed."""
    shape = (int(structural.max()) + 1, int(filler_of.max()) + 1)
    cells = structural.astype(np.int64) * shape[1] + filler_of.take(seen.words)
    if shape[0] * shape[1] < 4 * len(cells):
        counts = np.bincount(cells, seen.weights, shape[0] * shape[1])
        return csr_array(counts.reshape(shape).astype(np.float32))
    return csr_array((seen.weights, np.divmod(cells, shape[1])), shape=shape)


def join_by_fillers(counts: csr_array, wanted: int) -> tuple[Ints, Floats]:
    """k-means under KL divergence: each row's class, and each class's log distribution."""
    sizes = counts.sum(axis=1)
    background = normalised(counts.sum(axis=0) + 0.1)
    centres = counts[largest(sizes, wanted)].toarray()
    for _ in range(_JOINING_ROUNDS):
        logs = np.log(normalised(centres + 3 * background)).astype(np.float32)
        used, joined = np.unique((counts @ logs.T).argmax(axis=1), return_inverse=True)
        centres = (indicator(joined, len(used)).T @ counts).toarray()
    return joined, logs[used]


def graded_memberships(counts: csr_array, logs: Floats) -> Floats:
    """Each row's share in each class, by how well the class predicts its fillers."""
    return softmax(_MEMBERSHIP_EVIDENCE * (counts @ logs.T) / counts.sum(axis=1)[:, None])


def commonest_contexts(seen: Occurrences, classes: Ints) -> Ints:
    """Which of the occurrences show each class's commonest contexts, commonest first."""
    step = len(classes) // _MOST_TOKENS_READ + 1
    # Each class's first token is read too, so that none goes without.
    first = np.zeros(int(classes.max()) + 1, dtype=np.int64)
    first[classes[::-1]] = np.arange(len(classes))[::-1]
    read = np.append(np.arange(0, len(classes), step), first[np.bincount(classes) > 0])
    hashes = context_keys(seen.text.tokens, seen.positions[read], seen.window) >> np.uint64(36)
    keys = (classes[read].astype(np.int64) << 28 | hashes.astype(np.int64)) << 22
    keys |= np.arange(len(read))
    keys.sort()
    rows = read[keys & (1 << 22) - 1]
    starts = np.flatnonzero(np.diff(keys >> 22, prepend=-1))
    counts, rows = np.add.reduceat(seen.weights[rows] ** 0.5, starts), rows[starts]
    bounds = np.searchsorted(classes[rows], np.arange(len(first) + 1))
    return np.concatenate([rows[a:b][largest(counts[a:b], EXEMPLARS)] for a, b in pairwise(bounds)])
