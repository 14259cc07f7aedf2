"""Counts the matches of a search by their wording, and says how each is spread over the documents.

A wording is known by a hash of 64 bits, and is spelled out only if it is shown. Among 40 million
wordings, two then share a hash with a chance of 1 in 20,000.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from binolex.arrays import Ints, Numbers, largest, ranges, runs_of
from binolex.counts.capitals import Capitals
from binolex.counts.words import WordCounts
from binolex.errors import RequestError
from binolex.index.false_zeros import require_tags
from binolex.index.search import Search, Spans
from binolex.index.tree import values_in
from binolex.records import Coverage, TokenUnit
from binolex.store.read.words import words_numbered

MOST_ROWS = 5_000_000
_MOST_TIES = 10_000  # that are spelled out, to be put in order, at the end of a list with a limit
_MATCHES_HELD = 6_000_000  # between the count and the spread; more are found again
_WORDS_AT_ONCE = 90_000_000  # in a list of runs, whose every match needs 16 bytes
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_SIEVE_SHIFT = np.uint64(44)

_VOTERS = 15  # the matches of a wording that decide its capitals


class Totals(NamedTuple):
    keys: Ints
    counts: Ints

    def of(self, keys: Ints) -> Ints:
        """The count of each of `keys`, which are sorted and include all of this record's."""
        counts = np.zeros(len(keys), np.int64)
        counts[np.searchsorted(keys, self.keys)] = self.counts
        return counts


class Spread(NamedTuple):
    """Where some wordings occur. The arrays have an entry for each wording in each document."""

    spellings: list[str | None]  # None for one that does not occur
    rows: Ints
    documents: Ints
    times: Ints

    @property
    def document_counts(self) -> Ints:
        return np.bincount(self.rows, minlength=len(self.spellings))


class _Matches(NamedTuple):
    keys: Ints
    sentences: Ints
    lengths: Ints
    types: Ints  # of their tokens, one match after another


