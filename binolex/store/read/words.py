"""Queries for words, their types and their counts."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from binolex.records import Attribute, Coverage, TokenType
from binolex.store.file.connection import Database
from binolex.store.select.subcorpus import Subcorpus

_CORPORA = "corpus_id IN (SELECT value FROM json_each(:corpora))"
_COUNTS_OF_TYPES = f"""FROM json_each(:types) CROSS JOIN type_counts ON type_id = value
    WHERE +{_CORPORA}"""


class SelectedSource(NamedTuple):
    id: int
    corpus_id: int
    holds: int
    is_whole: bool  # whether all the documents that its word counts are of are selected


def types_of(store: Database, word: str) -> list[int]:
    return store.column("SELECT id FROM types WHERE word = ?", [word])


def types_numbered(store: Database, ids: Iterable[int]) -> list[TokenType]:
    sql = "SELECT form, lemma, pos, xpos FROM json_each(?) CROSS JOIN types ON types.id = value"
    return list(map(TokenType._make, store.rows(sql, [json.dumps(list(ids))])))


def words_numbered(store: Database, ids: Iterable[int], attribute: Attribute = "word") -> list[str]:
    """The word, or another attribute, of each type. Python reads them sooner as one array."""
    sql = f"""SELECT json_group_array({attribute})
        FROM json_each(?) CROSS JOIN types ON types.id = value"""
    words: list[str] = json.loads(store.value(sql, [json.dumps(list(ids))]))
    return words


def commonest_words(store: Database, glob: str, limit: int) -> list[str]:
    return store.column(
        """SELECT word FROM types CROSS JOIN type_counts ON type_id = id WHERE word GLOB ?
        GROUP BY word ORDER BY sum(count) DESC, word LIMIT ?""",
        [glob, limit],
    )


def starting_alike(store: Database, word: str) -> list[str]:
    """Common words with its first two letters, among which to look for what a user meant."""
    return commonest_words(store, f"{word[:2].replace('[', '[[]')}*", 3000)


def corpus_counts(store: Database, corpus_ids: list[int], words: Sequence[str]) -> dict[str, int]:
    """Each word's count in the corpora. A word that they lack is left out."""
    sql = f"""SELECT word, sum(count) FROM json_each(:words) CROSS JOIN types ON word = value
        CROSS JOIN type_counts ON type_id = types.id WHERE +{_CORPORA} GROUP BY word"""
    wanted = {"words": json.dumps(sorted(set(words))), "corpora": json.dumps(corpus_ids)}
    return dict(store.rows(sql, wanted))


def counts_of_types(store: Database, corpus_ids: list[int], type_ids: list[int]) -> dict[int, int]:
    wanted = {"types": json.dumps(type_ids), "corpora": json.dumps(corpus_ids)}
    return dict(store.rows(f"SELECT type_id, sum(count) {_COUNTS_OF_TYPES} GROUP BY 1", wanted))


def has_any(store: Database, corpus_ids: list[int], type_ids: list[int]) -> bool:
    wanted = {"types": json.dumps(type_ids), "corpora": json.dumps(corpus_ids)}
    return bool(store.value(f"SELECT 1 {_COUNTS_OF_TYPES}", wanted))


def all_type_counts(store: Database, corpus_ids: list[int]) -> tuple[str | None, str | None]:
    """The ids and the counts, with commas between. A type has a place for each corpus."""
    sql = f"SELECT group_concat(type_id), group_concat(count) FROM type_counts WHERE +{_CORPORA}"
    ((ids, counts),) = store.rows(sql, {"corpora": json.dumps(corpus_ids)})
    return ids, counts


def readings(
    store: Database, corpus_ids: list[int], word: str
) -> dict[tuple[str, str | None], int]:
    """The count of each lemma and tag, over the tokens that have this word as word or lemma."""
    rows = store.rows(
        f"""SELECT lemma, pos, sum(count) FROM types CROSS JOIN type_counts ON type_id = id
        WHERE (word = :word OR lemma = :word) AND +lemma != '' AND +{_CORPORA}
        GROUP BY +lemma, pos""",
        {"word": word, "corpora": json.dumps(corpus_ids)},
    )
    return {(lemma, pos): count for lemma, pos, count in rows}


