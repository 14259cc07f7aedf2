"""The learned models, each a list of sources of evidence. A new source takes one line here."""

from dataclasses import dataclass

from binolex.ordering.evidence.analogy import Analogy
from binolex.ordering.evidence.constraints import Regression
from binolex.ordering.evidence.in_lists import InLists
from binolex.ordering.evidence.like_words import LikeWords
from binolex.ordering.evidence.own_counts import OwnCounts
from binolex.ordering.evidence.own_words import OwnWords
from binolex.ordering.evidence.related_forms import RelatedForms
from binolex.ordering.evidence.side_by_side import SideBySide
from binolex.ordering.evidence.source import Source


@dataclass(frozen=True)
class Recipe:
    sources: tuple[Source, ...]
    # True shares scatter around its prediction as if that rested on this many observations.
    strength: float


_LIKENESS = (Analogy(), OwnWords(), LikeWords())
RECIPES = {
    "constraints": Recipe((Regression(),), strength=2.6),
    "analogy": Recipe(_LIKENESS, strength=3.0),
    "combined": Recipe(
        (OwnCounts(), SideBySide(), RelatedForms(), InLists(), *_LIKENESS), strength=3.3
    ),
}
