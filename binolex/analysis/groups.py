"""A pair's counts in each part of a corpus: by author, by genre, by decade."""

from collections.abc import Sequence
from dataclasses import dataclass

from binolex.counts.interface import GroupTally
from binolex.counts.meaning import as_meant
from binolex.counts.selecting import counts_of
from binolex.counts.shares import Reversibility, per_million
from binolex.records import Unit, Value
from binolex.store.select.selection import Counted, Selectable, selection_of
from binolex.store.select.subcorpus import subcorpus_of


@dataclass(frozen=True)
class GroupSize:
    """The documents that have one value of a key. The group None has those with no value."""

    group: Value | None
    documents: int
    words: int


@dataclass(frozen=True)
class GroupCounts:
    """A pair's counts in one group, as they are when only that group is selected."""

    group: Value | None
    count_ab: int
    count_ba: int
    p_ab: float | None  # None where the pair is not used
    low: float | None
    high: float | None
    reversibility: Reversibility
    witnesses: int  # authors, or documents where the author is not known
    per_million: float | None
    words: int | None

    @classmethod
    def of(cls, found: GroupTally) -> "GroupCounts":
        tally, words = found.tally, found.words
        p_ab, low, high = tally.estimate
        return cls(
            group=found.value,
            count_ab=tally.ab,
            count_ba=tally.ba,
            p_ab=p_ab,
            low=low,
            high=high,
            reversibility=tally.reversibility,
            witnesses=tally.witnesses,
            per_million=per_million(tally.total, words),
            words=words,
        )


def group_sizes(store: Selectable, key: str) -> list[GroupSize]:
    """The size of the selection for each value of a metadata key."""
    selection = selection_of(store)
    with selection.store.snapshot():
        groups = subcorpus_of(selection).groups(key)
    return [GroupSize(group.value, group.documents, group.words) for group in groups]


def order_by_group(
    store: Selectable,
    a: str,
    b: str,
    key: str,
    *,
    more: Sequence[str] = (),
    unit: Unit | None = None,
    counted: Counted | None = None,
) -> list[GroupCounts]:
    """A row for each value of a metadata key. `more` has the further items of a list."""
    selection, pair = as_meant(selection_of(store, unit, counted), (a, b, *more))
    with selection.store.snapshot():
        counts = counts_of(selection)
        return list(map(GroupCounts.of, counts.by_group(pair.items, counts.groups(key))))
