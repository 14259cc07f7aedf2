"""Reads the array of tokens, a run of blocks at a time."""

import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from binolex.arrays import Flags, Ints, parse_numbers, ranges
from binolex.store.file import blocks
from binolex.store.file.blocks import EDGE, FIRST_BLOCK, SEGMENT_BLOCKS
from binolex.store.file.connection import Database
from binolex.store.select.subcorpus import Subcorpus

# The first runs are short, so that the first lines of a search come soon.
_FIRST_RUN, _LONGEST_RUN = 16, 256  # in blocks
_SENTENCES_AT_ONCE = 100_000


@dataclass(frozen=True)
class Run:
    """Some whole sentences, with an edge after each."""

    types: Ints  # each token's type id
    firsts: Ints  # the sentences' ids, as ranges
    lasts: Ints

    @cached_property
    def sentences(self) -> Ints:
        return ranges(self.firsts, self.lasts + 1)

    @cached_property
    def longest_sentence(self) -> int:
        return int((self.edges - self.starts).max(initial=0))

    @cached_property
    def edges(self) -> Ints:
        return np.flatnonzero(self.types == EDGE)

    @cached_property
    def starts(self) -> Ints:
        """The place at which each sentence starts."""
        return np.append(0, self.edges + 1)[:-1]

    def types_at(self, places: Ints) -> Ints:
        """Places wrap round, so that the last edge also stands before the first sentence."""
        types: Ints = self.types.take(places, mode="wrap")
        return types

    def numbers_at(self, places: Ints) -> Ints:
        """Which of its sentences each place is in."""
        return np.searchsorted(self.edges, places)

    def only(self, is_kept: Flags) -> "Run":
        if is_kept.all():
            return self
        in_kept = np.repeat(is_kept, np.diff(self.edges, prepend=-1))
        return Run(self.types[in_kept], kept := self.sentences[is_kept], kept)

    def each_sentence(self) -> Iterator[tuple[int, list[int]]]:
        types = self.types.tolist()
        for sentence, start, end in zip(self.sentences, self.starts, self.edges, strict=True):
            yield int(sentence), types[start:end]


class BlockCache(dict[int, tuple[int, int, Ints]]):
    """By block id, its first and last sentence and its tokens. A block never changes."""

    def __init__(self, room: int) -> None:
        self.room = room  # in bytes


def runs(store: Database, block_ids: Ints, cache: BlockCache | None = None) -> Iterator[Run]:
    """The tokens of these blocks, in the order given. A deleted block is passed over."""
    start, size = 0, _FIRST_RUN
    while start < len(block_ids):
        ids = block_ids[start : start + size].tolist()
        if run := _read(store, ids) if cache is None else _read_once(store, ids, cache):
            yield run
        start, size = start + size, min(2 * size, _LONGEST_RUN)


def _read(store: Database, ids: list[int], cache: BlockCache | None = None) -> Run | None:
    rows = store.rows(
        """SELECT first_sentence, last_sentence, low, high, value
        FROM json_each(?) CROSS JOIN blocks ON blocks.id = value""",
        [json.dumps(ids)],
    )
    if not (columns := list(zip(*rows, strict=True))):
        return None
    firsts, lasts, lows, highs, found = columns
    types = blocks.decoded(lows, highs)
    if cache is not None:
        ends = list(accumulate(len(low) // 2 for low in lows))
        parts = (types[start:end] for start, end in pairwise([0, *ends]))
        cache.update(zip(found, zip(firsts, lasts, parts, strict=True), strict=True))
        cache.room -= types.nbytes
    return Run(types, np.array(firsts), np.array(lasts))


def _read_once(store: Database, ids: list[int], cache: BlockCache) -> Run | None:
    if new := [number for number in ids if number not in cache]:
        if cache.room <= 0:
            return _read(store, ids)
        _read(store, new, cache)
    if not (columns := list(zip(*filter(None, map(cache.get, ids)), strict=True))):
        return None
    firsts, lasts, parts = columns
    return Run(np.concatenate(parts), np.array(firsts), np.array(lasts))


def sentence_runs(store: Database, sentence_ids: Ints) -> Iterator[Run]:
    """The tokens of these sentences, in the order of their ids."""
    for run in runs(store, np.unique(blocks_of(store, sentence_ids))):
        yield run.only(np.isin(run.sentences, sentence_ids))


def selected_runs(subcorpus: Subcorpus) -> Iterator[Run]:
    ids = np.sort(ranges(*sentence_ranges(subcorpus)))
    for start in range(0, len(ids), _SENTENCES_AT_ONCE):
        yield from sentence_runs(subcorpus.store, ids[start : start + _SENTENCES_AT_ONCE])


def blocks_of(store: Database, sentence_ids: Ints) -> Ints:
    sql = """SELECT group_concat(block_id)
        FROM json_each(?) CROSS JOIN sentences ON sentences.id = value"""
    return parse_numbers(store.value(sql, [json.dumps(sentence_ids.tolist())]))


def blocks_with(store: Database, type_ids: Collection[int]) -> Flags:
    """By block id, whether the block may have one of these types."""
    may_have = np.zeros((last_block(store) // SEGMENT_BLOCKS + 1, SEGMENT_BLOCKS), bool)
    for segment, is_common, listed in store.rows(
        """SELECT segments.id, max(blocks IS NULL), group_concat(blocks, '')
        FROM segments CROSS JOIN json_each(?)
        CROSS JOIN postings ON (segment, type_id) = (segments.id, value) GROUP BY segments.id""",
        [json.dumps(list(type_ids))],
    ):
        places = slice(None) if is_common else blocks.as_numbers(listed) - FIRST_BLOCK
        may_have[segment, places] = True
    return may_have.ravel()


def last_block(store: Database) -> int:
    return int(store.value("SELECT coalesce(max(last_block), 0) FROM segments"))


def sentence_ranges(subcorpus: Subcorpus) -> tuple[Ints, Ints]:
    """The first id of each range of selected sentences, and the one after its last.

    The sources come in an order that is the same in every store, and no range spans two.
    """
    if subcorpus.is_whole:
        rows = subcorpus.store.rows(
            f"""SELECT
                (SELECT first_sentence FROM documents WHERE source_id = sources.id ORDER BY place),
                (SELECT first_sentence + sentences FROM documents WHERE source_id = sources.id
                    ORDER BY place DESC)
            FROM sources WHERE has_text AND {subcorpus.in_corpora} ORDER BY digest, id"""
        )
        found = np.array([row for row in rows if row[0] != row[1]], np.int64).reshape(-1, 2)
        return found[:, 0], found[:, 1]
    (columns,) = subcorpus.store.rows(
        f"""SELECT group_concat(source_id), group_concat(first_sentence), group_concat(sentences)
        FROM (SELECT id AS document_id, * FROM documents)
        WHERE sentences AND {subcorpus.condition}"""
    )
    sources, starts, sizes = map(parse_numbers, columns)
    in_turn = subcorpus.store.column("SELECT id FROM sources ORDER BY digest, id")
    ranks = np.zeros(max(in_turn, default=0) + 1, np.int64)
    ranks[in_turn] = np.arange(len(in_turn))
    order = np.lexsort((starts, ranks[sources]))
    sources, starts, stops = sources[order], starts[order], (starts + sizes)[order]
    is_first = np.ones(len(starts), bool)
    is_first[1:] = (starts[1:] != stops[:-1]) | (sources[1:] != sources[:-1])
    return starts[is_first], stops[np.roll(is_first, -1)]
