"""Chooses pairs for an experiment: within bands, and matched from one set to the next."""

import math
import random
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from binolex.analysis.binomial_rows import Binomial
from binolex.arrays import Floats
from binolex.errors import RequestError, check_choice, check_number, check_optional_number
from binolex.text.spelling import field_name

# Matched pairs differ by at most this many standard deviations (Cochran and Rubin 1973).
CALIPER = 0.25

_COUNTS = ("count", "per_million", "documents", "frequency_a", "frequency_b")  # matched as logs
_OTHERS = ("p_ab", "irreversibility", "dispersion", "mi", "log_dice", "syllables_a", "syllables_b")
COLUMNS: dict[str, Callable[[Binomial], float | None]] = {
    **{name: attrgetter(name) for name in (*_COUNTS, *_OTHERS)},
    "syllables": lambda row: row.syllables_a and row.syllables_a + (row.syllables_b or 0),
    "letters": lambda row: sum(map(str.isalpha, row.binomial)),
}
_NUMBER = r"-?(?:\d+(?:\.\d+)?|\.\d+)"


class Band(NamedTuple):
    """A range of one column's values, which includes both its ends."""

    column: str
    low: float
    high: float

    def __str__(self) -> str:
        low, high = (f"{end:.10g}" * math.isfinite(end) for end in (self.low, self.high))
        return f"{self.column}={low}" if low == high else f"{self.column}={low}..{high}"

    def holds(self, row: Binomial) -> bool:
        value = COLUMNS[self.column](row)
        return value is not None and self.low <= value <= self.high


@dataclass(frozen=True)
class Stimulus(Binomial):
    """`group` names its set. Pairs that are matched with each other have the same `item`."""

    item: int | None


def read_bands(typed: Iterable[str]) -> dict[str, list[Band]]:
    """From "count=20..200" or "p_ab=0.5..0.65,0.95..". A column given again is narrowed."""
    found: dict[str, list[Band]] = {}
    for text in typed:
        name, _, spans = re.sub(r"\s*(>=|<=)\s*(.*)", _as_range, text).partition("=")
        check_choice("A band's column", column := field_name(name), COLUMNS)
        own = [_band(column, span, text) for span in spans.replace(" ", "").split(",")]
        for one, two in combinations(own, 2):
            if max(one.low, two.low) < min(one.high, two.high) or one == two:
                raise RequestError(f"The bands {one} and {two} overlap. Give bands that do not.")
        earlier = found.get(column, [Band(column, -math.inf, math.inf)])
        within = (
            Band(column, max(a.low, b.low), min(a.high, b.high)) for a in earlier for b in own
        )
        found[column] = [band for band in within if band.low <= band.high]
        if not found[column]:
            raise RequestError(
                f"Nothing is in all the bands of {column}. For several sets, give one band with "
                "commas between its ranges."
            )
    return found


def _band(column: str, span: str, text: str) -> Band:
    start, dots, end = span.partition("..")
    if not (start or end) or not re.fullmatch(rf"({_NUMBER})?(\.\.({_NUMBER})?)?", span):
        raise RequestError(
            f"{text!r} is not a band. Write it as count=20..200, syllables=3 or "
            "p_ab=0.5..0.65,0.95..1."
        )
    band = Band(column, float(start or -math.inf), float((end or math.inf) if dots else start))
    if band.low > band.high:
        raise RequestError(
            f"{text!r} is empty. Give its lower end first, and decimals with a point."
        )
    if column in ("p_ab", "dispersion") and band.low > 1:
        raise RequestError(f"{text!r} is empty, since {column} runs from 0 to 1.")
    return band


def _as_range(comparison: re.Match[str]) -> str:
    return f"={comparison[2]}.." if comparison[1] == ">=" else f"=..{comparison[2]}"


