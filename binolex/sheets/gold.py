"""Counts of both orders from a sheet, to fit a model on or to score it against."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from binolex.errors import InputError
from binolex.paths import StrPath
from binolex.records import WordPair
from binolex.sheets.pairs import read_sheet
from binolex.text.languages import ENGLISH
from binolex.text.typed_pairs import typed_item


@dataclass(frozen=True)
class Gold:
    name: str
    counts: dict[WordPair, tuple[int, int]]  # each pair in alphabetical order
    path: Path | None = None  # None for a corpus

    def is_called(self, name: str) -> bool:
        return name == self.name or (self.path is not None and Path(name).name == self.path.name)

    @cached_property
    def shares(self) -> dict[WordPair, float]:
        return {pair: ab / (ab + ba) for pair, (ab, ba) in self.counts.items() if ab + ba}


def read_gold(path: StrPath, name: str = "", language: str = ENGLISH) -> Gold:
    sheet = read_sheet(path).in_language(language)
    rows = set()  # a pair listed twice, either way round, counts once
    for row in sheet.rows:
        counts = sheet.counts(row)
        a, b = typed_item(row.a, language), typed_item(row.b, language)
        if counts and not (a and b):
            raise InputError("the row has counts but not two words. Mend it.", row.line, str(path))
        if counts and a != b:
            rows.add((a, b, *counts) if a < b else (b, a, *counts[::-1]))
    return Gold(name, summed(rows), Path(path))


def summed(rows: Iterable[tuple[str, str, int, int]]) -> dict[WordPair, tuple[int, int]]:
    found: dict[WordPair, tuple[int, int]] = {}
    for a, b, ab, ba in rows:
        before = found.get((a, b), (0, 0))
        found[a, b] = (before[0] + ab, before[1] + ba)
    return dict(sorted(found.items()))
