"""Puts each typed pair to the counts and the model that suit it: of words, names or phrases."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from binolex.counts.interface import PairCounts
from binolex.counts.meaning import Interpreter
from binolex.counts.selecting import also_counting
from binolex.ordering.asking import Asked, Order, in_batches
from binolex.ordering.models.interface import Prediction
from binolex.ordering.models.loading import load_model
from binolex.store.select.selection import Counted, Selection
from binolex.text.typed_pairs import TypedPair, read_pair


class Reply(NamedTuple):
    question: TypedPair
    asked: Asked
    seen: PairCounts
    prediction: Prediction
    note: str
    without_counts: Prediction | None

    def as_order(self) -> Order:
        return self.asked.answer(self.question, self.seen, self.prediction, self.note)


class Router:
    def __init__(self, selection: Selection, model: str | None, with_scales: bool = True) -> None:
        self.plain = replace(Asked.of(selection, model), with_scales=with_scales)
        self.language = self.plain.counts.language
        self._interpreter = Interpreter(self.plain.counts)
        self._asked = {selection.counted: self.plain}

    def each(
        self, given: Iterable[Any], also_without_counts: bool = False
    ) -> Iterator[Reply | TypedPair]:
        """A row that is no pair comes back as it was read, with its problem."""
        for batch in in_batches(read_pair(pair, self.language) for pair in given):
            usable = [pair for pair in batch if not pair.problem]
            replies = iter(self.replies(usable, also_without_counts))
            yield from (pair if pair.problem else next(replies) for pair in batch)

    def replies(self, pairs: Sequence[TypedPair], also_without_counts: bool = False) -> list[Reply]:
        meanings = self._interpreter.meanings(pairs)
        places: dict[Counted, list[int]] = defaultdict(list)
        for place, meaning in enumerate(meanings):
            places[meaning.counted].append(place)
        found = {}
        for counted, own in places.items():
            asked, words = self._asked_about(counted), [pairs[place].words for place in own]
            seen = asked.counts.pairs(words)
            predictions = asked.predict(words, seen)
            priors = asked.predict(words, seen, False) if also_without_counts else None
            for n, place in enumerate(own):
                note, prior = meanings[place].note, priors[n] if priors else None
                found[place] = Reply(pairs[place], asked, seen[n], predictions[n], note, prior)
        return [found[place] for place in range(len(pairs))]

    def _asked_about(self, counted: Counted) -> Asked:
        if counted not in self._asked:
            counts = also_counting(self.plain.counts, counted)
            model = load_model(self.plain.model.name, counts)
            self._asked[counted] = replace(self.plain, counts=counts, model=model)
        return self._asked[counted]
