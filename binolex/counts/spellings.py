"""Spells out the wordings of a list, with the capitals that their matches have."""

from collections import Counter
from functools import cached_property

import numpy as np

from binolex.arrays import Ints
from binolex.counts.capitals import Capitals
from binolex.index.search import Search
from binolex.index.tree import values_in
from binolex.records import TokenUnit
from binolex.store.read.words import words_numbered

_VOTERS = 15  # the matches of a wording that decide its capitals


class Speller:
    def __init__(self, search: Search, unit: TokenUnit, rows: int) -> None:
        self._text, self._unit = search.text, unit
        self._values, self._numbers = search.text.attributes.numbering(
            "word" if unit == "form" else unit
        )
        # A word by itself is shown as in every other list, unless the pattern minds its capitals.
        test = search.pattern.only_test
        is_word = test is not None and all(own.attribute != "form" for own in values_in(test))
        self._is_by_vote = unit == "form" and not is_word
        self._wanted = np.full(rows, _VOTERS if self._is_by_vote else 1)
        self._matches: list[tuple[int, list[int]]] = []  # a row, and the types of its tokens

    def add(self, rows: Ints, types: Ints, ends: Ints, lengths: Ints) -> None:
        """Each match has a row, and its tokens end at a place in `types`."""
        needed = np.flatnonzero(self._wanted[rows])
        needed = needed[np.argsort(rows[needed], kind="stable")]
        ranks = np.arange(len(needed)) - np.searchsorted(rows[needed], rows[needed])
        taken = needed[ranks < self._wanted[rows[needed]]]
        np.subtract.at(self._wanted, rows[taken], 1)
        columns = (own[taken].tolist() for own in (rows, ends, lengths))
        self._matches += [
            (row, types[end - length : end].tolist())
            for row, end, length in zip(*columns, strict=True)
        ]

    def spellings(self) -> list[str | None]:
        """None for a row with no match. Of equally common ones, that with the fewest capitals."""
        ids = list({own for _, types in self._matches for own in types})
        if self._is_by_vote:
            texts = words_numbered(self._text.store, ids, "form")
        else:
            texts = list(map(self.shown, self._numbers[ids].tolist()))
        text_of = dict(zip(ids, texts, strict=True)).__getitem__
        votes = Counter((row, " ".join(map(text_of, types))) for row, types in self._matches)
        spellings: list[str | None] = [None] * len(self._wanted)
        for (row, spelling), _ in sorted(votes.items(), key=lambda own: (own[1], own[0][1])):
            spellings[row] = spelling
        return spellings

    def shown(self, number: int) -> str:
        value = self._values[number]
        return self._capitals.of(value) if self._unit == "form" else value

    @cached_property
    def _capitals(self) -> Capitals:
        return Capitals(self._text.store, self._text.subcorpus.language)
