"""Queries for single words and their counts."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from binolex.records import Holds
from binolex.store.connection import numbers
from binolex.store.scope import Scope
from binolex.store.selection import Store


class SelectedSource(NamedTuple):
    id: int
    corpus_id: int
    holds: int
    is_whole: bool  # whether all its documents are selected


def matching_forms(store: Store, glob: str) -> set[int]:
    return set(store.column("SELECT id FROM forms WHERE word GLOB ?", [glob]))


def forms_of(store: Store, word: str) -> set[int]:
    return set(store.column("SELECT id FROM forms WHERE word = ?", [word]))


def spell_forms(store: Store, ids: Sequence[int]) -> list[str]:
    sql = "SELECT form FROM json_each(?) CROSS JOIN forms ON forms.id = value"
    return store.column(sql, [json.dumps(ids)])


def commonest_words(store: Store, glob: str, limit: int) -> list[str]:
    return store.column(
        """SELECT word FROM forms CROSS JOIN form_counts ON form_id = id WHERE word GLOB ?
        GROUP BY word ORDER BY sum(count) DESC, word LIMIT ?""",
        [glob, limit],
    )


def corpus_count(store: Store, corpus_ids: list[int], word: str) -> int:
    sql = f"""SELECT coalesce(sum(count), 0) FROM forms CROSS JOIN form_counts ON form_id = id
        WHERE word = ? AND corpus_id IN {numbers(corpus_ids)}"""
    return int(store.value(sql, [word]))


def total_words(scope: Scope) -> int:
    sql = f"SELECT coalesce(sum(words), 0) FROM document_sizes WHERE {scope.condition}"
    return int(scope.store.value(sql))


def sources_short_of_text(scope: Scope) -> list[SelectedSource]:
    """Those that keep the counts of their words for the whole file, if at all."""
    rows = scope.store.rows(
        f"""SELECT id, corpus_id, holds,
            selected = (SELECT count(*) FROM documents WHERE source_id = sources.id)
        FROM sources JOIN (
            SELECT source_id, count(*) AS selected FROM document_sizes
            WHERE source_id IN (SELECT id FROM sources WHERE NOT holds & ?) AND {scope.condition}
            GROUP BY source_id
        ) ON source_id = id""",
        [int(Holds.OTHER_SENTENCES)],
    )
    return list(map(SelectedSource._make, rows))
