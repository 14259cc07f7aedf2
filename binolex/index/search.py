"""Searches the text of a selection for a pattern, and gives spans, a run of blocks at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial, reduce
from typing import get_args

import numpy as np

from binolex.arrays import Flags, Ints
from binolex.errors import RequestError, check_choice, check_number
from binolex.index.attributes import Attributes
from binolex.index.matcher import Matcher
from binolex.index.text import StoredText
from binolex.index.tree import (
    Either,
    Lookahead,
    Node,
    Pattern,
    Repeat,
    Series,
    Token,
    Types,
    either,
    tests_in,
)
from binolex.records import WIDEST_SPAN, Strategy
from binolex.store.file.blocks import EDGE
from binolex.store.read import words
from binolex.store.read.tokens import Run, blocks_with

# With more types than these, to read every block is quicker than to look up their blocks or counts.
_MOST_LOOKED_UP, _MOST_COUNTED = 4_000, 100_000


@dataclass(frozen=True)
class Spans:
    """Some matches in one run of sentences."""

    run: Run
    starts: Ints
    ends: Ints

    def __len__(self) -> int:
        return len(self.starts)

    def only(self, is_kept: Flags) -> "Spans":
        return Spans(self.run, self.starts.compress(is_kept), self.ends.compress(is_kept))

    @property
    def sentences(self) -> Ints:
        """The id of each match's sentence."""
        return self.run.sentences.take(self.run.numbers_at(self.starts))

    def windows(self, left: int, right: int) -> tuple[Ints, Ints]:
        """For each match, the places around it and their types, with edges past its sentence.

        Each side runs outward from the match, and the left comes first.
        """
        before = self.starts - np.arange(1, left + 1)[:, None]
        places = np.vstack([before, self.ends + np.arange(right)[:, None]])
        types = self.run.types_at(places)
        for step in (*range(1, left), *range(left + 1, left + right)):
            types[step] *= types[step - 1] != EDGE
        return places.T, types.T


def check_window(left: int, right: int) -> None:
    check_number("left", left, 0, WIDEST_SPAN)
    check_number("right", right, 0, WIDEST_SPAN)
    if not (left or right):
        raise RequestError("The window is empty. Give it a word on one side at least.", see="right")


class Search:
    def __init__(
        self,
        text: StoredText,
        pattern: Pattern,
        strategy: Strategy = "standard",
        attributes: Attributes | None = None,
    ) -> None:
        check_choice("strategy", strategy, get_args(Strategy))
        self.text, self.pattern, self.strategy = text, pattern, strategy
        self._table = cache(partial((attributes or text.attributes).passing, typed=pattern.typed))
        parts = [self.possible(part) for part in pattern.parts]
        self.is_possible = None not in parts  # false if it needs a word that no text has
        self._parts = tuple(filter(None, parts))

    @classmethod
    def of_types(cls, text: StoredText, ids: list[int]) -> "Search":
        return cls(text, Pattern((Token(Types(tuple(ids))),)))

    @cached_property
    def matcher(self) -> Matcher:
        return Matcher(self._parts, {t: self._table(t) for t in tests_in(Series(self._parts))})

    @property
    def only_table(self) -> Flags | None:
        """By type id, the matches of a pattern that can only be one token, wherever it stands."""
        if not self.is_possible:
            return np.zeros(self.text.attributes.size, bool)
        test = Pattern(self._parts).only_test
        return None if test is None else self._table(test)

    @cached_property
    def blocks(self) -> Ints:
        """The ids of the selected blocks that may have a match, in corpus order."""
        ids = np.sort(self.text.blocks)
        if not self.is_possible:
            return ids[:0]
        may_have = self._blocks_with(Series(self._parts))
        return ids if may_have is None else ids[may_have[ids]]

    def spans(self, blocks: Ints | None = None) -> Iterator[Spans]:
        """The matches in these blocks, or in all. They may overlap, but stay in a sentence."""
        for run in self.text.runs(self.blocks if blocks is None else blocks, cached=True):
            if len(found := self.spans_in(run)):
                yield found

    def spans_in(self, run: Run) -> Spans:
        if not self.is_possible:
            return Spans(run, *np.zeros((2, 0), int))
        return Spans(run, *self.matcher.matches(run, self.strategy))

    def part_of(self, spans: Spans, number: int) -> Spans:
        """The tokens that one part of the pattern has in each match, which may be none."""
        starts, ends = self.matcher.part_of(
            spans.run, self.strategy, spans.starts, spans.ends, number
        )
        return replace(spans, starts=starts, ends=ends)

    def total(self) -> int:
        """The number of matches. For one token in whole corpora it comes from the stored counts."""
        subcorpus, table = self.text.subcorpus, self.only_table
        if (
            table is not None
            and self.text.is_whole
            and (ids := _few_types(table, _MOST_COUNTED)) is not None
        ):
            corpora = [corpus.id for corpus in subcorpus.corpora]
            return sum(words.counts_of_types(subcorpus.store, corpora, ids).values())
        runs = self.text.runs(self.blocks, cached=True)
        return sum(self.matcher.count(run, self.strategy) for run in runs)

    def possible(self, node: Node) -> Node | None:
        """The node without the branches that no token could match. None if nothing is left."""
        match node:
            case Token(condition) | Lookahead(condition):
                return node if self._table(condition).any() else None
            case Series(parts):
                kept = tuple(filter(None, map(self.possible, parts)))
                return Series(kept) if len(kept) == len(parts) else None
            case Either(options):
                left = list(filter(None, map(self.possible, options)))
                return either(left) if left else None
            case Repeat(body, least):
                if inner := self.possible(body):
                    return replace(node, body=inner)
                return None if least else Series(())
        return node

    def _blocks_with(self, node: Node) -> Flags | None:
        """By block id, whether it may have a match. None if any may."""
        match node:
            case Token(condition):
                ids = _few_types(self._table(condition), _MOST_LOOKED_UP)
                return None if ids is None else blocks_with(self.text.store, ids)
            case Series(parts):
                known = [own for own in map(self._blocks_with, parts) if own is not None]
                return reduce(np.logical_and, known) if known else None
            case Either(options):
                known = [own for own in map(self._blocks_with, options) if own is not None]
                return reduce(np.logical_or, known) if len(known) == len(options) else None
            case Repeat(body, least) if least:
                return self._blocks_with(body)
        return None


def _few_types(table: Flags, most: int) -> list[int] | None:
    is_few = np.count_nonzero(table) <= most
    return np.flatnonzero(table).tolist() if is_few else None
