"""Reads the "word and word" lines of Web 1T and Google Books files."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from binolex import limits
from binolex.corpus.inputs.files import TextFile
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
