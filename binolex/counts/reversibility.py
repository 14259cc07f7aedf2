"""How fixed a pair's order is."""

from typing import Literal

Reversibility = Literal["frozen", "reversible", "undetermined"]

# The paper, section 4.4: fixed phrases appear inverted up to a tenth of the time.
FROZEN_SHARE = 0.1


def reversibility(low: float, high: float) -> Reversibility:
    """From the interval for the share of either order."""
    if high < FROZEN_SHARE or low > 1 - FROZEN_SHARE:
        return "frozen"
    return "reversible" if low > FROZEN_SHARE and high < 1 - FROZEN_SHARE else "undetermined"
