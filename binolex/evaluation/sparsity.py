"""The thesis's chapter 4: how rarely words, and above all contexts, come again."""

from dataclasses import dataclass

import numpy as np

from binolex.arrays import Flags, row_keys
from binolex.errors import RequestError
from binolex.index.text import StoredText
from binolex.store.select.selection import Selectable, selection_of
from binolex.store.select.subcorpus import text_subcorpus
from binolex.usage.contexts import EDGE, Text, Window, contexts_at
from binolex.usage.learning.sample import WordList, sample_of, share_learned

WIDTHS = ((1, 0), (2, 0), (1, 1), (2, 1), (2, 2), (3, 3), (4, 4))
HELD_OUT_SHARE = 0.1
_CONTEXTS_AT_ONCE = 100_000


@dataclass(frozen=True)
class ZipfPoint:
    """A word's count, at its rank."""

    rank: int
    word: str
    count: int


@dataclass(frozen=True)
class WidthSparsity:
    """How rarely contexts of one width come again."""

    left: int
    right: int
    contexts: int
    seen_once: float  # percent of the distinct contexts
    unseen: float  # percent of held-out tokens whose context the rest of the text lacks
    unseen_with_word: float  # the same, for the context with its filler


@dataclass(frozen=True)
class Sparsity:
    """The Zipf curve, and the sparsity of contexts of each width."""

    zipf: list[ZipfPoint]
    slope: float  # of log count against log rank; Zipf's law has -1
    widths: list[WidthSparsity]


def evaluate_sparsity(store: Selectable, *, seed: int = 0) -> Sparsity:
    """Holds out a tenth of the sentences, and asks how much of them the rest has."""
    subcorpus = text_subcorpus(selection_of(store))
    with subcorpus.store.snapshot():
        stored = StoredText(subcorpus)
        text = sample_of(stored, WordList.of(stored), share_learned(subcorpus))
    sentences = len(text.sentence_starts)
    if sentences < 10 or len(text.words) < 4:
        raise RequestError(
            "The corpus needs ten sentences, so that some can be held out. Add text."
        )
    held = text.held_out(max(int(HELD_OUT_SHARE * sentences), 2), np.random.default_rng(seed))
    ranks = np.unique(np.geomspace(1, np.argmin([*text.counts[1:], 0]), 24).round().astype(int))
    zipf = [ZipfPoint(rank, text.words[rank], int(text.counts[rank])) for rank in ranks.tolist()]
    slope = float(np.polyfit(np.log(ranks), np.log(text.counts[ranks]), 1)[0])
    return Sparsity(zipf, slope, [_width(text, held, Window(*width)) for width in WIDTHS])


def _width(text: Text, held: Flags, window: Window) -> WidthSparsity:
    positions = np.flatnonzero(text.tokens != EDGE)
    parts = np.array_split(positions, len(positions) // _CONTEXTS_AT_ONCE + 1)
    keys = np.concatenate([row_keys(contexts_at(text.tokens, part, window)) for part in parts])
    is_held = held[positions]
    _, counts = np.unique(keys, return_counts=True)
    unseen = []
    for events in (keys, keys + text.tokens[positions].astype(np.uint64)):
        known, new = np.sort(events[~is_held]), np.sort(events[is_held])
        unseen.append(
            float(100 * (known.take(np.searchsorted(known, new), mode="clip") != new).mean())
        )
    return WidthSparsity(
        window.left, window.right, len(counts), float(100 * (counts == 1).mean()), *unseen
    )
