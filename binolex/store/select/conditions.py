"""Conditions on metadata, such as genre=book or year=1800..1849."""

import math
import operator
import re
from collections.abc import Collection
from dataclasses import dataclass

from binolex.errors import RequestError
from binolex.records import Value
from binolex.text.dates import parse_date, span_of
from binolex.text.spelling import field_name, typed_word

_CONDITION = re.compile(r"(?s)\s*([^=<>!]+?)\s*(!=|<=|>=|==?|<|>)\s*(.*?)\s*")
_NUMBER = r"-?[0-9]+(?:\.[0-9]+)?"
_RANGE = re.compile(rf"({_NUMBER})?\s*\.\.\s*({_NUMBER})?|([0-9]{{3,4}})\s*[-–]\s*([0-9]{{3,4}})")
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def compared(value: Value) -> Value:
    """The value as conditions and groups compare it, so that "Book" and "book" are one."""
    return typed_word(value).casefold() if isinstance(value, str) else value


@dataclass(frozen=True)
class Condition:
    key: str
    operator: str
    value: str

    @classmethod
    def parse(cls, typed: str) -> "Condition":
        match = _CONDITION.fullmatch(typed)
        if match is None or match[3][:1] in "=<>":
            raise RequestError(
                f"{typed!r} is not a condition. Write it as genre=book, genre!=book, "
                "year=1800..1849 or year>=1900."
            )
        return cls(match[1], match[2], match[3])

    def __str__(self) -> str:
        return f"{self.key}{self.operator}{self.value}"

    @property
    def excludes(self) -> bool:
        return self.operator == "!="

    def named(self, values: Collection[Value]) -> set[Value]:
        """Those of the values that the condition picks or, with !=, excludes."""
        if field_name(self.key) == "date":
            return self._dates(values)
        if compare := _COMPARISONS.get(self.operator):
            if re.fullmatch(_NUMBER, self.value):
                bound = float(self.value)
                return {v for v in values if not isinstance(v, str) and compare(v, bound)}
            if values and not any(isinstance(value, str) for value in values):
                raise RequestError(f"{self} needs a plain number, such as {min(values)}.")
            return {v for v in values if compare(compared(str(v)), compared(self.value))}
        # A value may itself hold a comma, as in "Poe, Edgar".
        whole = _equal(self.value, values) or _within(self.value, values)
        parts = [] if whole else [part.strip() for part in self.value.split(",")]
        return whole.union(*(_equal(part, values) or _within(part, values) for part in parts))

    def _dates(self, values: Collection[Value]) -> set[Value]:
        """A date that is known only to its year or month is picked if all of that period is."""
        spans = {value: span_of(str(value)) for value in values}
        if compare := _COMPARISONS.get(self.operator):
            own, bound = {"<": (1, 0), "<=": (1, 1), ">": (0, 1), ">=": (0, 0)}[self.operator]
            limit = _typed_span(self.value)[bound]
            return {value for value, span in spans.items() if compare(span[own], limit)}
        found = set()
        for part in [self.value] if re.search("[A-Za-z]", self.value) else self.value.split(","):
            ends = re.split(r"\.\.|(?<=^\d{4})\s*[-–]\s*(?=\d{4}$)", part.strip(), maxsplit=1)
            first = _typed_span(ends[0])[0] if ends[0] else (-math.inf,)
            last = _typed_span(ends[-1])[1] if ends[-1] else (math.inf,)
            found |= {v for v, (start, end) in spans.items() if first <= start and end <= last}
        return found


def _typed_span(typed: str) -> tuple[tuple[int, ...], tuple[int, ...]]:
    day = parse_date(typed := typed.strip())
    # A date that gave only its year was not understood, unless a year is all that it is.
    if day is None or ("-" not in day[1:] and day != typed):
        raise RequestError(f"{typed!r} is not a date with one reading. Write it as 1994-03-17.")
    return span_of(day)


def _equal(typed: str, values: Collection[Value]) -> set[Value]:
    wanted = {compared(typed), *([float(typed)] if re.fullmatch(_NUMBER, typed) else [])}
    return {value for value in values if compared(value) in wanted}


def _within(typed: str, values: Collection[Value]) -> set[Value]:
    if (span := _RANGE.fullmatch(typed)) is None:
        return set()
    low, high = float(span[1] or span[3] or -math.inf), float(span[2] or span[4] or math.inf)
    return {value for value in values if not isinstance(value, str) and low <= value <= high}
