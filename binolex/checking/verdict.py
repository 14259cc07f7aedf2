"""What a rule says of a draft's items."""

from typing import Literal, NamedTuple

from binolex.checking.context import Candidate
from binolex.counts.shares import Tally
from binolex.counts.text import Arrangement

Rule = Literal["usage", "scale", "adjective order", "consistency", "house style"]

RULES: dict[Rule, str] = {
    "usage": "A pair or a list goes against the order that the language has settled on.",
    "scale": "A list goes neither up its scale nor down it.",
    "adjective order": "Two modifiers before a noun are the wrong way round.",
    "consistency": "The draft has the same words in another order elsewhere.",
    "house style": "The house style requires another order.",
}


class Verdict(NamedTuple):
    found: Candidate
    rule: Rule
    order: Arrangement  # for each place, the number of the draft's item that belongs there
    tally: Tally = Tally()  # "ab" is the draft's order
    precedent: Candidate | None = None  # where the draft itself first has the other order
