"""What fits a gap, and the contexts that the answer rests on."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from binolex.arrays import Floats, largest
from binolex.corpus.inputs.files import open_text
from binolex.corpus.inputs.paths import StrPath
from binolex.corpus.inputs.tables import read_table
from binolex.counts.capitals import Capitals
from binolex.errors import InputError, check_optional_number
from binolex.store.scope import text_scope
from binolex.store.selection import Selectable, selection_of, store_of
from binolex.text.spelling import typed_word
from binolex.usage.blocking import QUERY_EFFORT, nearest
from binolex.usage.contexts import ANY, PADDING, as_pattern, contexts_at, spell
from binolex.usage.gaps import Gap
from binolex.usage.model import UNKNOWN, UsageModel, usage_model
from binolex.usage.queries.typed import Typed, read_gap, read_with_gap, typed_forms
from binolex.usage.selected_text import whole_text

_CONTEXTS_SHOWN = 2


@dataclass(frozen=True)
class Filler:
    """A word that fits a gap."""

    word: str
    probability: float
    seen: (
        int  # in exactly this context, as far as the model's window goes, in all the selected text
    )
    contexts: str  # the nearest in which the word was seen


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


def fill(store: Selectable, sentence: str, *, limit: int | None = 10) -> list[Filler]:
    """The likeliest fillers. Over all of them the probabilities sum to 1."""
    check_optional_number("limit", limit, 0)
    model = usage_model(store)
    gap = read_gap(model, sentence)
    chances = model.probabilities(gap)
    query = gap.context(model.window.offsets)
    found = nearest(model.index, query, effort=QUERY_EFFORT)
    fillers = model.index.text.words[found.positions]
    exact = exact_fillers(store, read_with_gap(model.knows, sentence))
    contexts = np.where(
        query.words == ANY, ANY, contexts_at(model.index.text.words, found.positions, model.window)
    )
    rows, capitals = [], Capitals(store_of(store), model.language)
    for word in (largest(chances[1:], limit) + 1).tolist():
        if word == len(chances) - 1:
            rows.append(Filler(UNKNOWN, float(chances[word]), 0, ""))
            continue
        near = dict.fromkeys(
            spell(model.words, c, model.window) for c in contexts[fillers == word][:20]
        )
        shown = " | ".join(list(near)[:_CONTEXTS_SHOWN])
        spelled = model.words[word]
        rows.append(Filler(capitals.of(spelled), float(chances[word]), exact[spelled], shown))
    return rows


def exact_fillers(store: Selectable, typed: Typed) -> Counter[str]:
    scope, window = text_scope(selection_of(store)), usage_model(store).window
    text = whole_text(scope)
    gaps = text.gaps(as_pattern(typed.context_in(text, scope.language, window), window))
    words, counts = (column.tolist() for column in np.unique(text.take(gaps), return_counts=True))
    return Counter(dict(zip(map(text.words.__getitem__, words), counts, strict=True)))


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
    model.panel.prepare(gaps := [_encode_gap(model, row) for row in rows])
    return gaps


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

    def filled(row: GapRow, gap: Gap) -> FilledGap:
        chances = model.probabilities(gap)
        best = model.words[int(chances[:-1].argmax())]
        return FilledGap(row.left, row.word, row.right, *true_word(gap, chances), best, row.others)

    rows = read_gaps(path)
    return map(filled, rows, encode_gaps(model, rows))
