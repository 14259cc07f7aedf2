"""Which binomials are typical of one side, by how often it uses them in either order."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal, get_args

import numpy as np
from scipy.stats import chi2, false_discovery_control

from binolex.analysis.sides import apart
from binolex.arrays import Flags, Floats, Ints
from binolex.counts.association import log_likelihood, log_ratio
from binolex.counts.capitals import Capitals
from binolex.counts.frequency_list import best_first, frequency_lists
from binolex.counts.interface import Counts
from binolex.counts.phrases import Phrase
from binolex.counts.selecting import counts_in, counts_of
from binolex.errors import RequestError, check_choice, check_number, check_optional_number
from binolex.records import Coverage, Unit
from binolex.store.select.selection import Counted, Selectable, selection_of
from binolex.store.select.subcorpus import Subcorpus, pooled

Side = Literal["first", "second"]


@dataclass(frozen=True)
class KeyFigures:
    typical_of: Side | None  # None if the two rates are equal
    first_count: int
    second_count: int
    first_documents: int
    second_documents: int
    first_per_million: float
    second_per_million: float
    log_likelihood: float
    p: float
    q: float  # p, corrected for all that were tested (Benjamini and Hochberg)
    log_ratio: float  # to base 2, of the first rate over the second
    low: float  # its 95% interval
    high: float


@dataclass(frozen=True)
class _Pair:
    binomial: str


@dataclass(frozen=True)
class Keyness(KeyFigures, _Pair):
    """A pair in the order that is commoner on the side that it is typical of."""


class KeynessTest:
    """Tests many pairs or wordings at once, from their counts on two sides of known sizes."""

    def __init__(self, first: Ints, second: Ints, sizes: tuple[int, int]) -> None:
        self._first, self._second, self._sizes = first, second, sizes
        self._scores = log_likelihood(first, second, *sizes)
        self._p = chi2.sf(self._scores, 1)
        self._q = false_discovery_control(self._p) if len(self._p) > 1 else self._p
        self.leads = first / sizes[0] - second / sizes[1]

    def wanted_scores(self, side: Side | None, min_documents: int) -> Floats:
        """Log-likelihoods, with -inf for the wrong side and for counts under `min_documents`."""
        is_wanted = np.where(self.leads < 0, self._second, self._first) >= min_documents
        if side:
            is_wanted &= self.leads > 0 if side == "first" else self.leads < 0
        return np.where(is_wanted, self._scores, -np.inf)

    def figures(self, place: int, first_documents: int, second_documents: int) -> dict[str, Any]:
        lead, first, second = self.leads[place], int(self._first[place]), int(self._second[place])
        ratio, low, high = log_ratio(first, second, *self._sizes)
        found = KeyFigures(
            typical_of="first" if lead > 0 else "second" if lead < 0 else None,
            first_count=first,
            second_count=second,
            first_documents=first_documents,
            second_documents=second_documents,
            first_per_million=1e6 * first / self._sizes[0],
            second_per_million=1e6 * second / self._sizes[1],
            log_likelihood=float(self._scores[place]),
            p=float(self._p[place]),
            q=float(self._q[place]),
            log_ratio=ratio,
            low=low,
            high=high,
        )
        return vars(found)


def keyness(
    first: Selectable,
    second: Selectable,
    *,
    side: Side | None = None,
    min_count: int = 1,
    min_documents: int = 1,
    unit: Unit | None = None,
    counted: Counted | None = None,
    limit: int | None = None,
) -> list[Keyness]:
    """Highest log-likelihood first. Pairs with `min_count` uses in all are tested.

    `side` and `min_documents`, on the side that a pair is typical of, only choose among those.
    """
    check_options(side, min_count, min_documents, limit)
    selections = apart(*(selection_of(own, unit, counted) for own in (first, second)))
    with selections[0].store.snapshot():
        one, two = map(counts_of, selections)
        check_sides(one.subcorpus, two.subcorpus)
        if (one.selection.unit, one.selection.counted) != (
            two.selection.unit,
            two.selection.counted,
        ):
            raise RequestError("The two sides must count the same things.")
        rows = _Comparison(one, two, min_count).rows(side, min_documents)
        return list(islice(rows, limit or None))


def check_options(side: Side | None, min_count: int, min_documents: int, limit: int | None) -> None:
    if side is not None:
        check_choice("side", side, get_args(Side))
    check_number("min_count", min_count, 0)
    check_number("min_documents", min_documents, 0)
    check_optional_number("limit", limit, 0)


def check_sides(one: Subcorpus, two: Subcorpus) -> None:
    if one.store is not two.store:
        raise RequestError("Keyness needs both sides in one store. Merge the two first.")
    if one.language != two.language:
        raise RequestError("The two sides must be in one language.")
    if one.is_ngrams or two.is_ngrams or not (one.words and two.words):
        raise RequestError("Keyness compares rates, and n-grams have no size. Compare two texts.")


class _Side:
    def __init__(self, counts: Counts) -> None:
        self.counts, self.group = counts, counts.subcorpus.everything
        (self.frequency_list,) = frequency_lists(counts, [self.group])

    def totals_of(self, keys: Ints) -> Ints:
        """`keys` are sorted, and include all of this side's."""
        totals = np.zeros(len(keys), np.int64)
        totals[np.searchsorted(keys, self.frequency_list.keys)] = self.frequency_list.totals
        return totals

    def knows(self, keys: Ints) -> Flags:
        """Which pairs have a known count here. An abridged corpus has dropped its rarest pairs."""
        known, selection = np.ones(len(keys), bool), self.counts.selection
        needs = Coverage.RARE_PAIRS if selection.counted.items == "words" else Coverage.RARE_PHRASES
        for name in self.counts.subcorpus.names:
            corpus = pooled(selection.whole().select(name), selection.counted.needs)
            if not corpus.all_hold(needs):
                (kept,) = frequency_lists(counts_in(corpus), [corpus.everything])
                known &= np.isin(keys, kept.keys)
        return known

    def phrases_of(self, keys: Ints) -> dict[int, Phrase]:
        return self.frequency_list.phrases(np.flatnonzero(np.isin(self.frequency_list.keys, keys)))

    def documents(self, phrase: Phrase | None) -> int:
        return self.counts.tally(phrase, self.group).documents if phrase else 0


