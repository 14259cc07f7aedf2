"""A store, and the part of it that a question is about."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, get_args

from binolex.bundled import STARTER
from binolex.errors import RequestError, check_choice
from binolex.records import ADJECTIVES, AND_OR, ROLES, Coverage, Shape, Unit
from binolex.store.file.connection import Database
from binolex.text.tagsets import named_pos

Items = Literal["words", "phrases", "lists"]


@dataclass(frozen=True)
class Counted:
    """What is counted. The defaults are the paper's binomials.

    `conjunction` is and, or, nor, and/or, or adjectives for two of them before a noun. `pos` keeps
    only some parts of speech, named as in "noun" or "NOUN". `framed` adds the uses that have an
    article or a repeated preposition, as "the cat and the dog" does. With `items`, phrase pairs or
    lists are counted instead of words, whether or not they are names.
    """

    conjunction: str = "and"
    names: bool = False
    hyphenated: bool = False
    pos: tuple[str, ...] = ()
    framed: bool = False
    items: Items = "words"

    def __post_init__(self) -> None:
        check_choice("conjunction", self.conjunction, (*ROLES, ADJECTIVES))
        check_choice("items", self.items, get_args(Items))
        if any(flag not in (True, False) for flag in (self.names, self.hyphenated, self.framed)):
            raise RequestError("names, hyphenated and framed must be True or False.")
        tags = tuple(map(named_pos, [self.pos] if isinstance(self.pos, str) else self.pos))
        object.__setattr__(self, "pos", tags)
        object.__setattr__(self, "names", self.names or "PROPN" in tags)

    @property
    def shapes(self) -> list[Shape]:
        if self.items == "words":
            return [Shape.WORDS, *[Shape.FRAMED] * self.framed]
        return [Shape.LIST if self.items == "lists" else Shape.PHRASES]

    @property
    def needs(self) -> Coverage:
        """What a source must hold for a count in it to mean anything."""
        if self.conjunction == ADJECTIVES and self.items == "words":
            return Coverage.ADJECTIVE_PAIRS
        if self.framed and not self.names:  # an abridged store has only the frames of names
            return Coverage.COMMON_PHRASES | Coverage.RARE_PAIRS
        if self.items != "words" or self.framed or self.conjunction == AND_OR:
            return Coverage.COMMON_PHRASES
        is_plain = self.conjunction == "and" and not (self.names or self.hyphenated)
        return Coverage.AND_PAIRS if is_plain else Coverage.OTHER_PAIRS


class Store(Database):
    """An open store, from `open_store`. Any number of threads may share it."""

    def __init__(self, path: Path, address: str) -> None:
        super().__init__(path, address)
        self.is_starter = path.resolve() == STARTER.resolve()  # however its path was written
        self.is_sample = False  # of the starter's text, from `open_sample`

    def select(self, *corpora: str) -> "Selection":
        """The named corpora. With no names, all the text."""
        return Selection(self).select(*corpora)

    def where(self, *conditions: str) -> "Selection":
        """The documents that meet every condition, as in "genre=book"."""
        return Selection(self).where(*conditions)


@dataclass(frozen=True)
class Selection:
    """What a question is about: corpora, conditions on documents, and what is counted in them.

    `store.select(...).where(...)` gives one. Every function that takes a store takes it too.
    """

    store: Store
    corpora: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    unit: Unit = "lemma"
    counted: Counted = field(default_factory=Counted)
    excluded: frozenset[int] = frozenset()  # documents, which the other side of a comparison has

    def __post_init__(self) -> None:
        check_choice("unit", self.unit, get_args(Unit))
        if not isinstance(self.counted, Counted):
            raise RequestError(f"counted must be a Counted, not {self.counted!r}.")
        for given in (*self.corpora, *self.conditions):
            if not isinstance(given, str):
                raise RequestError(f"Give each corpus or condition as a string, not {given!r}.")

    @property
    def is_narrowed(self) -> bool:
        """Whether it may have only some of its corpora's documents."""
        return bool(self.conditions or self.excluded)

    def select(self, *corpora: str) -> "Selection":
        """The same question, about the named corpora instead."""
        return replace(self, corpora=corpora)

    def where(self, *conditions: str) -> "Selection":
        """Narrowed to the documents that also meet these."""
        return replace(self, conditions=(*self.conditions, *conditions))

    def counting(self, unit: Unit | None = None, counted: Counted | None = None) -> "Selection":
        """The same documents, with another unit or other binomials counted."""
        return replace(
            self,
            unit=self.unit if unit is None else unit,
            counted=self.counted if counted is None else counted,
        )

    def joined_by(self, conjunction: str) -> "Selection":
        """The same, with another conjunction."""
        return self.counting(counted=replace(self.counted, conjunction=conjunction))

    def whole(self) -> "Selection":
        """All the store's text, counted in the same way."""
        return replace(self, corpora=(), conditions=(), excluded=frozenset())


Selectable = Store | Selection


def selection_of(
    store: Selectable, unit: Unit | None = None, counted: Counted | None = None
) -> Selection:
    """What a public function was asked about. Its own arguments outrank the selection's."""
    if not isinstance(store, Selectable):
        raise RequestError(f"Give a store from open_store, or a selection of one, not {store!r}.")
    return (Selection(store) if isinstance(store, Store) else store).counting(unit, counted)


def store_of(store: Selectable) -> Store:
    """For a job on the file as a whole."""
    return selection_of(store).store


def whole_store(store: Selectable) -> Store:
    """For a job that would do more than a narrowed selection leads one to expect."""
    selection = selection_of(store)
    if selection != selection.whole():
        raise RequestError("This works on the whole store. Give that, and not a selection of it.")
    return selection.store
