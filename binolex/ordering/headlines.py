"""How firmly an order holds, in plain words."""

from typing import Literal

from binolex.counts.strata import ENOUGH_USES
from binolex.ordering.models.interface import Prediction

Headline = Literal["almost always", "usually", "either way", "a guess"]

# Each headline needs at least this estimate from the model, and this share in the uses themselves.
_LEVELS: list[tuple[Headline, float, float]] = [
    ("almost always", 0.9, 0.85),
    ("usually", 0.65, 0.6),
]


def headline(estimate: float, uses: float, all_uses: float) -> Headline:
    """For the best order. A headline never claims more than the counts shown beside it support."""
    if all_uses < ENOUGH_USES:
        return "a guess"
    share = uses / all_uses
    reached = (name for name, least, in_uses in _LEVELS if estimate >= least and share >= in_uses)
    return next(reached, "either way")


def headline_of(found: Prediction) -> Headline:
    if found.evidence == "scale":
        return "almost always"
    uses = found.uses.ab if found.p_ab >= 0.5 else found.uses.ba
    return headline(max(found.p_ab, 1 - found.p_ab), uses, found.uses.total)
