"""What a store knows of the order that a draft has, against the best other order."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from binolex.analysis.example import Example, example
from binolex.checking.context import Candidate
from binolex.checking.style import Style
from binolex.counts.marks import Marks
from binolex.counts.shares import Tally
from binolex.counts.strata import Balanced, balanced
from binolex.counts.text import Arrangement
from binolex.counts.words import WordCounts
from binolex.ordering.asking import in_batches
from binolex.ordering.lists import MOST_ITEMS, ListRanker, Ranking
from binolex.ordering.routing import Router
from binolex.records import Words
from binolex.store.file.opening import open_store
from binolex.store.select.selection import Counted, Selection
from binolex.store.select.subcorpus import pooled
from binolex.text.typed_pairs import read_items

_MOST_REMEMBERED = 200_000  # answers, since a language server may run for weeks


class Question(NamedTuple):
    items: Words  # names have their capitals
    role: str

    @classmethod
    def of(cls, found: Candidate) -> "Question":
        return cls(found.written if found.pos == "PROPN" else found.items, found.role)


class Usage(NamedTuple):
    """In the counts, "ab" is the draft's order and "ba" the best other one."""

    order: Arrangement  # that other one: for each place, the number of the draft's item
    tally: Tally
    uses: Balanced
    as_spelled: Balanced
    share: float  # the model's probability of the draft's order
    other_probability: float  # and of the other one, which in a list is not all the rest


class Known(NamedTuple):
    """Of items that the store has together."""

    uses: int  # in any order
    in_order: int  # in the draft's
    usage: Usage | None = None  # None if most of them have the draft's order


class Consultants(ExitStack):
    """One for each store that is asked. A house style's store takes the place of the starter."""

    def __init__(self, selection: Selection) -> None:
        super().__init__()
        self._selection = selection
        self.by_store: dict[Path, Consultant] = {}

    def for_style(self, style: Style) -> "Consultant":
        given = self._selection.store
        path = (given.is_starter and style.store_path) or given.path
        if path not in self.by_store:
            store = given if path == given.path else self.enter_context(open_store(path))
            self.by_store[path] = Consultant(replace(self._selection, store=store))
        return self.by_store[path]


