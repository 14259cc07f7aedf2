"""A built order model's arrays, as the tables and networks that the sources of evidence read."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from binolex.arrays import Ints, unpack_words
from binolex.ordering.knowledge.lexicon import Lexicon
from binolex.ordering.knowledge.network import Network
from binolex.ordering.knowledge.pair_table import PairTable, PairTables

FOLDS = 5
TABLE_STEPS = 200  # a network's table is kept in bytes, with this many steps to 1


def fold_of(lexicon: Lexicon, a: Ints, b: Ints) -> Ints:
    """Which network never saw this pair of lemmas, in any form or order."""
    one, two = lexicon.lemmas[a].astype(np.int64), lexicon.lemmas[b].astype(np.int64)
    folds: Ints = (np.minimum(one, two) * 7919 + np.maximum(one, two) * 104_729) // 3 % FOLDS
    return folds


class Table(IntEnum):
    JOINED = 0  # every "a and b" of the present day
    LISTED = 1  # its "a or b", and its lists
    OLDER = 2  # the "a and b" of older text
    REFERENCE = 3  # those of a table from elsewhere


IN_TEXT = slice(Table.REFERENCE)  # the tables that the networks learned from


class Learned:
    def __init__(self, arrays: Mapping[str, NDArray[Any]], language: str) -> None:
        parts = {name: arrays[name] for name in ("counts", "vectors", "lemmas", "stems")}
        self.lexicon = Lexicon(unpack_words(arrays["words"]), **parts, language=language)
        tables = [PairTable.unpacked(arrays[table.name.lower()]) for table in Table]
        self.tables, self.reference = PairTables(tables), tables[Table.REFERENCE]
        self.neighbours: Ints = arrays["neighbours"]
        self.constraint_weights: list[float] = arrays["constraint_weights"].tolist()
        # The arrays keep the names under which stores have saved them.
        layers = {n: arrays[f"leanings_{n}"].astype(np.float32) for n in Network.__annotations__}
        layers["table"] /= TABLE_STEPS
        self.networks = Network(**layers)  # one for each fold, along the first axis