class Wordings:
    """With a `part`, a wording is what that part of the pattern matches."""

    def __init__(self, search: Search, unit: TokenUnit, part: int | None) -> None:
        self._search, self._unit, self._part = search, unit, part
        self._text, self._subcorpus = search.text, search.text.subcorpus
        self._held: list[_Matches] | None = None
        if unit == "pos":
            require_tags(search.text)
        if unit == "lemma" and not self._subcorpus.all_hold(Coverage.PAIR_SENTENCES):
            raise RequestError("This text has only counts of its words, and none of their lemmas.")
        self._values, self._numbers = _numbering(search, unit)

    @property
    def has_text(self) -> bool:
        return self._subcorpus.all_hold(Coverage.SENTENCES)

    def totals(self, least: int = 1, limit: int | None = None) -> Totals:
        """With a limit, the commonest, and those that tie with the last of them."""
        if (table := self._search.only_table) is not None and self._is_better_by_type:
            by_type = WordCounts(self._subcorpus.selection, self._subcorpus.needs).by_type(
                len(table)
            )
            counts = np.bincount(self._numbers, by_type * table).astype(np.int64)
            used = np.flatnonzero(counts)
            order = np.argsort(keys := _hashed(used))
            return _commonest(Totals(keys[order], counts[used][order]), least, limit)
        is_cut = limit or least > 1
        passes = math.ceil(self._subcorpus.words / _WORDS_AT_ONCE) if is_cut else 1
        parts = [_commonest(self._count(0, passes), least, limit)]
        if self._held is None:
            parts += [_commonest(self._count(n, passes), least, limit) for n in range(1, passes)]
        return _commonest(Totals(*map(np.concatenate, zip(*parts, strict=True))), least, limit)

    def spread(self, keys: Ints) -> Spread:
        """Of the wordings with these keys, which are in rising order."""
        if len(keys) > MOST_ROWS:
            raise RequestError(
                f"A list may have {MOST_ROWS:,} rows at most, and this has {len(keys):,}. "
                "Leave out the rarest.",
                see="min_count",
            )
        speller, nothing = Speller(self._search, self._unit, len(keys)), np.zeros(0, np.int64)
        cells: list[Ints] = [nothing]
        times: list[Ints] = [nothing]
        if not self.has_text:
            numbers = np.argsort(every := _hashed(np.arange(len(self._values))))
            own = numbers[np.searchsorted(every, keys, sorter=numbers)]
            return Spread([speller.shown(n) for n in own.tolist()], nothing, nothing, nothing)
        for matches in self._with_keys(keys):
            rows = np.searchsorted(keys, matches.keys).clip(max=len(keys) - 1)
            places = np.flatnonzero(keys[rows] == matches.keys)
            documents = self._text.documents_of(matches.sentences[places])
            distinct, counts = runs_of(np.sort(rows[places] << 32 | documents))
            cells.append(distinct)
            times.append(counts)
            speller.add(
                rows[places],
                matches.types,
                np.cumsum(matches.lengths)[places],
                matches.lengths[places],
            )
        distinct, places = np.unique(np.concatenate(cells), return_inverse=True)
        summed = np.bincount(places, np.concatenate(times)).astype(np.int64)
        return Spread(speller.spellings(), distinct >> 32, distinct & 0xFFFFFFFF, summed)

    @property
    def _is_better_by_type(self) -> bool:
        """Whether the stored counts of types are quicker than a search, which reads blocks."""
        return not self.has_text or 2 * len(self._search.blocks) > len(self._text.blocks)

    def _count(self, turn: int, turns: int) -> Totals:
        """One of several passes, which each count a range of keys so that memory stays bounded.

        If the matches are few enough to hold, the first pass counts them all.
        """
        held: list[_Matches] | None = [] if turn == 0 else None
        found: list[Ints] = [np.zeros(0, np.uint64)]
        size = 0
        for spans in self._spans():
            keys, size = self._keys(spans), size + len(spans)
            if held is not None and size <= _MATCHES_HELD:
                held.append(self._matches(spans, keys))
            else:
                held = None
            found.append(keys if turns == 1 else keys[_turn_of(keys, turns) == turn])
        self._held = held
        keys = np.concatenate(found if held is None else [found[0], *(own.keys for own in held)])
        found.clear()
        keys.sort()
        return Totals(*runs_of(keys))

    def _with_keys(self, keys: Ints) -> Iterable[_Matches]:
        """The matches that have one of these keys, and a few others that pass the sieve."""
        if not len(keys) or self._held is not None:
            return self._held if self._held and len(keys) else []
        sieve = np.zeros(1 << 64 - int(_SIEVE_SHIFT), bool)
        sieve[keys >> _SIEVE_SHIFT] = True

        def sifted(spans: Spans) -> _Matches:
            own = self._keys(spans)
            may_be = sieve.take((own >> _SIEVE_SHIFT).view(np.int64))
            return self._matches(spans.only(may_be), own.compress(may_be))

        return map(sifted, self._spans())

    def _spans(self) -> Iterator[Spans]:
        for spans in self._search.spans():
            yield spans if self._part is None else self._search.part_of(spans, self._part)

    def _keys(self, spans: Spans) -> Ints:
        types, lengths = spans.run.types, spans.ends - spans.starts
        keys, shortest = np.zeros(len(spans), np.uint64), int(lengths.min())
        for offset in range(shortest):
            keys *= _MIXER
            keys += self._hashes.take(types[offset:].take(spans.starts))
        longer = np.flatnonzero(lengths > shortest)
        for offset in range(shortest, int(lengths.max())):
            longer = longer[lengths[longer] > offset]
            keys[longer] = (
                keys[longer] * _MIXER + self._hashes[types[spans.starts[longer] + offset]]
            )
        return keys

    @cached_property
    def _hashes(self) -> Ints:
        """By type id."""
        return _hashed(self._numbers)

    def _matches(self, spans: Spans, keys: Ints) -> _Matches:
        types = spans.run.types.take(ranges(spans.starts, spans.ends))
        sentences, lengths = spans.sentences.astype(np.int32), spans.ends - spans.starts
        return _Matches(keys, sentences, lengths.astype(np.int32), types)


def _numbering(search: Search, unit: TokenUnit) -> tuple[Sequence[str], Ints]:
    """The unit's values, and each type's number among them. Forms are counted in lower case."""
    return search.text.attributes.numbering("word" if unit == "form" else unit)


def leading(scores: Numbers, limit: int | None) -> Ints:
    """The places of the highest, and of those that tie with the last, in their own order."""
    if not limit or limit >= len(scores):
        return np.arange(len(scores))
    best = largest(scores, limit + _MOST_TIES)
    return np.sort(best[scores[best] >= scores[best[limit - 1]]])


def _commonest(totals: Totals, least: int, limit: int | None) -> Totals:
    if limit and len(totals.counts) > MOST_ROWS:  # which are nearly all rare, and quickly dropped
        common = np.count_nonzero(totals.counts > 1)
        least = max(least, 2) if common >= limit else least
    if least > 1:
        totals = Totals(*(column[totals.counts >= least] for column in totals))
    return (
        Totals(*(column[leading(totals.counts, limit)] for column in totals)) if limit else totals
    )


def _turn_of(keys: Ints, turns: int) -> Ints:
    """Which of so many equal ranges each lies in."""
    return (keys >> 32) * turns >> 32


def _hashed(numbers: Ints) -> Ints:
    """A 64-bit hash of each. No two numbers get the same one."""
    mixed = (numbers.astype(np.uint64) + np.uint64(1)) * _MIXER
    mixed ^= mixed >> np.uint64(31)
    hashes: Ints = mixed * _MIXER
    return hashes


class Speller:
    """Spells out the wordings of a list, with the capitals that their matches have."""

    def __init__(self, search: Search, unit: TokenUnit, rows: int) -> None:
        self._text, self._unit = search.text, unit
        self._values, self._numbers = _numbering(search, unit)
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
        """Each row's commonest spelling, or None if it has no match. Fewer capitals break a tie."""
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
