"""Makes classes readable: their typical words, their patterns and their exemplar contexts."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from binolex.arrays import Floats, Ints, largest, normalised, table
from binolex.store.models.records import ClassNode, ClassTables
from binolex.usage.contexts import frame_of
from binolex.usage.learning.context_classes import Classified, commonest_contexts
from binolex.usage.learning.hierarchy import Tree
from binolex.usage.learning.occurrences import Occurrences, row_numbers
from binolex.usage.measures import Symbols
from binolex.usage.tagger import Memberships

TYPICAL_WORDS, _CANDIDATES = 8, 60
_EDGES = {-1: "<s>", 1: "</s>"}
_PATTERN_WORDS = 3000  # the commonest words, which alone can appear in a pattern
_PREVAILING, _WORTH_SHOWING = 0.55, 0.04  # shares of a place in the pattern


def class_tables(
    seen: Occurrences,
    counts: Ints,
    lexicon: Symbols,
    members: Memberships,
    tree: Tree,
    contexts: Classified,
) -> ClassTables:
    text, coarse, size = seen.text, lexicon.coarse, len(tree.leaf_numbers) + 1
    words, classes, shares = members.listed()
    real = words != 0
    words, classes, shares = words[real], classes[real], shares[real]
    by_class = csr_array((shares * counts[words], (classes, words)), shape=(size, len(coarse)))
    as_one_class = np.zeros_like(coarse)
    nodes = tree_nodes("word", tree, by_class, seen, counts, coarse.take(seen.words), as_one_class)
    nodes += tree_nodes(
        "context",
        contexts.tree,
        contexts.by_word.T.tocsr(),
        seen,
        counts,
        contexts.of_tokens,
        coarse,
    )
    spelled = map(text.words.__getitem__, words.tolist())
    word_members = zip(spelled, classes.tolist(), _rounded(shares), strict=True)
    return ClassTables(
        nodes,
        sorted(word_members),
        _exemplars(seen, lexicon, contexts),
        associations(contexts.by_word, members, size),
    )


def _exemplars(
    seen: Occurrences, lexicon: Symbols, contexts: Classified
) -> Iterator[tuple[int, str, str, float]]:
    """Each class's commonest contexts, spelled as in the view `contexts`, with their classes."""
    shown = np.unique(commonest_contexts(seen, contexts.of_tokens), axis=0)
    shares = np.pad(contexts.classes.memberships(lexicon[shown]), ((0, 0), (1, 0)))
    rows, classes, shares = Memberships.strongest(shares).listed()
    frames = [frame_of(seen.text.words, context, seen.window) for context in shown]
    for row, number, share in zip(rows, classes.tolist(), _rounded(shares), strict=True):
        left, right = (" ".join(filter(None, side)) for side in frames[row])
        yield number, left, right, share


def count_errors(seen: Occurrences, contexts: Classified) -> Floats:
    """The standard error of each node's count, since a token that is read stands for several."""
    ancestry = csr_array(contexts.tree.ancestry())
    variances = seen.weights * np.maximum(seen.weights - 1, 0)
    errors: Floats = np.sqrt(
        ancestry @ np.bincount(contexts.of_tokens, variances, ancestry.shape[1])
    )
    return errors


def _rounded(shares: Floats) -> list[float]:
    rounded: list[float] = shares.astype(np.float64).round(7).tolist()
    return rounded


def associations(
    by_word: csr_array, members: Memberships, size: int
) -> Iterator[tuple[int, int, float, float]]:
    """P(word class | context class) and P(context class | word class).

    A round of EM gives the verbal contexts of "purchase" to its verbal class.
    """
    own = members[row_numbers(by_word)]
    contexts = np.broadcast_to(by_word.indices[:, None], own.classes.shape)
    shape, shares = (size, by_word.shape[1]), own.shares
    for _ in range(2):
        counts = table(
            own.classes.ravel(), contexts.ravel(), shape, (shares * by_word.data[:, None]).ravel()
        )
        shares = normalised(own.shares * normalised(counts)[own.classes, contexts])
    cells = np.nonzero(counts)
    both_ways = (normalised(counts, axis)[cells].tolist() for axis in (0, 1))
    return zip(cells[0].tolist(), cells[1].tolist(), *both_ways, strict=True)


def typical_words(
    counts: csr_array, totals: Ints, classes: Ints, spelled: list[str]
) -> Iterator[str]:
    """For each row, the words that are both common in it and mostly found there.

    The words' classes share the places in proportion, by D'Hondt's method. Otherwise one comma
    would hide a thousand nouns that together are commoner.
    """
    for start, stop in pairwise(counts.indptr):
        words, here = counts.indices[start:stop], counts.data[start:stop]
        votes = np.bincount(classes[words], here)
        best = largest(here * (here / totals[words]) ** 0.5, _CANDIDATES)
        # A handful of strays says nothing about a class such as "of".
        best = words[best[here[best] >= here.max(initial=0) / 200]]
        own = classes[best]
        seats = np.tril(own[:, None] == own).sum(axis=1)
        yield " ".join(spelled[word] for word in best[largest(votes[own] / seats, TYPICAL_WORDS)])


def patterns(seen: Occurrences, classes: Ints, ancestry: csr_array) -> Iterator[str]:
    """As in "the _ of" or "is|was|… _ to". A second word out is shown only where one prevails."""
    slots = {}
    for offset in (-2, -1, 1, 2):
        if offset in seen.window:
            near = np.minimum(seen.neighbours(offset), _PATTERN_WORDS)
            counts = table(classes, near, (ancestry.shape[1], _PATTERN_WORDS + 1), seen.weights)
            shares = normalised(ancestry @ counts.astype(np.float32))[:, :-1]
            slots[offset] = [_slot(row, offset, seen.text.words) for row in shares]
    for node in range(ancestry.shape[0]):
        parts = {
            offset: slots[offset][node] if offset in slots else "" for offset in (-2, -1, 1, 2)
        }
        for side, edge in _EDGES.items():  # so that an edge is shown only once
            parts[2 * side] *= edge not in parts[side].split("|")
        yield " ".join(filter(None, [parts[-2], parts[-1], "_", parts[1], parts[2]]))


def _slot(shares: Floats, offset: int, words: list[str]) -> str:
    edge = _EDGES[1 if offset > 0 else -1]
    if shares.max() >= _PREVAILING:
        return words[shares.argmax()] or edge
    if abs(offset) > 1:
        return ""
    common = [words[word] or edge for word in largest(shares, 6) if shares[word] >= _WORTH_SHOWING]
    # A word tells a reader more than a comma does.
    return "|".join([*(list(filter(str.isalpha, common))[:2] or common[:1]), "…"])


def tree_nodes(
    kind: str,
    tree: Tree,
    by_class: csr_array,
    seen: Occurrences,
    totals: Ints,
    of_tokens: Ints,
    word_classes: Ints,
) -> list[ClassNode]:
    """`by_class` counts each class's words, and `of_tokens` gives each occurrence's class."""
    ancestry, parents = csr_array(tree.ancestry()), tree.parents()
    counts = (ancestry @ by_class).sorted_indices()
    described = zip(
        counts.sum(axis=1).round().astype(int).tolist(),
        patterns(seen, of_tokens, ancestry),
        typical_words(counts, totals, word_classes, seen.text.words),
        strict=True,
    )
    return [
        ClassNode(kind, number, parents.get(number), number < by_class.shape[0], *description)
        for number, description in enumerate(described)
        if number
    ]
