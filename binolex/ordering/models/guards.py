"""Two things that no weights may do: outvote the present day, and overrule uses that all agree."""

from typing import NamedTuple

import numpy as np

from binolex.arrays import Flags, Floats, Ints
from binolex.counts.interface import PairCounts
from binolex.counts.strata import ENOUGH_USES, Balanced, Weights
from binolex.ordering.evidence.source import Pairs

# What is left of the log odds when a guard holds them back: a share of about 0.52 or 0.6.
_BARELY, _AT_LEAST = 0.08, 0.4
_ROUNDING = 0.1  # of a weight that a table keeps in one byte


class Guards(NamedTuple):
    """For each pair, 1 for "a and b", -1 for "b and a", and 0 where a guard has nothing to say."""

    present_day: Floats
    unanimous: Floats

    @classmethod
    def of(cls, pairs: Pairs) -> "Guards":
        present_day = list(
            map(_present_majority, pairs.own, map(Weights._make, pairs.side_by_side.T))
        )
        unanimous = list(map(_unanimity, pairs.seen, pairs.own, pairs.as_spelled))
        return cls(np.array(present_day, dtype=float), np.array(unanimous, dtype=float))

    def of_rows(self, rows: Flags | Ints) -> "Guards":
        return Guards(self.present_day[rows], self.unanimous[rows])

    def applied(self, log_odds: Floats, of_older_text: Floats) -> Floats:
        side, without = self.present_day, log_odds - of_older_text
        is_outvoted = (side * without > 0) & (side * log_odds <= 0)
        held = np.where(is_outvoted, side * np.minimum(side * without, _BARELY), log_odds)
        is_overruled = (self.unanimous != 0) & (self.unanimous * held < _AT_LEAST)
        return np.where(is_overruled, self.unanimous * _AT_LEAST, held)


def _present_majority(own: Balanced, side_by_side: Weights) -> int:
    uses = own.present if own.present.total >= ENOUGH_USES else side_by_side
    return _side(uses.ab, uses.ba) if uses.total >= ENOUGH_USES - _ROUNDING else 0


def _unanimity(seen: PairCounts, own: Balanced, as_spelled: Balanced) -> int:
    """The order that enough authors all agree on: in today's uses, or else in those of any age.

    Uses of any age count only if today's majority is not against them.
    """
    today = _agreed(*own.present, own.witnesses) or _agreed(
        *as_spelled.present, as_spelled.witnesses
    )
    ever = _agreed(seen.own.ab, seen.own.ba, seen.own.witnesses) or _agreed(
        seen.by_form.ab, seen.by_form.ba, seen.by_form.witnesses
    )
    is_opposed = ever == -_side(*own.present)
    return today or (0 if is_opposed else ever)


def _agreed(ab: float, ba: float, witnesses: int) -> int:
    return _side(ab, ba) if witnesses >= ENOUGH_USES and not (ab and ba) else 0


def _side(ab: float, ba: float) -> int:
    return 0 if abs(ab - ba) < 1e-6 else 1 if ab > ba else -1
