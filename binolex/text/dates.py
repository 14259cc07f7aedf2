"""Reads dates as people write them, and gives a document one."""

import re
from calendar import monthrange
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from typing import Literal

from binolex.records import Metadata

DateOrder = Literal["day-first", "month-first"]

# The fields that may date a document, from the likeliest down.
_YEAR_KEYS = ("year", "publication_year", "pub_year", "first_edition")
_DATE_KEYS = (
    "date",
    "publication_date",
    "pub_date",
    "published",
    "created_at",
    "datetime",
    "timestamp",
)
AS_WRITTEN = "_as_written"
DATING_KEYS = (*_YEAR_KEYS, *_DATE_KEYS, f"year{AS_WRITTEN}", f"date{AS_WRITTEN}")

_ISO = re.compile(r"(\d{4})-(0[1-9]|1[0-2])(?:-([0-2]\d|3[01])(?:[T ].*)?)?")
_YEAR = re.compile(r"(?<!\d)(?:1\d{3}|20\d\d)(?!\d)")
_BEFORE_CHRIST = re.compile(r"(?i)(?<!\d)(\d{1,4}) ?B\.? ?C\b")
_NUMBER = re.compile(r"-?\d{1,14}(?:\.\d{1,12})?")
_DIGITS_OF_A_DATE = re.compile(r"\d\d?\.\d{4}|(?:1[5-9]|20)\d\d[01]\d[0-3]\d(?:\d{4}|\d{6})?")
_NUMERIC = re.compile(r"(?<![\d:/.-])(\d\d?)([-/.]) ?(\d\d?)\2 ?(?:\d{4}|\d\d)\b")
_EXCEL_DAYS, _EXCEL_EPOCH = range(10_000, 60_000), date(1899, 12, 30)
# A part that is not written comes from the default, so two defaults show which parts are.
_DEFAULTS = datetime(2000, 1, 1), datetime(2004, 3, 3)


@lru_cache(maxsize=1 << 16)
def parse_date(written: str, order: DateOrder | None = None) -> str | None:
    """As much of YYYY-MM-DD as is certain."""
    if iso := _ISO.fullmatch(written):
        is_real = not iso[3] or 1 <= int(iso[3]) <= monthrange(int(iso[1]) or 4, int(iso[2]))[1]
        return "-".join(filter(None, iso.groups()[: 3 if is_real else 2]))
    if before_christ := _BEFORE_CHRIST.search(written):
        return f"-{int(before_christ[1])}"
    if _NUMBER.fullmatch(written) and not _DIGITS_OF_A_DATE.fullmatch(written):
        return _from_number(float(written))
    if len(written) < 80 and (parsed := _from_text(written, order)):
        return parsed[:4] if is_ambiguous(written) and not order else parsed
    year = _YEAR.search(written)  # "c. 1803", "[1811]", "1850s", "1851-53"
    return year[0] if year else None


def _from_number(number: float) -> str | None:
    if number.is_integer() and (-3000 < number < 0 or 100 <= number < 2200):  # 94 may be 1994
        return str(int(number))
    if int(number) in _EXCEL_DAYS:
        return (_EXCEL_EPOCH + timedelta(int(number))).isoformat()
    if 180_000 < number < 220_000 and 0 < number % 100 <= 12:
        return f"{int(number) // 100}-{int(number) % 100:02}"
    seconds = number / 1000 if number > 1e11 else number  # since 1970
    return datetime.fromtimestamp(seconds, UTC).date().isoformat() if 1e8 < seconds < 5e9 else None


def _from_text(written: str, order: DateOrder | None) -> str | None:
    from dateutil import parser

    numeric = _NUMERIC.search(written)
    day_first = bool(numeric and (order == "day-first" or (not order and numeric[2] == ".")))
    try:
        one, two = (
            parser.parse(written, default=default, dayfirst=day_first, ignoretz=True)
            for default in _DEFAULTS
        )
    except (ValueError, ArithmeticError):
        return None
    if one.year != two.year:
        return None
    year = one.year
    if f"{year:04}" not in written:  # two digits, which are never in the future
        if _YEAR.search(written):
            return None
        year -= 100 * (year > date.today().year)
    known = 1 if one.month != two.month else 2 if one.day != two.day else 3
    return "-".join([f"{year:04}", f"{one.month:02}", f"{one.day:02}"][:known])


def is_ambiguous(written: str) -> bool:
    """Whether day and month could swap, as in 03/04/2020. In 03.04.2020 the day is first."""
    parts = _NUMERIC.search(written)
    if parts is None or parts[2] == ".":
        return False
    return int(parts[1]) != int(parts[3]) and max(int(parts[1]), int(parts[3])) <= 12


def order_of(column: Iterable[object]) -> DateOrder | None:
    """Whether a column has the day or the month first, if dates such as 25/12/2020 agree on it."""
    numeric = [parts for value in column if (parts := _NUMERIC.search(str(value)))]
    day_first = any(int(parts[1]) > 12 for parts in numeric)
    month_first = any(int(parts[3]) > 12 for parts in numeric)
    return None if day_first == month_first else "day-first" if day_first else "month-first"


def dated(fields: Metadata, order: DateOrder | None) -> Metadata:
    """A document's `year` and `date`, from whichever of its fields date it.

    A value that had to be rewritten is also kept as `year_as_written` or `date_as_written`. Where a
    year and a date disagree, the year stands.
    """
    found: Metadata = {}
    parsed = {}
    for key, names in (("year", _YEAR_KEYS), ("date", _DATE_KEYS)):
        source = next((name for name in (key + AS_WRITTEN, *names) if name in fields), None)
        if source:
            parsed[key] = parse_date(str(fields[source]), order)
            if source.startswith(key) and parsed[key] != str(fields[source]):
                found[key + AS_WRITTEN] = fields[source]
    if options := list(filter(None, parsed.values())):
        found["year"] = year = year_of(options[0])
        day = next((day for day in options if year_of(day) == year and "-" in day[1:]), None)
        if day or "date" in parsed:
            found["date"] = day or year
        if "date" in fields and str(found["date"]) != str(fields["date"]):
            found.setdefault(f"date{AS_WRITTEN}", fields["date"])
    return found


def year_of(day: str) -> int:
    return int(day[0] + day[1:].partition("-")[0])


def span_of(day: str) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The first and the last day that a parsed date may stand for."""
    parts = [year_of(day), *map(int, day[1:].split("-")[1:])]
    return tuple([*parts, 1, 1][:3]), (*parts, *[12, 31][len(parts) - 1 :])
