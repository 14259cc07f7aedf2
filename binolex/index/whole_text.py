"""A selection's tokens in memory, as words, for a model that asks many questions of them.

A token takes two bytes, so that a search of 300 million words for one of them takes a tenth of a
second.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from binolex.arrays import Flags, Ints
from binolex.errors import RequestError
from binolex.index.text import Lexicon, StoredText
from binolex.store.file.blocks import EDGE
from binolex.store.read.tokens import Run
from binolex.store.select.subcorpus import Subcorpus

MOST_WORDS_HELD = 1_000_000_000
PADDING = 5  # edges between sentences, so that no context reaches into the next
RARE = 0xFFFF  # the code of every word from this number on
_TOKENS_AT_ONCE = 1 << 21
_FEW_WORDS = 30  # for more than this, to sort the text is quicker than to search it for each

Context = Mapping[int, int]  # the word that stands at each offset from a gap


@dataclass
class WholeText:
    words: list[str]  # the edge, and then the words by their numbers
    counts: Ints
    codes: Ints  # with PADDING edges around each sentence
    rare_words: Ints  # the number of each token whose code is RARE, in turn
    _places: dict[int, Ints] = field(default_factory=dict, init=False, repr=False)

    def number_of(self, word: str) -> int:
        """A word that the text lacks gets the number after the last."""
        try:
            return self.words.index(word, 1)
        except ValueError:
            return len(self.words)

    def take(self, places: Ints) -> Ints:
        """The words at these places. Beyond the text there are edges."""
        words: Ints = self.codes.take(places, mode="clip").astype(np.int32)
        if (is_rare := words == RARE).any():
            turns = np.searchsorted(self._rare_places, places[is_rare].astype(np.int32))
            words[is_rare] = self.rare_words[turns]
        return words

    def places_of(self, word: int) -> Ints:
        self.find([word])
        return self._places.get(word, np.zeros(0, np.int32))

    def find(self, words: Iterable[int]) -> None:
        """Searches for them all in one pass, and remembers their places."""
        new = {word for word in words if EDGE < word < len(self.words)} - self._places.keys()
        for word in new - (common := {word for word in new if word < RARE}):
            self._places[word] = self._rare_places[self.rare_words == word]
        self._places.update(_search(self.codes, sorted(common)))

    def gaps(self, context: Context) -> Ints:
        """The places of all the words that have this context around them."""
        if any(word >= len(self.words) for word in context.values()):
            return np.zeros(0, np.int32)
        offsets = self.rarest_first(context)
        gaps: Ints
        if offsets and context[offsets[0]] != EDGE:
            first, *offsets = offsets
            gaps = self.places_of(context[first]) - np.int32(first)
        elif offsets and abs(offsets[0]) == 1:
            gaps = self._sentence_bounds[offsets[0] > 0]
        else:
            gaps = np.flatnonzero(self.codes)
        for offset in offsets:
            gaps = gaps.compress(self._codes_at(gaps + offset) == min(context[offset], RARE))
        gaps = gaps.compress(self._codes_at(gaps) != EDGE)
        for offset in (offset for offset in offsets if context[offset] >= RARE):
            gaps = gaps.compress(self.take(gaps + offset) == context[offset])
        return gaps

    def without(self, part: Flags, hidden: Flags) -> "WholeText":
        """With edges at those of the places of a part that are `hidden`."""
        codes = self.codes.copy()
        codes[part] = np.where(hidden, np.uint16(EDGE), codes[part])
        return replace(
            self, codes=codes, rare_words=self.rare_words[codes[self._rare_places] == RARE]
        )

    def rarest_first(self, context: Context) -> list[int]:
        """Its offsets. Those of edges come last, and of them the nearest first."""
        words = [offset for offset in context if context[offset] != EDGE]
        words.sort(key=lambda offset: int(self.counts[context[offset]]))
        return words + sorted(context.keys() - words, key=abs)

    def _codes_at(self, places: Ints) -> Ints:
        codes: Ints = self.codes.take(places, mode="clip")
        return codes

    @cached_property
    def _rare_places(self) -> Ints:
        return _search(self.codes, [RARE])[RARE]

    @cached_property
    def _sentence_bounds(self) -> tuple[Ints, Ints]:
        """The first place of each sentence, and its last."""
        inside = self.codes != EDGE
        changes = np.flatnonzero(inside[1:] != inside[:-1]).astype(np.int32)
        return changes[::2] + 1, changes[1::2]


class Reading:
    """A selection's tokens as the store has them, and the word that each type is."""

    def __init__(self, subcorpus: Subcorpus, known: Sequence[str] = ()) -> None:
        """The `known` words keep their numbers. The others follow, from the commonest down."""
        if (size := subcorpus.words) > MOST_WORDS_HELD:
            raise RequestError(
                f"This holds the text in memory, and takes {MOST_WORDS_HELD:,} words at most, not "
                f'{size:,}. Select a part: "lot<100" is a tenth.',
                see="where",
            )
        lexicon = Lexicon(subcorpus.store, known)
        with subcorpus.store.snapshot():
            self.runs = list(StoredText(subcorpus).runs())
            by_type = np.zeros(max((run.types.max() for run in self.runs), default=0) + 1, np.int64)
            for run in self.runs:
                np.add.at(by_type, run.types, 1)
            self.used = np.flatnonzero(by_type[1:]) + 1
            first_new, numbers = len(lexicon), lexicon.numbers(self.used)
        if not len(self.used):
            raise RequestError(
                f"There are no sentences in {', '.join(subcorpus.names)} to read. Add some.",
                see="ingest()",
            )
        spelled, counts = lexicon.words, np.bincount(numbers, by_type[self.used], len(lexicon))
        # Ties go by the alphabet, so that the order in which files came makes no difference.
        new = np.array(sorted(range(first_new, len(spelled)), key=spelled.__getitem__), np.int64)
        order = np.append(np.arange(first_new), new[np.argsort(-counts[new], kind="stable")])
        self.words = [spelled[word] for word in order.tolist()]
        self.counts: Ints = counts[order].astype(np.int64)
        self.word_of = np.zeros(len(by_type), np.int32)
        self.word_of[self.used] = np.argsort(order)[numbers]

    def whole(self) -> WholeText:
        sizes = (len(run.types) + (PADDING - 1) * len(run.sentences) for run in self.runs)
        codes, rare_words, start = np.zeros(PADDING + sum(sizes), np.uint16), [], PADDING
        for run in self.runs:
            words = self.word_of.take(run.types)
            own = padded(run, np.minimum(words, RARE).astype(np.uint16))
            codes[start : start + len(own)] = own
            rare_words.append(words[words >= RARE])
            start += len(own)
        return WholeText(self.words, self.counts, codes, np.concatenate(rare_words))


