"""A set of documents with their sizes, and SQL that picks them."""

import json
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from binolex.records import Value
from binolex.store.file.connection import numbers
from binolex.store.select.selection import Store

if TYPE_CHECKING:
    from binolex.arrays import Ints

_FEW_RUNS, _LONG_LIST = 8, 1000


@dataclass(frozen=True, eq=False)
class Group:
    """Some of a subcorpus's documents, with the words in each. It equals only itself."""

    value: Value | None
    ids: "Ints"  # in rising order
    lengths: "Ints"  # the words in each
    pooled: Mapping[int, int] = field(default_factory=dict)  # how many some of them stand for

    @cached_property
    def sizes(self) -> dict[int, int]:
        """The lengths by id."""
        return dict(zip(self.ids.tolist(), self.lengths.tolist(), strict=True))

    @cached_property
    def documents(self) -> int:
        return len(self.ids) + sum(n - 1 for d, n in self.pooled.items() if d in self.sizes)

    @cached_property
    def words(self) -> int:
        return int(self.lengths.sum())

    @cached_property
    def condition(self) -> str:
        return is_among(self.ids.tolist())

    def part(self, value: Value | None, documents: Iterable[int]) -> "Group":
        """`documents` must all be in this group."""
        places = self.ids.searchsorted(sorted(documents))
        return Group(value, self.ids[places], self.lengths[places], self.pooled)


def documents_where(store: Store, condition: str) -> Group:
    from binolex.arrays import parse_numbers  # it needs numpy, which `order` does without

    ((ids, words, pooled),) = store.rows(
        f"""SELECT group_concat(document_id), group_concat(words),
            json_group_array(json_array(document_id, stands_for)) FILTER (WHERE stands_for > 1)
        FROM (SELECT id AS document_id, corpus_id, source_id, words, stands_for FROM documents)
        WHERE {condition}"""
    )
    found, lengths = parse_numbers(ids), parse_numbers(words)
    order = found.argsort(kind="stable")
    return Group(None, found[order], lengths[order], dict(json.loads(pooled)))


def is_among(documents: Collection[int]) -> str:
    """SQL for whether document_id is one of these, quick to test on millions of rows."""
    flags = bytearray(max(documents, default=0))  # a byte for each id, which is 1 for these
    for document in documents:
        flags[document - 1] = 1
    runs = list(islice(re.finditer(b"\x01+", flags), _FEW_RUNS + 1))
    if 0 < len(runs) <= _FEW_RUNS:  # as when the value is that of whole files
        spans = (f"+document_id BETWEEN {run.start() + 1} AND {run.end()}" for run in runs)
        return f"({' OR '.join(spans)})"
    if len(documents) < _LONG_LIST:
        return f"+document_id IN {numbers(sorted(documents))}"
    # SQLite would index a list anew for each query.
    return f"substr(x'{flags.hex()}', document_id, 1) = x'01'"
