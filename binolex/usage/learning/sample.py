"""Reads the words of a selection, and the part of it that a model learns from. It has no tags."""

from dataclasses import dataclass

import numpy as np

from binolex.arrays import Flags, Ints
from binolex.errors import RequestError
from binolex.index.text import Lexicon, StoredText
from binolex.store.read.tokens import Run
from binolex.store.read.words import words_numbered
from binolex.store.select.subcorpus import Subcorpus
from binolex.usage.contexts import PADDING, Text

# Classes and vectors need about 40 bytes a word, so these bound their memory.
MOST_WORDS_LEARNED, MOST_TYPES_LEARNED = 70_000_000, 600_000
_SENTENCES_IN_A_ROW = 200


@dataclass(frozen=True)
class WordList:
    words: list[str]  # the edge, and then the words from the commonest down
    counts: Ints
    word_of: Ints  # this and the next are by type id
    is_capital: Flags

    @classmethod
    def of(cls, text: StoredText) -> "WordList":
        by_type, lexicon = text.type_counts(), Lexicon(text.store)
        if not len(used := np.flatnonzero(by_type)):
            raise RequestError(
                f"There are no sentences in {', '.join(text.subcorpus.names)} to read. Add some.",
                see="ingest()",
            )
        numbers, spelled = lexicon.numbers(used), lexicon.words
        counts = np.bincount(numbers, by_type[used]).astype(np.int64)
        # Ties go by the alphabet, so that the order in which files came makes no difference.
        order = np.array(sorted(range(1, len(spelled)), key=spelled.__getitem__), np.int64)
        order = np.append(0, order[np.argsort(-counts[order], kind="stable")])
        word_of, is_capital = np.zeros(len(by_type), np.int32), np.zeros(len(by_type), bool)
        word_of[used] = np.argsort(order)[numbers]
        forms = words_numbered(text.store, used.tolist(), "form")
        is_capital[used] = [form[:1].isupper() for form in forms]
        words = [spelled[word] for word in order[:MOST_TYPES_LEARNED].tolist()]
        return cls(words, counts[order], word_of, is_capital)


def share_learned(subcorpus: Subcorpus) -> float:
    return min(MOST_WORDS_LEARNED / max(subcorpus.words, 1), 1)


def sample_of(text: StoredText, listed: WordList, share: float) -> Text:
    """An even share of the sentences. One with a word beyond the listed ones is left out."""
    tokens: list[Ints] = [np.zeros(PADDING, np.int32)]
    capitals, done = [np.zeros(PADDING, bool)], 0
    for run in text.runs():
        rows = (done + np.arange(len(run.sentences))) // _SENTENCES_IN_A_ROW
        done += len(rows)
        run = run.only(np.ceil((rows + 1) * share) > np.ceil(rows * share))
        too_rare = np.flatnonzero(listed.word_of.take(run.types) >= len(listed.words))
        is_kept = np.bincount(run.numbers_at(too_rare), minlength=len(run.sentences)) == 0
        types = _padded(run.only(is_kept))
        tokens.append(listed.word_of.take(types))
        capitals.append(listed.is_capital.take(types))
    return Text(listed.words, np.concatenate(tokens), np.concatenate(capitals))


def _padded(run: Run) -> Ints:
    """Its types, with PADDING edges after each sentence."""
    return np.insert(run.types, np.repeat(run.edges, PADDING - 1), 0)
