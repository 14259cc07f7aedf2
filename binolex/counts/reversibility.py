"""How fixed a pair's order is, and how much a repeated use adds to the evidence."""

import math
from typing import Literal

Reversibility = Literal["frozen", "reversible", "undetermined"]

# The paper, section 4.4: fixed phrases appear inverted up to a tenth of the time.
FROZEN_SHARE = 0.1
# With this many documents, counts that leave reversibility open are not overruled by a model.
FEW_DOCUMENTS = 3
# A corpus in fewer documents than this is taken to hide this many witnesses.
LEAST_WITNESSES = 20
WORDS_PER_WITNESS = 100_000


def reversibility(low: float, high: float) -> Reversibility:
    """From the interval for the share of either order."""
    if high < FROZEN_SHARE or low > 1 - FROZEN_SHARE:
        return "frozen"
    return "reversible" if low > FROZEN_SHARE and high < 1 - FROZEN_SHARE else "undetermined"


def predicted_reversibility(p_frozen: float) -> Reversibility:
    return "frozen" if p_frozen >= 0.8 else "reversible" if p_frozen <= 0.12 else "undetermined"


def independent_uses(uses: int, document_words: int, documents: int) -> float:
    """What the uses of a pair in one document are worth, so that a refrain is not a habit.

    One witness's n uses are worth 1 + ln n. A document is several witnesses if it is longer than a
    book, or one of very few, for then it probably joins many texts.
    """
    witnesses = max(1, LEAST_WITNESSES / documents, document_words / WORDS_PER_WITNESS)
    return uses if uses <= witnesses else witnesses * (1 + math.log(uses / witnesses))