class _Comparison:
    def __init__(self, one: Counts, two: Counts, min_count: int) -> None:
        self._one, self._two = _Side(one), _Side(two)
        self._capitals = Capitals(one.subcorpus.store, one.language)
        keys = np.union1d(self._one.frequency_list.keys, self._two.frequency_list.keys)
        first, second = self._one.totals_of(keys), self._two.totals_of(keys)
        tested = (first + second >= min_count) & self._one.knows(keys) & self._two.knows(keys)
        sizes = self._one.group.words, self._two.group.words
        self._keys, self._test = keys[tested], KeynessTest(first[tested], second[tested], sizes)

    def rows(self, side: Side | None, min_documents: int) -> Iterator[Keyness]:
        bounds = self._test.wanted_scores(side, min_documents)
        for row in best_first(bounds, self._rows_at, lambda r: (-r.log_likelihood, r.binomial)):
            own = row.second_documents if row.typical_of == "second" else row.first_documents
            if own >= min_documents:
                yield row

    def _rows_at(self, places: Ints) -> Iterator[Keyness]:
        keys = self._keys[places]
        in_first, in_second = self._one.phrases_of(keys), self._two.phrases_of(keys)
        for place, key in zip(places.tolist(), keys.tolist(), strict=True):
            counts, first, second = self._one.counts, in_first.get(key), in_second.get(key)
            typical = in_second if self._test.leads[place] < 0 else in_first
            yield Keyness(
                binomial=counts.joiner.join(
                    self._capitals.of_phrase(counts.commoner_first(typical[key]))
                ),
                **self._test.figures(
                    place, self._one.documents(first), self._two.documents(second)
                ),
            )
