"""Syllables and stress. English has the CMU Pronouncing Dictionary, and rules for other words."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, lru_cache

from binolex.bundled import DATA
from binolex.text.languages import ENGLISH
from binolex.text.spelling import unaccented

# Sorted lines of a word, a space and a digit a syllable: 1 stressed, 2 less so, 0 unstressed.
PATTERNS = DATA / "stress.txt"

_SILENT_ENDING = re.compile(
    r"(?<=[^aeiouytd])ed$|(?<=[^aeiouyl])e$|(?<=[aeiouy]l)es?$|(?<=[^aeiouylscxzgh])es$"
)
_NUCLEUS = re.compile(r"[aeiouy]+")
# In these languages each vowel letter is a syllable.
_VOWELS = {"ru": "аеёиоуыэюя", "uk": "аеєиіїоуюя", "tr": "aeıioöuüâîû"}
_STRESS_JUST_BEFORE = re.compile(r"(?:[ts]ions?|ics?|[ct]ial|[ct]ious)$")
_STRESSED_ENDING = re.compile(r"(?:ee|eer|ese|ette|oon|esque)s?$")


@cache
def _dictionary() -> bytes:
    return PATTERNS.read_bytes()


@lru_cache(maxsize=1 << 17)
def stress_pattern(word: str) -> str:
    """A digit for each syllable of an English word or phrase: "butter" is "10"."""
    if " " in word.strip():
        return "".join(map(stress_pattern, word.split()))
    return _look_up(word) or _by_rule(word)


def has_syllables(language: str) -> bool:
    return language == ENGLISH or language in _VOWELS


def syllables(item: str, language: str) -> int | None:
    """How many a word, a phrase or a list has. None if the language's are not known."""
    if language != ENGLISH:
        return sum(map(item.count, _VOWELS[language])) if language in _VOWELS else None
    return sum(
        len(stress_pattern(word)) for word in item.replace(",", " ").replace("-", " ").split()
    )


def length(item: str, language: str) -> tuple[int, str]:
    """The length and its unit: "syllables", or "letters" where syllables are not known."""
    if has_syllables(language):
        return syllables(item, language) or 1, "syllables"
    return sum(map(str.isalnum, item)) or 1, "letters"


def compared_lengths(items: Sequence[str], language: str) -> str:
    lengths = ", ".join(f"{item} {length(item, language)[0]}" for item in items)
    return f"{length(items[0], language)[1]}: {lengths}"


def _look_up(word: str) -> str:
    """A binary search in the file's bytes, so that nothing has to be parsed first."""
    data, key = _dictionary(), f"{word} ".encode()

    def line_at(place: int) -> bytes:
        return data[data.rfind(b"\n", 0, place) + 1 : data.find(b"\n", place)]

    line = line_at(bisect_left(range(len(data) - 1), key, key=line_at))
    return line[len(key) :].decode() if line.startswith(key) else ""


def _by_rule(word: str) -> str:
    spoken = unaccented(_SILENT_ENDING.sub("", word))
    syllables = max(len(_NUCLEUS.findall(spoken)), 1)
    after = 0 if _STRESSED_ENDING.search(word) else 1 if _STRESS_JUST_BEFORE.search(word) else 2
    after = min(after, syllables - 1)
    return "0" * (syllables - after - 1) + "1" + "0" * after
