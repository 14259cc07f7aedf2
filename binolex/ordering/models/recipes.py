"""The learned models, each a list of sources of evidence. A new source takes one line here."""

from binolex.ordering.evidence.analogy import Analogy
from binolex.ordering.evidence.constraints import Regression
from binolex.ordering.evidence.networks import LikeWords, OwnWords
from binolex.ordering.evidence.rank import Rank
from binolex.ordering.evidence.source import Source
from binolex.ordering.evidence.tables import OlderText, ReferenceTable, RelatedForms, SideBySide

# The pair itself is held out from these, but for its slight part in the constraints' four weights.
_LIKENESS = (Analogy(), OwnWords(), LikeWords(), Regression(), Rank())
_USES = (SideBySide(), RelatedForms(), OlderText(), ReferenceTable())
RECIPES: dict[str, tuple[Source, ...]] = {
    "constraints": (Regression(),),
    "analogy": _LIKENESS,
    "combined": (*_USES, *_LIKENESS),
}
