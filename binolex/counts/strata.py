"""Keeps genres and periods apart, so that neither one source nor old text decides a pair."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from binolex.counts.damping import damped
from binolex.counts.shares import Tally, witnesses_in
from binolex.errors import RequestError
from binolex.records import Value
from binolex.store.select.conditions import Condition, compared
from binolex.store.select.metadata import field_values, metadata_keys
from binolex.store.select.selection import Store
from binolex.store.select.subcorpus import Subcorpus
from binolex.text.spelling import field_name

GROUP_USES = 5  # a group's damped uses are damped again beyond this many
ENOUGH_USES = 3  # of the present day, for older ones to be set aside


@dataclass(frozen=True)
class Balance:
    """`by` is a key of metadata, and `older` a condition on one. None makes no division."""

    by: str | None = None
    older: str | None = None

    def check(self, subcorpus: Subcorpus) -> None:
        known = metadata_keys(subcorpus.store, subcorpus.condition)
        for key in filter(None, [self.by, self.older and Condition.parse(self.older).key]):
            if field_name(key) not in known:
                raise RequestError(
                    f"No document has the metadata key {key!r}. The keys are: "
                    f"{', '.join(known) or 'none'}."
                )


class Stratum(NamedTuple):
    group: Value | None
    is_older: bool


class Weights(NamedTuple):
    ab: float = 0
    ba: float = 0

    @property
    def total(self) -> float:
        return self.ab + self.ba


class Balanced(NamedTuple):
    groups: list[Weights]  # of the present day, before they are damped as groups
    present: Weights
    older: Weights
    witnesses: int  # of the present day

    @property
    def weights(self) -> Weights:
        """Older uses fill in where the present day has few."""
        if self.present.total >= ENOUGH_USES:
            return self.present
        return Weights(self.present.ab + self.older.ab, self.present.ba + self.older.ba)


def strata_of(store: Store, balance: Balance, documents: Iterable[int]) -> dict[int, Stratum]:
    wanted = sorted(set(documents))
    groups = field_values(store, wanted, balance.by) if balance.by else {}
    older: set[int] = set()
    if balance.older:
        condition = Condition.parse(balance.older)
        values = field_values(store, wanted, condition.key)
        named = set(condition.named(set(values.values())))
        older = {d for d in wanted if (values.get(d) in named) != condition.excludes}
    return {d: Stratum(compared(groups[d]) if d in groups else None, d in older) for d in wanted}


def balanced(store: Store, balance: Balance, tallies: Sequence[Tally]) -> list[Balanced]:
    if balance == Balance():
        weights = (Weights(tally.weight_ab, tally.weight_ba) for tally in tallies)
        pairs = zip(weights, tallies, strict=True)
        return [Balanced([own], own, Weights(), tally.witnesses) for own, tally in pairs]
    strata = strata_of(store, balance, (own.document for t in tallies for own in t.by_document))
    return [_balanced(tally, strata, is_by_group=bool(balance.by)) for tally in tallies]


def _balanced(tally: Tally, strata: dict[int, Stratum], is_by_group: bool) -> Balanced:
    if not tally.by_document:  # as in n-grams
        own = Weights(tally.weight_ab, tally.weight_ba)
        return Balanced([own], own, Weights(), 0)
    sums: dict[Stratum, list[float]] = defaultdict(lambda: [0.0, 0.0])
    for document, _, ab, ba, _ in tally.by_document:
        sums[strata[document]][0] += ab
        sums[strata[document]][1] += ba
    witnesses = witnesses_in(own for own in tally.by_document if not strata[own.document].is_older)
    groups = [Weights(*own) for stratum, own in sums.items() if not stratum.is_older]
    older = [Weights(*own) for stratum, own in sums.items() if stratum.is_older]
    present = _sum(map(_as_one_group, groups) if is_by_group else groups)
    return Balanced(groups, present, _sum(older), min(witnesses, tally.witnesses))


def _as_one_group(weights: Weights) -> Weights:
    worth = damped(weights.total, GROUP_USES) / weights.total
    return Weights(weights.ab * worth, weights.ba * worth)


def _sum(parts: Iterable[Weights]) -> Weights:
    return Weights(*(round(sum(side), 8) for side in zip(*parts, strict=True)))
