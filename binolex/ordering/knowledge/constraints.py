"""Benor and Levy's constraints that can be computed. A positive value favours "a and b"."""

import math
from functools import lru_cache
from typing import NamedTuple

from binolex.text.languages import ENGLISH
from binolex.text.stress import has_syllables, stress_pattern, syllables

_USUAL_SYLLABLES = 2


class Constraints(NamedTuple):
    frequency: float  # the commoner word first: the difference of log counts
    length: int  # the word with fewer syllables first
    lapse: int  # fewer unstressed syllables in a row around the conjunction
    final_stress: int  # no stress on the last syllable of all


class Prosody(NamedTuple):
    syllables: int
    weak_start: int  # unstressed syllables before the first stress
    weak_end: int
    final_stress: int


def constraints_of(language: str) -> tuple[str, ...]:
    """Those that can be computed rightly. The others are 0 for every pair."""
    if language == ENGLISH:
        return Constraints._fields
    return ("frequency", "length") if has_syllables(language) else ("frequency",)


@lru_cache(maxsize=1 << 17)
def prosody(word: str, language: str) -> Prosody:
    if language != ENGLISH:
        return Prosody(syllables(word, language) or _USUAL_SYLLABLES, 0, 0, 0)
    pattern = stress_pattern(word)
    size = len(pattern)
    start, end = size - len(pattern.lstrip("0")), size - len(pattern.rstrip("0"))
    return Prosody(size, start, end, int(pattern[-1] == "1"))


def constraint_values(a: Prosody, b: Prosody, count_a: int, count_b: int) -> Constraints:
    return Constraints(
        math.log(count_a + 1) - math.log(count_b + 1),
        b.syllables - a.syllables,
        (b.weak_end + a.weak_start) - (a.weak_end + b.weak_start),
        a.final_stress - b.final_stress,
    )
