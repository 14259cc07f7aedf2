"""What can be asked of a selection's pairs, whether they come from text or from n-grams."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from binolex.counts.phrases import Phrase, PhraseFinder
from binolex.counts.shares import Tally
from binolex.errors import RequestError
from binolex.records import Value, WordPair
from binolex.store.select.groups import Group
from binolex.store.select.scope import Scope
from binolex.text.languages import joiner_for


class PairCounts(NamedTuple):
    """The counts of two typed words: by the selection's unit, and as they are spelled."""

    lemmas: WordPair
    own: Tally
    by_form: Tally


class GroupTally(NamedTuple):
    value: Value | None
    tally: Tally
    words: int | None


class Counts(ABC):
    """Words are given in lower case."""

    # Whether a model that has read the store's text may speak for these counts.
    is_text: bool

    def __init__(self, scope: Scope) -> None:
        self.scope, self.selection, self.language = scope, scope.selection, scope.language
        self.role = scope.selection.counted.conjunction
        self.joiner = joiner_for(self.role, scope.language)
        self.finder = PhraseFinder(scope.store, scope.language, self.role)

    @abstractmethod
    def by_lemma(self, wanted: Sequence[WordPair]) -> list[Phrase]:
        """The phrase that each pair belongs to, turned as the pair is."""

    @abstractmethod
    def phrases(self, touching: list[str] | None = None) -> dict[WordPair, Phrase]:
        """All of them by the selection's unit, or at least those with one of these words."""

    @abstractmethod
    def tally(self, phrase: Phrase, group: Group | None = None) -> Tally:
        """With a group, as if nothing else were selected."""

    @abstractmethod
    def positional(self, words: Iterable[str]) -> Mapping[str, tuple[int, int]]:
        """How often each word is the first of a binomial, and how often the second."""

    @abstractmethod
    def groups(self, key: str) -> list[Group]: ...

    @abstractmethod
    def over_time(self, pair: WordPair, step: int) -> list[GroupTally]:
        """For each period of `step` years, under its first year."""

    @abstractmethod
    def middle_year(self) -> int:
        """The first of the later half."""

    def find(self, wanted: Sequence[WordPair]) -> list[Phrase]:
        """By the selection's unit."""
        found = self.by_lemma(wanted)
        return found if self.selection.unit == "lemma" else list(map(Phrase.spelled, found, wanted))

    def commoner_first(self, phrase: Phrase) -> Phrase:
        ab, ba = self.plain(phrase) or phrase.counts
        return phrase.turned() if ba > ab else phrase

    def counterparts(self, phrases: Sequence[Phrase], origin: "Counts") -> list[Phrase]:
        """This selection's uses of another's phrases."""
        return self.find([phrase.commonest_forms() for phrase in phrases])

    def plain(self, phrase: Phrase) -> tuple[int, int] | None:
        """The two raw counts, or None if they cannot be compared."""
        return phrase.counts

    def pairs(self, wanted: Sequence[WordPair]) -> list[PairCounts]:
        found, distinct = {}, list(dict.fromkeys(wanted))
        for typed, phrase in zip(distinct, self.by_lemma(distinct), strict=True):
            by_lemma, spelled = self.tally(phrase), phrase.spelled(typed)
            by_form = by_lemma if spelled.uses == phrase.uses else self._spelled(spelled)
            own = by_lemma if self.selection.unit == "lemma" else by_form
            found[typed] = PairCounts(phrase.pair, own, by_form)
        return [found[typed] for typed in wanted]

    def _spelled(self, phrase: Phrase) -> Tally:
        """One spelling of a phrase that has others."""
        return self.tally(phrase) if phrase.uses or not self.is_text else Tally()

    def by_group(self, pair: WordPair, groups: list[Group]) -> list[GroupTally]:
        (phrase,) = self.find([pair])
        if (whole := self.tally(phrase)).lone:
            raise RequestError(
                f"There are no counts of {self.joiner.join(pair)!r} to divide: {whole.note}. "
                "Count it in text of your own.",
                see="ingest()",
            )
        return [
            GroupTally(group.value, self.tally(part[0], group) if part else Tally(), group.words)
            for group, part in zip(groups, divide([phrase], groups), strict=True)
        ]


def divide(phrases: Iterable[Phrase], groups: list[Group]) -> list[list[Phrase]]:
    """For each group, the part of each phrase that lies in it."""
    in_document = defaultdict(list)
    for pair, forward, backward in phrases:
        for uses, is_forward in ((forward, True), (backward, False)):
            for use in uses:
                in_document[use.document].append((pair, is_forward, use))
    found = []
    for group in groups:
        parts: dict[WordPair, Phrase] = {}
        for document in sorted(group.sizes.keys() & in_document.keys()):
            for pair, is_forward, use in in_document[document]:
                part = parts.setdefault(pair, Phrase(pair, [], []))
                (part.forward if is_forward else part.backward).append(use)
        found.append(list(parts.values()))
    return found
