"""What a corpus says of a pair of words, whichever of their forms were typed."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from binolex.corpus.lemmas import possible_lemmas
from binolex.ordering.intervals import jeffreys_interval
from binolex.ordering.reversibility import LEAST_WITNESSES, independent_uses
from binolex.store import pairs
from binolex.store.corpora import Scope, count_documents
from binolex.store.pairs import Counted, Unit, Use, WordPair


@dataclass(frozen=True)
class Tally:
    ab: int = 0
    ba: int = 0
    documents: int = 0
    # The same, with repeats inside a document damped.
    weight_ab: float = 0
    weight_ba: float = 0

    @property
    def interval(self) -> tuple[float, float]:
        return jeffreys_interval(self.weight_ab, self.weight_ba)


def tally(forward: Iterable[Use], backward: Iterable[Use], corpus_documents: int) -> Tally:
    by_document: dict[tuple[int, int], list[int]] = {}
    for side, uses in enumerate((forward, backward)):
        for use in uses:
            by_document.setdefault((use.document, use.document_words), [0, 0])[side] += use.times
    count_ab = count_ba = 0
    weight_ab = weight_ba = 0.0
    for (_, words), (ab, ba) in sorted(by_document.items()):
        worth = independent_uses(ab + ba, words, corpus_documents) / (ab + ba)
        count_ab, count_ba = count_ab + ab, count_ba + ba
        weight_ab, weight_ba = weight_ab + worth * ab, weight_ba + worth * ba
    return Tally(count_ab, count_ba, len(by_document), weight_ab, weight_ba)


@dataclass(frozen=True)
class PairCounts:
    by_lemma: Tally
    by_form: Tally

    def by(self, unit: Unit) -> Tally:
        return self.by_lemma if unit == "lemma" else self.by_form


class Counts:
    """Looks up lower-cased words in the documents of one scope."""

    def __init__(self, scope: Scope, counted: Counted | None = None) -> None:
        self.scope, self.counted = scope, counted or Counted()
        self._lemmas: dict[str, str] = {}
        self._positions: dict[tuple[str, Unit], tuple[int, int]] = {}

    @cached_property
    def documents(self) -> int:
        """Counted only as far as the weighting of repeats needs."""
        return count_documents(self.scope, LEAST_WITNESSES)

    def lemma(self, word: str) -> str:
        """The corpus's own commonest lemma for a form, else the first plausible one that it has."""
        if word not in self._lemmas:
            self._lemmas[word] = next(iter(pairs.readings(self.scope, word)), "") or self._guess(
                word
            )
        return self._lemmas[word]

    def _guess(self, word: str) -> str:
        if any(self._positional(word, "lemma")):
            return word
        guesses = possible_lemmas(word, self.scope.language)
        return next((lemma for lemma in guesses if any(self._positional(lemma, "lemma"))), word)

    def lemma_pairs(self, a: str, b: str) -> set[WordPair]:
        """The pairs of lemmas that two words may be counted under, in this order."""
        found = {use.pair("lemma") for use in self._uses([(a, b)], "form")}
        found |= {use.pair("lemma")[::-1] for use in self._uses([(b, a)], "form")}
        if not found and self.lemma(a) != self.lemma(b):
            found.add((self.lemma(a), self.lemma(b)))
        found.add((a, b))
        # "lay and lie" may be lay/lie in one reading and lie/lay in another.
        return {pair for pair in found if pair == (a, b) or pair[::-1] not in found}

    def pair(self, a: str, b: str) -> PairCounts:
        lemmas = sorted(self.lemma_pairs(a, b))
        return PairCounts(self._tally(lemmas, "lemma"), self._tally([(a, b)], "form"))

    def positional(self, word: str, unit: Unit) -> tuple[int, int]:
        """How often a word is the first of a binomial, and how often the second."""
        return self._positional(self.lemma(word) if unit == "lemma" else word, unit)

    def _positional(self, word: str, unit: Unit) -> tuple[int, int]:
        if (word, unit) not in self._positions:
            found = pairs.positional_counts(self.scope, self.counted, word, unit)
            self._positions[word, unit] = found
        return self._positions[word, unit]

    def _uses(self, wanted: list[WordPair], unit: Unit) -> list[Use]:
        return [u for pair in wanted for u in pairs.pair_uses(self.scope, self.counted, pair, unit)]

    def _tally(self, wanted: list[WordPair], unit: Unit) -> Tally:
        backward = self._uses([(b, a) for a, b in wanted], unit)
        return tally(self._uses(wanted, unit), backward, self.documents)
