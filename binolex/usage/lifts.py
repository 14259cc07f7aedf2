"""Turns what is known of a filler's class into how much likelier that makes each word."""

import math

import numpy as np

from binolex.arrays import Floats, Ints, normalised
from binolex.usage.gaps import Estimate, FillerCounts, smoothed
from binolex.usage.tagger import Memberships


class Lifts:
    """Its arrays over words have one place for each known word, and a last for all the others."""

    def __init__(self, counts: Ints, known: int, fine: Ints, members: Memberships) -> None:
        own, others = np.split(counts + 1e-6, [known])
        self.unigram = normalised(np.append(own, others.sum() + 0.5)).astype(np.float32)
        self.fine_sizes = normalised(np.bincount(fine, counts[: len(fine)]) + 1e-3).astype("f4")
        self._logs_expected: dict[int, Floats] = {}
        self._fine = fine[:known].astype(np.intp)
        # Words that are seen once, and so those never seen, are like the rarest of the others.
        rarest = slice(min(known, len(fine) * 9 // 10), None)
        self._unknown_fine = normalised(np.bincount(fine[rarest], minlength=len(self.fine_sizes)))
        size = int(members.classes.max()) + 1
        self._unknown_classes = normalised(np.bincount(members.classes[rarest, 0], minlength=size))
        self._main = members.classes[:known, 0].astype(np.intp), members.shares[:known, 0]
        words, slots = np.nonzero(members.shares[:known, 1:])
        self._further = words, members.classes[words, slots + 1], members.shares[words, slots + 1]

    def log_expected(self, tokens: float) -> Floats:
        """ln(1 + each word's expected count). The tokens are rounded, to save time."""
        step = round(4 * math.log2(tokens + 1))
        if step not in self._logs_expected:
            self._logs_expected[step] = np.log(1 + (2 ** (step / 4) - 1) * self.unigram)
        return self._logs_expected[step]

    def of_fine_classes(self, chances: Floats) -> Estimate:
        """Within a fine class, each word has its usual share."""
        lifts = np.maximum(chances, 1e-9) / self.fine_sizes
        by_word = np.append(lifts.take(self._fine), np.float32(lifts @ self._unknown_fine))
        return Estimate(self.unigram * by_word, np.log(by_word))

    def of_fillers(self, fillers: FillerCounts) -> Estimate:
        """From no more than the fine classes of these."""
        is_known = fillers.words < len(self._fine)
        own = self._fine.take(fillers.words[is_known]), fillers.counts[is_known]
        counts = np.bincount(*own, minlength=len(self.fine_sizes))
        counts = counts + np.round(fillers.counts[~is_known].sum() * self._unknown_fine)
        classes = FillerCounts(seen := np.flatnonzero(counts), counts[seen])
        return self.of_fine_classes(smoothed(classes, self.fine_sizes, 10).chances)

    def of_classes(self, lifts: Floats) -> Floats:
        """The log of each word's lift, from those of the classes that it is a member of."""
        (main, main_shares), (words, classes, shares) = self._main, self._further
        by_word = lifts.take(main) * main_shares
        np.add.at(by_word, words, lifts.take(classes) * shares)
        unknown = lifts[: len(self._unknown_classes)] @ self._unknown_classes
        logs: Floats = np.log(np.maximum(np.append(by_word, np.float32(unknown)), 1e-6))
        return logs
