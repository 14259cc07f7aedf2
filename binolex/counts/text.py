"""What a corpus says of a pair of words, whichever of their forms were typed."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from binolex.counts.intervals import jeffreys_interval
from binolex.counts.reversibility import LEAST_WITNESSES, independent_uses
from binolex.store import pairs
from binolex.store.corpora import Scope, count_documents
from binolex.store.pairs import Counted, Unit, Use, WordPair
from binolex.text.lemmas import possible_lemmas


@dataclass(frozen=True)
class Tally:
    ab: int = 0
    ba: int = 0
    documents: int = 0
    # The same, with repeats inside a document damped.
    weight_ab: float = 0
    weight_ba: float = 0
    # In n-gram files, how many more of each order may lie under the cutoff.
    hidden_ab: float = 0
    hidden_ba: float = 0
    # What is known of each order when the other's file was not loaded. No share follows from it.
    lone: tuple[int | None, int | None] | None = None

    @property
    def interval(self) -> tuple[float, float]:
        low, _ = jeffreys_interval(self.weight_ab, self.weight_ba + self.hidden_ba)
        _, high = jeffreys_interval(self.weight_ab + self.hidden_ab, self.weight_ba)
        return low, high

    @property
    def shown(self) -> tuple[int | None, int | None]:
        """The two counts, with None for one that is not known to be zero."""
        ab, ba = (
            self.ab or (None if self.hidden_ab else 0),
            self.ba or (None if self.hidden_ba else 0),
        )
        return self.lone or (ab, ba)

    @property
    def note(self) -> str:
        if self.lone:
            return "an order lies in a file that was not loaded"
        return "an empty count is under the cutoff" if None in self.shown else ""


def tally(forward: Iterable[Use], backward: Iterable[Use], corpus_documents: int) -> Tally:
    by_document: dict[tuple[int, int], list[int]] = {}
    for side, uses in enumerate((forward, backward)):
        for use in uses:
            by_document.setdefault((use.document, use.document_words), [0, 0])[side] += use.times
    count_ab = count_ba = 0
    weight_ab = weight_ba = 0.0
    for (_, words), (ab, ba) in sorted(by_document.items()):
        worth = independent_uses(ab + ba, words, corpus_documents) / (ab + ba) if ab + ba > 1 else 1
        count_ab, count_ba = count_ab + ab, count_ba + ba
        weight_ab, weight_ba = weight_ab + worth * ab, weight_ba + worth * ba
    return Tally(count_ab, count_ba, len(by_document), weight_ab, weight_ba)


@dataclass(frozen=True)
class PairCounts:
    by_lemma: Tally = Tally()
    by_form: Tally = Tally()

    def by(self, unit: Unit) -> Tally:
        return self.by_lemma if unit == "lemma" else self.by_form


UNSEEN = PairCounts()


class Counts:
    """Looks up lower-cased words in the documents of one scope."""

    def __init__(self, scope: Scope, counted: Counted | None = None) -> None:
        self.scope, self.counted = scope, counted or Counted()
        self._lemmas: dict[str, list[str]] = {}
        self._main_lemmas: dict[str, str] = {}
        self._positions: dict[tuple[str, Unit], tuple[int, int]] = {}

    @cached_property
    def documents(self) -> int:
        """Counted only as far as the weighting of repeats needs."""
        return count_documents(self.scope, LEAST_WITNESSES)

    def lemma(self, word: str) -> str:
        """The corpus's own commonest lemma for a form, else the first plausible one that it has."""
        if word not in self._main_lemmas:
            self._look_up([word])
            known = self._lemmas[word]
            by_use = pairs.readings(self.scope, word) if len(known) > 1 else []
            self._main_lemmas[word] = [*by_use, *known, word][0]
        return self._main_lemmas[word]

    def _look_up(self, words: Iterable[str]) -> None:
        new: dict[str, list[str]] = {word: [] for word in words if word not in self._lemmas}
        for word, lemma in pairs.lemmas_of(self.scope, new) if new else ():
            new[word].append(lemma)
        guesses = {w: possible_lemmas(w, self.scope.language) for w in new if not new[w]}
        if guesses:
            wanted = {lemma for lemmas in guesses.values() for lemma in lemmas}
            held = {lemma for _, lemma in pairs.lemmas_of(self.scope, wanted)}
            new |= {
                w: [lemma for lemma in lemmas if lemma in held][:1] for w, lemmas in guesses.items()
            }
        self._lemmas |= new

    def uses(self, wanted: Sequence[WordPair]) -> list[tuple[list[Use], list[Use]]]:
        """For each pair, the uses of its lemmas in its own order and in the other."""
        self._look_up(word for pair in wanted for word in pair)
        readings = [list(product(self._lemmas[a], self._lemmas[b])) for a, b in wanted]
        asked = {pair for options in readings for x, y in options for pair in ((x, y), (y, x))}
        found: dict[WordPair, list[Use]] = defaultdict(list)
        for use in pairs.lemma_uses(self.scope, self.counted, sorted(asked)):
            found[use[0], use[1]].append(use)
        results = []
        for typed, options in zip(wanted, readings, strict=True):
            live = [(x, y) for x, y in options if (x, y) in found or (y, x) in found]
            chosen = self._readings(typed, live, found) if live and len(options) > 1 else live
            forward = [use for pair in chosen for use in found.get(pair, ())]
            results.append((forward, [use for x, y in chosen for use in found.get((y, x), ())]))
        return results

    def _readings(
        self, typed: WordPair, options: list[WordPair], found: dict[WordPair, list[Use]]
    ) -> list[WordPair]:
        """The lemmas that these very forms have together, else those that each has most often."""
        a, b = typed
        chosen = {
            (x, y)
            for x, y in options
            if any(use[2:4] == (a, b) for use in found.get((x, y), ()))
            or any(use[2:4] == (b, a) for use in found.get((y, x), ()))
        } or {(self.lemma(a), self.lemma(b))}
        chosen.add(typed)
        # "lay and lie" may be lay/lie in one reading and lie/lay in another.
        return [p for p in options if p in chosen and (p == typed or p[::-1] not in chosen)]

    def pairs(self, wanted: Sequence[WordPair]) -> list[PairCounts]:
        return [
            self._count(pair, *uses) if any(uses) else UNSEEN
            for pair, uses in zip(wanted, self.uses(wanted), strict=True)
        ]

    def _count(self, typed: WordPair, forward: list[Use], backward: list[Use]) -> PairCounts:
        as_typed = [use for use in forward if use[2:4] == typed]
        reversed_ = [use for use in backward if use[3:1:-1] == typed]
        by_lemma = tally(forward, backward, self.documents)
        if len(as_typed) + len(reversed_) == len(forward) + len(backward):
            return PairCounts(by_lemma, by_lemma)
        return PairCounts(by_lemma, tally(as_typed, reversed_, self.documents))

    def positional(self, word: str, unit: Unit) -> tuple[int, int]:
        """How often a word is the first of a binomial, and how often the second."""
        if (word, unit) not in self._positions:
            key = self.lemma(word) if unit == "lemma" else word
            self._positions[word, unit] = pairs.positional_counts(
                self.scope, self.counted, key, unit
            )
        return self._positions[word, unit]
