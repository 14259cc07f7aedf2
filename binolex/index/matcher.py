"""The matcher: a pattern and a run of tokens in, the starts and ends of its matches out.

It works from the pattern's last part back to its first, on all the places of the run at once. At
each step a place has a score: 0 if the rest of the pattern cannot match from there, and otherwise
the higher the better its best match is. Nothing is ever tried again, so time follows the text.
"""

import math
from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import groupby

import numpy as np

from binolex import limits
from binolex.arrays import Flags, Ints
from binolex.errors import RequestError
from binolex.index.tree import (
    Boundary,
    Condition,
    Either,
    Lookahead,
    Node,
    Repeat,
    Series,
    Token,
    is_fixed,
)
from binolex.records import Strategy
from binolex.store.file.blocks import EDGE
from binolex.store.read.tokens import Run

_CUT_BITS = 20  # which hold the length of any sentence


class Matcher:
    """`tables` says, for each of the pattern's tests, which types pass it."""

    def __init__(self, parts: Sequence[Node], tables: Mapping[Condition, Flags]) -> None:
        self._parts, self._whole = tuple(parts), Series(tuple(parts))
        # Eight tests share a byte, so that a token is looked up once for them all.
        self._bits = {test: divmod(number, 8) for number, test in enumerate(tables)}
        size = max(map(len, tables.values()), default=0)
        self._tables = np.zeros((math.ceil(len(tables) / 8), size), np.uint8)
        for test, (row, bit) in self._bits.items():
            self._tables[row] |= tables[test].view(np.uint8) * np.uint8(1 << bit)

    def matches(self, run: Run, strategy: Strategy) -> tuple[Ints, Ints]:
        """As CQP finds them, in the order of their starts."""
        starts, ends = self.from_each_start(run, strategy)
        if is_fixed(self._whole):
            return starts, ends
        if strategy == "longest":  # none lies within another
            is_kept = ends > np.append(0, np.maximum.accumulate(ends))[:-1]
        else:  # no two have the same end
            earliest = np.empty(len(run.types), starts.dtype)
            earliest[ends[::-1]] = starts[::-1]
            is_kept = earliest[ends] == starts
        return starts.compress(is_kept), ends.compress(is_kept)

    def count(self, run: Run, strategy: Strategy) -> int:
        if is_fixed(self._whole):
            return int(np.count_nonzero(self._sweep(run, strategy).flags(self._whole)))
        return len(self.matches(run, strategy)[0])

    def from_each_start(self, run: Run, strategy: Strategy) -> tuple[Ints, Ints]:
        """The shortest match or, under the strategy `longest`, the longest."""
        sweep = self._sweep(run, strategy)
        if is_fixed(self._whole):
            starts = np.flatnonzero(sweep.flags(self._whole))
            return starts, starts + self._whole.shortest
        is_bounded = math.isfinite(self._whole.longest)
        highest = 1 + (int(self._whole.longest) if is_bounded else run.longest_sentence)
        nothing = 1 if strategy == "longest" else highest
        after = np.full(len(run.types), nothing, np.min_scalar_type(highest))
        scores = sweep.scores(self._whole, after)
        starts = np.flatnonzero(scores != 0)
        return starts, starts + np.abs(scores.take(starts).astype(np.intp) - nothing)

    def part_of(
        self, run: Run, strategy: Strategy, starts: Ints, ends: Ints, number: int
    ) -> tuple[Ints, Ints]:
        """Where one part of the pattern starts and ends in each of these matches."""
        before, own = Series(self._parts[:number]), self._parts[number]
        after = Series(self._parts[number + 1 :])
        if is_fixed(before) and is_fixed(after):
            return starts + before.shortest, ends - after.shortest
        if is_fixed(own) and (is_fixed(before) or is_fixed(after)):
            first = (
                starts + before.shortest
                if is_fixed(before)
                else ends - after.shortest - own.shortest
            )
            return first, first + own.shortest
        # The two cuts ride in the low bits of the score. An earlier part takes all that it can.
        sweep = self._sweep(run, strategy, step=1 << 2 * _CUT_BITS)
        nothing = (1 if strategy == "longest" else 1 << _CUT_BITS) << 2 * _CUT_BITS
        scores, places = np.full(len(run.types), nothing), np.arange(len(run.types))
        in_sentence = places - np.repeat(run.starts, run.edges - run.starts + 1)
        for shift, later in ((0, after), (_CUT_BITS, own)):
            scores = sweep.scores(later, scores)
            scores |= (in_sentence << shift) * (scores != 0)
        best, origins = sweep.scores(before, scores)[starts], starts - in_sentence[starts]
        mask = (1 << _CUT_BITS) - 1
        return origins + (best >> _CUT_BITS & mask), origins + (best & mask)

    def _sweep(self, run: Run, strategy: Strategy, step: int = 1) -> "_Sweep":
        looked_up = [table.take(run.types, mode="wrap") for table in self._tables]  # the quickest
        passes = {
            test: looked_up[row] & np.uint8(1 << bit) != 0
            for test, (row, bit) in self._bits.items()
        }
        return _Sweep(run, passes, step if strategy == "longest" else -step)


