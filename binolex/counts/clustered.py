"""Intervals for uses that come in clusters, such as those of one author, pair or document.

`pool` gives one share for a set of pairs, and `rate_interval` bounds a rate per million words.
docs/statistics.md has the formulas, with a worked example.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from binolex.arrays import Floats, Ints
from binolex.counts.intervals import SHARE_CONFIDENCE, jeffreys_interval
from binolex.counts.shares import Tally, witnesses_in

_UPPER_TAIL = (1 + SHARE_CONFIDENCE) / 2


class SetEstimate(NamedTuple):
    tally: Tally  # the sums
    low: float
    high: float


def pool(tallies: Sequence[Tally]) -> SetEstimate:
    """One share for a set of pairs, whose interval treats pairs and authors as the things sampled.

    Each tally is of a pair that is used, in the order that the set has.
    """
    by_document = [own for tally in tallies for own in tally.by_document]
    whole = Tally(
        ab=sum(own.ab for own in tallies),
        ba=sum(own.ba for own in tallies),
        weight_ab=sum(own.likely[0] for own in tallies),
        weight_ba=sum(own.likely[1] for own in tallies),
        witnesses=witnesses_in(sorted(by_document, key=lambda own: own.stands_for)),
    )
    if len(tallies) < 2:
        return (
            SetEstimate(tallies[0], *tallies[0].interval) if tallies else SetEstimate(whole, 0, 1)
        )
    weight = whole.weight_ab + whole.weight_ba
    share = whole.weight_ab / weight
    variance, clusters = _variance(tallies)
    # Where every use has one order, what variance there is comes from rounding.
    is_varied = variance > 0 and whole.weight_ab > 0 and whole.weight_ba > 0
    size = min(weight, share * (1 - share) / variance) if is_varied else weight
    # A variance from few clusters is itself unsure (Korn and Graubard 1998).
    size *= (NormalDist().inv_cdf(_UPPER_TAIL) / _t_quantile(clusters)) ** 2
    low, high = jeffreys_interval(share * size, (1 - share) * size)
    return SetEstimate(whole, min(low, whole.share), max(high, whole.share))


def _variance(tallies: Sequence[Tally]) -> tuple[float, int]:
    """Clustered two ways (Cameron, Gelbach and Miller 2011); and the lesser number of clusters."""
    by_witness: dict[Hashable, Floats] = defaultdict(lambda: np.zeros(2))
    by_both: dict[Hashable, Floats] = defaultdict(lambda: np.zeros(2))
    for pair, tally in enumerate(tallies):
        for own in tally.by_document:
            # Where documents were pooled, it is not known which of two pairs' uses share an author.
            witness = (own.witness, pair) if own.stands_for > 1 else own.witness
            by_witness[witness] += own.ab, own.ba
            by_both[witness, pair] += own.ab, own.ba
    of_pairs = jackknife(np.array([tally.likely for tally in tallies]))
    if len(by_witness) < 2:
        return of_pairs, len(tallies)
    of_witnesses, of_both = (
        jackknife(np.array(list(own.values()))) for own in (by_witness, by_both)
    )
    variance = max(of_pairs + of_witnesses - of_both, of_pairs, of_witnesses)
    return variance, min(len(tallies), len(by_witness))


def jackknife(weights: Floats) -> float:
    """The variance of a share, from leaving out each cluster, which is a row of its two weights."""
    rest = weights.sum(axis=0) - weights
    moves = rest[:, 0] / rest.sum(axis=1) - weights[:, 0].sum() / weights.sum()
    return float((len(weights) - 1) / len(weights) * (moves @ moves))


def rate_interval(counts: Ints, sizes: Floats) -> tuple[float, float] | tuple[None, None]:
    """From each document's count and size. One document shows nothing of how far they differ."""
    total, documents = counts.sum(), int(np.count_nonzero(sizes))
    if not total or documents < 2:
        return None, None
    rate = total / sizes.sum()
    residuals = counts - rate * sizes
    # A ratio's variance over clusters (Cochran 1977), and never less than Poisson's.
    variance = max(documents / (documents - 1) * (residuals @ residuals), total)
    factor = np.exp(_t_quantile(documents) * variance**0.5 / total)
    return float(rate / factor), float(rate * factor)


def _t_quantile(clusters: int) -> float:
    """How many standard errors an interval reaches, when so many clusters gave the error."""
    from scipy.special import stdtrit  # slow to load, and a plain frequency list does without

    return float(stdtrit(clusters - 1, _UPPER_TAIL))
