"""How evenly a pair or a word is spread over a corpus: 1 minus Gries's deviation of proportions."""

from collections.abc import Sequence

import numpy as np

from binolex.arrays import Ints
from binolex.records import Value
from binolex.store.read.coordinations import Use
from binolex.store.read.totals import last_document, sources_in_turn
from binolex.store.select.groups import Group
from binolex.store.select.metadata import documents_by_field
from binolex.store.select.selection import Store

# Nearly all of many short documents lack any one pair, so that every pair would look clumped.
MOST_PARTS = 50


def document_ranks(store: Store) -> Ints:
    """Each document's rank by corpus, genre and file, however they came in. Indexed by id."""
    size = last_document(store) + 1
    starts, corpora = zip(*sources_in_turn(store) or [(0, "")], strict=True)
    by_start = np.argsort(starts)  # a source's documents have consecutive ids
    sources = by_start[np.searchsorted(np.sort(starts), np.arange(size), side="right") - 1]
    genres, by_genre = np.zeros(size, np.int64), documents_by_field(store, "genre")
    numbers = {key: n for n, key in enumerate(sorted(set(map(_sort_key, by_genre))), 1)}
    for genre, documents in by_genre.items():
        genres[documents] = numbers[_sort_key(genre)]
    corpus_numbers = np.unique(corpora, return_inverse=True)[1]
    ranks = np.empty(size, np.int64)
    ranks[np.lexsort((sources, genres, corpus_numbers[sources]))] = np.arange(size)
    return ranks


def _sort_key(value: Value) -> tuple[bool, Value]:
    return (True, value.lower()) if isinstance(value, str) else (False, value)


class Dispersion:
    """Over the documents or, if they are many, over runs of them with equally many words."""

    def __init__(self, group: Group, ranks: Ints) -> None:
        order = np.argsort(ranks[group.ids], kind="stable")
        words, total = group.lengths[order], group.words or 1
        are_few = len(words) <= MOST_PARTS
        self._parts = (
            np.arange(len(words)) if are_few else MOST_PARTS * (words.cumsum() - words) // total
        ).clip(max=MOST_PARTS - 1)
        self._shares = np.bincount(self._parts, words) / total
        self._ranks, self._own_ranks = ranks, ranks[group.ids[order]]

    @property
    def largest_share(self) -> float:
        """The most that one use can add."""
        return float(self._shares.max())

    def of(self, uses: Sequence[Use]) -> float:
        """1 if they are spread as the text is, and near 0 if they are all in one place."""
        documents, times = np.array([(use.document, use.times) for use in uses]).T
        return self.of_each(np.zeros(len(uses), np.int64), documents, times)[0]

    def of_each(self, rows: Ints, documents: Ints, times: Ints) -> list[float]:
        """For several things, each of which has a row number and some uses in some documents."""
        parts = self._parts[self._own_ranks.searchsorted(self._ranks[documents])]
        cells, places = np.unique(rows * MOST_PARTS + parts, return_inverse=True)
        rows, parts = np.divmod(cells, MOST_PARTS)
        found = np.bincount(places, times)
        overlaps = np.minimum(found / np.bincount(rows, found)[rows], self._shares[parts])
        evenness: list[float] = np.bincount(rows, overlaps).tolist()
        return evenness
