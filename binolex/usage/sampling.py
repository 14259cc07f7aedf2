"""An even sample of a word's tokens, each in its passage."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from binolex.arrays import Ints
from binolex.store.read.sentences import Passage, sample_passages
from binolex.store.read.words import corpus_counts, spell_forms
from binolex.store.select.scope import Scope
from binolex.usage.contexts import ANY, padded
from binolex.usage.model import UsageModel

MOST_TOKENS = 2000
_MARGIN = 40  # edges between passages, so that no window reaches into the next


@dataclass(frozen=True)
class Sample:
    """`words` and `classes` are padded texts, and the other arrays have a row for each token."""

    words: Ints  # ANY for one that the model lacks
    classes: Ints
    places: Ints
    sources: Ints  # which of the words that were asked for it is
    sentences: list[str]
    lengths: Ints

    @classmethod
    def of(cls, scope: Scope, model: UsageModel, words: Sequence[str]) -> "Sample":
        """Several words are sampled as if they were one."""
        store, passages = scope.store, _passages(scope, words)
        sentences = [part for own in passages for part in (own.before, own.tokens, own.after)]
        form_ids, ids = np.unique(
            np.array([form for part in sentences for form in part], int), return_inverse=True
        )
        forms = spell_forms(store, form_ids.tolist())
        asked = {word: number for number, word in enumerate(words)}
        sources = np.array([asked.get(model.fold(form), -1) for form in forms], int)[ids]
        lengths = np.array(list(map(len, sentences)), int)
        numbers = np.repeat(np.arange(len(sentences)), lengths)
        hits = np.flatnonzero((sources >= 0) & (numbers % 3 == 1))
        _, places = padded(ids, np.cumsum(lengths))
        places = places + _MARGIN * (numbers // 3 + 1)
        symbols = model.encode(forms)[0][ids]
        text, classes = np.zeros((2, places.max(initial=0) + _MARGIN + 1), np.int32)
        text[places] = np.where(symbols.words < len(model.words), symbols.words, ANY)
        classes[places] = symbols.coarse
        own = [passages[number // 3].text for number in numbers[hits].tolist()]
        return cls(text, classes, places[hits], sources[hits], own, lengths[numbers[hits]])

    def windows(self, offsets: Ints) -> Ints:
        found: Ints = self.words[self.places[:, None] + offsets]
        return found


def _passages(scope: Scope, words: Sequence[str]) -> list[Passage]:
    """Only whole corpora have their counts at hand, so in a part the step may have to shrink."""
    corpora = [corpus.id for corpus in scope.corpora]
    step = sum(corpus_counts(scope.store, corpora, words).values()) // MOST_TOKENS + 1
    while True:
        found = [passage for word in words for passage in sample_passages(scope, word, step)]
        if step == 1 or len(found) > MOST_TOKENS // 4:
            return found
        step = min(step * (len(found) + 1) // MOST_TOKENS + 1, step - 1)
