"""The user's marks on pairs, such as "lexicalised"."""

import sqlite3

from binolex.records import WordPair
from binolex.store.read.coordinations import is_stored, shape_of
from binolex.store.select.selection import Store
from binolex.text.items import as_items


def marks(store: Store) -> dict[WordPair, str]:
    return {(a, b): status for a, b, status in store.rows("SELECT a, b, status FROM pair_marks")}


def set_mark(connection: sqlite3.Connection, pair: WordPair, status: str | None) -> None:
    connection.execute("DELETE FROM pair_marks WHERE (a, b) IN (VALUES (?1, ?2), (?2, ?1))", pair)
    if status:
        connection.execute(
            "INSERT INTO pair_marks (a, b, status) VALUES (?, ?, ?)", [*pair, status]
        )


def copy_marks(store: Store, other: Store, is_part: bool, is_export: bool) -> None:
    """Where the two stores have marked one phrase, this one's mark stands.

    A mark quotes two words, so a part must have its phrase, and an export at least its words.
    """
    own = {phrase_of(store, pair) or frozenset(pair) for pair in marks(store)}
    for pair, status in marks(other).items():
        phrase = phrase_of(store, pair)
        is_word = "SELECT 1 FROM types WHERE word = ?"
        has_words = all(store.value(is_word, [side]) for side in pair)
        is_allowed = phrase or (not is_part and (has_words or not is_export))
        if is_allowed and (phrase or frozenset(pair)) not in own:
            set_mark(store.connection, pair, status)


def phrase_of(store: Store, pair: WordPair) -> frozenset[str] | None:
    """The lemmas under which two words are counted, or the items that are, if they ever are."""
    if shape_of(items := as_items(pair)) != "framed":
        return frozenset(items) if is_stored(store, items) else None
    rows = store.rows(
        """SELECT one.lemma, two.lemma
        FROM (SELECT ?1 AS a, ?2 AS b UNION SELECT ?2, ?1)
        CROSS JOIN conjuncts AS one ON one.form = a OR one.lemma = a
        CROSS JOIN conjuncts AS two ON two.form = b OR two.lemma = b
        WHERE EXISTS (SELECT 1 FROM pair_counts WHERE first_id = one.id AND second_id = two.id)
        ORDER BY one.form = a AND two.form = b DESC LIMIT 1""",
        pair,
    )
    return next(map(frozenset, rows), None)
