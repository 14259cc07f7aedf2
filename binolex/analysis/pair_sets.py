"""A set of pairs in each part of a corpus: each pair's share, and that of all together."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache

from binolex.analysis.groups import GroupCounts
from binolex.analysis.trend import Period
from binolex.counts.interface import Counts, GroupTally
from binolex.counts.meaning import as_meant
from binolex.counts.pooling import pool
from binolex.counts.reversibility import reversibility
from binolex.counts.selecting import counts_of
from binolex.counts.shares import Tally
from binolex.errors import RequestError, check_number
from binolex.records import ADJECTIVES, Unit, Value, WordPair
from binolex.sheets.pairs import Sheet
from binolex.store.selection import Counted, Selectable, Selection, selection_of
from binolex.text.typed_pairs import read_pair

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
    return _shares(selection, pairs, lambda counts, pair: counts.by_group(pair, groups(counts)))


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
    return _shares(selection, pairs, lambda counts, pair: counts.over_time(pair, step))


def _shares(
    selection: Selection,
    pairs: Sheet | Iterable[WordPair],
    divided: Callable[[Counts, WordPair], list[GroupTally]],
) -> SetShares:
    each: list[SetShare] = []
    by_group: dict[Value | None, list[GroupTally]] = defaultdict(list)
    with selection.store.snapshot():
        members, left_out = _members(selection, pairs)
        for name, counts, words in members:
            for own in divided(counts, words):
                each.append(_row(own, name, pairs=int(own.tally.total > 0)))
                by_group[own.value].append(own)
    values = (
        list(by_group) if members[0][1].is_text else sorted(by_group, key=lambda v: int(v or 0))
    )
    return SetShares(each, [_pooled_row(by_group[value]) for value in values], left_out)


def _members(
    selection: Selection, pairs: Sheet | Iterable[WordPair]
) -> tuple[list[tuple[str, Counts, WordPair]], list[str]]:
    """Each pair once, with its name and the counts that it is meant in; and what is left out."""
    if isinstance(pairs, Sheet):
        given = [(f"line {row.line}", (row.a, row.b), row.conjunction) for row in pairs.rows]
    else:
        given = [(f"pair {number}", pair, "") for number, pair in enumerate(pairs, 1)]
    counts_for, members, left_out = cache(counts_of), [], []
    met: dict[tuple[str, WordPair], str] = {}
    for place, pair, role in given:
        if problem := read_pair(pair).problem:
            left_out.append(f"{place}: it is no pair, since {problem}")
            continue
        is_joined = role and selection.counted.conjunction != ADJECTIVES
        meant, typed = as_meant(selection.joined_by(role) if is_joined else selection, list(pair))
        counts = counts_for(meant)
        name, (phrase,) = counts.joiner.join(typed.typed), counts.find([typed.words])
        if other := met.get((counts.role, phrase.turned().pair)):
            raise RequestError(
                f"The set has both {other!r} and {name!r} ({place}), which would cancel out. Keep "
                "the order whose share you want."
            )
        if other := met.get((counts.role, phrase.pair)):
            left_out.append(f"{place}: {name!r} is already counted, as {other!r}")
        elif (whole := counts.tally(phrase)).lone:
            left_out.append(f"{place}: {name!r} has no counts: {whole.note}")
        else:
            met[counts.role, phrase.pair] = name
            members.append((name, counts, typed.words))
    if not members:
        raise RequestError(f"No pair of the set can be counted. {'; '.join(left_out[:3])}".strip())
    return members, left_out


def _row(found: GroupTally, name: str, pairs: int) -> SetShare:
    counts = vars(GroupCounts.of(found))
    return SetShare(**counts, thin=found.tally.is_thin, binomial=name, pairs=pairs)


def _pooled_row(parts: list[GroupTally]) -> SetShare:
    used: list[Tally] = [own.tally for own in parts if own.tally.total]
    tally, low, high = pool(used)
    row = _row(parts[0]._replace(tally=tally), POOLED, len(used))
    return replace(row, low=low, high=high, reversibility=reversibility(low, high)) if used else row
