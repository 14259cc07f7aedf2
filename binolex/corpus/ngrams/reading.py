"""Reads the "word and word" lines of Web 1T, Google Books and plain tables of counts."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain

from binolex import limits
from binolex.corpus.inputs.files import TextFile
from binolex.corpus.inputs.pair_columns import find_pairs, parse_count
from binolex.corpus.inputs.tables import read_without_header
from binolex.errors import InputError

# Three words as spelled, their count and their years. Plain, since there are millions.
Trigram = tuple[str, str, str, int, str]

_LAYOUTS = {
    "google-2020": re.compile(r"\d{3,4},\d{1,15},\d+(?:\t\d{3,4},\d{1,15},\d+)*"),
    "google-2012": re.compile(r"\d{3,4}\t\d{1,15}\t\d+"),
    "google-2009": re.compile(r"\d{3,4}\t\d{1,15}\t\d+\t\d+"),
    "counts": re.compile(r"\d{1,15}"),
}
_YEARS = range(1400, 2200)
_TAIL_CHARACTERS = 50_000  # enough to hold a line with every year

_COUNT_COLUMNS = ("frequency", "freq", "n", "match_count", "hits")
_PHRASE_AND_COUNT = re.compile(r'"?\S+ \S+ [^\s,;]+"?([,;])\s*\d+\s*')


def layout_of(file: TextFile) -> str | None:
    ngram, _, rest = next(iter(file.first_lines(5)), "").rstrip().partition("\t")
    fits = (name for name, layout in _LAYOUTS.items() if layout.fullmatch(rest))
    return next(fits, None) if " " in ngram else None


def read_published(
    file: TextFile, layout: str, joiners: Iterable[str]
) -> Iterator[tuple[Iterator[Trigram], list[str]]]:
    """For each block of the file, its trigrams, and n-grams that show how far it reaches."""
    spellings = "|".join(s for word in joiners for s in (word, word.capitalize(), word.upper()))
    # Starting at the conjunction lets the search skip other lines without reading them.
    middle = re.compile(rf" ({spellings}) +([^\s_]+) *(?:\t([^\n]*)|$)", re.MULTILINE)
    first, held = file.first_lines(5)[0], ""
    for block in chain(file.blocks(), ["\n"]):
        text, _, held = (held + block).rpartition("\n")
        if len(held) > limits.LINE_CHARACTERS:
            raise InputError(
                f"the line runs past {limits.LINE_CHARACTERS:,} characters.", file.block_line
            )
        last = text[-_TAIL_CHARACTERS:].rstrip().rpartition("\n")[2] or first
        ends = [line.partition("\t")[0] for line in (first, last)]
        yield _trigrams(text, middle, layout, file.block_line), ends


def _trigrams(text: str, middle: re.Pattern[str], layout: str, line: int) -> Iterator[Trigram]:
    expected, dated = _LAYOUTS[layout], layout != "counts"
    for match in middle.finditer(text):
        start = match.start()
        first = text[text.rfind("\n", 0, start) + 1 : start].strip()
        # A longer n-gram, or a tagged line, counts the same text again.
        if " " in first or "_" in first:
            continue
        rest = (match[3] or "").rstrip()
        numbers = rest.replace("\t", ",").split(",")
        if not expected.fullmatch(rest) or (dated and int(numbers[0]) not in _YEARS):
            raise InputError(
                f"the words need {'year, count and volumes' if dated else 'a count'} next, "
                f"as in the first line, not {rest[:40]!r}. Check the order of the columns.",
                line + text.count("\n", 0, start),
            )
        if layout == "google-2020":
            count, years = sum(map(int, numbers[1::3])), "[" + rest.replace("\t", "],[") + "]"
        elif dated:
            count, years = int(numbers[1]), f"[{numbers[0]},{int(numbers[1])},{numbers[-1]}]"
        else:
            count, years = int(rest), ""
        yield first, match[1], match[2], count, years


def read_counts(file: TextFile, roles: Mapping[str, str]) -> Iterator[Trigram]:
    """A plain table has a phrase or two words in a row, with the count of one order or of both."""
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
