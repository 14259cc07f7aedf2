"""Numbers the stretches between a text's spaces, without making a Python string of each."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

_KEY_BYTES = 16
_MASKS = np.array([(1 << 8 * size) - 1 for size in range(9)], dtype=np.uint64)
_MULTIPLIERS = (0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F)


@dataclass(frozen=True)
class Stretches:
    listed: str  # each numbered stretch, followed by a line break
    widths: NDArray[np.int64]  # of each numbered stretch with its break, in characters
    ids: NDArray[np.int32]  # of every stretch of the text
    line_ends: NDArray[np.int64]  # how many stretches there are up to the end of each line


def number_stretches(text: str) -> Stretches:
    """Each stretch of `text` ends in one space or line break, and holds no control character.

    Equal stretches nearly always share a number. Where they do not, only time is lost.
    """
    data = text.encode() + bytes(_KEY_BYTES)
    codes = np.frombuffer(data, dtype=np.uint8)
    ends = np.flatnonzero(codes[:-_KEY_BYTES] <= ord(" "))
    sizes = np.diff(ends, prepend=-1) - 1
    starts = ends - sizes
    # Eight bytes from every offset, as one number.
    eights = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))
    head = eights[starts] & _MASKS.take(sizes, mode="clip")
    tail, longer = np.zeros_like(head), np.flatnonzero(sizes > 8)
    tail[longer] = eights[starts[longer] + 8] & _MASKS.take(sizes[longer] - 8, mode="clip")
    too_long = np.flatnonzero(sizes > _KEY_BYTES)
    head[too_long], tail[too_long] = too_long, _MASKS[8]  # a key that no text has
    equals = _representatives(head, tail)
    chosen = np.flatnonzero(equals == np.arange(len(equals)))
    numbers = np.empty(len(equals), dtype=np.int32)
    numbers[chosen] = np.arange(len(chosen))

    spans = sizes[chosen] + 1
    breaks = np.cumsum(spans) - 1
    listed = codes[np.repeat(ends[chosen] - breaks, spans) + np.arange(spans.sum())]
    listed[breaks] = ord("\n")
    continuations = np.searchsorted(np.flatnonzero(listed >> 6 == 0b10), breaks)
    widths = spans - np.diff(continuations, prepend=0)
    line_ends = np.flatnonzero(codes.take(ends) == ord("\n")) + 1
    return Stretches(listed.tobytes().decode(), widths, numbers.take(equals), line_ends)


def _representatives(
    head: NDArray[np.uint64], tail: NDArray[np.uint64], turn: int = 0
) -> NDArray[np.intp]:
    """For each key, the place of one equal key that stands for them all, from a hash table."""
    if turn == len(_MULTIPLIERS):
        return np.arange(len(head))
    bits, multiplier = max(len(head).bit_length() - 1, 4), np.uint64(_MULTIPLIERS[turn])
    slots = ((head + tail * multiplier) * multiplier >> np.uint64(64 - bits)).view(np.int64)
    table = np.empty(1 << bits, dtype=np.intp)
    table[slots] = np.arange(len(slots))
    equals = table.take(slots)
    unequal = np.flatnonzero((head.take(equals) != head) | (tail.take(equals) != tail))
    equals[unequal] = unequal[_representatives(head[unequal], tail[unequal], turn + 1)]
    return equals
