"""Queries for single words and their counts."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from binolex.records import Holds
from binolex.store.file.connection import numbers
from binolex.store.select.scope import Scope
from binolex.store.select.selection import Store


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


def corpus_counts(store: Store, corpus_ids: list[int], words: Sequence[str]) -> dict[str, int]:
    """Of those of the words that the corpora have."""
    sql = f"""SELECT word, sum(count) FROM json_each(?) CROSS JOIN forms ON word = value
        CROSS JOIN form_counts ON form_id = forms.id
        WHERE corpus_id IN {numbers(corpus_ids)} GROUP BY word"""
    return dict(store.rows(sql, [json.dumps(list(set(words)))]))


def word_forms(store: Store, words: Sequence[str]) -> Iterator[tuple[str, int]]:
    """Each of the words with the id of each of its forms."""
    sql = "SELECT word, forms.id FROM json_each(?) CROSS JOIN forms ON word = value"
    return store.rows(sql, [json.dumps(list(set(words)))])


def form_counts(store: Store, language: str, word: str) -> dict[str, int]:
    """How often a word is written in each way, in all the store's text of one language."""
    sql = """SELECT form, sum(count) FROM forms CROSS JOIN form_counts ON form_id = forms.id
        CROSS JOIN corpora ON corpora.id = corpus_id
        WHERE word = ? AND language = ? GROUP BY form"""
    return dict(store.rows(sql, [word, language]))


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


def has_abridged_words(store: Store) -> bool:
    """As the starter has, which keeps only common words, and those in lower case."""
    sql = "SELECT 1 FROM sources WHERE holds & ? = ?"
    return bool(store.value(sql, [int(Holds.WORDS), int(Holds.COMMON_WORDS)]))
