"""A user's sheet of word pairs: two word columns, or one column of phrases."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from binolex.corpus.files import TextFile
from binolex.corpus.inputs import StrPath
from binolex.corpus.readers.items import field_name
from binolex.corpus.spelling import normalise
from binolex.corpus.tables import Table, find_header, read_headless, read_table, read_without_header
from binolex.corpus.workbooks import open_sheet
from binolex.errors import InputError

_WORD_COLUMNS = [
    tuple(pair.split())
    for pair in (
        *("a b", "word1 word2", "word_1 word_2", "word_a word_b", "worda wordb", "w1 w2"),
        *("first second", "first_word second_word", "first_form second_form"),
    )
]
_PHRASE_COLUMNS = (
    "phrase",
    "binomial",
    "pair",
    "expression",
    "phrases",
    "binomials",
    "pairs",
    "ngram",
    "n_gram",
    "trigram",
)
_PHRASE = re.compile(r"(?i)\s*(\S+)\s+(and|or|nor|&)\s+(\S+)\s*")
_WANTED = "two word columns (a and b) or a column of phrases (phrase); name others with --columns"
_COUNT_COLUMNS = ("frequency", "freq", "n", "match_count", "hits")
_PHRASE_AND_COUNT = re.compile(r'"?\S+ \S+ [^\s,;]+"?([,;])\s*\d+\s*')
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?:[,.' \u00a0\u202f’]\d{3})+")


@dataclass(frozen=True)
class SheetRow:
    line: int
    a: str
    b: str
    conjunction: str  # empty unless the row is a phrase
    cells: list[str]


@dataclass(frozen=True)
class Sheet:
    path: Path
    header: list[str]
    rows: list[SheetRow]
    word_columns: tuple[int, ...]

    def column(self, name: str) -> int | None:
        names = list(map(field_name, self.header))
        return names.index(field_name(name)) if field_name(name) in names else None

    def counts(self, row: SheetRow) -> tuple[int, int] | None:
        """The row's count_ab and count_ba, or None where both cells are empty."""
        columns = [self.column("count_ab"), self.column("count_ba")]
        cells = [row.cells[column].strip() for column in columns if column is not None]
        if len(cells) < 2:
            raise InputError(
                f"it needs the columns count_ab and count_ba, but has {', '.join(self.header)}.",
                file=str(self.path),
            )
        if not any(cells):
            return None
        try:
            return parse_count(cells[0], row.line), parse_count(cells[1], row.line)
        except InputError as error:
            raise error.in_file(self.path) from error


def parse_count(cell: str, line: int) -> int:
    # A count is whole, so a mark before exactly three digits can only group thousands.
    cell = cell.strip()
    plain = re.sub(r"[^\d-]", "", cell) if _GROUPED.fullmatch(cell) else cell.replace(",", ".")
    try:
        number = float(plain)
    except ValueError:
        number = -1
    if not (0 <= number < 1e15 and float(number).is_integer()):
        raise InputError(f"{cell!r} is not a count. Write a whole number, 0 or more.", line)
    return int(number)


def sheet_rows(file: TextFile) -> Iterator[tuple[int, str, str, str, dict[str, str]]]:
    """Each row's line, first word, conjunction if it is given, second word and cells."""
    lines = file.first_lines(5)
    if lines and (bare := _PHRASE_AND_COUNT.fullmatch(lines[0])):
        chosen: tuple[int, ...]
        table, chosen = read_without_header(file, ["phrase", "count"], bare[1]), (0,)
    elif lines and re.match(r"\s*\d+[\t,; ]+\w+ \w+ \w+", lines[0]):
        raise InputError("the count comes before the words. Put it after them, or add a header.", 1)
    else:
        table, chosen = _find_pairs(file, ())
    names = ["count" if name in _COUNT_COLUMNS else name for name in table.names]
    if not {"count", "count_ab"} & set(names):
        raise InputError("it needs a column named count, or count_ab and count_ba.", 1)
    for line, cells in table.rows:
        named, words = (
            dict(zip(names, cells, strict=True)),
            " ".join(cells[n] for n in chosen).split(),
        )
        if len(words) == 2 == len(chosen):
            yield line, words[0], named.get("conjunction", "").strip(), words[1], named
        elif len(words) == 3 and len(chosen) == 1:
            yield line, words[0], words[1], words[2], named


def read_sheet(path: StrPath, columns: tuple[str, ...] = (), encoding: str | None = None) -> Sheet:
    """`columns` names the two word columns, or the one of phrases, if they have unusual names."""
    with open_sheet(Path(path), encoding) as file:
        table, chosen = _find_pairs(file, tuple(map(field_name, columns)))
        rows = [SheetRow(line, *_words(cells, chosen), cells) for line, cells in table.rows]
        if not rows:
            raise InputError("it has no rows of words.")
    return Sheet(Path(path), table.header, rows, chosen)


def _find_pairs(file: TextFile, named: tuple[str, ...]) -> tuple[Table, tuple[int, ...]]:
    options = [named] if named else [*_WORD_COLUMNS, *((name,) for name in _PHRASE_COLUMNS)]

    def pick(names: list[str]) -> tuple[str, ...]:
        return next((option for option in options if set(option) <= set(names)), ())

    if not named and not find_header(file.head.split("\n"), lambda names: bool(pick(names))):
        lines = file.first_lines()
        if lines and all(_PHRASE.fullmatch(line.strip(' ",;\t')) for line in lines):
            return read_headless(file, "phrase"), (0,)
    wanted = " and ".join(map(repr, named)) or _WANTED
    table = read_table(file, lambda names: bool(pick(names)), wanted)
    return table, tuple(map(table.names.index, pick(table.names)))


def _words(cells: list[str], chosen: tuple[int, ...]) -> tuple[str, str, str]:
    if len(chosen) == 2:
        return cells[chosen[0]].strip(), cells[chosen[1]].strip(), ""
    phrase = _PHRASE.fullmatch(normalise(cells[chosen[0]]))
    return (phrase[1], phrase[3], phrase[2]) if phrase else (cells[chosen[0]].strip(), "", "")
