"""Settles the lemmas under which each spelling of a coordination is counted.

Tokens are read one at a time, so "singing and dancing" may be two verbs here and two nouns there,
and the nouns "ups and downs" get the lemmas of "up and down". Settling gives all the tokens of a
spelling one set of lemmas, and gives that set to no other phrase. Every count by lemma, in Python
or in SQL, is then a plain sum.
"""

import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby

import numpy as np

from binolex.arrays import parse_numbers
from binolex.records import CoordinationType, Item, Shape, Words
from binolex.store.file.connection import LISTED
from binolex.store.write.uses import mark_unsettled, stored_types, type_ids
from binolex.text.lemmas import WORDS_OF_THEIR_OWN

Lemmas = dict[frozenset[str], dict[str, str]]  # for each spelling, the lemma of each of its forms

_GROUPS_AT_ONCE = 10_000


def phrase_lemmas(readings: Mapping[CoordinationType, int]) -> Lemmas:
    """The lemmas for each spelling, by a vote of its tokens.

    Plain words outrank names, and bare pairs outrank frames, however many tokens those have.
    """

    def rank(own: CoordinationType) -> tuple[bool, bool]:
        return own.shape == Shape.WORDS, not own.kind

    found: Lemmas = {}
    for _, equals in groupby(sorted(readings, key=rank), rank):
        found |= _lemmas({own: readings[own] for own in equals})
    return found


def _lemmas(readings: Mapping[CoordinationType, int]) -> Lemmas:
    votes: dict[Words, Counter[tuple[Words, str]]] = defaultdict(Counter)
    for own, tokens in readings.items():
        items = sorted(map(Item.as_read, own.items))
        votes[tuple(item.form for item in items)][tuple(map(_lemma, items)), own.pos] += tokens

    # A phrase is the spellings that are mostly read as the same lemmas and part of speech.
    phrases: dict[tuple[Words, str], Counter[Words]] = defaultdict(Counter)
    for forms, options in votes.items():
        lemmas, pos = max(sorted(options), key=options.__getitem__)
        in_order, spelled = zip(*sorted(zip(lemmas, forms, strict=True)), strict=True)
        phrases[in_order, pos][spelled] = options.total()

    # Two phrases must not share a key. The lemmas of the nouns "rights and lefts" would spell the
    # adverbs "right and left", so the nouns count under their own commonest spelling instead. So
    # does a phrase whose lemmas a commoner phrase has taken.
    found, taken = {}, set(votes)
    for lemmas, pos in sorted(phrases, key=lambda phrase: (-phrases[phrase].total(), phrase)):
        spellings = phrases[lemmas, pos]
        is_free = lemmas in spellings or lemmas not in taken
        chosen = lemmas if is_free else max(sorted(spellings), key=spellings.__getitem__)
        taken.add(lemmas)
        for forms in spellings:
            found[frozenset(forms)] = dict(zip(forms, chosen, strict=True))
    return found


def _lemma(item: Item) -> str:
    return item.form if item.form in WORDS_OF_THEIR_OWN else item.lemma


def settle_lemmas(connection: sqlite3.Connection) -> None:
    """Moves uses to the types with the right lemmas. It reads only types near an unsettled one."""
    groups = _groups_in_doubt(connection)
    for start in range(0, len(groups), _GROUPS_AT_ONCE):
        moves = dict(_misplaced(connection, groups[start : start + _GROUPS_AT_ONCE]))
        ids = type_ids(connection, list(moves.values()))
        connection.executemany(
            "UPDATE uses SET type_id = ? WHERE type_id = ?",
            zip(ids, moves, strict=True),
        )
        mark_unsettled(connection, moves)
    leave_as_settled(connection)


def leave_as_settled(connection: sqlite3.Connection) -> None:
    """Empties the list of unsettled types, and deletes those that have lost all their uses."""
    connection.execute(
        """DELETE FROM unsettled_types
        WHERE EXISTS (SELECT 1 FROM uses WHERE type_id = unsettled_types.id)"""
    )
    connection.execute(
        """DELETE FROM inner_items WHERE (item_id, type_id) IN (
            SELECT value, own.id FROM coordination_types AS own CROSS JOIN json_each(inner_ids)
            WHERE own.id IN (SELECT id FROM unsettled_types) AND inner_ids != '')"""
    )
    connection.execute(
        "DELETE FROM coordination_types WHERE id IN (SELECT id FROM unsettled_types)"
    )
    connection.execute("DELETE FROM unsettled_types")


