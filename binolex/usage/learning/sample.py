"""The part of a text that classes and vectors are learned from. It has no tags."""

import numpy as np

from binolex.arrays import Flags, Ints
from binolex.index.whole_text import PADDING, Reading, padded
from binolex.store.read.words import types_numbered
from binolex.store.select.subcorpus import Subcorpus
from binolex.usage.contexts import Text

# Classes and vectors need about 65 bytes a word, so these bound their memory.
MOST_WORDS_LEARNED, MOST_TYPES_LEARNED = 70_000_000, 600_000
_SENTENCES_IN_A_ROW = 200


def share_learned(subcorpus: Subcorpus) -> float:
    return min(MOST_WORDS_LEARNED / max(subcorpus.words, 1), 1)


def sample_of(subcorpus: Subcorpus, reading: Reading) -> tuple[Text, Flags]:
    """An even share of the sentences, and which places of the whole text they have.

    A sentence is left out if it has a word beyond the MOST_TYPES_LEARNED commonest.
    """
    parts: list[Ints] = [np.zeros(PADDING, np.int32)]
    marks, done, share = [np.ones(PADDING, bool)], 0, share_learned(subcorpus)
    for run in reading.runs:
        rows = (done + np.arange(len(run.sentences))) // _SENTENCES_IN_A_ROW
        is_kept = np.ceil((rows + 1) * share) > np.ceil(rows * share)
        too_rare = np.flatnonzero(reading.word_of.take(run.types) >= MOST_TYPES_LEARNED)
        is_kept[run.numbers_at(too_rare)] = False
        marks.append(np.repeat(is_kept, run.edges - run.starts + PADDING))
        parts.append(padded(run, run.types)[marks[-1]])
        done += len(run.sentences)
    is_capital = np.zeros(len(reading.word_of), bool)
    used = types_numbered(subcorpus.store, reading.used.tolist())
    is_capital[reading.used] = [own.form[:1].isupper() for own in used]
    types, words = np.concatenate(parts), reading.words[:MOST_TYPES_LEARNED]
    return Text(words, reading.word_of.take(types), is_capital.take(types)), np.concatenate(marks)
