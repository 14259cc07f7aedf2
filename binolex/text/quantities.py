"""Reads a number or a quantity as people write it: "1 1/2 cups", "$2.5m", "twenty-first"."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from binolex.bundled import DATA

NUMBER = "number"  # the dimension of what has no unit

_FIGURE = re.compile(
    r"""(?P<minus>[-−](?=[\d.]))?
    (?: (?:(?P<whole>\d+)\ )? (?P<above>\d+)[/⁄](?P<below>[1-9]\d*)
    | (?P<integer>\d+)?\ ?(?P<vulgar>[¼-¾⅐-⅞])
    | (?P<decimal>(?:\d{1,3}(?:\ \d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+)
      (?:e(?P<power>[-+]?\d\d?))? (?:st|nd|rd|th)? )""",
    re.VERBOSE,
)
_RANGE_END = re.compile(
    r"(?<=\d) ?(?:[-–—]|to) ?[$€£]?\d[\d .]*|\+$| (?:or|and) (?:more|over|older)$"
)
_NEXT_PART = re.compile(r"(?<=[a-df-z'′]) ?(?=\d+ ?[a-z\"″])|(?<=e) (?=\d)")  # as in "5 ft 2 in"
_ROMAN = re.compile(r"(?=.)m{0,3}(?:c[md]|d?c{0,3})(?:x[cl]|l?x{0,3})(?:i[xv]|v?i{0,3})")
_ROMAN_DIGITS = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100, "d": 500, "m": 1000}


class ValuedWords(NamedTuple):
    """The values in binolex/data/values-en.toml, by name."""

    numbers: dict[str, float]
    multipliers: dict[str, float]
    bounds: dict[str, float]
    units: dict[str, dict[str, float]]  # a size in each dimension that the name has
    series: dict[str, dict[str, int]]  # a place in each series or cycle
    levels: dict[str, dict[str, int]]
    lengths: dict[str, int]  # of the cycles and the scales of levels


@cache
def valued_words() -> ValuedWords:
    import tomllib

    file = tomllib.loads((DATA / "values-en.toml").read_text(encoding="utf-8"))
    numbers, multipliers, bounds = (
        _by_name(file[own]) for own in ("numbers", "multipliers", "bounds")
    )
    series, levels = file["series"] | file["cycles"], file["levels"]
    lengths = {name: listed.count(",") + 1 for name, listed in (file["cycles"] | levels).items()}
    return ValuedWords(
        numbers, multipliers, bounds, _units(file), _places(series), _places(levels), lengths
    )


def _places(table: Mapping[str, str]) -> dict[str, dict[str, int]]:
    places: dict[str, dict[str, int]] = defaultdict(dict)
    for name, listed in table.items():
        for place, words in enumerate(listed.split(", ")):
            for word in words.split("/"):
                places[word][name] = place
    return dict(places)


def _by_name(table: Mapping[str, str]) -> dict[str, float]:
    return {name: float(value) for value, names in table.items() for name in names.split("/")}


def _units(file: dict[str, Any]) -> dict[str, dict[str, float]]:
    """A short prefix goes with a symbol, and a long one with a word."""
    units: dict[str, dict[str, float]] = defaultdict(dict)
    for dimension, table in file["units"].items():
        for listed, size in _by_name(table).items():
            name = listed.removeprefix("+")
            units[name][dimension] = size
            for prefix, factor in _by_name(file["prefixes"]).items() if name != listed else ():
                if (len(prefix) > 2) == (len(name) > 2):
                    units[prefix + name][dimension] = size * factor
    return {f"{name}s": sizes for name, sizes in units.items() if len(name) > 1} | units


def quantities(text: str) -> dict[str, tuple[float, float]]:
    """For each dimension that a quantity may have, its size and a tie-breaker.

    The tie-breaker is negative for "under 5" and positive for "over 5". A range has the size of its
    start, and sorts just after that number alone.
    """
    words, side = valued_words(), 0.0
    for bound, own in words.bounds.items():
        if text.startswith(bound) and not text[len(bound) :][:1].isalpha():
            text, side = text.removeprefix(bound).strip(), own
    text, ranges = _RANGE_END.subn(" ", text)
    if text[:1] in "$€£":
        text = f"{text[1:]} {text[:1]}"
    first, *others = map(_sizes_of, _NEXT_PART.split(text.strip()))
    shared = (name for name in first if all(name in own for own in others))
    return {
        name: (sum(own[name] for own in (first, *others)), side or ranges / 2) for name in shared
    }


def _sizes_of(text: str) -> dict[str, float]:
    found: dict[str, float] = {}
    for number, rest in _numbers(text):
        found |= {name: number * size for name, size in _sizes(rest).items()}
    return found


def _numbers(text: str) -> Iterator[tuple[float, str]]:
    """Each number that the text may start with, and the rest: "5 m" is 5 metres, or 5 million."""
    words, total, group = valued_words(), 0.0, 0.0
    if figure := _FIGURE.match(text):
        group, text = _value_of(figure), text[figure.end() :]
    tokens = text.replace("-", " ").split()
    yield group if figure else 1, " ".join(tokens)
    for read, token in enumerate(tokens, 1):
        factor, number = words.multipliers.get(token), words.numbers.get(token)
        if token == "and" and read > 1:
            total, group = total + group, 0
        elif 0 < group < 10 and (parts := _denominator(token)):
            group /= parts
        elif factor and (figure or len(token) > 2):
            group = (group or 1) * factor
            total, group = (total + group, 0) if factor > 100 else (total, group)
        elif number is not None and not figure and group % 10 == 0:
            group += number
        elif token not in ("a", "an", "of"):  # as in "half a cup"
            return
        yield total + group, " ".join(tokens[read:])


def _denominator(word: str) -> float | None:
    ordinal = word.removesuffix("s")
    return valued_words().numbers.get(ordinal) if ordinal.endswith(("rd", "th")) else None


def _value_of(figure: re.Match[str]) -> float:
    if figure["above"]:
        size = float(figure["whole"] or 0) + float(figure["above"]) / float(figure["below"])
    elif figure["vulgar"]:
        size = float(figure["integer"] or 0) + unicodedata.numeric(figure["vulgar"])
    else:
        size = float(figure["decimal"].replace(" ", "")) * 10.0 ** int(figure["power"] or 0)
    return -size if figure["minus"] else size


def _sizes(unit: str) -> dict[str, float]:
    """The unit's size in each dimension. An unknown sign, such as "%", is its own dimension."""
    known = valued_words().units.get(unit.removesuffix(".")) if unit else {NUMBER: 1.0}
    return known or ({} if unit[0].isalnum() else {unit: 1.0})


def roman_value(text: str) -> int | None:
    if not _ROMAN.fullmatch(text):
        return None
    digits = [_ROMAN_DIGITS[letter] for letter in text]
    return sum(
        -own if own < after else own for own, after in zip(digits, [*digits[1:], 0], strict=True)
    )
