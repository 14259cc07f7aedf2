"""Sorts lines by the words beside the match, by their documents' metadata, or as examples."""

import re
from collections.abc import Callable, Sequence

from binolex.analysis.concordance.lines import Line
from binolex.analysis.good_examples import fault_measure
from binolex.errors import RequestError, did_you_mean
from binolex.records import Value
from binolex.store.select.metadata import metadata_keys
from binolex.store.select.subcorpus import Subcorpus
from binolex.text.dates import span_of
from binolex.text.spelling import fold, unaccented

MOST_SORTED = 100_000

_WORD = re.compile(r"\w+(?:['-]\w+)*")
_ONE_WORD = re.compile(r"([lr])([1-9])|([1-9])([lr])")  # L1, or 1L as AntConc writes it
_YEARS_IN = {"decade": 10, "century": 100}

_Key = Callable[[Line], object]


class Sorter:
    """Each name is good, left, right, match, a place such as L1 or R2, or a key of the metadata."""

    def __init__(self, subcorpus: Subcorpus, names: Sequence[str]) -> None:
        self._subcorpus = subcorpus
        self._keys = [None if name == "good" else _key(subcorpus, name) for name in names]

    def sorted(self, lines: list[Line]) -> list[Line]:
        keys = [key or fault_measure(self._subcorpus, lines) for key in self._keys]
        return sorted(lines, key=lambda line: [key(line) for key in keys])


def _key(subcorpus: Subcorpus, name: str) -> _Key:
    sides: dict[str, Callable[[Line], list[str]]] = {
        "left": lambda line: _words(line.left)[::-1],
        "right": lambda line: _words(line.right),
        "match": lambda line: _words(line.match),
    }
    if name in sides:
        return sides[name]
    if place := _ONE_WORD.fullmatch(name):
        side = sides["left" if "l" in name else "right"]
        distance = int(place[2] or place[3])
        return lambda line: side(line)[distance - 1 : distance]
    own = metadata_keys(subcorpus.store, subcorpus.in_corpora)
    known = [*own, "corpus", "source", "document", *["date", *_YEARS_IN] * ("year" in own)]
    if name not in known:
        raise RequestError(
            f"Lines cannot be sorted by {name!r}. Give good, left, right, match, a place such as "
            f"L1 or R2, or one of: {', '.join(sorted(set(known)))}."
            + did_you_mean(name, ["good", *sides, *known])
        )
    return lambda line: _rank(_value(line, name))


def _words(text: str) -> list[str]:
    """Without capitals, accents or punctuation, as a dictionary sorts."""
    return _WORD.findall(unaccented(fold(text).casefold()).replace("_", ""))


def _value(line: Line, name: str) -> Value | tuple[int, ...] | None:
    year = line.metadata.get("year")
    if name == "date":
        return year and span_of(str(line.metadata.get("date", year)))[0]
    if name in _YEARS_IN and name not in line.metadata:
        return year and int(year) // _YEARS_IN[name]
    return line.metadata.get(
        name, vars(line)[name] if name in ("corpus", "source", "document") else None
    )


def _rank(value: Value | tuple[int, ...] | None) -> tuple[int, object]:
    """Numbers, then texts, and last the lines that have no value."""
    if isinstance(value, str):
        return 1, _words(value)
    return (2, 0) if value is None else (0, value)
