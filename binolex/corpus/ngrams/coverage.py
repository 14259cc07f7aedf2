"""Which n-grams the loaded files of a set would have listed, had they been common enough."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import asdict, dataclass

_GOOGLE_2020 = re.compile(r"3-(\d{5})-of-(\d{5})")
_GOOGLE_2012 = re.compile(r"googlebooks-.*-3gram-2012\d{4}-(\w+)")
_WEB_1T = re.compile(r"3gm-(\d{4})")
PUBLISHED_CUTOFF = 40
_LAST = "\U0010ffff"


@dataclass(frozen=True)
class Shard:
    """One file. Google's 2012 set is split by first letters, and the others into sorted ranges."""

    cutoff: int
    first: str = ""
    last: str = _LAST
    prefix: str | None = None
    number: int | None = None
    is_table: bool = False

    @classmethod
    def of(cls, name: str, first: str, last: str, layout: str, least: int) -> "Shard":
        """`first` and `last` are the extremes of its lines, and `least` is its smallest count."""
        if layout == "google-2009" or "-20090715-" in name:
            # An n-gram may be in any of the set's files, so one covers nothing but what it lists.
            return cls(PUBLISHED_CUTOFF, prefix="")
        if match := _GOOGLE_2012.search(name):
            return cls(PUBLISHED_CUTOFF, prefix=match[1])
        if match := _GOOGLE_2020.search(name) or _WEB_1T.search(name):
            number = int(match[1])
            final = match.re is _GOOGLE_2020 and number == int(match[2]) - 1
            return cls(
                PUBLISHED_CUTOFF, first if number else "", _LAST if final else last, number=number
            )
        # A file with years under another name may be any part of a set. A plain table is whole.
        has_years = layout.startswith("google")
        return cls(PUBLISHED_CUTOFF, first, last) if has_years else cls(least, is_table=True)

    def as_json(self) -> str:
        return json.dumps(asdict(self))


class NgramCoverage:
    def __init__(self, stored: Iterable[str]) -> None:
        shards = [Shard(**json.loads(shard)) for shard in stored]
        # A table is a whole set alone, but says nothing of the files that a published set lacks.
        shards = [shard for shard in shards if not shard.is_table] or shards
        self.cutoff = max((shard.cutoff for shard in shards), default=0)
        self._prefixes = {shard.prefix for shard in shards}
        starts = {shard.number: shard.first for shard in shards if shard.number is not None}
        self._ranges: list[tuple[str, str]] = []
        for shard in sorted((s for s in shards if s.prefix is None), key=lambda s: s.first):
            # Nothing lies between a file and the next one of its set.
            following = "" if shard.number is None else starts.get(shard.number + 1, "")
            last = max(shard.last, following)
            if self._ranges and shard.first <= self._ranges[-1][1]:
                self._ranges[-1] = self._ranges[-1][0], max(last, self._ranges[-1][1])
            else:
                self._ranges.append((shard.first, last))
        self.is_complete = self._ranges == [("", _LAST)]

    def covers(self, ngram: str) -> bool:
        place = bisect_right(self._ranges, (ngram, _LAST))
        if place and ngram <= self._ranges[place - 1][1]:
            return True
        one, two = ngram[0].lower(), ngram[1].lower()
        letters = "abcdefghijklmnopqrstuvwxyz"
        if one not in letters:
            return "other" in self._prefixes
        return one + (two if two in letters else "_") in self._prefixes


def casing_of(word: str) -> str:
    return "l" if word.islower() else "U" if word.isupper() and len(word) > 1 else "T"


def spelled(first: str, joiner: str, second: str, casing: str) -> str:
    cases = {"l": str.lower, "T": str.capitalize, "U": str.upper}
    return " ".join(
        cases[case](word) for word, case in zip((first, joiner, second), casing, strict=True)
    )
