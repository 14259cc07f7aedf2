"""The tokens of a selection, and the words that they are."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

import numpy as np

from binolex.arrays import Ints, ranges
from binolex.errors import RequestError, did_you_mean
from binolex.index.attributes import Attributes
from binolex.records import Attribute, Coverage
from binolex.store.file.blocks import EDGE
from binolex.store.read import tokens, words
from binolex.store.read.sentences import first_sentences
from binolex.store.read.tokens import BlockCache, Run
from binolex.store.select.selection import Store
from binolex.store.select.subcorpus import Subcorpus
from binolex.text.spelling import bare_word, typed_word

EDGE_WORD = ""  # stands for the edge of a sentence, among words


class StoredText:
    def __init__(self, subcorpus: Subcorpus) -> None:
        self.subcorpus, self.store = subcorpus, subcorpus.store
        self._starts, self._stops = tokens.sentence_ranges(subcorpus)

    @cached_property
    def attributes(self) -> Attributes:
        return Attributes(self.store, self.subcorpus.language)

    @cached_property
    def is_whole(self) -> bool:
        """Whether its tokens are just those that its corpora count."""
        return self.subcorpus.is_whole and self.subcorpus.all_hold(Coverage.SENTENCES)

    @cached_property
    def blocks(self) -> Ints:
        """The ids of the blocks with a selected sentence, in an order the same in every store."""
        firsts, lasts = (
            tokens.blocks_of(self.store, ids) for ids in (self._starts, self._stops - 1)
        )
        ids = ranges(firsts, lasts + 1)
        return ids.compress(np.diff(ids, prepend=0) != 0)

    @property
    def state(self) -> tuple[int, bytes, bytes]:
        """It changes whenever the selected text does."""
        return tokens.last_block(self.store), self._starts.tobytes(), self._stops.tobytes()

    def runs(self, blocks: Ints | None = None, cached: bool = False) -> Iterator[Run]:
        """The selected sentences of these blocks, or of all."""
        cache = None
        if cached and (room := self.store.room_for_text):
            cache = self.store.loaded.setdefault("blocks", BlockCache(room))
        for run in tokens.runs(self.store, self.blocks if blocks is None else blocks, cache):
            firsts, lasts = self._bounds_before(run.firsts), self._bounds_before(run.lasts)
            is_inside = ((firsts == lasts) & (firsts % 2 == 1)).all()
            yield run if is_inside else run.only(self._bounds_before(run.sentences) % 2 == 1)

    def documents_of(self, sentences: Ints) -> Ints:
        firsts, documents = self._documents
        found: Ints = documents.take(np.searchsorted(firsts, sentences, side="right") - 1)
        return found

    def type_counts(self) -> Ints:
        """By type id, its count in the selected sentences."""
        counts = np.zeros(1, np.int64)
        for run in self.runs():
            counts = np.pad(counts, (0, max(run.types.max() + 1 - len(counts), 0)))
            np.add.at(counts, run.types, 1)
        counts[EDGE] = 0
        return counts

    @cached_property
    def _bounds(self) -> Ints:
        return np.sort(np.concatenate([self._starts, self._stops]))

    def _bounds_before(self, sentences: Ints) -> Ints:
        """How many starts and ends of ranges precede each sentence: odd if it is selected."""
        return np.searchsorted(self._bounds, sentences, side="right")

    @cached_property
    def _documents(self) -> tuple[Ints, Ints]:
        return first_sentences(self.subcorpus)


class Lexicon:
    """Numbers the words of types as they are met, after any that are `known`. 0 is the edge."""

    def __init__(
        self, store: Store, known: Mapping[str, int] | None = None, attribute: Attribute = "word"
    ) -> None:
        self._store, self.attribute = store, attribute
        self._numbers = dict(known or {EDGE_WORD: EDGE})
        # By type id; -1 until the type is met. The last stands for all higher ids.
        self._word_of = np.array([EDGE, -1], np.int32)

    def __len__(self) -> int:
        return len(self._numbers)

    @property
    def words(self) -> list[str]:
        return list(self._numbers)

    def numbers(self, types: Ints) -> Ints:
        found: Ints = self._word_of.take(types, mode="clip")
        if found.min(initial=0) < 0:
            self.meet([types[found < 0]])
            found = self._word_of.take(types)
        return found

    def meet(self, parts: Iterable[Ints]) -> None:
        """To look up many types at once is quicker than a few at a time."""
        is_met = np.zeros(len(self._word_of), bool)
        for types in parts:
            if (more := int(types.max(initial=0)) + 2 - len(is_met)) > 0:
                is_met = np.pad(is_met, (0, more))
            is_met[types] = True
        word_of = np.pad(self._word_of, (0, len(is_met) - len(self._word_of)), constant_values=-1)
        new, known = np.flatnonzero(is_met & (word_of < 0)), self._numbers
        spelled = words.words_numbered(self._store, new.tolist(), self.attribute)
        word_of[new] = [known.setdefault(word, len(known)) for word in spelled]
        self._word_of = word_of


class WordTypes:
    """Some words, numbered from 1, with their types and their counts in the whole corpora."""

    def __init__(self, text: StoredText, wanted: Iterable[str]) -> None:
        listed, corpora = sorted(set(wanted)), [corpus.id for corpus in text.subcorpus.corpora]
        self.numbers = {word: number for number, word in enumerate(listed, 1)}
        self.counts = Counter(words.corpus_counts(text.store, corpora, listed))
        self.number_of_type = np.zeros(text.attributes.size, np.int32)
        self._types: dict[str, list[int]] = defaultdict(list)
        for word, type_id in words.word_types(text.store, listed):
            self._types[word].append(type_id)
            self.number_of_type[type_id] = self.numbers[word]
        self.number_of_type[EDGE] = self.numbers.get(EDGE_WORD, 0)

    def types(self, some: Iterable[str]) -> list[int]:
        return [type_id for word in set(some) for type_id in self._types[word]]


def word_counts(subcorpus: Subcorpus) -> dict[str, int]:
    """Each word's count in the selected sentences."""
    counts = StoredText(subcorpus).type_counts()
    lexicon, used = Lexicon(subcorpus.store), np.flatnonzero(counts)
    totals = np.bincount(lexicon.numbers(used), counts[used], 1).astype(np.int64)
    return dict(zip(lexicon.words[1:], totals[1:].tolist(), strict=True))


def stored_word(subcorpus: Subcorpus, typed: str, or_lemma: bool = False) -> str:
    """A typed word as the store spells it. It is an error if none of the store's text has it."""
    word = typed_word(typed, subcorpus.language)
    word = word if words.types_of(subcorpus.store, word) else bare_word(word)
    is_lemma = or_lemma and words.is_lemma(subcorpus.store, word)
    if not (is_lemma or words.types_of(subcorpus.store, word)):
        if len(word.split()) != 1:
            raise RequestError(f"Give one word, not {typed!r:.60}.")
        others = words.starting_alike(subcorpus.store, word)
        raise RequestError(f"{word!r} is not in this text.{did_you_mean(word, others)}")
    return word