def stimuli(
    rows: Iterable[Binomial],
    bands: Sequence[str] = (),
    *,
    match: Sequence[str] = (),
    size: int | None = None,
    seed: int = 0,
) -> list[Stimulus]:
    """Chooses among the rows of `binomials`. Several bands of a column make a set each.

    With `size`, that many are sampled for each set. With `match`, each item has a pair from every
    set, all alike in those columns. Either way no word is used twice, and a set may fall short.
    """
    check_optional_number("size", size, 1)
    check_number("seed", seed, 0)
    columns = list(map(field_name, [match] if isinstance(match, str) else match))
    for column in columns:
        check_choice("match", column, COLUMNS)
    by_column, rows = read_bands([bands] if isinstance(bands, str) else bands), list(rows)
    for column in (*by_column, *columns):
        if rows and all(COLUMNS[column](row) is None for row in rows):
            raise RequestError(f"{column} is not known for these pairs. Use another column.")
    sets = _sets([r for r in rows if all(COLUMNS[c](r) is not None for c in columns)], by_column)
    if columns and len(sets) < 2:
        raise RequestError(
            "Matching needs two sets or more. Give a column several bands, as in "
            "p_ab=0.5..0.65,0.95..1.",
            see="band",
        )
    if columns:
        sets = _matched(sets, columns, size, random.Random(seed))
    elif size:
        sets = _sampled(sets, size, random.Random(seed))
    return [
        Stimulus(**vars(replace(row, group=name or None)), item=item if columns else None)
        for name, members in sets.items()
        for item, row in enumerate(members, 1)
    ]


_Sets = dict[str, list[Binomial]]


def _sets(rows: list[Binomial], bands: Mapping[str, list[Band]]) -> _Sets:
    """A row on the border of two bands is in the first."""
    cells: dict[tuple[Band, ...], list[Binomial]] = {cell: [] for cell in product(*bands.values())}
    for row in rows:
        for cell, members in cells.items():
            if all(band.holds(row) for band in cell):
                members.append(row)
                break
    return {
        " ".join(str(band) for band in cell if len(bands[band.column]) > 1): members
        for cell, members in cells.items()
    }


def _words(row: Binomial) -> set[str]:
    return set(f"{row.a} {row.b}".replace(",", "").split())


def _shuffled(rows: list[Binomial], rng: random.Random) -> list[Binomial]:
    """In the same order for one seed, however they were sorted."""
    return rng.sample(sorted(rows, key=attrgetter("a", "b")), len(rows))


def _sampled(sets: _Sets, size: int, rng: random.Random) -> _Sets:
    used: set[str] = set()
    chosen: _Sets = {name: [] for name in sets}
    for name in sorted(sets, key=lambda name: len(sets[name])):
        for row in _shuffled(sets[name], rng):
            if len(chosen[name]) < size and used.isdisjoint(_words(row)):
                chosen[name].append(row)
                used.update(_words(row))
    return chosen


def _matched(sets: _Sets, columns: list[str], size: int | None, rng: random.Random) -> _Sets:
    """Each pair of the smallest set, in a random order, takes the nearest of each other set."""
    chosen: _Sets = {name: [] for name in sets}
    if not all(sets.values()):
        return chosen
    sets = {name: _shuffled(members, rng) for name, members in sets.items()}
    values = {name: _values(members, columns) for name, members in sets.items()}
    spread = np.maximum(np.vstack(list(values.values())).std(axis=0), 1e-9)
    smallest, *others = sorted(sets, key=lambda name: len(sets[name]))
    used: set[str] = set()
    for anchor, own in zip(sets[smallest], values[smallest], strict=True):
        if len(chosen[smallest]) == size:
            break
        item, words = {smallest: anchor}, _words(anchor)
        for name in others if used.isdisjoint(words) else ():
            distances = (np.abs(values[name] - own) / spread).max(axis=1)
            near = np.flatnonzero(distances <= CALIPER)
            nearest = (sets[name][n] for n in near[np.argsort(distances[near], kind="stable")])
            free = (
                r for r in nearest if used.isdisjoint(_words(r)) and words.isdisjoint(_words(r))
            )
            if row := next(free, None):
                item[name] = row
                words.update(_words(row))
        if len(item) == len(sets):
            used |= words
            for name, row in item.items():
                chosen[name].append(row)
    return chosen


def _values(rows: list[Binomial], columns: list[str]) -> Floats:
    values = np.array([[COLUMNS[column](row) for column in columns] for row in rows], float)
    are_counts = [column in _COUNTS for column in columns]
    values[:, are_counts] = np.log(np.maximum(values[:, are_counts], 1e-9))
    return values
