"""How the array of tokens lies in the file. schema/current.sql reads the same layout in SQL.

A token is the id of its type, and an edge follows each sentence. A block has whole sentences.
The low 16 bits of its ids are two bytes each. Few ids are larger, and for each that is, two
characters give its place in the block and its high bits: SQL can search text, but not an array.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from binolex.arrays import Ints

EDGE = 0
BLOCK_TOKENS = 896  # about; eight blocks then fill a page
SEGMENT_BLOCKS = 4096  # the index lists a type's blocks apart for each run of so many
FIRST_PLACE = 0x400  # the character for a block's first place. High bits stay under it.
FIRST_BLOCK = 0x100  # the character for a segment's first block

_NO_HIGH_BITS = f"{FIRST_PLACE:c}\0".encode()


class Block(NamedTuple):
    first_sentence: int
    last_sentence: int
    low: bytes
    high: bytes


def as_characters(numbers: Ints) -> str:
    return numbers.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")


def as_numbers(characters: str) -> Ints:
    return np.frombuffer(characters.encode("utf-32-le", "surrogatepass"), "<i4")


def with_edges(ids: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """The tokens with an edge after each sentence, and where each sentence then starts."""
    return np.insert(ids, ends, EDGE), np.append(0, ends[:-1]) + np.arange(len(ends))


def first_sentences(starts: Ints) -> Ints:
    """The numbers of the sentences that start a block."""
    return np.flatnonzero(np.diff(starts // BLOCK_TOKENS, prepend=-1))


def encoded(ids: Ints, starts: Ints, first_sentence: int) -> Iterator[Block]:
    """`ids` and `starts` are from `with_edges`."""
    firsts = first_sentences(starts)
    bounds = np.append(starts[firsts], len(ids))
    large = np.flatnonzero(ids > 0xFFFF)
    places = large - bounds[np.searchsorted(bounds, large, side="right") - 1]
    high = as_characters(np.column_stack([FIRST_PLACE + places, ids[large] >> 16]))
    low = ids.astype("<u2").tobytes()
    sentences = (first_sentence + np.append(firsts, len(starts))).tolist()
    in_low, in_high = (2 * bounds).tolist(), (2 * np.searchsorted(large, bounds)).tolist()
    for n in range(len(firsts)):
        yield Block(
            sentences[n],
            sentences[n + 1] - 1,
            low[in_low[n] : in_low[n + 1]],
            high[in_high[n] : in_high[n + 1]].encode("utf-8", "surrogatepass"),
        )


def decoded(lows: Sequence[bytes], highs: Sequence[bytes]) -> NDArray[np.int32]:
    """The tokens of some blocks, one block after another."""
    ids = np.frombuffer(b"".join(lows), "<u2").astype(np.int32)
    # Each block's list gets a first entry that changes nothing, and shows where the list begins.
    listed = _NO_HIGH_BITS + _NO_HIGH_BITS.join(highs)
    places, high = as_numbers(listed.decode("utf-8", "surrogatepass")).reshape(-1, 2).T
    starts = np.cumsum([-FIRST_PLACE, *[len(low) // 2 for low in lows[:-1]]])
    places = places + np.repeat(starts, np.diff(np.flatnonzero(high == 0), append=len(high)))
    ids[places] += high << 16
    return ids
