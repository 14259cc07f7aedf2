"""Reads some items as dates, times of day or years, if they all are."""

import re
from datetime import datetime, timedelta

from binolex.records import Words
from binolex.text.dates import order_of
from binolex.text.quantities import valued_words

_DATE = re.compile(r"\d[:/.-]\d\d?[/.-]\d|\d{4}-\d\d$|\d:\d\d|\d ?[ap]\.?m\b|^noon$|^midnight$")
_SHORT_VERSION = re.compile(r"\d+\.\d+\.\d{1,3}")
_HOURS = re.compile(r"(\d\d?(?::\d\d)?) ?([ap]m)? ?[-–] ?\d\d?(?::\d\d)? ?([ap]m)")
_CLOCK_WORDS = {"noon": "12:00", "midnight": "23:59:59"}
_ERA = re.compile(r"(?:ad )?(\d[\d ]*)(?:[snrt][tdh] century)? ?(?:(bce?)|ad|ce)?")
_DECADE = re.compile(r"'?(\d)0'?s")
_NO_DAY, _DAWN = datetime(1904, 1, 1), timedelta(hours=5)  # a leap year, for "February 29"


def moments(texts: Words) -> list[datetime] | None:
    """03/04/2020 is read as the others are, or else with its month first."""
    if not all(map(_is_moment, texts)):
        return None
    from dateutil import parser

    day_first = order_of(texts) == "day-first"
    try:
        found = [
            parser.parse(
                _start_of(text),
                default=_NO_DAY,
                dayfirst=(day_first or text.count(".") == 2) and not text[:4].isdigit(),
                ignoretz=True,
            )
            for text in texts
        ]
    except (ValueError, ArithmeticError):
        return None
    return _through_the_night(found)


def _is_moment(text: str) -> bool:
    series = valued_words().series
    has_month = any("month" in series.get(word.strip("."), ()) for word in text.split())
    is_dated = _DATE.search(text) or (has_month and re.search(r"\d", text))
    return bool(is_dated) and not _SHORT_VERSION.fullmatch(text)


def _start_of(text: str) -> str:
    """The time at which a span starts: "1-2pm" gives "1 pm"."""
    span = _HOURS.fullmatch(text)
    return f"{span[1]} {span[2] or span[3]}" if span else _CLOCK_WORDS.get(text, text)


def _through_the_night(times: list[datetime]) -> list[datetime]:
    """The small hours follow an evening, if no time of day lies between."""
    small = [own for own in times if own < _NO_DAY + _DAWN]
    later = [own for own in times if own >= _NO_DAY + _DAWN]
    if small and later and timedelta(hours=12) < min(later) - max(small) < timedelta(days=1):
        return [own + timedelta(days=own in small) for own in times]
    return times


def years(texts: Words) -> list[int] | None:
    """Sort keys for years whose figures would mislead: "44 bc", and "00s" after "90s"."""
    eras = [found for text in texts if (found := _ERA.fullmatch(text.replace(".", "")))]
    if len(eras) == len(texts) and any(own[2] for own in eras):
        return [int(own[1].replace(" ", "")) * (-1 if own[2] else 1) for own in eras]
    tens = [int(found[1]) for text in texts if (found := _DECADE.fullmatch(text))]
    return [(own - 3) % 10 for own in tens] if len(tens) == len(texts) and 0 in tens else None
