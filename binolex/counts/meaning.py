"""Decides what is to be counted for items as they were typed: words, names, phrases or a list.

It looks at all the store's text, so that no selection changes what a question means.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from binolex.counts.interface import Counts
from binolex.counts.phrases import Identified
from binolex.counts.selecting import counts_in
from binolex.records import ADJECTIVES, Coverage, Shape
from binolex.store.select.selection import Counted, Selection
from binolex.store.select.subcorpus import pooled, why_lacking
from binolex.text.items import shape_of
from binolex.text.typed_pairs import TypedPair, checked_items


class Meaning(NamedTuple):
    counted: Counted
    note: str = ""  # for the user, if what is counted is not what they would expect


class Interpreter:
    def __init__(self, counts: Counts) -> None:
        self._counts = counts
        self._counted = counts.selection.counted

    def meanings(self, pairs: Sequence[TypedPair]) -> list[Meaning]:
        plain = replace(self._counted, items="words")
        words = [pair.items for pair in pairs if shape_of(pair.items) == Shape.WORDS]
        identified = dict(zip(words, self._counts.finder.identify(words), strict=True))
        return [
            self._of_words(plain, pair, identified[pair.items])
            if pair.items in identified
            else Meaning(replace(plain, items="lists" if len(pair.items) > 2 else "phrases"))
            for pair in pairs
        ]

    def _of_words(self, asked: Counted, pair: TypedPair, known: Identified) -> Meaning:
        framed = known.framed_uses
        if "-" in "".join(pair.words):
            return Meaning(replace(asked, hyphenated=True))
        if asked.names or asked.framed or asked.pos or self._counts.subcorpus.is_ngrams:
            return Meaning(asked)
        # "Belgium and the Netherlands" has a frame and the other order has none, so both count.
        wider = replace(asked, names=True, framed=self._has_frames)
        if known.other_uses > known.plain_uses and (pair.has_capitals or not known.plain_uses):
            return Meaning(wider, "" if pair.has_capitals else "counted as names")
        if pair.has_article:
            return Meaning(replace(wider, framed=True)) if framed else Meaning(asked, self._lack)
        if self._has_frames and framed and not known.plain_uses:
            return Meaning(wider, "counted with an article between")
        if self._has_frames and framed > known.plain_uses:
            return Meaning(asked, "most of its uses have an article between, and are not counted")
        return Meaning(asked)

    @cached_property
    def _has_frames(self) -> bool:
        is_joined = self._counts.role != ADJECTIVES
        return is_joined and self._counts.subcorpus.all_hold(Coverage.COMMON_PHRASES)

    @cached_property
    def _lack(self) -> str:
        """Why uses with an article between may be missing."""
        subcorpus = self._counts.subcorpus
        for needed in (Coverage.RARE_PAIRS, Coverage.COMMON_PHRASES):
            if not subcorpus.all_hold(needed):
                return f"counted without articles, since the text {why_lacking(needed)}"
        return ""


def as_meant(selection: Selection, items: Sequence[str]) -> tuple[Selection, TypedPair]:
    """The selection that counts these items, and the items as it knows them."""
    subcorpus = pooled(selection)
    pair = checked_items(items, subcorpus.language)
    (meaning,) = Interpreter(counts_in(subcorpus)).meanings([pair])
    return selection.counting(counted=meaning.counted), pair
