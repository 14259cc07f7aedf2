"""Finds the classes of contexts: those that take the same words, however they look."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from binolex.arrays import Floats, Ints, largest, row_keys
from binolex.usage.context_classes import ContextClasses
from binolex.usage.contexts import contexts_at
from binolex.usage.learning.hierarchy import Tree
from binolex.usage.learning.occurrences import Occurrences, indicator
from binolex.usage.measures import Symbols
from binolex.usage.projection import Projection

EXEMPLARS = 10
_MOST_TOKENS_READ = 1_500_000
_CONTEXTS_PER_CLASS, _ROUNDS = 80, 5  # of k-means
_CONTEXTS_AT_ONCE = 1024


@dataclass(frozen=True)
class Classified:
    """Classes of contexts, with the occurrences in each. Their numbers start at 1."""

    classes: ContextClasses
    tree: Tree
    of_tokens: Ints
    by_word: csr_array

    @classmethod
    def learn(
        cls,
        seen: Occurrences,
        lexicon: Symbols,
        projection: Projection,
        wanted: int,
        rng: np.random.Generator,
    ) -> "Classified":
        features = projection.features(lexicon)

        def read(positions: Ints) -> Floats:
            around = features.take(contexts_at(seen.text.tokens, positions, seen.window), axis=0)
            return projection.hidden(projection.one_hot(around))

        chosen = seen.text.sampled_places(wanted * _CONTEXTS_PER_CLASS, rng)
        classes = k_means(projection, read(chosen), wanted)
        parts = np.array_split(seen.positions, len(seen.positions) // _CONTEXTS_AT_ONCE + 1)
        nearest = np.concatenate(
            [classes.nearness(read(part)).argmax(axis=1).astype(np.int16) for part in parts]
        )
        sizes = np.bincount(nearest, seen.weights)
        used = np.flatnonzero(sizes)
        tree = Tree.over(classes.centres[used] * sizes[used, None])
        numbers = np.zeros(len(sizes), np.int16)
        numbers[used] = tree.leaf_numbers
        of_tokens = numbers[nearest]
        in_order = ContextClasses(projection, classes.centres[used[np.argsort(tree.leaf_numbers)]])
        return cls(in_order, tree, of_tokens, seen.counts(of_tokens, len(used) + 1))


def k_means(projection: Projection, hidden: Floats, wanted: int) -> ContextClasses:
    """Under KL divergence, for which a centre is the geometric mean of its members' projections.

    The rows are in a random order, so crowded regions get more classes (thesis, 4.4.2).
    """
    means = np.unique(hidden[:wanted], axis=0)
    for _ in range(_ROUNDS):
        nearness = ContextClasses(projection, projection.chances(means)).nearness(hidden)
        _, nearest, sizes = np.unique(
            nearness.argmax(axis=1), return_inverse=True, return_counts=True
        )
        means = indicator(nearest, len(sizes)).T @ hidden / sizes[:, None].astype(np.float32)
    return ContextClasses(projection, projection.chances(means))


def commonest_contexts(seen: Occurrences, classes: Ints) -> Ints:
    """Some contexts of each class, a row each, with its commonest first."""
    step = len(classes) // _MOST_TOKENS_READ + 1
    # Each class's first token is read too, so that none goes without.
    first = np.zeros(int(classes.max()) + 1, dtype=np.int64)
    first[classes[::-1]] = np.arange(len(classes))[::-1]
    read = np.append(np.arange(0, len(classes), step), first[np.bincount(classes) > 0])
    contexts = contexts_at(seen.text.tokens, seen.positions[read], seen.window)
    hashes = (row_keys(contexts) >> np.uint64(36)).astype(np.int64)
    keys = (classes[read].astype(np.int64) << 28 | hashes) << 22
    keys |= np.arange(len(read))
    keys.sort()
    rows = keys & (1 << 22) - 1
    starts = np.flatnonzero(np.diff(keys >> 22, prepend=-1))
    counts, rows = np.add.reduceat(seen.weights[read[rows]] ** 0.5, starts), rows[starts]
    bounds = np.searchsorted(classes[read[rows]], np.arange(len(first) + 1))
    best = [rows[a:b][largest(counts[a:b], EXEMPLARS)] for a, b in pairwise(bounds)]
    return contexts.take(np.concatenate(best), axis=0)
