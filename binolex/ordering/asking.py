"""Puts pairs to a model, and makes an answer of its prediction and the pair's counts."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TypeVar

from binolex.counts.interface import Counts, PairCounts
from binolex.counts.intervals import beta_cdf, beta_interval
from binolex.counts.marks import Marks
from binolex.counts.selecting import counts_of
from binolex.counts.shares import FROZEN_SHARE, Reversibility, Tally
from binolex.counts.strata import balanced
from binolex.ordering.headlines import Headline, headline_of
from binolex.ordering.models.interface import (
    Evidence,
    OrderModel,
    Prediction,
    Reason,
    describe_counts,
)
from binolex.ordering.models.loading import load_model
from binolex.ordering.scales import Scales
from binolex.records import WordPair
from binolex.store.select.selection import Selection
from binolex.text.items import MOST_ITEM_WORDS, can_be_item
from binolex.text.typed_pairs import TypedPair

_PAIRS_AT_ONCE = 1000

Item = TypeVar("Item")


@dataclass(frozen=True)
class Order:
    """Which way round two items go. In a batch, a row that is no pair has only its `note`.

    `p_ab` is the model's share for "a and b". `observed_p_ab` is the share in the counts alone, as
    every list and table gives it, and `reversibility` rests on its interval.
    """

    a: str
    b: str
    preferred: str | None = None
    p_ab: float | None = None
    low: float | None = None
    high: float | None = None
    count_ab: int | None = None  # also None in n-grams, where `note` says why
    count_ba: int | None = None
    form_count_ab: int | None = None
    form_count_ba: int | None = None
    documents: int | None = None
    model: str | None = None
    evidence: Evidence | None = None
    reversibility: Reversibility | None = None
    p_frozen: float | None = None  # the chance that the rarer order has under a tenth of the uses
    note: str = ""
    observed_p_ab: float | None = None
    observed_low: float | None = None
    observed_high: float | None = None
    ordered: str | None = None  # the two as typed, in the preferred order, with their conjunction
    headline: Headline | None = None  # how firmly `ordered` holds, in plain words
    weight_ab: float | None = None  # the uses that the answer rests on, with repeats damped
    weight_ba: float | None = None
    present_count_ab: int | None = None  # without older text, if the model sets that apart
    present_count_ba: int | None = None


def in_batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, _PAIRS_AT_ONCE)):
        yield batch


@dataclass(frozen=True)
class Asked:
    """A model, with the counts that it reads."""

    counts: Counts
    model: OrderModel
    with_scales: bool = True

    @classmethod
    def of(cls, selection: Selection, model: str | None) -> "Asked":
        counts = counts_of(selection)
        return cls(counts, load_model(model, counts))

    def predictions(self, pairs: Iterable[WordPair]) -> Iterator[tuple[PairCounts, Prediction]]:
        for batch in in_batches(pairs):
            seen = self.counts.pairs(batch)
            yield from zip(seen, self.predict(batch, seen), strict=True)

    def predict(
        self, pairs: Sequence[WordPair], seen: Sequence[PairCounts], own_counts: bool = True
    ) -> list[Prediction]:
        found = self.model.predict(pairs, seen, own_counts)
        return list(map(self.scales.applied, pairs, found))

    def explain(self, pair: WordPair, seen: PairCounts) -> list[Reason]:
        (found,) = self.model.predict([pair], [seen])
        return self.scales.reasons(pair, found) or self.model.explain(pair, seen)

    @cached_property
    def scales(self) -> Scales:
        return Scales(self.counts, self.model.name, self.with_scales)

    def answer(self, question: TypedPair, seen: PairCounts, found: Prediction, note: str) -> Order:
        tally, (a, b), pair = seen.own, question.typed, question.words
        first, second = (a, b) if found.favours_first(pair) else (b, a)
        low, high, p_frozen = spread(found, tally)
        count_ab, count_ba = tally.shown
        form_count_ab, form_count_ba = seen.by_form.shown
        observed_p_ab, observed_low, observed_high = tally.estimate
        present = self._present_counts(tally)
        return Order(
            a=a,
            b=b,
            preferred=first,
            p_ab=found.p_ab,
            low=low,
            high=high,
            count_ab=count_ab,
            count_ba=count_ba,
            form_count_ab=form_count_ab,
            form_count_ba=form_count_ba,
            documents=tally.documents,
            model=self.model.name,
            evidence=found.evidence,
            reversibility=tally.reversibility,
            p_frozen=p_frozen,
            note="; ".join(filter(None, [*self._remarks(pair, seen), note])),
            observed_p_ab=observed_p_ab,
            observed_low=observed_low,
            observed_high=observed_high,
            ordered=self.counts.joiner.join((first.strip(), second.strip())),
            headline=headline_of(found),
            weight_ab=round(found.uses.ab, 4),
            weight_ba=round(found.uses.ba, 4),
            present_count_ab=present[0],
            present_count_ba=present[1],
        )

    def _present_counts(self, tally: Tally) -> tuple[int | None, int | None]:
        if not (self.model.balance.older and tally.total):
            return None, None
        return balanced(self.counts.subcorpus.store, self.model.balance, [tally])[0].counts

    def _remarks(self, pair: WordPair, seen: PairCounts) -> Iterator[str]:
        tally = seen.own
        yield tally.note
        if (tally.ab - tally.ba) * (tally.weight_ab - tally.weight_ba) < 0:
            yield f"the counts are {describe_counts(tally)}"
        if not (tally.total or all(map(can_be_item, pair))):
            yield f"numbers, possessives and items of over {MOST_ITEM_WORDS} words are not counted"
        if status := self._marks.status(pair, seen.lemmas):
            yield f"marked as {status}"

    @cached_property
    def _marks(self) -> Marks:
        return Marks(self.counts.subcorpus.store, self.counts.language)


def spread(found: Prediction, tally: Tally) -> tuple[float, float, float]:
    """The interval for the share, and the chance that it lies within a tenth of either end."""
    # With no evidence, a model is no surer than the counts are.
    basis = (
        tally
        if found.evidence == "alphabetical" and isinstance(found.basis, float)
        else found.basis
    )
    if isinstance(basis, Tally):
        (low, high), (hits, misses) = basis.interval, basis.posterior
    else:
        share = min(max(found.p_ab, 1e-6), 1 - 1e-6)
        hits, misses = share * basis, (1 - share) * basis
        low, high = beta_interval(hits, misses)
    p_frozen = beta_cdf(FROZEN_SHARE, hits, misses) + beta_cdf(FROZEN_SHARE, misses, hits)
    return min(low, found.p_ab), max(high, found.p_ab), p_frozen
