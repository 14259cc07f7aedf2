"""Samples of what stands in some contexts, or around some words, by a model's own numbers."""

import threading
from collections.abc import Mapping, Sequence

from binolex.arrays import Ints
from binolex.index.sampling import Samples
from binolex.index.text import Lexicon, StoredText

Context = tuple[tuple[int, int], ...]  # offsets from a place, each with its word

_BYTES_KEPT = 128 * 1024**2  # so that the next question need not look for "of the" again


class Surroundings:
    """Keeps the latest samples. A word that the model lacks gets a number above all its own."""

    def __init__(self, text: StoredText, words: Sequence[str], numbers: Mapping[str, int]) -> None:
        self.text, self.state, self._words = text, text.state, words
        self._lexicon, self._numbering = Lexicon(text.store, numbers), threading.Lock()
        self._kept: dict[tuple[Context, int, int], Ints] = {}

    def of_words(self, most: Mapping[int, int], reach: int) -> dict[int, Ints]:
        """For so many tokens of each word, a row for each offset from -reach to reach."""
        found = self._sampled({((0, word),): size for word, size in most.items()}, reach)
        return {word: found[(0, word),] for word in most}

    def fillers(self, most: Mapping[Context, int]) -> dict[Context, Ints]:
        """The word in each of so many of a pattern's gaps."""
        return {pattern: rows[0] for pattern, rows in self._sampled(most, 0).items()}

    def _sampled(self, most: Mapping[Context, int], reach: int) -> dict[Context, Ints]:
        kept, words = self._kept, self._words
        found = {
            own: kept[key] for own, size in most.items() if (key := (own, size, reach)) in kept
        }
        new = {tuple((at, words[n]) for at, n in own): own for own in most if own not in found}
        if new:
            with self._numbering, self.text.store.snapshot():
                samples = Samples(self.text, {spelled: most[own] for spelled, own in new.items()})
                windows = samples.windows(reach, self._lexicon)
            found.update(zip(new.values(), windows.values(), strict=True))
        latest = {(own, most[own], reach): rows for own, rows in found.items()}
        self._kept = next(
            own
            for own in (kept | latest, latest, {})
            if sum(rows.nbytes for rows in own.values()) <= _BYTES_KEPT
        )
        return found
