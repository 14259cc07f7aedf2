"""How often each two common words have one token between them, as in "the _ of".

To count those takes all of the text, so a build does it once, and `contexts` uses its table for as
long as the text is the same.
"""

import hashlib
from collections.abc import Sequence

import numpy as np

from binolex.arrays import Ints, pack_words, unpack_words
from binolex.index.frames import Frame
from binolex.index.text import StoredText
from binolex.store.file.blocks import EDGE
from binolex.store.models.records import find_model, load_array
from binolex.store.models.states import corpus_states

_MOST_WORDS = 2048


def frame_arrays(text: StoredText, words: list[str], word_of: Ints) -> dict[str, Ints]:
    """`words` are from the commonest down, and `word_of` has each type's place among them."""
    size = min(int(text.subcorpus.words**0.5) // 8 + 1, len(words), _MOST_WORDS)
    common_of = np.minimum(word_of, size)
    counts = np.zeros((size + 1) ** 2, np.int64)
    for run in text.runs():
        own = common_of.take(run.types)
        cells = np.roll(own, 1) * (size + 1) + np.roll(own, -1)
        np.add.at(counts, cells.compress(own != EDGE), 1)
    table = counts.reshape(size + 1, -1)[:size, :size]
    return {
        "frame_words": pack_words(words[:size]),
        "frame_counts": table.astype(np.min_scalar_type(table.max())),
        "frame_text": _digest(text),
    }


def known_totals(text: StoredText, frames: Sequence[Frame]) -> dict[Frame, int]:
    """The counts of the frames that the build's table has, if the build read just this text."""
    store, record = text.store, find_model(text.store, "classes")
    if record is None:
        return {}
    digest, words, counts = (
        load_array(store, record, f"frame_{name}") for name in ("text", "words", "counts")
    )
    if digest is None or words is None or counts is None or (digest != _digest(text)).any():
        return {}
    numbers = {(word,): number for number, word in enumerate(unpack_words(words))}
    return {
        frame: int(counts[numbers[frame.left], numbers[frame.right]])
        for frame in frames
        if frame.left in numbers and frame.right in numbers
    }


def _digest(text: StoredText) -> Ints:
    state = text.state, corpus_states(text.store, text.subcorpus.names)
    return np.frombuffer(hashlib.sha256(repr(state).encode()).digest(), np.uint8)