def _groups_in_doubt(connection: sqlite3.Connection) -> list[list[int]]:
    """The ids of the types to vote on, in groups that might be spellings of one phrase.

    A family is the items that forms and lemmas link, such as "sing", "sings" and "singing". A group
    is the types with the same families and the same role of conjunction. It is in doubt if it has
    an unsettled type, and has several readings or an unusual lemma.
    """
    related = _related_items(connection)
    joined = connection.execute(
        f"""SELECT group_concat(id), group_concat(id IN (SELECT id FROM unsettled_types)),
            group_concat(conjunction_id),
            group_concat(2 + coalesce(json_array_length(nullif(inner_ids, '')), 0)),
            group_concat(rtrim(first_id || ',' || last_id || ',' || trim(inner_ids, '[]'), ','))
        FROM coordination_types WHERE first_id IN {LISTED} AND shape != :echo""",
        {"listed": json.dumps(list(related)), "echo": Shape.ECHO},
    ).fetchone()
    ids, is_unsettled, conjunctions, sizes, items = map(parse_numbers, joined)
    if not len(ids):
        return []
    # Sums of hashes stand for a type's families, and for its items, in any order.
    facts = np.zeros((max(*related, items.max()) + 1, 3), np.int64)
    starts = np.cumsum(sizes) - sizes
    facts[list(related)] = list(_facts(related))
    families, own, odd = (np.add.reduceat(column[items], starts) for column in facts.T)
    for number, role in connection.execute("SELECT id, role FROM conjunctions"):
        families[conjunctions == number] ^= hash(role)

    # A group is the types that have the same families and role, and whose items are all related.
    rows = np.flatnonzero(np.logical_and.reduceat(np.isin(items, list(related)), starts))
    _, firsts, groups = np.unique(families[rows], return_index=True, return_inverse=True)
    in_doubt = (own[rows] != own[rows[firsts]][groups]) | (odd[rows] > 0)
    is_due = (np.bincount(groups, in_doubt) > 0) & (np.bincount(groups, is_unsettled[rows]) > 0)
    due, found = is_due[groups], defaultdict(list)
    for group, number in zip(groups[due].tolist(), ids[rows[due]].tolist(), strict=True):
        found[group].append(number)
    return list(found.values())


def _related_items(connection: sqlite3.Connection) -> dict[int, Words]:
    """By id, the form and lemmas of each unsettled item, and of all others in its family."""
    items = "SELECT id, form, lemma, own_lemma FROM items WHERE pos != ''"
    (are_most_unsettled,) = connection.execute(
        "SELECT 2 * (SELECT count(*) FROM unsettled_types) > max(id) FROM coordination_types"
    ).fetchone()
    if are_most_unsettled:  # to take all is then quicker than to follow the chains
        return {row[0]: row[1:] for row in connection.execute(items)}
    unsettled = "FROM coordination_types WHERE id IN (SELECT id FROM unsettled_types)"
    rows = connection.execute(
        f"""SELECT form FROM items WHERE id IN (
            SELECT first_id {unsettled} UNION ALL SELECT last_id {unsettled} UNION ALL
            SELECT value FROM (SELECT inner_ids {unsettled} AND inner_ids != '')
            CROSS JOIN json_each(inner_ids)
        )"""
    )
    waiting, met, related = {form for (form,) in rows}, {""}, dict[int, Words]()
    while waiting:
        met |= waiting
        rows = connection.execute(
            f"""{items} AND (form IN {LISTED}
                OR lemma IN {LISTED} OR (own_lemma IN {LISTED} AND own_lemma != ''))""",
            {"listed": json.dumps(list(waiting))},
        )
        found = {row[0]: row[1:] for row in rows}
        related |= found
        waiting = {word for words in found.values() for word in words} - met
    return related


def _facts(related: dict[int, Words]) -> Iterator[tuple[int, int, bool]]:
    """A hash of each item's family and one of itself, and whether its lemma is unusual."""
    parents: dict[str, str] = {}

    def root(word: str) -> str:
        while word in parents:
            word = parents[word]
        return word

    for form, lemma, own_lemma in related.values():
        if form != lemma or own_lemma:
            first, *others = {root(word) for word in (form, lemma, own_lemma) if word}
            parents |= dict.fromkeys(others, first)
    for number, (form, lemma, own_lemma) in related.items():
        is_odd = bool(own_lemma) or (form != lemma and form in WORDS_OF_THEIR_OWN)
        yield hash(root(form)), hash(str(number)), is_odd


def _misplaced(
    connection: sqlite3.Connection, groups: list[list[int]]
) -> Iterator[tuple[int, CoordinationType]]:
    """The id of each type whose lemmas lost the vote, with the type that its uses should have."""
    sql = f"SELECT type_id, sum(count) FROM uses WHERE type_id IN {LISTED} AND count GROUP BY 1"
    listed = json.dumps([number for group in groups for number in group])
    totals = dict(connection.execute(sql, {"listed": listed}))
    types = stored_types(connection, totals)
    for group in groups:
        used = [number for number in group if number in totals]
        readings = Counter[CoordinationType]()
        for number in used:
            readings[types[number]] += totals[number]
        lemmas = phrase_lemmas(readings)
        for number in used:
            own = types[number]
            right = lemmas[frozenset(own.forms)]
            if any(item.lemma != right[item.form] for item in own.items):
                items = tuple(item.under(right[item.form]) for item in own.items)
                yield number, own._replace(items=items)
