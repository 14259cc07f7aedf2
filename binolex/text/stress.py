"""Syllables and stress: from the CMU Pronouncing Dictionary, and by rule for other words."""

import re
import unicodedata
from bisect import bisect_left
from functools import cache, lru_cache
from pathlib import Path

from binolex.text.languages import ENGLISH

# Sorted lines of a word, a space and a digit a syllable: 1 stressed, 2 less so, 0 unstressed.
PATTERNS = Path(__file__).parents[1] / "data" / "stress.txt"

_SILENT_ENDING = re.compile(
    r"(?<=[^aeiouytd])ed$|(?<=[^aeiouyl])e$|(?<=[aeiouy]l)es?$|(?<=[^aeiouylscxzgh])es$"
)
_NUCLEUS = re.compile(r"[aeiouy]+|[аеёиоуыэюяαεηιουω]")
_STRESS_JUST_BEFORE = re.compile(r"(?:[ts]ions?|ics?|[ct]ial|[ct]ious)$")
_STRESSED_ENDING = re.compile(r"(?:ee|eer|ese|ette|oon|esque)s?$")


@cache
def _dictionary() -> bytes:
    return PATTERNS.read_bytes()


@lru_cache(maxsize=1 << 17)
def stress_pattern(word: str, language: str = ENGLISH) -> str:
    if " " in word.strip():
        return "".join(stress_pattern(part, language) for part in word.split())
    return (language == ENGLISH and _look_up(word)) or _by_rule(word, language)


def syllables(item: str, language: str) -> int:
    """Of a word, a phrase, or several with commas between."""
    words = item.replace(",", " ").replace("-", " ").split()
    return sum(len(stress_pattern(word, language)) for word in words)


def _look_up(word: str) -> str:
    """A binary search in the file's bytes, so that nothing has to be parsed first."""
    data, key = _dictionary(), f"{word} ".encode()

    def line_at(place: int) -> bytes:
        return data[data.rfind(b"\n", 0, place) + 1 : data.find(b"\n", place)]

    line = line_at(bisect_left(range(len(data) - 1), key, key=line_at))
    return line[len(key) :].decode() if line.startswith(key) else ""


def _by_rule(word: str, language: str) -> str:
    spoken = _SILENT_ENDING.sub("", word) if language == ENGLISH else word
    plain = "".join(c for c in unicodedata.normalize("NFD", spoken) if not unicodedata.combining(c))
    syllables = max(len(_NUCLEUS.findall(plain)), 1)
    after = 0 if _STRESSED_ENDING.search(word) else 1 if _STRESS_JUST_BEFORE.search(word) else 2
    after = min(after, syllables - 1)
    return "0" * (syllables - after - 1) + "1" + "0" * after
