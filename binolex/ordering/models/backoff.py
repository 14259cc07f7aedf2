"""The paper's model, section 5: the observed order, then positional counts, then the alphabet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from binolex.counts.interface import Counts, PairCounts
from binolex.counts.shares import Tally
from binolex.counts.strata import Balance, Weights
from binolex.ordering.models.interface import Prediction, Reason, describe_counts
from binolex.records import WordPair

Places = tuple[int, int]  # how often a word comes first, and second


@dataclass(frozen=True)
class Backoff:
    """`backoff` reads raw counts, as the paper does. `damped` gives the share that lists show."""

    name: str
    counts: Counts
    balance = Balance()

    @property
    def _is_raw(self) -> bool:
        return self.name == "backoff"

    def predict(
        self, pairs: Sequence[WordPair], seen: Sequence[PairCounts], own_counts: bool = True
    ) -> list[Prediction]:
        tallies = [counts.own for counts in seen]
        shares = [self._observed(tally) if own_counts else 0.5 for tally in tallies]
        ties = (pair for pair, share in zip(pairs, shares, strict=True) if share == 0.5)
        places = self.counts.positional({word for pair in ties for word in pair})
        if self._is_raw and own_counts:
            tallies = [tally.undamped() for tally in tallies]
        break_tie = self._break_tie if own_counts else _without_own_counts
        found = [
            break_tie(places[a], places[b], tally)
            if share == 0.5
            else Prediction(share, "observed", tally)
            for (a, b), share, tally in zip(pairs, shares, tallies, strict=True)
        ]
        uses = (Weights(tally.weight_ab, tally.weight_ba) for tally in tallies)
        return [own._replace(uses=next(uses)) for own in found] if own_counts else found

    def _observed(self, tally: Tally) -> float:
        if self._is_raw:
            return replace(tally.undamped(), hidden_ab=0, hidden_ba=0).share
        return tally.share if tally.total else 0.5

    def _break_tie(self, of_a: Places, of_b: Places, tally: Tally) -> Prediction:
        p_ab = positional_share(of_a, of_b, observed=tally.total)
        found = _by_position(p_ab, tally)
        keeps_share = not self._is_raw and tally.total
        return found._replace(p_ab=0.5, tie_break=p_ab - 0.5) if keeps_share else found

    def explain(self, pair: WordPair, seen: PairCounts) -> list[Reason]:
        (found,) = self.predict([pair], [seen])
        counts = describe_counts(seen.own.undamped() if self._is_raw else seen.own)
        if found.evidence == "observed":
            return [Reason("counts", found.log_odds, counts)]
        known = self.counts.positional(pair)
        places = ((word, *known[word]) for word in pair)
        detail = "; ".join(
            f"{w} is first {one:,} times and second {two:,}" for w, one, two in places
        )
        return [Reason("counts", 0.0, counts), Reason("positional counts", found.log_odds, detail)]


def _without_own_counts(of_a: Places, of_b: Places, tally: Tally) -> Prediction:
    (a_first, a_second), (b_first, b_second) = of_a, of_b
    of_a = max(a_first - tally.ab, 0), max(a_second - tally.ba, 0)
    of_b = max(b_first - tally.ba, 0), max(b_second - tally.ab, 0)
    return _by_position(positional_share(of_a, of_b), Tally())


def _by_position(p_ab: float, tally: Tally) -> Prediction:
    return Prediction(p_ab, "alphabetical" if p_ab == 0.5 else "positional", tally)


def positional_share(a: Places, b: Places, observed: int = 0) -> float:
    """From how often each word comes first and second, for a pair whose own counts tie.

    The paper only compares the two products. As a share they are weak evidence, so they weigh as
    one observation beside the pair's own and the prior's.
    """
    forward, backward = a[0] * b[1], b[0] * a[1]
    return 0.5 + (forward - backward) / (2 * (forward + backward + 1) * (observed + 2))
