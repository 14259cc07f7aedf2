"""The English words that the bundled detector knows, commonest first."""

from functools import cache
from pathlib import Path

WEIGHTS = Path(__file__).parents[1] / "data" / "detector.npz"


@cache
def english_ranks() -> dict[str, int]:
    import numpy as np

    with np.load(WEIGHTS) as saved:
        words = saved["vocabulary"].tobytes().decode().split("\n")
    return dict(zip(words, range(len(words)), strict=True))
