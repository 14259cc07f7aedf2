"""A built order model: every source of evidence on a pair, as a column of features."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from binolex.arrays import Flags, Floats, Ints, unpack_words
from binolex.counts.text import Tally
from binolex.ordering.evidence.analogy import Analogy
from binolex.ordering.knowledge.constraints import Constraints, Prosody, constraint_values
from binolex.ordering.knowledge.lexicon import UNKNOWN, Lexicon, Words
from binolex.ordering.knowledge.network import Leanings
from binolex.ordering.knowledge.pair_table import PairTable
from binolex.store.pairs import WordPair

FOLDS = 5
TABLE_STEPS = 200  # the table of leanings is kept in bytes, with this many steps to 1
COUNTS = ("counts",)
SIGHTINGS = ("side by side", "related forms", "in lists")
LIKENESS = ("analogy", "like words", "the words themselves")
FEATURES = (*COUNTS, *SIGHTINGS, *LIKENESS, *Constraints._fields)

_RELATIVES = 12  # of a stem's words, the commonest are read


def fold_of(lexicon: Lexicon, a: Ints, b: Ints) -> Ints:
    """Which network never saw this pair of lemmas, in any form or order."""
    one, two = lexicon.lemmas[a].astype(np.int64), lexicon.lemmas[b].astype(np.int64)
    folds: Ints = (np.minimum(one, two) * 7919 + np.maximum(one, two) * 104_729) // 3 % FOLDS
    return folds


@dataclass(frozen=True)
class Evidence:
    a: Words
    b: Words
    counted: dict[str, Floats]  # for COUNTS and SIGHTINGS, each order's weight
    features: Floats  # a column for each of FEATURES


class Learned:
    def __init__(self, arrays: Mapping[str, Ints], language: str) -> None:
        words = unpack_words(arrays["words"])
        self.lexicon = Lexicon(
            words, arrays["counts"], arrays["vectors"], arrays["lemmas"], arrays["stems"], language
        )
        self.joined, self._listed = (
            PairTable.unpacked(arrays[name]) for name in ("joined", "listed")
        )
        self.analogy = Analogy(self.lexicon, arrays["neighbours"], self.joined)
        self.constraint_weights = arrays["constraint_weights"]
        parts = {
            name: arrays[f"leanings_{name}"].astype(np.float32) for name in Leanings.__annotations__
        }
        parts["table"] /= TABLE_STEPS
        self._leanings = [Leanings(*fold) for fold in zip(*parts.values(), strict=True)]

    def evidence(
        self,
        pairs: Sequence[WordPair],
        seen: Sequence[tuple[Tally, Tally]],
        count_of: Callable[[str], int],
    ) -> Evidence:
        """`seen` has each pair's own counts, and those of its forms as they were typed."""
        numbers = {
            word: n for n, word in enumerate(dict.fromkeys(w for pair in pairs for w in pair))
        }
        words = self.lexicon.describe(list(numbers), count_of)
        a, b = (words[np.array([numbers[pair[side]] for pair in pairs])] for side in (0, 1))
        weights = [[(tally.weight_ab, tally.weight_ba) for tally in both] for both in seen]
        own, as_spelled = np.array(weights, dtype=float).transpose(1, 2, 0)
        sighted, in_any_form = self._sightings(a.numbers, b.numbers)
        # A binomial weighs one half in the tables. One ingested since the build is not in them.
        sighted[:2] = np.maximum(sighted[:2], np.array([as_spelled, own]) / 2)
        counted = dict(zip((*COUNTS, *SIGHTINGS), (own, *sighted), strict=True))
        ratios = [np.log(ab + 1) - np.log(ba + 1) for ab, ba in counted.values()]
        sounds = (map(Prosody._make, side.prosody.tolist()) for side in (a, b))
        constraints = np.array(
            list(map(constraint_values, *sounds, a.counts.tolist(), b.counts.tolist()))
        )
        # Two words that are like nothing known have only the constraints to go by.
        known = (a.proxies != UNKNOWN) | (b.proxies != UNKNOWN)
        like, peculiar = self._lean(a, b, in_any_form)
        leanings = np.where(known, like, constraints @ self.constraint_weights), peculiar * known
        analogy = self.analogy.analogues(a, b).pulls.sum(axis=(1, 2))
        return Evidence(a, b, counted, np.column_stack([*ratios, analogy, *leanings, constraints]))

    def _sightings(self, a: Ints, b: Ints) -> tuple[Floats, Flags]:
        """Each of SIGHTINGS in each order, and whether the networks met these lemmas together."""
        lemmas, stems = self.lexicon.lemmas, self.lexicon.stems
        ones, twos = self._relatives(a), self._relatives(b)
        row, x, y = np.nonzero((ones != UNKNOWN)[:, :, None] & (twos != UNKNOWN)[:, None])
        one, two = ones[row, x], twos[row, y]
        same_lemmas = (lemmas[one] == lemmas[a[row]]) & (lemmas[two] == lemmas[b[row]])

        def summed(table: PairTable, kept: Flags) -> Floats:
            orders = ((one, two), (two, one))
            return np.array(
                [np.bincount(row, table.get(*order) * kept, len(a)) for order in orders]
            )

        beside = np.array([self.joined.get(a, b), self.joined.get(b, a)])
        related = summed(self.joined, stems[one] != stems[two])
        met = (summed(self.joined, same_lemmas) + beside).sum(axis=0) > 0
        return np.array([beside, related, summed(self._listed, same_lemmas)]), met

    def _lean(self, a: Words, b: Words, trained_on: Flags) -> Floats:
        """A pair that was seen goes to the one network that was kept from it. Others go to all."""
        folds = fold_of(self.lexicon, a.numbers, b.numbers)
        votes = np.where(trained_on, folds == np.arange(FOLDS)[:, None], 1 / FOLDS)
        scores = [
            (n.by_likeness(a.dense, b.dense), n.by_word(a.keys, b.keys)) for n in self._leanings
        ]
        weighted: Floats = (np.array(scores) * votes[:, None]).sum(axis=0)
        return weighted

    def _relatives(self, words: Ints) -> Ints:
        """Each word's row holds the words of its stem, padded with the unknown word."""
        order, stems = self._by_stem
        own = self.lexicon.stems[words]
        places = np.searchsorted(stems, own)[:, None] + np.arange(_RELATIVES)
        inside = (places < len(stems)) & (stems.take(places, mode="clip") == own[:, None])
        return np.where(inside, order.take(places, mode="clip"), UNKNOWN)

    @cached_property
    def _by_stem(self) -> tuple[Ints, Ints]:
        order = np.argsort(self.lexicon.stems, kind="stable")
        return order, self.lexicon.stems[order]
