"""The paper's model, section 5: the observed order, then positional counts, then the alphabet."""

import math
from collections.abc import Sequence

from binolex.counts.text import Counts, PairCounts, Tally
from binolex.ordering.models.interface import Prediction, Reason
from binolex.store.pairs import Unit, WordPair


class Backoff:
    name = "backoff"

    def __init__(self, counts: Counts, unit: Unit = "lemma") -> None:
        self._counts, self._unit = counts, unit

    def predict(
        self, pairs: Sequence[WordPair], seen: Sequence[PairCounts], own_counts: bool = True
    ) -> list[Prediction]:
        tallies = (counts.by(self._unit) for counts in seen)
        return [self._predict(*given, own_counts) for given in zip(pairs, tallies, strict=True)]

    def _predict(self, pair: WordPair, tally: Tally, own_counts: bool) -> Prediction:
        if own_counts and tally.ab != tally.ba:
            return Prediction((tally.ab + 0.5) / (tally.ab + tally.ba + 1), "observed")
        of_a, of_b = (self._counts.positional(word, self._unit) for word in pair)
        if not own_counts:
            of_a = max(of_a[0] - tally.ab, 0), max(of_a[1] - tally.ba, 0)
            of_b = max(of_b[0] - tally.ba, 0), max(of_b[1] - tally.ab, 0)
        p_ab = positional_share(of_a, of_b, observed=(tally.ab + tally.ba) * own_counts)
        return Prediction(p_ab, "alphabetical" if p_ab == 0.5 else "positional")

    def explain(self, pair: WordPair, seen: PairCounts) -> list[Reason]:
        tally = seen.by(self._unit)
        found = self._predict(pair, tally, own_counts=True)
        pull, counts = math.log(found.p_ab / (1 - found.p_ab)), f"{tally.ab:,} to {tally.ba:,}"
        if found.evidence == "observed":
            return [Reason("counts", pull, counts)]
        places = ((word, *self._counts.positional(word, self._unit)) for word in pair)
        detail = "; ".join(
            f"{w} is first {one:,} times and second {two:,}" for w, one, two in places
        )
        return [Reason("counts", 0.0, counts), Reason("positional counts", pull, detail)]


def positional_share(a: tuple[int, int], b: tuple[int, int], observed: int = 0) -> float:
    """From how often each word comes first and second, for a pair whose own counts tie.

    The paper only compares the two products. As a share they are weak evidence, so they weigh as
    one observation beside the pair's own and the prior's.
    """
    forward, backward = a[0] * b[1], b[0] * a[1]
    return 0.5 + (forward - backward) / (2 * (forward + backward + 1) * (observed + 2))
