"""Settles the lemmas under which each spelling of a pair is counted.

Tokens are read one at a time, so "singing and dancing" may be two verbs here and two nouns there,
and the nouns "ups and downs" get the lemmas of "up and down". Settling gives all the tokens of a
spelling one pair of lemmas, and gives that pair to no other phrase. Every count by lemma, in Python
or in SQL, is then a plain sum.
"""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from binolex.records import Conjunct, Pooling, WordPair
from binolex.store.write.identifiers import RowIds
from binolex.text.lemmas import WORDS_OF_THEIR_OWN

_IN_TEXT = """document_id NOT IN (SELECT id FROM documents WHERE source_id IN
    (SELECT id FROM sources WHERE coverage NOT NULL))"""
# For an upsert into pair_counts.
ADDING_UP = """ON CONFLICT (first_id, second_id, conjunction_id, document_id) DO UPDATE SET
    count = count + excluded.count, in_lists = in_lists + excluded.in_lists,
    fingerprints = fingerprints || ' ' || excluded.fingerprints,
    pooled = pooled + excluded.pooled, weight = weight + excluded.weight,
    again_in_order = again_in_order + excluded.again_in_order,
    again_in_phrase = again_in_phrase + excluded.again_in_phrase"""
COUNT_COLUMNS = ("count", "fingerprints", "in_lists", *Pooling._fields)


class PairReading(NamedTuple):
    """How some tokens of a pair were read."""

    first: Conjunct
    second: Conjunct
    tokens: int


def phrase_lemmas(readings: list[PairReading]) -> dict[WordPair, WordPair]:
    """The lemmas for each spelling, in both of its orders. Names never move a plain word's."""
    plain = [r for r in readings if not (r.first.kind or r.second.kind)]
    others = [r for r in readings if r.first.kind or r.second.kind]
    return _lemmas(others) | _lemmas(plain)


def _lemmas(readings: list[PairReading]) -> dict[WordPair, WordPair]:
    votes: dict[WordPair, Counter[tuple[WordPair, str]]] = defaultdict(Counter)
    for reading in readings:
        one, two = sorted((reading.first.as_read(), reading.second.as_read()))
        votes[one.form, two.form][(_lemma(one), _lemma(two)), one.pos] += reading.tokens

    # A phrase is the spellings that are mostly read as the same lemmas and part of speech.
    phrases: dict[tuple[WordPair, str], Counter[WordPair]] = defaultdict(Counter)
    for (x, y), options in votes.items():
        (a, b), pos = max(sorted(options), key=options.__getitem__)
        lemmas, forms = ((a, b), (x, y)) if a < b else ((b, a), (y, x))
        phrases[lemmas, pos][forms] = options.total()

    # One whose lemmas spell another phrase, or belong to a commoner one, goes by its own spelling.
    found, taken = {}, set(votes)
    for lemmas, pos in sorted(phrases, key=lambda phrase: (-phrases[phrase].total(), phrase)):
        spellings = phrases[lemmas, pos]
        is_free = lemmas in spellings or lemmas not in taken
        a, b = lemmas if is_free else max(sorted(spellings), key=spellings.__getitem__)
        taken.add(lemmas)
        for x, y in spellings:
            found[x, y], found[y, x] = (a, b), (b, a)
    return found


def _lemma(conjunct: Conjunct) -> str:
    return conjunct.form if conjunct.form in WORDS_OF_THEIR_OWN else conjunct.lemma


def mark_unsettled(connection: sqlite3.Connection, conjunct_ids: Iterable[int]) -> None:
    """Whatever changes the counts of text calls this, and `settle_phrases` when it is done."""
    connection.executemany(
        "INSERT OR IGNORE INTO unsettled_conjuncts (id) VALUES (?)", zip(set(conjunct_ids))
    )


def settle_phrases(connection: sqlite3.Connection) -> None:
    """Reads only the pairs of words that are akin to an unsettled one."""
    conjuncts, families = _families(connection)
    if not conjuncts:
        return
    connection.execute("CREATE TEMP TABLE families (id INTEGER PRIMARY KEY, family INTEGER)")
    connection.executemany("INSERT INTO families (id, family) VALUES (?, ?)", families.items())
    ids = RowIds(connection, "conjuncts", Conjunct._fields)
    for key, first, second in list(_misplaced(connection, conjuncts)):
        _move(connection, key, ids[first], ids[second])
    connection.execute("DROP TABLE families")
    leave_as_settled(connection)


