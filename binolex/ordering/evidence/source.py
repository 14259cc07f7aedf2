"""What a source of evidence is, and what it is given to read."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from binolex.arrays import Floats, Ints
from binolex.counts.interface import Counts, PairCounts
from binolex.counts.strata import Balance, Weights, balanced
from binolex.counts.words import WordCounts
from binolex.ordering.knowledge.fitted import FITTED
from binolex.ordering.knowledge.learned import FOLDS, IN_TEXT, Learned, Table, fold_of
from binolex.ordering.knowledge.lexicon import UNKNOWN
from binolex.ordering.knowledge.pair_table import FoundPairs
from binolex.ordering.models.interface import Evidence, Reason
from binolex.records import ADJECTIVES, WordPair
from binolex.text.languages import ENGLISH


class Pairs:
    """Some pairs, with what several sources want to know of them. Arrays have a row for each."""

    def __init__(
        self,
        learned: Learned,
        words: Sequence[WordPair],
        seen: Sequence[PairCounts],
        counts: Counts,
        frequencies: WordCounts,
        balance: Balance,
    ) -> None:
        self.learned, self.words, self.seen, self.joiner = learned, words, seen, counts.joiner
        self.frequencies = frequencies
        tallies = [tally for own in seen for tally in (own.own, own.by_form)]
        both = balanced(counts.subcorpus.store, balance, tallies)
        self.own, self.as_spelled = both[::2], both[1::2]
        self.are_english_modifiers = counts.role == ADJECTIVES and counts.language == ENGLISH
        self.distinct = list(dict.fromkeys(word for pair in words for word in pair))
        rows = {word: row for row, word in enumerate(self.distinct)}
        rare = [word for word in self.distinct if word not in learned.lexicon.numbers]
        rare_counts = dict(zip(rare, frequencies.counts(rare), strict=True))
        # Each word is described once. `a` and `b` have each pair's rows there.
        self.described = learned.lexicon.describe(self.distinct, rare_counts)
        self.a, self.b = np.array([(rows[a], rows[b]) for a, b in words]).T
        has_proxy = self.described.proxies != UNKNOWN
        self.is_known = has_proxy[self.a] | has_proxy[self.b]  # either word, or one like it

    @cached_property
    def weights(self) -> Floats:
        """The pair's own balanced counts, of "a and b" and of "b and a"."""
        return both_orders([own.weights for own in self.own])

    @cached_property
    def side_by_side(self) -> Floats:
        """The weight in each order of "a and b" today, whether or not it was counted as a binomial.

        The table lacks text that was ingested since the build, so the pair's counts are a floor.
        """
        own = both_orders([spelled.present for spelled in self.as_spelled])
        found: Floats = np.maximum(self.in_table(Table.JOINED), own)
        return found

    def in_table(self, table: Table) -> Floats:
        """The weight in each order."""
        weights: Floats = self._in_tables[table]
        return weights

    @cached_property
    def _in_tables(self) -> Floats:
        (rows, one, two), weights = self._with_relatives
        found, is_own = np.zeros((len(Table), 2, len(self.words))), (one == 0) & (two == 0)
        found[:, :, rows[is_own]] = weights[:, :, is_own]
        return found

    @cached_property
    def of_stems(self) -> Floats:
        """The weight in each order today, over all words of the pair's stems."""
        (rows, one, two), weights = self._with_relatives
        stems = self.learned.lexicon.stems[self.described.numbers]
        is_kept = (one > 0) & (two > 0) & (stems[self.a] != stems[self.b])[rows]
        orders = (weights[Table.JOINED] + weights[Table.LISTED]) * is_kept
        return np.array([np.bincount(rows, own, len(self.words)) for own in orders])

    @cached_property
    def votes(self) -> Floats:
        """Each network's weight for each pair.

        A pair of the training text is answered only by the network whose fold left it out, so
        that its own counts are not used twice. For any other pair, the networks are averaged.
        """
        (rows, one, two), weights = self._with_relatives
        lexicon, numbers = self.learned.lexicon, self.described.numbers
        lemmas = lexicon.lemmas[self._relatives]
        is_form = lemmas == lemmas[:, :1]
        is_same = is_form[self.a[rows], one] & is_form[self.b[rows], two]
        met = np.bincount(rows, weights[IN_TEXT].sum(axis=(0, 1)) * is_same, len(self.words))
        kept_from = fold_of(lexicon, numbers[self.a], numbers[self.b]) == np.arange(FOLDS)[:, None]
        return np.where(met > 0, kept_from, 1 / FOLDS)

    @cached_property
    def constraints(self) -> Floats:
        """Each constraint's contribution to the log odds, as a column."""
        values = self.described.constraints(self.a, self.b)
        weighted: Floats = values * self.learned.constraint_weights
        return weighted

    @cached_property
    def _relatives(self) -> Ints:
        return self.learned.lexicon.relatives(self.described.numbers)

    @cached_property
    def _with_relatives(self) -> FoundPairs:
        ones, twos = self._relatives[self.a], self._relatives[self.b]
        return self.learned.tables.find(ones[:, :, None], twos[:, None])


def both_orders(weights: Sequence[Weights]) -> Floats:
    return np.array(weights, dtype=float).T


class Source(ABC):
    name: str
    kind: Evidence  # what an answer is said to rest on when this decides it
    reads_own_uses = (
        False  # whether it counts the pair itself, and not only its words or their like
    )
    is_for_coordinations = True  # or else only for adjectives before a noun

    @abstractmethod
    def log_odds(self, pairs: Pairs) -> Floats:
        """Toward "a and b", before the model's weight. Swapping the words changes the sign."""

    @abstractmethod
    def explain(self, pair: Pairs, weight: float) -> list[Reason]:
        """For one pair. The reasons' pulls sum to its log odds, times the weight."""

    def reason(self, pair: Pairs, weight: float, detail: str) -> Reason:
        return Reason(self.name, weight * self.log_odds(pair).item() + 0.0, detail)


class CountingSource(Source):
    """A source that counts something in each order."""

    kind: Evidence = "indirect"
    reads_own_uses = True
    manner: str

    @abstractmethod
    def weights(self, pairs: Pairs) -> Floats: ...

    def log_odds(self, pairs: Pairs) -> Floats:
        ab, ba = np.log(self.weights(pairs) + FITTED["mixture"]["prior_count"])
        ratios: Floats = ab - ba
        return ratios

    def explain(self, pair: Pairs, weight: float) -> list[Reason]:
        (ab,), (ba,) = self.weights(pair)
        detail = f"{ab:.1f} to {ba:.1f}, weighted, {self.manner}"
        return [self.reason(pair, weight, detail)] if ab or ba else []
