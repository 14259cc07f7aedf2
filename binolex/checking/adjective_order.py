"""Two modifiers before a noun that stand the wrong way round, as in "a wooden old chair".

The ranks alone would also turn "foreign direct investment" and "American black bear" round. So both
words must describe, and the text of the starter must not show either to belong with its neighbour.
"""

from itertools import combinations

from binolex.bundled import look_up
from binolex.checking.context import Candidate
from binolex.checking.modifier_words import (
    GAP_OF_ANY_WORDS,
    Descriptive,
    is_of_origin,
    is_typical,
    kinds,
    rank_of,
    splits_a_compound,
)
from binolex.checking.settled import MOST_SHARE
from binolex.checking.style import Strictness
from binolex.checking.usage import Known
from binolex.checking.verdict import Verdict
from binolex.counts.strata import ENOUGH_USES
from binolex.text.tokens import split_tokens

# Between two ranks, for no count to be needed.
SURE_GAP: dict[Strictness, float] = {"lenient": 2.5, "normal": 1.2, "strict": 1.0}
_GRAMMARS_ORDER = ("size", "age", "shape", "colour", "origin")  # towards the noun


def against_ranks(found: Candidate, known: Known | None, strictness: Strictness) -> Verdict | None:
    """The store's counts decide, if it has enough."""
    first, second = found.items
    entry: Descriptive = look_up("modifiers", second) or Descriptive(nouns=[], after=[])
    noun = "".join(split_tokens(found.context.after)[:1])
    is_compound = noun in entry["nouns"]
    gives_an_origin, kind = is_of_origin(found.written[0]), kinds().get(first)
    if known and known.uses >= ENOUGH_USES and not (is_compound and (gives_an_origin or not kind)):
        usage = known.usage
        if usage and usage.share < MOST_SHARE[strictness]:
            return Verdict(found, "adjective order", (1, 0), usage.tally)
        return None
    is_a_shade = (kind, kinds().get(second)) == ("shade", "colour")
    # Colours and shapes name kinds of things, but not after a material: "linen blue dress".
    is_compound &= not (kind == "material" and kinds().get(second) in ("colour", "shape"))
    if is_compound or is_a_shade or first in entry["after"]:
        return None
    is_sure = rank_of(second) - rank_of(first) >= _least_gap(found, noun, SURE_GAP[strictness])
    return Verdict(found, "adjective order", (1, 0)) if is_sure else None


def _least_gap(found: Candidate, noun: str, usual: float) -> float:
    """Between the ranks, for no count to be needed."""
    first, second = found.items
    own = "origin" if is_of_origin(found.written[0]) else kinds().get(first, "")
    is_against_grammars = (kinds().get(second, ""), own) in combinations(_GRAMMARS_ORDER, 2)
    if is_against_grammars and not is_typical(second, noun):
        return usual / 2
    # Words of size and of opinion change places freely, unless their ranks are far apart.
    belongs_inside = own not in ("", "size") or splits_a_compound(first, second, noun)
    return usual if belongs_inside else GAP_OF_ANY_WORDS


def is_beyond_doubt(verdict: Verdict) -> bool:
    """Whether it may be fixed. The table may lack "Scottish wild cat" or "paper thin walls"."""
    first, second = map(kinds().get, verdict.found.items)
    are_listed = first not in (None, "shade") and second is not None
    has_an_origin = any(map(is_of_origin, verdict.found.written))
    return (are_listed or verdict.tally.ba > 0) and not has_an_origin
