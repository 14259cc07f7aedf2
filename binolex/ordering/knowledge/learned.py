"""A built order model's arrays, as the tables and networks that the sources of evidence read."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from binolex.arrays import Floats, Ints, unpack_words
from binolex.ordering.knowledge.lexicon import Lexicon
from binolex.ordering.knowledge.network import Network
from binolex.ordering.knowledge.pair_table import PairTable

FOLDS = 5
TABLE_STEPS = 200  # a network's table is kept in bytes, with this many steps to 1


def fold_of(lexicon: Lexicon, a: Ints, b: Ints) -> Ints:
    """Which network never saw this pair of lemmas, in any form or order."""
    one, two = lexicon.lemmas[a].astype(np.int64), lexicon.lemmas[b].astype(np.int64)
    folds: Ints = (np.minimum(one, two) * 7919 + np.maximum(one, two) * 104_729) // 3 % FOLDS
    return folds


class Learned:
    """`joined` has every "a and b" of the present day, and `listed` its "a or b" and its lists.

    `older` has the "a and b" of older text, and `reference` those of a table from elsewhere.
    """

    def __init__(self, arrays: Mapping[str, NDArray[Any]], language: str) -> None:
        parts = {name: arrays[name] for name in ("counts", "vectors", "lemmas", "stems")}
        self.lexicon = Lexicon(unpack_words(arrays["words"]), **parts, language=language)
        self.joined, self.listed, self.older, self.reference = (
            PairTable.unpacked(arrays[name]) for name in ("joined", "listed", "older", "reference")
        )
        self.neighbours: Ints = arrays["neighbours"]
        self.constraint_weights: list[float] = arrays["constraint_weights"].tolist()
        layers = {n: arrays[f"leanings_{n}"].astype(np.float32) for n in Network.__annotations__}
        layers["table"] /= TABLE_STEPS
        self.networks = [
            Network(**{name: stack[fold] for name, stack in layers.items()})
            for fold in range(FOLDS)
        ]

    def in_any_text(self, first: Ints, second: Ints) -> Floats:
        """The weight of each pair in all that the networks learned from."""
        present = self.joined.get(first, second) + self.listed.get(first, second)
        found: Floats = present + self.older.get(first, second)
        return found