class _Sweep:
    """An edge passes no test and ends the run, so no match reaches past an array's end."""

    def __init__(self, run: Run, passes: Mapping[Condition, Flags], step: int) -> None:
        self._run, self._passes, self._step = run, passes, step  # the score of one more token
        self._rounds_left = limits.GROUP_ROUNDS

    def flags(self, node: Node) -> Flags:
        """Where a match starts, for a node whose matches all have one length."""
        match node:
            case Token(condition) | Lookahead(condition):
                return self._passes[condition]
            case Boundary(is_start):
                is_edge: Flags = self._run.types == EDGE
                return np.roll(is_edge, 1) if is_start else is_edge
            case Either(options):
                return reduce(np.logical_or, map(self.flags, options))
            case Repeat(body, least) if least:
                return _in_a_row(self.flags(body), body.shortest, least)
            case Series((first, *others)):
                found, offset = self.flags(first), first.shortest
                for part in others:
                    found = _followed(found, self.flags(part), offset)
                    offset = offset + part.shortest
                return found
        return np.ones(len(self._run.types), bool)

    def scores(self, node: Node, after: Ints) -> Ints:
        """For a match of the node that goes on with the rest, whose scores are `after`."""
        if is_fixed(node):
            return self._over(self.flags(node), node.shortest, after)
        match node:
            case Either(options):
                return reduce(np.maximum, (self.scores(option, after) for option in options))
            case Series(parts):
                for are_fixed, neighbours in groupby(reversed(parts), is_fixed):
                    own = list(neighbours)
                    for part in [Series(tuple(own[::-1]))] if are_fixed else own:
                        after = self.scores(part, after)
            case Repeat(body, least, most) if is_fixed(body):
                flags = self.flags(body)
                after = self._by_doubling(flags, body.shortest, most - least, after)
                if least:
                    flags = _in_a_row(flags, body.shortest, least)
                    after = self._over(flags, node.shortest, after)
            case Repeat(body, least, most):
                after = self._by_rounds(body, most - least, after)
                for _ in range(least):
                    after = self.scores(body, after)
        return after

    def _over(self, flags: Flags, length: int, after: Ints) -> Ints:
        """The scores from before so many more tokens, where those match."""
        scores, later = np.empty_like(after), after[length:]
        own, scores[len(later) :] = scores[: len(later)], 0
        move = np.add if self._step > 0 else np.subtract
        move(later, np.array(abs(self._step) * length).astype(after.dtype), out=own)
        own *= (flags[: len(later)] & (later != 0)).view(np.uint8)
        return scores

    def _by_doubling(self, flags: Flags, length: int, most: float, after: Ints) -> Ints:
        """Up to so many repeats of one length. Each step allows as many again."""
        allowed = 0
        while allowed < most:
            more = int(min(allowed + 1, most - allowed))
            if not (repeated := _in_a_row(flags, length, more)).any():
                break
            after = np.maximum(after, self._over(repeated, more * length, after))
            allowed += more
        return after

    def _by_rounds(self, body: Node, most: float, after: Ints) -> Ints:
        """Up to so many repeats of a group whose length varies."""
        while most > 0:
            self._rounds_left -= 1
            if self._rounds_left < 0:
                raise RequestError(
                    "A group of varying length repeats too often within one sentence of this text. "
                    "Give it a bound, such as {1,10}."
                )
            before, after, most = after, np.maximum(after, self.scores(body, after)), most - 1
            if np.array_equal(before, after):
                break
        return after


def _followed(first: Flags, second: Flags, offset: int) -> Flags:
    both, later = np.empty_like(first), second[offset:]
    both[len(later) :] = False
    np.logical_and(first[: len(later)], later, out=both[: len(later)])
    return both


def _in_a_row(flags: Flags, length: int, times: int) -> Flags:
    """Where so many matches of this length follow one another."""
    found, reached = flags, 1
    while reached < times:
        more = min(reached, times - reached)
        found, reached = _followed(found, found, more * length), reached + more
    return found
