"""A set of documents with their sizes, and SQL that picks them."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from binolex.records import Value
from binolex.store.connection import numbers
from binolex.store.selection import Store

_LONG_LIST = 1000


@dataclass(frozen=True)
class Group:
    """Some of a scope's documents, with the words in each."""

    value: Value | None
    sizes: dict[int, int]
    pooled: Mapping[int, int] = field(default_factory=dict)  # how many some of them stand for

    @cached_property
    def documents(self) -> int:
        return len(self.sizes) + sum(n - 1 for d, n in self.pooled.items() if d in self.sizes)

    @cached_property
    def words(self) -> int:
        return sum(self.sizes.values())


def documents_where(store: Store, condition: str) -> Group:
    ((ids, words),) = store.rows(
        f"""SELECT json_group_array(document_id), json_group_array(words)
        FROM (SELECT id AS document_id, corpus_id, source_id, words FROM documents)
        WHERE {condition}"""
    )
    pooled = store.rows("SELECT id, stands_for FROM documents WHERE stands_for > 1")
    return Group(None, dict(zip(json.loads(ids), json.loads(words), strict=True)), dict(pooled))


def is_among(documents: Collection[int]) -> str:
    """SQLite indexes a list anew for each query, so a long one is given as a byte for each id."""
    if len(documents) < _LONG_LIST:
        return f"+document_id IN {numbers(sorted(documents))}"
    flags = bytearray(max(documents))
    for document in documents:
        flags[document - 1] = 1
    return f"substr(x'{flags.hex()}', document_id, 1) = x'01'"
