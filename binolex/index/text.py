"""The tokens of a selection, and the words that they are."""

from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np

from binolex.arrays import Flags, Ints, ranges
from binolex.errors import RequestError, did_you_mean
from binolex.store.file.blocks import EDGE
from binolex.store.read import tokens, words
from binolex.store.read.tokens import Run
from binolex.store.select.selection import Store
from binolex.store.select.subcorpus import Subcorpus
from binolex.text.spelling import bare_word, typed_word


class StoredText:
    def __init__(self, subcorpus: Subcorpus) -> None:
        self.store = subcorpus.store
        self._starts, self._stops = tokens.sentence_ranges(subcorpus)

    @cached_property
    def blocks(self) -> Ints:
        """The ids of those that have a selected sentence, in an order that no id decides."""
        firsts, lasts = (
            tokens.blocks_of(self.store, ids) for ids in (self._starts, self._stops - 1)
        )
        ids = ranges(firsts, lasts + 1)
        return ids.compress(np.diff(ids, prepend=0) != 0)

    @property
    def state(self) -> tuple[int, bytes, bytes]:
        """It changes whenever the selected text does."""
        return tokens.last_block(self.store), self._starts.tobytes(), self._stops.tobytes()

    def runs(self, blocks: Ints | None = None) -> Iterator[Run]:
        """The selected sentences of these blocks, or of all."""
        for run in tokens.runs(self.store, self.blocks if blocks is None else blocks):
            yield run.only(self._has(run.sentences))

    def type_counts(self) -> Ints:
        """By type id."""
        counts = np.zeros(1, np.int64)
        for run in self.runs():
            counts = np.pad(counts, (0, max(run.types.max() + 1 - len(counts), 0)))
            np.add.at(counts, run.types, 1)
        counts[EDGE] = 0
        return counts

    @cached_property
    def _bounds(self) -> Ints:
        return np.sort(np.concatenate([self._starts, self._stops]))

    def _has(self, sentences: Ints) -> Flags:
        is_inside: Flags = np.searchsorted(self._bounds, sentences, side="right") % 2 == 1
        return is_inside


class Lexicon:
    """Numbers the words of types as they are met, after any that are `known`. 0 is the edge."""

    def __init__(self, store: Store, known: Iterable[str] = ()) -> None:
        self._store = store
        self._numbers = {word: number for number, word in enumerate(dict.fromkeys(["", *known]))}
        self._word_of = np.zeros(1, np.int32)  # by type id; -1 until the type is met

    def __len__(self) -> int:
        return len(self._numbers)

    @property
    def words(self) -> list[str]:
        return list(self._numbers)

    def numbers(self, types: Ints) -> Ints:
        more = max(int(types.max(initial=0)) + 1 - len(self._word_of), 0)
        self._word_of = np.pad(self._word_of, (0, more), constant_values=-1)
        found: Ints = self._word_of.take(types)
        if len(new := np.unique(types[found < 0])):
            known, spelled = self._numbers, words.words_numbered(self._store, new.tolist())
            self._word_of[new] = [known.setdefault(word, len(known)) for word in spelled]
            found = self._word_of.take(types)
        return found


def word_counts(subcorpus: Subcorpus) -> dict[str, int]:
    """In the selected sentences."""
    counts = StoredText(subcorpus).type_counts()
    lexicon, used = Lexicon(subcorpus.store), np.flatnonzero(counts)
    totals = np.bincount(lexicon.numbers(used), counts[used], 1).astype(np.int64)
    return dict(zip(lexicon.words[1:], totals[1:].tolist(), strict=True))


def stored_word(subcorpus: Subcorpus, typed: str) -> str:
    """As the store spells it. It is an error if none of the store's text has it."""
    word = typed_word(typed, subcorpus.language)
    word = word if words.types_of(subcorpus.store, word) else bare_word(word)
    if not words.types_of(subcorpus.store, word):
        if len(word.split()) != 1:
            raise RequestError(f"Give one word, not {typed!r:.60}.")
        others = words.commonest_words(subcorpus.store, f"{word[:2].replace('[', '[[]')}*", 3000)
        raise RequestError(f"{word!r} is not in this text.{did_you_mean(word, others)}")
    return word
