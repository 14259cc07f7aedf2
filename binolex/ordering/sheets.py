"""Answers a user's sheet, whose rows may be pairs or lists, with any conjunction."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from binolex.errors import RequestError
from binolex.ordering.asking import in_batches
from binolex.ordering.lists import MOST_ITEMS, ListRanker, Ranking
from binolex.ordering.norms import Norms, norms
from binolex.records import WordPair
from binolex.sheets.counted import for_row
from binolex.sheets.pairs import Sheet, SheetRow
from binolex.store.select.selection import Selectable, Selection, selection_of
from binolex.store.select.subcorpus import pooled
from binolex.text.typed_pairs import as_typed, read_items, split_items


class _Question(NamedTuple):
    row: SheetRow
    items: list[str]
    selection: Selection  # which counts as the row says

    @property
    def pair(self) -> WordPair:
        return (self.items[0], self.items[1]) if len(self.items) == 2 else (self.row.a, self.row.b)


def sheet_norms(store: Selectable, sheet: Sheet, *, model: str | None = None) -> Iterator[Norms]:
    """One for each row. For a list, "ab" is the order in its cell, and "ba" all the others."""
    selection = selection_of(store)
    norms(selection, (), model=model)  # a fault of the selection or the model is no row's own
    language = pooled(selection).language

    def question(row: SheetRow) -> _Question:
        items, role = [row.a, row.b], row.conjunction or None
        if not row.b and len(sheet.word_columns) == 1:
            items, role = split_items(row.a, language)
        return _Question(row, items, for_row(selection, sheet, row, role))

    def answers() -> Iterator[Norms]:
        for batch in in_batches(map(question, sheet.rows)):
            alike = defaultdict(list)
            for own in batch:
                alike[own.selection, len(own.items) > 2].append(own)
            found = {kind: iter(_answers(kind[0], own, model)) for kind, own in alike.items()}
            for own in batch:
                answer = next(found[own.selection, len(own.items) > 2])
                typed = own.row.cells[sheet.word_columns[0]]
                if len(own.items) == 1:
                    answer = replace(answer, note="it has one item, and needs two or more")
                yield replace(answer, ordered=answer.ordered and as_typed(answer.ordered, typed))

    return answers()


def _answers(selection: Selection, questions: list[_Question], model: str | None) -> list[Norms]:
    """The questions share one selection, and are all lists or all pairs."""
    try:
        if len(questions[0].items) > 2:
            return _of_lists(selection, questions, model)
        return list(norms(selection, (own.pair for own in questions), model=model))
    except RequestError as error:
        return [Norms(own.row.a, own.row.b, note=str(error).removesuffix(".")) for own in questions]


def _of_lists(selection: Selection, questions: list[_Question], model: str | None) -> list[Norms]:
    ranker, answers = ListRanker(selection, model), []
    for own in questions:
        try:
            answers.append(_of_list(own, *ranker.rank([own.items])))
        except RequestError as error:
            note = str(error).removesuffix(".")
            if len(own.items) > MOST_ITEMS:
                note = f"a list may have at most {MOST_ITEMS} items"
            problem = read_items(own.items, ranker.language).problem
            answers.append(Norms(own.row.a, "", note=problem or note))
    return answers


def _of_list(question: _Question, ranking: Ranking) -> Norms:
    (best,), given = ranking.best(1), ranking.row_of(question.items)
    total = sum(tally.ab for tally in ranking.whole.values())
    return Norms(
        a=question.row.a,
        b="",
        preferred=best.items[0],
        p_ab=given.probability,
        count_ab=given.count,
        count_ba=None if given.count is None else total - given.count,
        documents=max((tally.documents for tally in ranking.whole.values()), default=0),
        model=ranking.model,
        note=ranking.unseen.note if not total else "",
        ordered=best.ordered,
        headline=best.headline,
    )
