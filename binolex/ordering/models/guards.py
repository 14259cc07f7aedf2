"""Two things that no weights may do: outvote the present day, and overrule uses that all agree."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from binolex.arrays import Flags, Floats, Ints
from binolex.counts.shares import Tally
from binolex.counts.strata import ENOUGH_USES, Balanced

# What is left of the log odds when a guard holds them back: a share of about 0.52 or 0.6.
_BARELY, _AT_LEAST = 0.08, 0.4


class Guards(NamedTuple):
    """For each pair, 1 for "a and b", -1 for "b and a", and 0 where a guard has nothing to say."""

    present_day: Floats
    unanimous: Floats

    @classmethod
    def of(
        cls, side_by_side: Floats, tallies: Sequence[Sequence[Tally]], own: Sequence[Balanced]
    ) -> "Guards":
        """`tallies` has each pair's by lemma and as spelled."""
        present = np.array([counts.present for counts in own], dtype=float).T
        uses = np.where(present.sum(axis=0) >= ENOUGH_USES, present, side_by_side)
        majority = np.sign((uses[0] - uses[1]).round(6)) * (uses.sum(axis=0) >= ENOUGH_USES)
        unanimous = [
            _agreed(*counts.present, counts.witnesses)
            or next(filter(None, (_agreed(t.ab, t.ba, t.witnesses) for t in both)), 0)
            for counts, both in zip(own, tallies, strict=True)
        ]
        return cls(majority, np.array(unanimous, dtype=float))

    def of_rows(self, rows: Flags | Ints) -> "Guards":
        return Guards(self.present_day[rows], self.unanimous[rows])

    def applied(self, log_odds: Floats, of_older_text: Floats) -> Floats:
        side, without = self.present_day, log_odds - of_older_text
        is_outvoted = (side * without > 0) & (side * log_odds <= 0)
        held = np.where(is_outvoted, side * np.minimum(side * without, _BARELY), log_odds)
        is_overruled = (self.unanimous != 0) & (self.unanimous * held < _AT_LEAST)
        return np.where(is_overruled, self.unanimous * _AT_LEAST, held)


def _agreed(ab: float, ba: float, witnesses: int) -> int:
    return 0 if witnesses < ENOUGH_USES else (ba == 0) - (ab == 0)
