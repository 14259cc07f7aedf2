"""All that a corpus shows of the order of two words, strictly and loosely.

The text is read a part at a time, and only the pairs are held, at about a byte a word.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from binolex.arrays import Flags, Floats, Ints, numbered
from binolex.counts.damping import damped, witness_of
from binolex.counts.strata import GROUP_USES, Balance, strata_of
from binolex.index.search import Search
from binolex.index.text import Lexicon, StoredText
from binolex.ordering.knowledge.pair_table import PairTable
from binolex.ordering.learning.vocabulary import Vocabulary
from binolex.records import ADJECTIVES
from binolex.store.read import learning
from binolex.store.read.words import word_types
from binolex.store.select.subcorpus import Subcorpus
from binolex.text.languages import conjunctions

# Beside a conjunction, the commonest words mostly start or end a clause.
_FUNCTION_WORD_SHARE, _LEAST_FUNCTION_WORD = 0.0015, 2000
_SAME_SURROUNDINGS = 2  # uses between the same two words are damped beyond this, as a formula's
_LONGEST_LIST = 12
_LEAST_IN_LISTS = 0.8  # so that one use in one list, which tells little, is not kept


class Cooccurrences(NamedTuple):
    first: Ints
    second: Ints
    documents: Ints
    weights: Floats

    @classmethod
    def joined(cls, parts: Iterable[Sequence[Ints | Floats]]) -> "Cooccurrences":
        nothing = [np.zeros(0, kind) for kind in (np.uint16, np.uint16, np.int32, np.float32)]
        found = cls._make(map(np.concatenate, zip(nothing, *parts, strict=True)))
        return found.where((found.first > 0) & (found.second > 0) & (found.first != found.second))

    def where(self, kept: Flags) -> "Cooccurrences":
        return Cooccurrences._make(column[kept] for column in self)

    def keys(self, groups: Ints) -> Ints:
        """The pair, in either order, in the upper 32 bits, and its group in the lower."""
        low, high = np.minimum(self.first, self.second), np.maximum(self.first, self.second)
        keys: Ints = (low.astype(np.uint64) << 16 | high) << 32 | groups.astype(np.uint64)
        return keys

    def damped_within(self, groups: Ints, voices: float) -> "Cooccurrences":
        """Damps each pair's total, of both orders, in each group. `groups` has each row's group."""
        _, slots = np.unique(self.keys(groups), return_inverse=True)
        totals, places = np.unique(np.bincount(slots, self.weights), return_inverse=True)
        worth = np.array([damped(total, voices) / total for total in totals.tolist()])
        return self._replace(weights=self.weights * worth[places][slots].astype(np.float32))

    def table(self) -> PairTable:
        return PairTable.of(self.first, self.second, self.weights)


class Tables(NamedTuple):
    binomials: PairTable  # those that are counted
    joined: PairTable  # this and the next two are as in `Learned`
    listed: PairTable
    older: PairTable


class Documents:
    """Each document's witness (its author, or else itself) and stratum, in arrays by its id."""

    def __init__(self, subcorpus: Subcorpus, balance: Balance) -> None:
        authors = dict(learning.authors(subcorpus))
        strata, ids = strata_of(subcorpus.store, balance, authors), list(authors)
        self._is_by_group = bool(balance.by)
        self._witnesses, self._groups = np.zeros((2, max(ids) + 1), np.int32)
        self._is_older = np.zeros(max(ids) + 1, bool)
        _, self._witnesses[ids] = numbered(map(witness_of, authors.values(), ids), len(ids))
        _, self._groups[ids] = numbered((strata[document].group for document in ids), len(ids))
        self._is_older[ids] = [strata[document].is_older for document in ids]

    def has_second_witness(self, found: Cooccurrences) -> Flags:
        keys, slots = np.unique(found.keys(self._witnesses[found.documents]), return_inverse=True)
        _, pairs, witnesses = np.unique(keys >> 32, return_inverse=True, return_counts=True)
        flags: Flags = witnesses[pairs][slots] > 1
        return flags

    def by_period(self, found: Cooccurrences) -> tuple[PairTable, PairTable]:
        """Of the present day, and of older text."""
        found = found.damped_within(self._witnesses[found.documents], voices=1)
        is_older = self._is_older[found.documents]
        present = found.where(~is_older)
        if self._is_by_group:
            present = present.damped_within(self._groups[present.documents], GROUP_USES)
        return present.table(), found.where(is_older).table()


