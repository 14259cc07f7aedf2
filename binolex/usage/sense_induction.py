"""A word's tokens, divided first by grammatical use and then by sense."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from binolex.arrays import Flags, Floats, Ints, largest, unit_rows
from binolex.store.select.subcorpus import Subcorpus
from binolex.text.function_words import is_content_word
from binolex.text.items import item_lemmas
from binolex.text.languages import conjunctions
from binolex.usage.contexts import EDGE
from binolex.usage.model import UsageModel
from binolex.usage.predictor import OFFSETS
from binolex.usage.sampling import Sample
from binolex.usage.senses import PASSAGE, Substitutes, divide_by_sense, passage_topics
from binolex.usage.uses import divide_by_use, grammatical_fit

LEAST_SHARE, LEAST_TOKENS = 0.02, 2
_NAMING_WORDS = 30_000  # the commonest, which a reader will know
_OF_FREQUENCY, _OF_GRAMMAR = 0.015, 0.05  # weights of two logs, beside a cosine
_LEAST_GRAMMAR = -3


@dataclass(frozen=True)
class Sense:
    """The tokens that have one sense of one use."""

    use: int  # from 1, commonest first
    word_class: int
    tokens: Ints  # rows of the sample
    confidence: Floats
    like: Ints  # words that could stand for them


class SenseInduction:
    """Several words are divided as if they were one, which is how senses are measured."""

    def __init__(self, subcorpus: Subcorpus, model: UsageModel, words: Sequence[str]) -> None:
        self.model, self.words = model, np.array([model.number_of(word) for word in words])
        self.sample = Sample.of(subcorpus, model, [model.words[word] for word in self.words])
        self._predicted = model.predictor.predict(model.meanings, self.sample.windows(OFFSETS))
        self._fits = model.class_fits(self.sample.text, self.sample.places)

    def parts(self) -> Iterator[Sense]:
        """The senses of each use, commonest first. The rarest uses are noise, and are left out."""
        if not len(self._fits):
            return
        classes, chances = divide_by_use(self.model, self.words, self._fits)
        uses, least = chances.argmax(axis=1), max(LEAST_SHARE * len(chances), LEAST_TOKENS)
        for number, use in enumerate(largest(np.bincount(uses), None).tolist(), 1):
            tokens = np.flatnonzero(uses == use)
            if number > 1 and len(tokens) < least:
                return
            substitutes, senses = self._substitutes(tokens), np.zeros(len(tokens), int)
            if self.is_content(self.words[0]):
                senses = divide_by_sense(
                    self.model.meanings, substitutes, self._topics[tokens], least
                )
            substitutes = substitutes.by_context() if senses.any() else substitutes
            for sense in largest(np.bincount(senses), None).tolist():
                own = tokens[is_own := senses == sense]
                confidence = chances[own, use] * substitutes.fit(is_own)
                yield Sense(number, classes[use], own, confidence, substitutes.best(is_own))

    def is_content(self, word: int) -> bool:
        model = self.model
        return is_content_word(
            model.words[word], model.language, int(model.counts[word]), self._size
        )

    @cached_property
    def passages(self) -> Ints:
        """The words around each token. The word itself, and any that is not known, is an edge."""
        words = self.sample.windows(PASSAGE)
        is_known = (words > EDGE) & (words < self.model.known) & ~np.isin(words, self.words)
        return np.where(is_known, words, EDGE)

    @cached_property
    def is_partner(self) -> Flags:
        """Which words of the passages stand just across a conjunction from the token."""
        joiners = [self.model.numbers.get(word, -2) for word in conjunctions(self.model.language)]
        is_joined: Flags = np.isin(self.sample.windows(np.sign(PASSAGE)), joiners)
        return is_joined & np.isin(PASSAGE, [-2, 2])

    @cached_property
    def shares(self) -> Floats:
        """Each known word's share of the corpus."""
        return np.append(self.model.counts[: self.model.known] / self._size, 1)

    @cached_property
    def _size(self) -> int:
        return int(self.model.counts.sum())

    @cached_property
    def _topics(self) -> Floats:
        return passage_topics(self.model.meanings, self.shares, self.passages, self.is_partner)

    @cached_property
    def _likeness(self) -> Floats:
        """Each common word's cosine with the word whose senses are wanted."""
        meanings = self.model.meanings
        own = meanings.both[np.minimum(self.words, meanings.unknown)]
        vector = unit_rows(np.sqrt(self.model.counts[self.words]).astype("f4") @ own)
        cosines: Floats = meanings.both[:-1][:_NAMING_WORDS] @ vector / np.float32(2**0.5)
        return cosines

    @cached_property
    def _can_replace(self) -> Flags:
        """Neither punctuation nor another form of the word itself says which sense it has."""
        language, others = self.model.language, self.model.words[: len(self._likeness)]
        own = {lemma for n in self.words for lemma in item_lemmas(self.model.words[n], language)}
        starts = tuple({lemma[:1] for lemma in own})  # which spares the lemmatiser most words
        return np.array(
            [
                word[:1].isalpha()
                and not (word.startswith(starts) and own.intersection(item_lemmas(word, language)))
                for word in others
            ]
        )

    def _substitutes(self, tokens: Ints) -> Substitutes:
        model, size = self.model, len(self._likeness)
        grammar = grammatical_fit(model, self._fits[tokens])[:size]
        commonness = np.log(self.shares[:size] + 1e-12)
        likeness = self._likeness + _OF_FREQUENCY * commonness + _OF_GRAMMAR * grammar
        merits = np.where(self._can_replace & (grammar > _LEAST_GRAMMAR), likeness, -np.inf)
        if not self.is_content(self.words[0]):  # whose uses need not be alike at all
            likeness = _OF_GRAMMAR * (grammar + commonness)
        return Substitutes.of(
            model.meanings, merits, likeness, self._predicted[tokens], self._topics[tokens]
        )
