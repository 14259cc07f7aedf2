"""Finds the columns of a table that hold pairs of words, and reads their counts."""

import re

from binolex.corpus.inputs.files import TextFile
from binolex.corpus.inputs.tables import IsHeader, Table, find_header, read_one_column, read_table
from binolex.errors import InputError
from binolex.text.items import can_be_item
from binolex.text.typed_pairs import split_items

_WORD_COLUMNS = [
    tuple(pair.split())
    for pair in (
        "form_a form_b",  # of a saved list, whose a and b are only the lemmas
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
    "list",
    "binomials",
    "pairs",
    "ngram",
    "n_gram",
    "trigram",
)
_WANTED = "two word columns (a and b) or a column of phrases (phrase)"
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?:[,.' \u00a0\u202f’]\d{3})+")


def pair_header(named: tuple[str, ...]) -> IsHeader:
    return lambda names: bool(_pick(names, named))


def _pick(names: list[str], named: tuple[str, ...]) -> tuple[str, ...]:
    options = [named] if named else [*_WORD_COLUMNS, *((name,) for name in _PHRASE_COLUMNS)]
    return next((option for option in options if set(option) <= set(names)), ())


def find_pairs(file: TextFile, named: tuple[str, ...]) -> tuple[Table, tuple[int, ...]]:
    if not named and not find_header(file.head.split("\n"), pair_header(named)):
        lines = file.first_lines()
        if lines and all(_is_phrase(line.strip(' ",;\t')) for line in lines):
            return read_one_column(file, "phrase"), (0,)
    wanted = " and ".join(map(repr, named)) or _WANTED
    table = read_table(file, pair_header(named), wanted, see="columns")
    return table, tuple(map(table.names.index, _pick(table.names, named)))


def _is_phrase(line: str) -> bool:
    items, role = split_items(line)
    return role is not None and "\t" not in line and all(map(can_be_item, items))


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
