"""What a store knows of the order that a draft has, against the best other order."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from binolex.bundled import STARTER
from binolex.checking.candidates import Candidate
from binolex.checking.style import Style
from binolex.counts.marks import Marks
from binolex.counts.shares import Tally
from binolex.counts.strata import Balanced, balanced
from binolex.ordering.asking import in_batches
from binolex.ordering.knowledge.fitted import FITTED
from binolex.ordering.lists import MOST_ITEMS, ListRanker, Ranking
from binolex.ordering.routing import Router
from binolex.store.file.opening import open_store
from binolex.store.select.selection import Counted, Selection
from binolex.store.select.subcorpus import pooled
from binolex.text.typed_pairs import read_items

Arrangement = tuple[int, ...]  # for each place, the number of the draft's item


_SETTLED_LIST = 0.7  # the least probability of its best order


class Question(NamedTuple):
    items: tuple[str, ...]  # names have their capitals
    role: str

    @classmethod
    def of(cls, found: Candidate) -> "Question":
        return cls(found.written if found.pos == "PROPN" else found.items, found.conjunction[1])


class Usage(NamedTuple):
    """In the counts, "ab" is the draft's order."""

    order: Arrangement
    tally: Tally
    uses: Balanced
    as_spelled: Balanced
    share: float  # the model's, for the draft's order
    strength: float  # the number of observations that the share is worth
    is_marked_free: bool


class Consultants(ExitStack):
    """One for each store that is asked. A house style's store takes the place of the starter."""

    def __init__(self, selection: Selection) -> None:
        super().__init__()
        self._selection = selection
        self.by_store: dict[Path, Consultant] = {}

    def for_style(self, style: Style) -> "Consultant":
        given = self._selection.store
        path = (given.path == STARTER and style.store_path) or given.path
        if path not in self.by_store:
            store = given if path == given.path else self.enter_context(open_store(path))
            self.by_store[path] = Consultant(replace(self._selection, store=store))
        return self.by_store[path]


class Consultant:
    """It goes by usage alone, since a writer may as well go down a scale as up it."""

    def __init__(self, selection: Selection) -> None:
        self._selection = selection.joined_by("and")
        self._routers = {"and": Router(self._selection, None, with_scales=False)}
        plain = self._routers["and"].plain
        self.language, self._balance = plain.counts.language, plain.model.balance
        self.has_groups = self._balance.by is not None
        self.words = plain.counts.subcorpus.words
        self._marks = Marks(selection.store, self.language)
        self._known: dict[Question, Usage | None] = {}

    def usages(self, questions: Sequence[Question]) -> list[Usage | None]:
        """None where the store cannot say. The answers are kept for the next draft."""
        alike = defaultdict(list)
        for question in sorted(set(questions) - self._known.keys()):
            self._known[question] = None
            is_usable = not read_items(question.items, self.language).problem
            if is_usable and len(question.items) <= MOST_ITEMS and self._router(question.role):
                alike[question.role, len(question.items) > 2].append(question)
        for (_, are_lists), asked in alike.items():
            for batch in in_batches(asked):
                self._known.update(self._of_lists(batch) if are_lists else self._of_pairs(batch))
        return [self._known[question] for question in questions]

    def _router(self, role: str) -> Router | None:
        joined = self._selection.joined_by(role)
        if role not in self._routers and pooled(joined, Counted(role).needs).count_documents(1):
            self._routers[role] = Router(joined, None, with_scales=False)
        return self._routers.get(role)

    def _balanced(self, tallies: list[Tally]) -> list[Balanced]:
        return balanced(self._selection.store, self._balance, tallies)

    def _of_pairs(self, questions: list[Question]) -> Iterator[tuple[Question, Usage]]:
        pairs = [read_items(question.items, self.language) for question in questions]
        replies = self._routers[questions[0].role].replies(pairs)
        own = self._balanced([reply.seen.own for reply in replies])
        spelled = self._balanced([reply.seen.by_form for reply in replies])
        for question, reply, uses, as_spelled in zip(questions, replies, own, spelled, strict=True):
            basis, seen = reply.prediction.basis, reply.seen
            strength = sum(basis.posterior) if isinstance(basis, Tally) else basis
            is_free = self._marks.status(reply.question.words, seen.lemmas) == "in both orders"
            share = reply.prediction.p_ab
            yield question, Usage((1, 0), seen.own, uses, as_spelled, share, strength, is_free)

    def _of_lists(self, questions: list[Question]) -> Iterator[tuple[Question, Usage]]:
        """Only a list that has been seen whole can have a settled order."""
        ranker = ListRanker(self._selection.joined_by(questions[0].role), None, with_scales=False)
        seen = [
            q
            for q, is_seen in zip(
                questions, ranker.are_seen([q.items for q in questions]), strict=True
            )
            if is_seen
        ]
        for question, ranking in zip(seen, ranker.rank([q.items for q in seen]), strict=True):
            (best,), given = ranking.best(1), ranking.row_of(question.items)
            if best.items != given.items and best.probability >= _SETTLED_LIST:
                tally = self._against(ranking, best.items)
                (uses,) = self._balanced([tally])
                items = read_items(question.items, self.language).words
                yield (
                    question,
                    Usage(
                        order=tuple(map(question.items.index, best.items)),
                        tally=replace(tally, ab=given.count or 0),
                        uses=uses,
                        as_spelled=uses,
                        share=given.probability / (given.probability + best.probability),
                        strength=uses.weights.total + FITTED["lists"]["prior_uses"],
                        is_marked_free=self._marks.status(items) == "in both orders",
                    ),
                )

    def _against(self, ranking: Ranking, items: list[str]) -> Tally:
        return ranking.whole.get(tuple(map(ranking.typed.index, items)), Tally()).turned()
