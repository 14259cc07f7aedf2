"""A set of pairs in each part of a corpus: each pair's share, and that of all together."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, replace
from functools import cache

from binolex.analysis.groups import GroupCounts
from binolex.analysis.members import members_of
from binolex.analysis.trend import OverTime, Period, periods_for
from binolex.counts.clustered import pool
from binolex.counts.interface import Counts, GroupTally
from binolex.counts.shares import Tally, reversibility
from binolex.errors import check_number
from binolex.records import Unit, Value, WordPair
from binolex.sheets.pairs import Sheet
from binolex.store.select.selection import Counted, Selectable, Selection, selection_of
from binolex.text.spelling import field_name

POOLED = "(pooled)"


@dataclass(frozen=True)
class SetShare(Period):
    """One pair in one group or, where `binomial` is "(pooled)", all of them."""

    binomial: str
    pairs: int  # that the group uses


@dataclass(frozen=True)
class SetShares:
    """Each pair's rows in turn, the pooled rows, and why any pair that was given is in neither."""

    each: list[SetShare]
    pooled: list[SetShare]
    left_out: list[str]


def set_by_group(
    store: Selectable,
    pairs: Sheet | Iterable[WordPair],
    key: str,
    *,
    unit: Unit | None = None,
    counted: Counted | None = None,
) -> SetShares:
    """The share of the orders given, for each value of a metadata key."""
    groups = cache(lambda counts: counts.groups(key))
    selection = selection_of(store, unit, counted)
    return _shares(
        selection,
        pairs,
        lambda counts, pair: counts.by_group(pair, groups(counts)),
        is_by_witness=field_name(key) in ("author", "document", "source"),
    )


def set_trend(
    store: Selectable,
    pairs: Sheet | Iterable[WordPair],
    *,
    step: int = 10,
    unit: Unit | None = None,
    counted: Counted | None = None,
) -> SetShares:
    """The same for each period of `step` years."""
    check_number("step", step, 1)
    selection = selection_of(store, unit, counted)
    return _shares(selection, pairs, lambda counts, pair: counts.over_time(pair, step), step=step)


def _shares(
    selection: Selection,
    pairs: Sheet | Iterable[WordPair],
    divided: Callable[[Counts, WordPair], list[GroupTally]],
    is_by_witness: bool = False,
    step: int | None = None,
) -> SetShares:
    """`is_by_witness` if a group is meant to be one author or document. `step` is for periods."""
    each: list[SetShare] = []
    by_group: dict[Value | None, list[GroupTally]] = defaultdict(list)
    with selection.store.snapshot():
        members, left_out = members_of(selection, pairs, in_one_order=True)
        for member in members:
            periods = periods_for(member.counts, member.words, step) if step else []
            dated = {
                own.group: {field.name: getattr(own, field.name) for field in fields(OverTime)}
                for own in periods
            }
            for own in divided(member.counts, member.words):
                row = _row(own, member.name, pairs=int(own.tally.total > 0))
                each.append(replace(row, **dated.get(own.value, {})))
                by_group[own.value].append(own)
    values = (
        list(by_group) if members[0].counts.is_text else sorted(by_group, key=lambda v: int(v or 0))
    )
    tallies = [own.tally for parts in by_group.values() for own in parts]
    witnesses = {own.witness for tally in tallies for own in tally.by_document}
    are_sampled = len(witnesses) > 1 and not is_by_witness
    pooled = [_pooled_row(by_group[value], len(members), are_sampled) for value in values]
    middles = {row.group: row.middle_year for row in each}
    return SetShares(
        each, [replace(row, middle_year=middles[row.group]) for row in pooled], left_out
    )


def _row(found: GroupTally, name: str, pairs: int) -> SetShare:
    counts = vars(GroupCounts.of(found))
    return SetShare(**counts, thin=found.tally.is_thin, binomial=name, pairs=pairs)


def _pooled_row(parts: list[GroupTally], members: int, are_witnesses_sampled: bool) -> SetShare:
    used: list[Tally] = [own.tally for own in parts if own.tally.total]
    tally, low, high = pool(used)
    # One pair shows nothing of how far pairs differ, nor one author of how far authors do.
    if members > 1 and (len(used) == 1 or (are_witnesses_sampled and tally.witnesses == 1)):
        low, high = 0.0, 1.0
    row = _row(parts[0]._replace(tally=tally), POOLED, len(used))
    return replace(row, low=low, high=high, reversibility=reversibility(low, high)) if used else row
