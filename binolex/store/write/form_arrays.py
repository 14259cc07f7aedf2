"""Form ids in bulk: counted, and spelled as the table of sentences has them."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray


class FormTally:
    """Counts by form id, in memory that follows the forms met and not the store's size."""

    def __init__(self) -> None:
        self.total = 0
        self._ids: list[NDArray[np.int64]] = []
        self._counts: list[NDArray[np.int64]] = []

    def add(self, ids: NDArray[np.int64], counts: NDArray[np.int64]) -> None:
        self.total += int(counts.sum())
        self._ids.append(ids)
        self._counts.append(counts)
        if len(self._ids) > 64:
            self._compact()

    def absorb(self, other: "FormTally") -> None:
        for ids, counts in zip(other._ids, other._counts, strict=True):
            self.add(ids, counts)

    def items(self) -> Iterator[tuple[int, int]]:
        if self._ids:
            self._compact()
            yield from zip(self._ids[0].tolist(), self._counts[0].tolist(), strict=True)

    def _compact(self) -> None:
        ids, slots = np.unique(np.concatenate(self._ids), return_inverse=True)
        sums = np.bincount(slots, np.concatenate(self._counts)).astype(np.int64)
        self._ids, self._counts = [ids], [sums]


def json_arrays(
    ids: NDArray[np.int64], tokens: NDArray[np.int32], ends: NDArray[np.int64]
) -> list[str]:
    """Each sentence's form ids as JSON, spelled in bulk. No sentence is empty."""
    # Every id gets a row of one width, and the padding is dropped in one pass.
    digits = len(str(ids.max()))
    table = np.zeros((len(ids), digits + 3), dtype=np.uint8)
    table[:, :digits] = ids.astype(f"S{digits}").view(np.uint8).reshape(-1, digits)
    table[:, digits] = ord(",")
    spelled = table.take(tokens, axis=0)
    spelled[ends - 1, digits:] = list(b"]\n[")
    return ("[" + spelled.tobytes().translate(None, b"\0").decode("ascii")).split("\n")[:-1]