def counted_pairs(subcorpus: Subcorpus, role: str) -> Ints:
    """A row for each document's pair: its two conjuncts' ids, the document's, and its count."""
    blocks = [np.array(block, np.int32) for block in learning.pair_rows(subcorpus, role)]
    return np.vstack([np.zeros((0, 4), np.int32), *blocks])


def cooccurrence_tables(
    subcorpus: Subcorpus, vocabulary: Vocabulary, pairs: dict[str, Ints], balance: Balance
) -> Tables:
    """What the detector rejects still shows which way two words fall, and n-gram counts have it.

    `pairs` has the counted ones of each conjunction.
    """
    numbers = vocabulary.numbers([row[:2] for row in learning.word_rows(subcorpus.store)])
    counted = {}
    for role, rows in pairs.items():
        first, second, document, count = rows.T
        counted[role] = Cooccurrences.joined(
            [(numbers[first], numbers[second], document, count.astype("f4"))]
        )
    documents = Documents(subcorpus, balance)
    present, older = documents.by_period(Cooccurrences.joined(counted.values()))
    binomials = PairTable.sum_of([present, older])
    if ADJECTIVES in pairs:
        return Tables(binomials, present, PairTable.empty(), older)
    least = max(_FUNCTION_WORD_SHARE * vocabulary.counts.sum(), _LEAST_FUNCTION_WORD)
    is_common = vocabulary.counts > least
    by_and, by_others = _side_by_side(subcorpus, vocabulary, is_common)
    with_common = {
        role: own.where(is_common[own.first] | is_common[own.second])
        for role, own in counted.items()
    }
    joined, older = documents.by_period(Cooccurrences.joined([by_and, with_common.pop("and")]))
    in_lists = Cooccurrences.joined(_in_lists(subcorpus, vocabulary))
    # One writer's list could be put together again from its pairs, in a shared model.
    in_lists = in_lists.where(documents.has_second_witness(in_lists) | (in_lists.weights == 1))
    listed, _ = documents.by_period(
        Cooccurrences.joined([by_others, *with_common.values(), in_lists])
    )
    kept = listed.weights > _LEAST_IN_LISTS
    return Tables(binomials, joined, PairTable(listed.keys[kept], listed.weights[kept]), older)


def _side_by_side(
    subcorpus: Subcorpus, vocabulary: Vocabulary, is_common: Flags
) -> list[Cooccurrences]:
    """The words around "and", and then those around the other conjunctions."""
    roles, text = conjunctions(subcorpus.language), StoredText(subcorpus)
    lexicon, found = Lexicon(subcorpus.store, vocabulary.known), []
    is_wanted = np.append(~is_common, False)  # the last is for the words that the model lacks
    is_wanted[0] = False
    for is_and in (True, False):
        joiners = [word for word, role in roles.items() if (role == "and") == is_and]
        parts = [np.zeros((0, 5), np.int32)]
        search = Search.of_types(text, [own for _, own in word_types(subcorpus.store, joiners)])
        for spans in search.spans():
            words = lexicon.numbers(spans.windows(2, 2)[1])
            is_known = is_wanted.take(words, mode="clip")
            spans = spans.only(kept := is_known[:, 0] & is_known[:, 2])
            own = text.documents_of(spans.sentences)
            parts.append(np.column_stack([own, words[kept]]).astype(np.int32))
        document, first, before, second, after = np.vstack(parts).T
        seen = Cooccurrences(
            first.astype("u2"), second.astype("u2"), document, np.ones(len(first), "f4")
        )
        _, surroundings = np.unique(before.astype(np.int64) << 32 | after, return_inverse=True)
        found.append(seen.damped_within(surroundings, _SAME_SURROUNDINGS))
    return found


def _in_lists(
    subcorpus: Subcorpus, vocabulary: Vocabulary
) -> Iterator[tuple[Ints, Ints, Ints, Floats]]:
    """Each two single words of a list or a frame. A long list's pairs weigh less."""
    known = vocabulary.known
    for block in learning.longer_rows(subcorpus):
        rows = []
        for stored, document in block:
            items = stored.split("\t")
            words = filter(None, map(known.get, items[:_LONGEST_LIST]))
            rows += [(*pair, document, len(items)) for pair in combinations(words, 2)]
        first, second, documents, sizes = np.array(rows, np.int32).reshape(-1, 4).T
        yield first.astype("u2"), second.astype("u2"), documents, (sizes - 1).astype("f4") ** -0.5
