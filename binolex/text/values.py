"""Puts items in order of their values, if they all have one on the same scale."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from binolex.records import Words
from binolex.text.languages import ENGLISH
from binolex.text.moments import moments, years
from binolex.text.quantities import quantities, roman_value, valued_words

_DIGITS = re.compile(r"(\d{1,30})")
_DOTTED = re.compile(r"v?\d+(?:\.\d+)*(?:[-. ]?(?:a|alpha|b|beta|rc|dev|post)\.?\d*)?", re.ASCII)
_PERIOD = re.compile(r"(?:([a-z]+\d?) )?(?:fy ?|')?(\d{4}|(?<=[y'])\d\d)(?:[ -]([a-z]+\d?))?")
_PLURAL = re.compile(r"(?:ies|y|e?s|e|ren)$")
_LONGEST_ITEM = 80
_MOST_SKIPPED, _MOST_SECTIONS = 3, 19  # after the dot, in bare versions and after a label


class Scale(NamedTuple):
    name: str  # such as "month"
    order: tuple[int, ...]  # for each place, which of the items has it


Keys = Iterator[tuple[str, Sequence[Any]]]  # a scale's name, with each item's value on it


def scale_of(items: Words, language: str) -> Scale | None:
    """None unless every item has a value. The items are in lower case, as the store has them."""
    if not all(_may_have_value(item, language) for item in items):
        return None
    bare, has_label = _without_shared_words(items)
    readers = _READERS if language == ENGLISH else _READERS_OF_FIGURES
    readings = dict.fromkeys([(items, False), (bare, has_label)])
    scales = (scale for reading in readings for read in readers for scale in read(*reading))
    for name, keys in chain(scales, _numbered(items)):
        if len(set(keys)) > 1:
            return Scale(name, tuple(sorted(range(len(items)), key=keys.__getitem__)))
    return None


def _may_have_value(item: str, language: str) -> bool:
    """A quick test, which nearly every word fails."""
    if item.isalpha():
        return language == ENGLISH and (item in _known_words() or bool(roman_value(item)))
    return len(item) <= _LONGEST_ITEM and (language == ENGLISH or bool(_DIGITS.search(item)))


@cache
def _known_words() -> set[str]:
    words = valued_words()
    return {
        *words.numbers,
        *words.multipliers,
        *words.units,
        *words.series,
        *words.levels,
        *_LETTERS,
    }


def _without_shared_words(items: Words) -> tuple[Words, bool]:
    """ "size s" and "size m" become "s" and "m". A plural is no difference.

    Also returns whether a shared word stood in front, as a label such as "size" or "chapter" does.
    """
    rows, has_label = [re.split(" |-(?=[a-z])", item) for item in items], False
    for end in (0, -1):
        while (
            min(map(len, rows)) > 1
            and len({_PLURAL.sub("", row[end]) or row[end] for row in rows}) == 1
        ):
            has_label |= end == 0
            for row in rows:
                del row[end]
    return tuple(map(" ".join, rows)), has_label


def _shared(readings: Sequence[dict[str, Any]]) -> Keys:
    """The scales that every item has a value on, with those values."""
    for name in readings[0]:
        if all(name in own for own in readings):
            yield name, [own[name] for own in readings]


def _series(texts: Words, is_labelled: bool) -> Keys:
    known = valued_words()
    names = (re.sub(r"/.*|\.$", "", text).replace("-", " ") for text in texts)
    for name, places in _shared([known.series.get(name, {}) for name in names]):
        length = known.lengths.get(name, 0)
        starts = [place for place in set(places) if length and (place - 1) % length not in places]
        if len(starts) == 1:  # one run round a cycle, as in "december, january, february"
            places = [(place - starts[0]) % length for place in places]
        yield name, places


def _levels(texts: Words, is_labelled: bool) -> Keys:
    for name, places in _shared(list(map(_levels_of, texts))) if len(texts) > 2 else ():
        if len(set(places)) == len(texts):
            yield name, places


def _levels_of(text: str) -> dict[str, tuple[int, float]]:
    """On each scale, the place of its word, and how far a word of degree moves it."""
    known, (first, _, word) = valued_words(), text.replace("-", " ").partition(" ")
    degree = known.levels.get(first, {}).get("degree")
    if text in known.levels or not degree:
        return {name: (place, 0) for name, place in known.levels.get(text, {}).items()}
    outward = degree - known.levels["very"]["degree"] + 0.5
    return {
        name: (place, outward if 2 * place >= known.lengths[name] - 1 else -outward)
        for name, place in known.levels.get(word, {}).items()
    }


def _versions(texts: Words, is_labelled: bool) -> Keys:
    if all(map(_DOTTED.fullmatch, texts)) and not _are_decimals(texts, is_labelled):
        from packaging.version import Version

        yield "version", [Version(text.replace(" ", "")) for text in texts]


def _are_decimals(texts: Words, is_labelled: bool) -> bool:
    """3.9, 3.10 and 3.11 count on, as versions do. 4.5 and 4.25 do not."""
    if not all(text.replace(".", "", 1).isdigit() for text in texts):
        return False
    fractions = [text.partition(".")[2] for text in texts]
    short = [int(own) for own in fractions if len(own) == 1]
    long = [own for own in fractions if len(own) > 1]
    if not (short and long) or any(own[0] == "0" for own in long):
        return True
    return min(map(int, long)) > (_MOST_SECTIONS if is_labelled else max(short) + _MOST_SKIPPED)


def _moments(texts: Words, is_labelled: bool) -> Keys:
    if keys := moments(texts) or years(texts):
        yield "date or time", keys


def _periods(texts: Words, is_labelled: bool) -> Keys:
    """Such as "q3 fy23" and "spring 2024"."""
    parts = [found for text in texts if (found := _PERIOD.fullmatch(text))]
    names = tuple(own[1] or own[3] for own in parts)
    if len(parts) == len(texts) and all(names):
        distinct = tuple(sorted(set(names)))
        if within := scale_of(distinct, ENGLISH):
            ranks = {distinct[number]: rank for rank, number in enumerate(within.order)}
            yield "period", [(own[2], ranks[name]) for own, name in zip(parts, names, strict=True)]


def _quantities(texts: Words, is_labelled: bool) -> Keys:
    """Two bare units go either way: "pounds and pence", but "hours and days"."""
    if len(texts) > 2 or not all(text in valued_words().units for text in texts):
        yield from _shared(list(map(quantities, texts)))


def _letters(texts: Words, is_labelled: bool) -> Keys:
    """Roman numerals, and letters that lie close together or have a label: not "R, G and B"."""
    numerals = list(map(roman_value, texts))
    if all(numerals) and (is_labelled or any(re.fullmatch("[iv]|[ivx]{2,}", own) for own in texts)):
        yield "Roman numeral", numerals
    if all(re.fullmatch(r"[a-z](?:\d*|[-+])", text) for text in texts):
        places = [ord(text[0]) for text in texts]
        if is_labelled or max(places) - min(places) < 2 * len(texts) - 1:
            ranks = (_GRADE_SIGNS.get(text[1:]) or int(text[1:]) for text in texts)
            yield "letter", list(zip(places, ranks, strict=True))


def _numbered(texts: Words) -> Keys:
    """Alike but for their figures, as "720p" and "1080p" are."""
    pieces = [_DIGITS.split(text) for text in texts]
    if len({tuple(own[::2]) for own in pieces}) == 1:
        yield "number", [tuple(map(int, own[1::2])) for own in pieces]


_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_GRADE_SIGNS = {"+": -3, "": -2, "-": -1}
Reader = Callable[[Words, bool], Keys]
_READERS_OF_FIGURES: tuple[Reader, ...] = (_moments, _versions, _quantities)
_READERS = (_series, _levels, _moments, _periods, _versions, _quantities, _letters)
