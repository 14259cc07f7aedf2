"""Reads a plain table of counts: a phrase or two words, with the count of one order or both."""

import re
from collections.abc import Iterator, Mapping

from binolex.corpus.inputs.files import TextFile
from binolex.corpus.inputs.pair_columns import find_pairs, parse_count
from binolex.corpus.inputs.tables import read_without_header
from binolex.corpus.ngrams.published import Trigram
from binolex.errors import InputError

_COUNT_COLUMNS = ("frequency", "freq", "n", "match_count", "hits")
_PHRASE_AND_COUNT = re.compile(r'"?\S+ \S+ [^\s,;]+"?([,;])\s*\d+\s*')


def read_counts(file: TextFile, roles: Mapping[str, str]) -> Iterator[Trigram]:
    two_sided: set[tuple[str | None, ...]] = set()
    for line, (first, between, second), cells in _rows(file):
        joiner = between or next(iter(roles))
        if "count_ba" in cells:
            ab, ba, when = cells.get("count_ab"), cells["count_ba"], cells.get("year")
            if (second, joiner, first, ba, ab, when) in two_sided:
                continue  # the same pair, listed from its other side
            two_sided.add((first, joiner, second, ab, ba, when))
        year = parse_count(cells["year"], line) if cells.get("year") else None
        for column in ("count", "count_ab", "count_ba"):
            if cells.get(column) and joiner.lower() in roles:
                one, two = (second, first) if column == "count_ba" else (first, second)
                count = parse_count(cells[column], line)
                yield one, joiner, two, count, "" if year is None else f"[{year},{count},0]"


def _rows(file: TextFile) -> Iterator[tuple[int, list[str], dict[str, str]]]:
    """Each row's line, its two words around the conjunction if one is given, and its cells."""
    lines = file.first_lines(5)
    if lines and (bare := _PHRASE_AND_COUNT.fullmatch(lines[0])):
        chosen: tuple[int, ...]
        table, chosen = read_without_header(file, ["phrase", "count"], bare[1]), (0,)
    elif lines and re.match(r"\s*\d+[\t,; ]+\w+ \w+ \w+", lines[0]):
        raise InputError("the count comes before the words. Put it after them, or add a header.", 1)
    else:
        table, chosen = find_pairs(file, ())
    names = ["count" if name in _COUNT_COLUMNS else name for name in table.names]
    if not {"count", "count_ab"} & set(names):
        raise InputError("it needs a column named count, or count_ab and count_ba.", 1)
    for line, cells in table.rows:
        named = dict(zip(names, cells, strict=True))
        words = " ".join(cells[n] for n in chosen).split()
        if len(words) == 2 == len(chosen):
            yield line, [words[0], named.get("conjunction", "").strip(), words[1]], named
        elif len(words) == 3 and len(chosen) == 1:
            yield line, words, named
