"""Finds the counts of each pair of a set that a user gives."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from binolex.counts.interface import Counts
from binolex.counts.meaning import as_meant
from binolex.counts.phrases import Phrase
from binolex.counts.selecting import counts_of
from binolex.errors import RequestError
from binolex.records import WordPair, Words
from binolex.sheets.counted import for_row
from binolex.sheets.pairs import Sheet
from binolex.store.select.selection import Selection
from binolex.store.select.subcorpus import pooled
from binolex.text.typed_pairs import read_pair


class Member(NamedTuple):
    number: int  # among those given, from 0
    place: str  # for a message
    name: str
    words: WordPair
    counts: Counts  # of names, or with "or", if that is what the pair means
    phrase: Phrase


def members_of(
    selection: Selection, pairs: Sheet | Iterable[WordPair], in_one_order: bool
) -> tuple[list[Member], list[str]]:
    """The pairs that can be counted, each once, and the reason for each that is left out.

    With `in_one_order`, a set that has a pair in both orders is refused.
    """
    counts_for, left_out = cache(counts_of), []
    found: dict[tuple[str, Words, frozenset[str]], Member] = {}
    for number, (place, pair, counting) in enumerate(_given(selection, pairs)):
        if read_pair(pair).problem:
            left_out.append(f"{place}: it is not a pair of two different words or phrases")
            continue
        meant, typed = as_meant(counting, list(pair))
        counts = counts_for(meant)
        name, (phrase,) = counts.joiner.join(typed.typed), counts.find([typed.words])
        other = found.get(key := (counts.role, meant.counted.pos, frozenset(phrase.items)))
        if other and in_one_order and other.phrase.items != phrase.items:
            raise RequestError(
                f"The set has both {other.name!r} and {name!r} ({place}), which would cancel out. "
                "Keep the order whose share you want."
            )
        if other:
            left_out.append(f"{place}: {name!r} is already counted, as {other.name!r}")
        elif (whole := counts.tally(phrase)).lone:
            left_out.append(f"{place}: {name!r} has no counts: {whole.note}")
        else:
            found[key] = Member(number, place, name, typed.words, counts, phrase)
    if not found:
        raise RequestError(f"No pair of the set can be counted. {'; '.join(left_out[:3])}".strip())
    return list(found.values()), left_out


def _given(
    selection: Selection, pairs: Sheet | Iterable[WordPair]
) -> list[tuple[str, WordPair, Selection]]:
    if isinstance(pairs, Sheet):
        rows = pairs.in_language(pooled(selection).language).rows
        return [
            (f"line {row.line}", (row.a, row.b), for_row(selection, pairs, row, row.conjunction))
            for row in rows
        ]
    return [(f"pair {number}", pair, selection) for number, pair in enumerate(pairs, 1)]