def tag_counts(
    store: Database, corpora: list[str], words: Iterable[str]
) -> Iterator[tuple[str, str, int]]:
    """Each of the words with each tag that it has in the corpora of these names, and how often."""
    return store.rows(
        """SELECT word, pos, sum(count) FROM json_each(?) CROSS JOIN types ON word = value
        CROSS JOIN type_counts ON type_id = types.id CROSS JOIN corpora ON corpora.id = corpus_id
        WHERE pos != '' AND name IN (SELECT value FROM json_each(?)) GROUP BY word, pos""",
        [json.dumps(list(words)), json.dumps(corpora)],
    )


def forms_of(store: Database, lemma: str) -> list[str]:
    return store.column("SELECT DISTINCT word FROM types WHERE lemma = ?", [lemma])


def is_lemma(store: Database, lemma: str) -> bool:
    return bool(store.value("SELECT 1 FROM types WHERE lemma = ?", [lemma]))


def lemmas_for(store: Database, word: str) -> list[str]:
    """The word's commonest lemma, and the word itself if it is also a lemma, as "saw" is."""
    commonest = store.column(
        """SELECT lemma FROM types CROSS JOIN type_counts ON type_id = id
        WHERE word = ? AND +lemma != '' GROUP BY +lemma ORDER BY sum(count) DESC, 1 LIMIT 1""",
        [word],
    )
    return [*commonest, word] if word not in commonest and is_lemma(store, word) else commonest


def word_types(
    store: Database, words: Sequence[str], attribute: Attribute = "word", tags: Iterable[str] = ()
) -> Iterator[tuple[str, int]]:
    """Each of the words with the id of each of its types, or of those with one of some tags."""
    sql = f"""SELECT value, types.id FROM json_each(?1) CROSS JOIN types ON {attribute} = value
        WHERE ?2 = '[]' OR pos IN (SELECT value FROM json_each(?2))"""
    return store.rows(sql, [json.dumps(list(set(words))), json.dumps(list(tags))])


def form_counts(store: Database, language: str, word: str) -> dict[str, int]:
    """How often a word is written in each way, in all the store's text of one language."""
    sql = """SELECT form, sum(count) FROM types CROSS JOIN type_counts ON type_id = types.id
        CROSS JOIN corpora ON corpora.id = corpus_id
        WHERE word = ? AND language = ? GROUP BY form"""
    return dict(store.rows(sql, [word, language]))


def sources_short_of_text(subcorpus: Subcorpus) -> list[SelectedSource]:
    """The selected sources that lack some sentences, and so count words only by whole files."""
    rows = subcorpus.store.rows(
        f"""WITH shared AS (SELECT word_list, count(*) AS size FROM sources
            CROSS JOIN documents ON source_id = sources.id WHERE word_list NOT NULL GROUP BY 1)
        SELECT id, corpus_id, holds,
            sum(selected) OVER (PARTITION BY coalesce(word_list, id)) = CASE
                WHEN word_list IS NULL
                    THEN (SELECT count(*) FROM documents WHERE source_id = own.id)
                ELSE (SELECT size FROM shared WHERE shared.word_list = own.word_list)
            END
        FROM sources AS own JOIN (
            SELECT source_id, count(*) AS selected FROM document_sizes
            WHERE source_id IN (SELECT id FROM sources WHERE NOT holds & ?)
            AND {subcorpus.condition} GROUP BY source_id
        ) ON source_id = id""",
        [int(Coverage.OTHER_SENTENCES)],
    )
    return list(map(SelectedSource._make, rows))


def has_abridged_words(store: Database) -> bool:
    """Whether a source keeps only its common words, in lower case, as the starter does."""
    sql = "SELECT 1 FROM sources WHERE holds & ? = ?"
    return bool(store.value(sql, [int(Coverage.WORDS), int(Coverage.COMMON_WORDS)]))
