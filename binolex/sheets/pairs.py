"""A user's sheet of word pairs: two word columns, or one column of phrases."""

from dataclasses import dataclass, replace
from pathlib import Path

from binolex.corpus.inputs.pair_columns import find_pairs, pair_header, parse_count
from binolex.corpus.inputs.tables import open_sheet
from binolex.errors import InputError
from binolex.paths import StrPath
from binolex.text.languages import ENGLISH
from binolex.text.spelling import field_name, normalise
from binolex.text.typed_pairs import split_items


@dataclass(frozen=True)
class SheetRow:
    line: int
    a: str
    b: str
    conjunction: str  # empty unless the row is a phrase. One that is a list is all in `a`
    cells: list[str]


@dataclass(frozen=True)
class Sheet:
    """A user's sheet of pairs, with all its columns."""

    path: Path
    header: list[str]
    rows: list[SheetRow]
    word_columns: tuple[int, ...]

    def in_language(self, language: str) -> "Sheet":
        """With its phrases split at that language's conjunctions, where English gave no pair."""
        rows = [
            row
            if row.b
            else SheetRow(row.line, *_words(row.cells, self.word_columns, language), row.cells)
            for row in self.rows
        ]
        return replace(self, rows=rows)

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


def read_sheet(path: StrPath, columns: tuple[str, ...] = (), encoding: str | None = None) -> Sheet:
    """`columns` names the two word columns, or the one of phrases, if they have unusual names."""
    named = tuple(map(field_name, columns))
    with open_sheet(path, pair_header(named), encoding) as file:
        table, chosen = find_pairs(file, named)
        rows = [SheetRow(line, *_words(cells, chosen), cells) for line, cells in table.rows]
        if not rows:
            raise InputError("it has no rows of words.")
    return Sheet(Path(path), table.header, rows, chosen)


def _words(
    cells: list[str], chosen: tuple[int, ...], language: str = ENGLISH
) -> tuple[str, str, str]:
    if len(chosen) == 2:
        return cells[chosen[0]].strip(), cells[chosen[1]].strip(), ""
    items, role = split_items(normalise(cells[chosen[0]]), language)
    if role and len(items) == 2:
        return items[0], items[1], role
    return cells[chosen[0]].strip(), "", ""
