"""What can be asked of a selection's coordinations, whether they come from text or from n-grams."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, partial
from typing import NamedTuple

from binolex.counts.phrases import Phrase, PhraseFinder
from binolex.counts.shares import Tally
from binolex.errors import RequestError
from binolex.records import Value, Words
from binolex.store.read import coordinations
from binolex.store.read.coordinations import Use
from binolex.store.select.groups import Group
from binolex.store.select.subcorpus import Subcorpus
from binolex.text.items import as_pair
from binolex.text.languages import joiner_for


class PairCounts(NamedTuple):
    """The counts of two typed words: by the selection's unit, and as they are spelled."""

    lemmas: Words
    own: Tally
    by_form: Tally


class GroupTally(NamedTuple):
    value: Value | None
    tally: Tally
    words: int | None


class Counts(ABC):
    """The coordinations of one selection. Its methods take words in lower case."""

    # Whether a model that has read the store's text may speak for these counts.
    is_text: bool

    def __init__(self, subcorpus: Subcorpus) -> None:
        self.subcorpus, self.selection, self.language = (
            subcorpus,
            subcorpus.selection,
            subcorpus.language,
        )
        self.role = subcorpus.selection.counted.conjunction
        self.joiner = joiner_for(self.role, subcorpus.language)
        self.finder = PhraseFinder(subcorpus.store, subcorpus.language, self.role)

    @abstractmethod
    def by_lemma(self, wanted: Sequence[Words]) -> list[Phrase]:
        """For each set of typed items, its phrase in all spellings, with that order as forward."""

    @abstractmethod
    def phrases(self, touching: list[str] | None = None) -> dict[Words, Phrase]:
        """Every phrase by the selection's unit, or at least each with a lemma in `touching`."""

    @abstractmethod
    def tally(self, phrase: Phrase, group: Group | None = None) -> Tally:
        """A phrase's counts. With a group, they are damped as if nothing else were selected."""

    @abstractmethod
    def positional(self, words: Iterable[str]) -> Mapping[str, tuple[int, int]]:
        """How often each word is the first of a binomial, and how often the second."""

    @abstractmethod
    def groups(self, key: str) -> list[Group]: ...

    @abstractmethod
    def over_time(self, items: Words, step: int) -> list[GroupTally]:
        """For each period of `step` years, under its first year."""

    @cached_property
    def periods(self) -> Callable[[int], list[Group]]:
        """Of text: from a length in years, to the documents of each period."""
        return cache(partial(periods_of, self.subcorpus))

    @abstractmethod
    def middle_year(self) -> int:
        """The first year of the later half of the documents."""

    @cached_property
    def counted_types(self) -> str:
        return coordinations.counted_sql(self.subcorpus.store, self.selection.counted)

    def uses_of(self, sets: Iterable[Words]) -> Iterator[Use]:
        """The uses of these sets of lemmas, in any order."""
        types = coordinations.types_of(self.subcorpus.store, sets, self.counted_types)
        return coordinations.uses(self.subcorpus, types)

    def uses_touching(self, lemmas: list[str] | None) -> Iterator[Use]:
        types = coordinations.types_touching(self.subcorpus.store, lemmas, self.counted_types)
        return coordinations.uses(self.subcorpus, types)

    def find(self, wanted: Sequence[Words]) -> list[Phrase]:
        """As `by_lemma`, but with only the typed spelling if the selection counts forms."""
        found = self.by_lemma(wanted)
        return found if self.selection.unit == "lemma" else list(map(Phrase.spelled, found, wanted))

    def commoner_first(self, phrase: Phrase) -> Phrase:
        if len(phrase.items) > 2:
            orders = phrase.orders(unit := self.selection.unit)
            commonest = max(sorted(orders), key=orders.__getitem__, default=phrase.items)
            return Phrase.of(commonest, phrase.uses, unit)
        ab, ba = self.plain(phrase) or phrase.counts
        return phrase.turned() if ba > ab else phrase

    def counterparts(self, phrases: Sequence[Phrase], origin: "Counts") -> list[Phrase]:
        """This selection's uses of another's phrases."""
        return self.find([phrase.commonest_forms() for phrase in phrases])

    def plain(self, phrase: Phrase) -> tuple[int, int] | None:
        """The two raw counts, or None if they cannot be compared."""
        return phrase.counts

    def pairs(self, wanted: Sequence[Words]) -> list[PairCounts]:
        found, distinct = {}, list(dict.fromkeys(wanted))
        for typed, phrase in zip(distinct, self.by_lemma(distinct), strict=True):
            by_lemma, spelled = self.tally(phrase), phrase.spelled(typed)
            by_form = by_lemma if spelled[1:] == phrase[1:] else self._spelled(spelled)
            own = by_lemma if self.selection.unit == "lemma" else by_form
            found[typed] = PairCounts(phrase.items, own, by_form)
        return [found[typed] for typed in wanted]

    def _spelled(self, phrase: Phrase) -> Tally:
        """One spelling of a phrase that has others."""
        return self.tally(phrase) if phrase.uses or not self.is_text else Tally()

    def by_group(self, items: Words, groups: list[Group]) -> list[GroupTally]:
        (phrase,) = self.find([items])
        if (whole := self.tally(phrase)).lone:
            raise RequestError(
                f"There are no counts of {self.joiner.join(as_pair(items))!r} to divide: "
                f"{whole.note}. Count it in text of your own.",
                see="ingest()",
            )
        return [
            GroupTally(group.value, self.tally(part[0], group) if part else Tally(), group.words)
            for group, part in zip(groups, divide([phrase], groups), strict=True)
        ]


def divide(phrases: Iterable[Phrase], groups: list[Group]) -> list[list[Phrase]]:
    """For each group, the part of each phrase that lies in it."""
    in_document = defaultdict(list)
    for items, forward, backward in phrases:
        for uses, is_forward in ((forward, True), (backward, False)):
            for use in uses:
                in_document[use.document].append((items, is_forward, use))
    found = []
    for group in groups:
        parts: dict[Words, Phrase] = {}
        for document in sorted(group.sizes.keys() & in_document.keys()):
            for items, is_forward, use in in_document[document]:
                part = parts.setdefault(items, Phrase(items, [], []))
                (part.forward if is_forward else part.backward).append(use)
        found.append(list(parts.values()))
    return found


def periods_of(subcorpus: Subcorpus, step: int) -> list[Group]:
    groups = subcorpus.groups("year", lambda year: int(year) // step * step)
    if not (periods := [group for group in groups if group.value is not None]):
        raise RequestError("No document has a year. Give them one.", see="ingest(metadata=...)")
    return periods