def padded(run: Run, values: Ints) -> Ints:
    """A value for each of its tokens, with PADDING edges after each sentence."""
    is_own = np.ones(len(values) + (PADDING - 1) * len(run.edges), bool)
    added = run.edges + (PADDING - 1) * np.arange(len(run.edges))
    is_own[added[:, None] + np.arange(1, PADDING)] = False
    spread = np.zeros(len(is_own), values.dtype)
    spread[is_own] = values
    return spread


def whole_text(subcorpus: Subcorpus, known: Sequence[str] = ()) -> WholeText:
    """The last that was read is kept for the next query, if its words can have these numbers."""
    with subcorpus.store.snapshot():
        state = StoredText(subcorpus).state
        last_state, text = subcorpus.store.loaded.pop("text", (None, None))
        if state != last_state or text.words[: len(known)] != list(known):
            text = None  # so that two are never held at once
            text = Reading(subcorpus, known).whole()
        subcorpus.store.loaded["text"] = state, text
    assert isinstance(text, WholeText)
    return text


def _chunks(codes: Ints) -> Iterator[tuple[int, Ints]]:
    for start in range(0, len(codes), _TOKENS_AT_ONCE):
        yield start, codes[start : start + _TOKENS_AT_ONCE]


def _search(codes: Ints, wanted: list[int]) -> dict[int, Ints]:
    parts: dict[int, list[Ints]] = defaultdict(list)
    for start, chunk in _chunks(codes) if wanted else ():
        if len(wanted) <= _FEW_WORDS:
            found = [np.flatnonzero(chunk == code) for code in wanted]
        else:
            order = np.argsort(chunk, kind="stable")
            ends = np.cumsum(np.bincount(chunk, minlength=RARE + 1)).tolist()
            found = [order[ends[code - 1] : ends[code]] for code in wanted]
        for code, places in zip(wanted, found, strict=True):
            parts[code].append(places.astype(np.int32) + np.int32(start))
    return {code: np.concatenate(parts.pop(code)) for code in wanted}
