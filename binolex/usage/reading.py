"""Reads a store's sentences as word numbers. It never sees a tag."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from binolex.arrays import Flags, Ints, parse_numbers
from binolex.errors import RequestError
from binolex.store.read.sentences import documents_in_turn, forms_in, token_runs
from binolex.store.select.scope import Scope
from binolex.usage.contexts import EDGE, PADDING, Text
from binolex.usage.whole_text import RARE, WholeText

MOST_WORDS_HELD = 1_000_000_000
# Classes and vectors need about 65 bytes a word, so these bound their memory.
MOST_WORDS_LEARNED, MOST_TYPES_LEARNED = 70_000_000, 600_000
_SENTENCES_IN_A_ROW = 200  # of a sample
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def share_learned(scope: Scope) -> float:
    return min(MOST_WORDS_LEARNED / max(scope.words, 1), 1)


def document_keys(scope: Scope) -> tuple[Ints, Ints]:
    """A hash of each document's file, place and size; and its number of sentences."""
    rows = np.array(list(documents_in_turn(scope)), np.uint64).reshape(-1, 4)
    keys = np.zeros(len(rows), np.uint64)
    for column in rows.T:
        keys = (keys + column) * _MIXER
    return keys, rows[:, -1].astype(np.int64)


@dataclass(frozen=True)
class Reading:
    """A selection's sentences as the store has them, and the word that each form is."""

    runs: Sequence[Ints]  # of form ids, with PADDING edges after each sentence
    words: list[str]  # the edge, and then the words from the commonest down
    counts: Ints
    word_of: Ints
    is_capital: Flags
    documents: tuple[Ints, Ints]

    @classmethod
    def of(cls, scope: Scope) -> "Reading":
        if (size := scope.words) > MOST_WORDS_HELD:
            raise RequestError(
                f"This holds the text in memory, and takes {MOST_WORDS_HELD:,} words at most, not "
                f'{size:,}. Select a part: "lot<100" is a tenth.',
                see="where",
            )
        with scope.store.snapshot():
            read = token_runs(scope, PADDING)
            runs = [parse_numbers(run.form_ids, np.int32) for run in read]
            if not runs:
                raise RequestError(
                    f"There are no sentences in {', '.join(scope.names)} to read. Add some.",
                    see="ingest()",
                )
            ids, forms, words = zip((0, "", ""), *forms_in(scope), strict=True)
            documents = document_keys(scope)
        numbers: dict[str, int] = defaultdict(count().__next__)
        word_of, is_capital = np.zeros(max(ids) + 1, np.int32), np.zeros(max(ids) + 1, bool)
        word_of[list(ids)] = list(map(numbers.__getitem__, words))
        is_capital[list(ids)] = [form[:1].isupper() for form in forms]
        form_counts = np.zeros(len(word_of), np.int64)
        for run in runs:
            np.add.at(form_counts, run, 1)
        spelled, counts = list(numbers), np.bincount(word_of, form_counts).astype(np.int64)
        counts[EDGE] = 0
        # Ties go by the alphabet, so that the order in which files came makes no difference.
        used = np.array(sorted(np.flatnonzero(counts).tolist(), key=spelled.__getitem__))
        order = np.append(EDGE, used[np.argsort(-counts[used], kind="stable")])
        rank = np.zeros(len(counts), np.int32)
        rank[order] = np.arange(len(order))
        listed = [spelled[word] for word in order.tolist()]
        return cls(runs, listed, counts[order], rank[word_of], is_capital, documents)

    def whole(self) -> WholeText:
        codes = np.zeros(PADDING + sum(map(len, self.runs)), np.uint16)
        rare_words, sentence_ends, start = [], [], PADDING
        for run in self.runs:
            words = self.word_of.take(run)
            codes[start : start + len(run)] = np.minimum(words, RARE)
            rare_words.append(words[words >= RARE])
            sentence_ends.append(start + _sentence_ends(run))
            start += len(run)
        keys, sentences = self.documents
        ends = np.concatenate(sentence_ends)[np.cumsum(sentences) - 1]
        return WholeText(self.words, self.counts, codes, np.concatenate(rare_words), keys, ends)

    def sample(self, share: float) -> tuple[Text, Flags]:
        """An even share of the sentences, and which places of the whole text they have.

        A sentence is left out if it has a word beyond the MOST_TYPES_LEARNED commonest.
        """
        parts: list[Ints] = [np.zeros(PADDING, np.int32)]
        marks, done = [np.ones(PADDING, bool)], 0
        for run in self.runs:
            ends = _sentence_ends(run)
            rows = (done + np.arange(len(ends))) // _SENTENCES_IN_A_ROW
            is_kept = np.ceil((rows + 1) * share) > np.ceil(rows * share)
            too_rare = np.flatnonzero(self.word_of.take(run) >= MOST_TYPES_LEARNED)
            is_kept[np.searchsorted(ends, too_rare, side="right")] = False
            marks.append(np.repeat(is_kept, np.diff(ends, prepend=0)))
            parts.append(run[marks[-1]])
            done += len(ends)
        forms, words = np.concatenate(parts), self.words[:MOST_TYPES_LEARNED]
        return Text(words, self.word_of.take(forms), self.is_capital.take(forms)), np.concatenate(
            marks
        )


def _sentence_ends(run: Ints) -> Ints:
    """After the edges that follow each."""
    ends: Ints = np.flatnonzero(run == EDGE)[PADDING - 1 :: PADDING] + 1
    return ends
