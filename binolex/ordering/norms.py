"""Norms for experiments: all that is known of each pair, and the preference without its counts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial

from binolex.ordering.knowledge.constraints import Constraints, constraint_values, prosody
from binolex.ordering.order import Asked, Order
from binolex.store.connection import Store
from binolex.store.corpora import Scope, document_words
from binolex.store.pairs import Counted, Unit, WordPair
from binolex.store.sentences import word_count


@dataclass(frozen=True)
class Norms(Order):
    p_ab_without_counts: float
    frequency_a: int
    frequency_b: int
    per_million_a: float | None
    per_million_b: float | None
    frequency: float
    length: int
    lapse: int
    final_stress: int


class WordFacts:
    def __init__(self, scope: Scope) -> None:
        self._language, self.count = scope.language, cache(partial(word_count, scope))
        self._words = sum(document_words(scope).values())

    def per_million(self, word: str) -> float | None:
        return 1e6 * self.count(word) / self._words if self._words else None

    def constraints(self, a: str, b: str) -> Constraints:
        sounds = prosody(a, self._language), prosody(b, self._language)
        return constraint_values(*sounds, self.count(a), self.count(b))


def norms(
    store: Store,
    pairs: Iterable[WordPair],
    *,
    model: str | None = None,
    unit: Unit = "lemma",
    counted: Counted | None = None,
) -> Iterator[Norms]:
    asked = Asked.of(store, model, unit, counted)
    facts = WordFacts(asked.counts.scope)

    def rows() -> Iterator[Norms]:
        for typed, words, seen in asked.batches(pairs):
            answers = map(asked.answer, typed, seen, asked.model.predict(words, seen))
            without = asked.model.predict(words, seen, own_counts=False)
            for answer, (a, b), prior in zip(answers, words, without, strict=True):
                sizes = facts.count(a), facts.count(b), facts.per_million(a), facts.per_million(b)
                absent = [repr(word) for word in (a, b) if not facts.count(word)]
                if absent and not (answer.note or answer.documents):
                    answer = replace(answer, note=f"rare or absent as a word: {', '.join(absent)}")
                yield Norms(*vars(answer).values(), prior.p_ab, *sizes, *facts.constraints(a, b))  # type: ignore[call-arg]

    return rows()
