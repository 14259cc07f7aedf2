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
    counts: tuple[int, int]  # likewise, and not damped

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
        return [_undivided(tally, tally.witnesses) for tally in tallies]
    strata = strata_of(store, balance, (own.document for t in tallies for own in t.by_document))
    distinct = {id(tally): tally for tally in tallies}
    found = {key: _balanced(own, strata, bool(balance.by)) for key, own in distinct.items()}
    return [found[id(tally)] for tally in tallies]


def _undivided(tally: Tally, witnesses: int) -> Balanced:
    """All its uses as one group of the present day."""
    weights = Weights(tally.weight_ab, tally.weight_ba)
    return Balanced([weights], weights, Weights(), witnesses, (tally.ab, tally.ba))


def _balanced(tally: Tally, strata: dict[int, Stratum], is_by_group: bool) -> Balanced:
    if not tally.by_document:  # as in n-grams
        return _undivided(tally, witnesses=0)
    sums: dict[Value | None, list[float]] = defaultdict(lambda: [0.0, 0.0])
    older, today = [0.0, 0.0], []
    for document in tally.by_document:
        group, is_older = strata[document.document]
        total = older if is_older else sums[group]
        total[0] += document.ab
        total[1] += document.ba
        if not is_older:
            today.append(document)
    groups = list(map(Weights._make, sums.values()))
    return Balanced(
        groups,
        _sum(map(_as_one_group, groups) if is_by_group else groups),
        _sum([Weights(*older)]),
        min(witnesses_in(today), tally.witnesses),
        (sum([own.count_ab for own in today]), sum([own.count_ba for own in today])),
    )


def _as_one_group(weights: Weights) -> Weights:
    if (total := weights.total) <= GROUP_USES:
        return weights
    worth = damped(total, GROUP_USES) / total
    return Weights(weights.ab * worth, weights.ba * worth)


def _sum(parts: Iterable[Weights]) -> Weights:
    ab = ba = 0.0
    for part in parts:
        ab, ba = ab + part.ab, ba + part.ba
    return Weights(round(ab, 8), round(ba, 8))
