"""Scores the true words of a file of gaps."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from binolex.arrays import Floats
from binolex.corpus.inputs.files import open_text
from binolex.corpus.inputs.tables import read_table
from binolex.errors import InputError
from binolex.paths import StrPath
from binolex.store.select.selection import Selectable
from binolex.text.spelling import typed_word
from binolex.usage.contexts import PADDING
from binolex.usage.experts import filler_probabilities
from binolex.usage.gaps import Gap
from binolex.usage.model import UsageModel, usage_model
from binolex.usage.queries.typed import Typed, typed_forms


@dataclass(frozen=True)
class GapRow:
    left: str
    word: str
    right: str
    others: dict[str, str]  # the file's other columns


@dataclass(frozen=True)
class FilledGap:
    """A row of a file of gaps, with how likely the model finds its true word."""

    left: str
    word: str
    right: str
    probability: float  # for a word seen less than twice, that of all such words together
    rank: int
    best: str
    others: dict[str, str]


def read_gaps(path: StrPath) -> list[GapRow]:
    """A table with the columns left, word and right, each row a whole sentence."""
    names = ("left", "word", "right")
    with open_text(Path(path)) as file:
        table = read_table(file, lambda found: set(names) <= set(found), "left, word and right")
        columns = [table.names.index(name) for name in names]
        rows = []
        for line, cells in table.rows:
            left, word, right = (cells[column] for column in columns)
            if len(word.split()) != 1:
                raise InputError(f"the gap must hold one word, not {word!r}. Mend the row.", line)
            others = {
                name: cells[n] for n, name in enumerate(table.header) if name and n not in columns
            }
            rows.append(GapRow(left, word, right, others))
        if not rows:
            raise InputError("it has no rows of gaps.")
    return rows


def encode_gaps(model: UsageModel, rows: list[GapRow]) -> list[Gap]:
    return [_encode_gap(model, row) for row in rows]


def _encode_gap(model: UsageModel, row: GapRow) -> Gap:
    left, right = (
        typed_forms(model.knows, f"{row.left} _")[:-1],
        typed_forms(model.knows, row.right),
    )
    sentence = Typed([*left, typed_word(row.word), *right], True, True)
    return Gap(sentence.symbols(model), len(left) + PADDING)


def true_word(gap: Gap, chances: Floats) -> tuple[float, int]:
    """The probability and the rank of the word that stood in the gap."""
    chance = chances[min(gap.sentence.words[gap.position], len(chances) - 1)]
    # Among equals it takes the middle rank, so that a model cannot gain by ties.
    return float(chance), int((chances > chance).sum() + ((chances == chance).sum() + 1) // 2)


def fill_gaps(store: Selectable, path: StrPath) -> Iterator[FilledGap]:
    """For each row of a file of gaps, how likely the model finds the true word."""
    model = usage_model(store)

    def filled(row: GapRow, gap: Gap, chances: Floats) -> FilledGap:
        best = model.words[int(chances[:-1].argmax())]
        return FilledGap(row.left, row.word, row.right, *true_word(gap, chances), best, row.others)

    rows = read_gaps(path)
    gaps = encode_gaps(model, rows)
    return map(filled, rows, gaps, filler_probabilities(model, gaps))