class Consultant:
    """It goes by usage alone, since a writer may as well go down a scale as up it."""

    def __init__(self, selection: Selection) -> None:
        self._selection = selection.joined_by("and")
        self._routers: dict[str, Router | None] = {
            "and": (router := Router(self._selection, None, with_scales=False))
        }
        self._rankers: dict[str, ListRanker] = {}
        self.language, self._balance = router.language, router.plain.model.balance
        self.has_groups = self._balance.by is not None
        self.words = router.plain.counts.subcorpus.words
        self._finder = router.plain.counts.finder
        self._frequencies = WordCounts(self._selection)
        self._marks = Marks(selection.store, self.language)
        self._known: dict[Question, Known | None] = {}

    def known(self, found: Iterable[Candidate]) -> dict[Candidate, Known]:
        """Of those whose items the store has together. The answers are kept for the next draft."""
        questions = {candidate: Question.of(candidate) for candidate in found}
        if len(self._known) > _MOST_REMEMBERED:
            self._known.clear()
        alike = defaultdict(list)
        for question in sorted(set(questions.values()) - self._known.keys()):
            alike[question.role, len(question.items) > 2].append(question)
        for (role, are_lists), asked in alike.items():
            for batch in in_batches(asked):
                router = self._router(role)
                answers = self._answers(router, batch, are_lists) if router else {}
                self._known |= {question: answers.get(question) for question in batch}
        return {own: known for own, asked in questions.items() if (known := self._known[asked])}

    def is_marked_free(self, items: Words) -> bool:
        """Whether the store's owner has marked them as right in both orders."""
        if not self._marks:
            return False
        (identified,) = self._finder.identify([items])
        return self._marks.status(items, identified.lemmas) == "in both orders"

    def frequency(self, item: str) -> int:
        """0 for a phrase, or a word that has no count."""
        return self._frequencies.count(item) or 0

    def example(self, question: Question) -> Example | None:
        is_counted = self._router(question.role) and len(question.items) <= MOST_ITEMS
        joined = self._selection.joined_by(question.role)
        return example(joined, question.items) if is_counted else None

    def _router(self, role: str) -> Router | None:
        """None if the store's text was not searched for this conjunction."""
        if role not in self._routers:
            joined = self._selection.joined_by(role)
            is_counted = pooled(joined, Counted(role).needs).count_documents(1)
            self._routers[role] = Router(joined, None, with_scales=False) if is_counted else None
        return self._routers[role]

    def _answers(
        self, router: Router, questions: list[Question], are_lists: bool
    ) -> dict[Question, Known]:
        """Most items never met before, or have their usual order, and that is quick to know."""
        read = {own: read_items(own.items, self.language) for own in questions}
        usable = [q for q, own in read.items() if not own.problem and len(own.items) <= MOST_ITEMS]
        counts, answers, doubtful = router.plain.counts, {}, []
        is_whole = self._selection == self._selection.whole()
        identified = counts.finder.identify([read[question].items for question in usable])
        for question, own in zip(usable, identified, strict=True):
            uses = own.plain_uses + own.other_uses
            if is_whole and counts.is_text and 2 * own.uses_in_order > uses:
                answers[question] = Known(uses, own.uses_in_order)
            elif own.is_stored or not counts.is_text:
                doubtful.append(question)
        usages = (self._of_lists if are_lists else self._of_pairs)(router, doubtful)
        return answers | {asked: Known(own.tally.total, own.tally.ab, own) for asked, own in usages}

    def _balanced(self, tallies: list[Tally]) -> list[Balanced]:
        return balanced(self._selection.store, self._balance, tallies)

    def _of_pairs(
        self, router: Router, questions: list[Question]
    ) -> Iterator[tuple[Question, Usage]]:
        replies = router.replies([read_items(own.items, self.language) for own in questions])
        own = self._balanced([reply.seen.own for reply in replies])
        spelled = self._balanced([reply.seen.by_form for reply in replies])
        for question, reply, uses, as_spelled in zip(questions, replies, own, spelled, strict=True):
            share, tally = reply.prediction.p_ab, reply.seen.own
            if tally.total:
                yield question, Usage((1, 0), tally, uses, as_spelled, share, 1 - share)

    def _of_lists(
        self, router: Router, questions: list[Question]
    ) -> Iterator[tuple[Question, Usage]]:
        if not questions:
            return
        if (role := questions[0].role) not in self._rankers:
            self._rankers[role] = ListRanker(self._selection.joined_by(role), None, False)
        rankings = self._rankers[role].rank([own.items for own in questions])
        for question, ranking in zip(questions, rankings, strict=True):
            if ranking.whole:
                yield question, self._of_list(question, ranking)

    def _of_list(self, question: Question, ranking: Ranking) -> Usage:
        given = ranking.row_of(question.items)
        other = next(row for row in ranking.best(2) if row.items != given.items)
        arranged = (tuple(map(ranking.typed.index, row.items)) for row in (given, other))
        tally = _against(*(ranking.whole.get(order, Tally()) for order in arranged))
        (uses,) = self._balanced([tally])
        return Usage(
            order=tuple(map(question.items.index, other.items)),
            tally=tally,
            uses=uses,
            as_spelled=uses,
            share=given.probability,
            other_probability=other.probability,
        )


def _against(one: Tally, other: Tally) -> Tally:
    """Each has the uses of one order of a list against all the rest. This leaves out the rest."""
    ours = [own._replace(ba=0, count_ba=0) for own in one.by_document if own.ab]
    theirs = [own._replace(ba=0, count_ba=0).turned() for own in other.by_document if own.ab]
    return replace(
        other.turned(),
        ab=one.ab,
        weight_ab=one.weight_ab,
        documents_ab=one.documents_ab,
        by_document=ours + theirs,
    )
