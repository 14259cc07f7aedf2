"""The paper's model, section 5: the observed order, then positional counts, then the alphabet."""

from binolex.ordering.counts import Counts, PairCounts
from binolex.ordering.model import Evidence, Prediction
from binolex.ordering.reversibility import reversibility
from binolex.store.pairs import Unit


class Backoff:
    name = "backoff"

    def __init__(self, counts: Counts, unit: Unit = "lemma") -> None:
        self._counts, self._unit = counts, unit

    def predict(self, a: str, b: str, seen: PairCounts) -> Prediction:
        tally = seen.by(self._unit)
        evidence: Evidence = "observed"
        p_ab = (tally.ab + 0.5) / (tally.ab + tally.ba + 1)
        if tally.ab == tally.ba:
            of_a, of_b = (self._counts.positional(word, self._unit) for word in (a, b))
            p_ab = positional_share(of_a, of_b, observed=tally.ab + tally.ba)
            evidence = "alphabetical" if p_ab == 0.5 else "positional"
        low, high = tally.interval
        low, high = min(low, p_ab), max(high, p_ab)
        return Prediction(p_ab, low, high, evidence, reversibility(*tally.interval))


def positional_share(a: tuple[int, int], b: tuple[int, int], observed: int = 0) -> float:
    """From how often each word comes first and second, for a pair whose own counts tie.

    The paper only compares the two products. As a share they are weak evidence, so they weigh as
    one observation beside the pair's own and the prior's.
    """
    forward, backward = a[0] * b[1], b[0] * a[1]
    return 0.5 + (forward - backward) / (2 * (forward + backward + 1) * (observed + 2))