def leave_as_settled(connection: sqlite3.Connection) -> None:
    connection.execute("DELETE FROM unsettled_conjuncts")


def _families(connection: sqlite3.Connection) -> tuple[dict[int, Conjunct], dict[int, int]]:
    """The unsettled conjuncts with all that a chain of forms and lemmas leads to, by id."""
    conjuncts: dict[int, Conjunct] = {}
    families: dict[int, int] = {}
    met = {""}
    akin = f"""SELECT id, {", ".join(Conjunct._fields)} FROM conjuncts
        WHERE form = ?1 OR lemma = ?1 OR (own_lemma = ?1 AND own_lemma != '')"""
    unsettled = "SELECT id, form FROM unsettled_conjuncts CROSS JOIN conjuncts USING (id)"
    for family, form in connection.execute(unsettled):
        waiting = {form} - met
        while waiting:
            met.add(word := waiting.pop())
            for number, *columns in connection.execute(akin, [word]):
                conjuncts[number] = found = Conjunct._make(columns)
                families[number] = family
                waiting |= {found.form, found.lemma, found.own_lemma} - met
    return conjuncts, families


def _misplaced(
    connection: sqlite3.Connection, conjuncts: dict[int, Conjunct]
) -> Iterator[tuple[tuple[int, int, int], Conjunct, Conjunct]]:
    """The keys in pair_counts that have other lemmas than their phrase, and the right conjuncts."""
    rows = connection.execute(
        f"""SELECT min(one.family, two.family) || ' ' || max(one.family, two.family) || ' ' || role,
            first_id, second_id, conjunction_id, sum(count)
        FROM families AS one CROSS JOIN pair_counts ON first_id = one.id
        CROSS JOIN families AS two ON two.id = second_id
        CROSS JOIN conjunctions ON conjunctions.id = conjunction_id
        WHERE {_IN_TEXT} GROUP BY one.id, second_id, conjunction_id ORDER BY 1"""
    )
    unusual = {n for n, side in conjuncts.items() if side.own_lemma or side.lemma != _lemma(side)}
    for _, group in groupby(rows, itemgetter(0)):
        akin = list(group)
        _, one, two, _, _ = akin[0]
        if all({x, y} == {one, two} for _, x, y, _, _ in akin) and unusual.isdisjoint((one, two)):
            continue  # one reading, as most have
        readings = {
            (one, two, joiner): PairReading(conjuncts[one], conjuncts[two], tokens)
            for _, one, two, joiner, tokens in akin
            if conjuncts[one].form != conjuncts[two].form
        }
        lemmas = phrase_lemmas(list(readings.values()))
        for key, (first, second, _) in readings.items():
            a, b = lemmas[first.form, second.form]
            if (a, b) != (first.lemma, second.lemma):
                yield key, first.under(a), second.under(b)


def _move(connection: sqlite3.Connection, key: tuple[int, int, int], one: int, two: int) -> None:
    old = "(first_id, second_id, conjunction_id) = (?1, ?2, ?3)"
    connection.execute(
        f"""UPDATE pair_tokens SET first_id = ?4, second_id = ?5
        WHERE document_id IN (SELECT document_id FROM pair_counts WHERE {old}) AND {old}""",
        [*key, one, two],
    )
    in_text = f"""{old} AND (SELECT coverage IS NULL FROM documents
        CROSS JOIN sources ON sources.id = source_id WHERE documents.id = document_id)"""
    connection.execute(
        f"""INSERT INTO pair_counts
            (first_id, second_id, conjunction_id, document_id, {", ".join(COUNT_COLUMNS)})
        SELECT ?4, ?5, conjunction_id, document_id, {", ".join(COUNT_COLUMNS)} FROM pair_counts
        WHERE {in_text} {ADDING_UP}""",
        [*key, one, two],
    )
    connection.execute(f"DELETE FROM pair_counts WHERE {in_text}", key)
