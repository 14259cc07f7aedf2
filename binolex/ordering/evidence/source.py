"""What a source of evidence is, and what it is given to read."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from binolex.arrays import Floats, Ints
from binolex.counts.interface import Counts, PairCounts
from binolex.counts.strata import Balance, Weights, balanced
from binolex.counts.words import WordCounts
from binolex.ordering.knowledge.fitted import FITTED
from binolex.ordering.knowledge.learned import FOLDS, Learned, fold_of
from binolex.ordering.knowledge.lexicon import UNKNOWN
from binolex.ordering.knowledge.pair_table import PairTable
from binolex.ordering.models.interface import Evidence, Reason
from binolex.records import WordPair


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
        rows = {word: n for n, word in enumerate(dict.fromkeys(w for pair in words for w in pair))}
        described = learned.lexicon.describe(list(rows), frequencies.count)
        self.a = described[np.array([rows[a] for a, _ in words])]
        self.b = described[np.array([rows[b] for _, b in words])]
        # Whether either word is like any that the model knows.
        self.is_known = (self.a.proxies != UNKNOWN) | (self.b.proxies != UNKNOWN)

    @cached_property
    def weights(self) -> Floats:
        """The pair's own balanced counts, of "a and b" and of "b and a"."""
        return both_orders([own.weights for own in self.own])

    @cached_property
    def side_by_side(self) -> Floats:
        """In the present day. A use that was ingested since the build is not in the table."""
        own = both_orders([spelled.present for spelled in self.as_spelled])
        found: Floats = np.maximum(self.in_table(self.learned.joined), own)
        return found

    @cached_property
    def in_older_text(self) -> Floats:
        return self.in_table(self.learned.older)

    def in_table(self, table: PairTable) -> Floats:
        both = np.array([self.a.numbers, self.b.numbers])
        return table.get(both, both[::-1]).astype(float)

    def among_relatives(
        self, weights_of: Callable[[Ints, Ints], Floats], same_lemmas: bool
    ) -> Floats:
        """The weight in each order, over the pair's lemmas or over all words of its stems."""
        (row, one, two), lexicon = self._relatives, self.learned.lexicon
        lemmas, a, b = lexicon.lemmas, self.a.numbers[row], self.b.numbers[row]
        if same_lemmas:
            kept = (lemmas[one] == lemmas[a]) & (lemmas[two] == lemmas[b])
        else:
            kept = lexicon.stems[one] != lexicon.stems[two]
        both = np.array([one[kept], two[kept]])
        orders = weights_of(both, both[::-1])
        return np.array([np.bincount(row[kept], found, len(self.words)) for found in orders])

    @cached_property
    def votes(self) -> Floats:
        """Each network's say. A pair that was seen goes to the one that was kept from it."""
        in_any_text, a, b = self.learned.in_any_text, self.a.numbers, self.b.numbers
        met = self.among_relatives(in_any_text, same_lemmas=True)
        met = met + in_any_text(np.array([a, b]), np.array([b, a]))
        kept_from = fold_of(self.learned.lexicon, a, b) == np.arange(FOLDS)[:, None]
        return np.where(met.sum(axis=0) > 0, kept_from, 1 / FOLDS)

    @cached_property
    def _relatives(self) -> tuple[Ints, Ints, Ints]:
        ones, twos = (self.learned.lexicon.relatives(side.numbers) for side in (self.a, self.b))
        row, x, y = np.nonzero((ones != UNKNOWN)[:, :, None] & (twos != UNKNOWN)[:, None])
        return row, ones[row, x], twos[row, y]


def both_orders(weights: Sequence[Weights]) -> Floats:
    return np.array(weights, dtype=float).T


class Source(ABC):
    name: str
    kind: Evidence  # what an answer is said to rest on when this decides it
    reads_own_uses = False

    @abstractmethod
    def log_odds(self, pairs: Pairs) -> Floats:
        """Toward "a and b", before the model's weight. Swapping the words changes the sign."""

    @abstractmethod
    def explain(self, pair: Pairs, weight: float) -> list[Reason]:
        """For one pair. The pulls sum to its log odds, times the weight."""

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
        (ab, ba), prior = self.weights(pairs), FITTED["mixture"]["prior_count"]
        ratios: Floats = np.log(ab + prior) - np.log(ba + prior)
        return ratios

    def explain(self, pair: Pairs, weight: float) -> list[Reason]:
        (ab,), (ba,) = self.weights(pair)
        detail = f"{ab:.1f} to {ba:.1f}, weighted, {self.manner}"
        return [self.reason(pair, weight, detail)] if ab or ba else []
