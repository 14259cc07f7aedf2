"""An even sample of a word's tokens, each in its passage."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from binolex.arrays import Ints
from binolex.index.sampling import Around, Samples
from binolex.index.text import StoredText
from binolex.store.read.sentences import sentences_numbered
from binolex.store.read.tokens import sentence_runs
from binolex.store.read.words import corpus_counts, types_numbered
from binolex.store.select.subcorpus import Subcorpus
from binolex.usage.contexts import ANY, padded
from binolex.usage.measures import Symbols
from binolex.usage.model import UsageModel

MOST_TOKENS = 2000
_MARGIN = 40  # edges between passages, so that no window reaches into the next


class _Passage(NamedTuple):
    """A sentence, with the types of its neighbours in its document."""

    text: str
    before: list[int]
    tokens: list[int]
    after: list[int]


@dataclass(frozen=True)
class Sample:
    """`text` is padded, and the other arrays have a row for each token."""

    text: Symbols
    places: Ints
    sources: Ints  # each token's word, as its place among the words that were asked for
    sentences: list[str]
    lengths: Ints
    known_words: int

    @classmethod
    def of(cls, subcorpus: Subcorpus, model: UsageModel, words: Sequence[str]) -> "Sample":
        """Several words are sampled as if they were one."""
        passages = _passages(subcorpus, _sampled_sentences(subcorpus, words))
        sentences = [part for own in passages for part in (own.before, own.tokens, own.after)]
        type_ids, ids = np.unique(
            np.array([token for part in sentences for token in part], int), return_inverse=True
        )
        forms = [own.form for own in types_numbered(subcorpus.store, type_ids.tolist())]
        asked = {word: number for number, word in enumerate(words)}
        sources = np.array([asked.get(model.fold(form), -1) for form in forms], int)[ids]
        lengths = np.array(list(map(len, sentences)), int)
        numbers = np.repeat(np.arange(len(sentences)), lengths)
        hits = np.flatnonzero((sources >= 0) & (numbers % 3 == 1))
        _, places = padded(ids, np.cumsum(lengths))
        places = places + _MARGIN * (numbers // 3 + 1)
        symbols = model.encode(forms)[0][ids]
        text = np.zeros((3, places.max(initial=0) + _MARGIN + 1), np.int32)
        text[:, places] = symbols.levels
        own = [passages[number // 3].text for number in numbers[hits].tolist()]
        return cls(
            Symbols(*text),
            places[hits],
            sources[hits],
            own,
            lengths[numbers[hits]],
            len(model.words),
        )

    def windows(self, offsets: Ints) -> Ints:
        """A word that the model lacks is ANY."""
        found = self.text.words[self.places[:, None] + offsets]
        return np.where(found < self.known_words, found, ANY)


def _sampled_sentences(subcorpus: Subcorpus, words: Sequence[str]) -> Ints:
    """The ids of sentences with these words. Each word is sampled in proportion to its count."""
    counts = corpus_counts(subcorpus.store, [corpus.id for corpus in subcorpus.corpora], words)
    share = MOST_TOKENS / max(sum(counts.values()), 1)
    most: dict[Around, int] = {
        ((0, word),): math.ceil(share * counts.get(word, 0)) for word in words
    }
    found = [spans.sentences for spans, _ in Samples(StoredText(subcorpus), most).spans()]
    return np.unique(np.concatenate([np.zeros(0, int), *found]))


def _passages(subcorpus: Subcorpus, ids: Ints) -> list[_Passage]:
    near = np.unique(ids[:, None] + np.arange(-1, 2))
    sentences = sentences_numbered(subcorpus.store, near.tolist())
    types = dict(own for run in sentence_runs(subcorpus.store, near) for own in run.each_sentence())

    def neighbour(own: int, other: int) -> list[int]:
        is_near = other in sentences and sentences[other].document_id == sentences[own].document_id
        return types[other] if is_near else []

    return [
        _Passage(sentences[n].text, neighbour(n, n - 1), types[n], neighbour(n, n + 1))
        for n in ids.tolist()
    ]
