"""Queries for coordinations: their types first, and then the uses of those."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product, repeat
from typing import NamedTuple

from binolex.records import Kind, Shape, Words
from binolex.store.file.connection import LISTED, Database, numbers
from binolex.store.select.metadata import FIELD, is_by_one_author
from binolex.store.select.selection import Counted
from binolex.store.select.subcorpus import Subcorpus
from binolex.text.items import set_key
from binolex.text.tagsets import UNIVERSAL

# Follows `uses`, and gives the columns that a subcorpus's condition reads.
IN_DOCUMENTS = """CROSS JOIN (SELECT id AS document, corpus_id, source_id, words FROM documents)
    ON document = document_id"""
# The types that have any of the lemmas in :lemmas.
TOUCHING = """WITH touched AS
        (SELECT id FROM items WHERE lemma IN (SELECT value FROM json_each(:lemmas)))
    SELECT id FROM coordination_types WHERE first_id IN touched
    UNION SELECT id FROM coordination_types WHERE last_id IN touched
    UNION SELECT type_id FROM inner_items WHERE item_id IN touched"""
_TYPE = "type_id, lemmas, forms, pos, shape, kind, conjunction"
_MOST_READINGS = 4096  # of a long list, whose every item may have several lemmas


class StoredType(NamedTuple):
    id: int
    lemmas: Words
    forms: Words
    pos: str
    shape: int
    kind: int
    conjunction: str

    def forms_for(self, lemmas: Words) -> Words:
        """Its forms, in the order in which its lemmas are given here."""
        return tuple([self.forms[self.lemmas.index(lemma)] for lemma in lemmas])


class Use(NamedTuple):
    """One token or, where its sentence is not known, several in one document."""

    type_id: int
    lemmas: Words
    forms: Words
    pos: str
    document: int
    document_words: int
    author: str | float | None
    times: int
    fingerprint: int | None
    in_lists: int | None  # how many of the times it ends a list, where that is known
    pooled: int | None  # schema/current.sql explains this and the rest
    weight: int
    again_in_order: int
    again_in_phrase: int


class CountedHit(NamedTuple):
    sentence_id: int
    char_start: int
    char_end: int
    type: StoredType
    in_list: int
    method: str
    score: float | None


def counted_sql(store: Database, counted: Counted, shapes: Sequence[Shape] = ()) -> str:
    """A condition for the counted rows of coordination_types. `shapes` overrides their shapes."""
    tests = [role_sql(store, counted.conjunction), _is_among("shape", shapes or counted.shapes)]
    if counted.items == "words":
        kinds = [Kind.WORD, *[Kind.NAME] * counted.names, *[Kind.HYPHENATED] * counted.hyphenated]
        tests.append(_is_among("kind", kinds))
    if counted.pos:
        pos = "SELECT coalesce(nullif(pos, ''), 'X') FROM items WHERE id = first_id"
        tags = ", ".join(f"'{tag}'" for tag in UNIVERSAL if tag in counted.pos)
        tests.append(f"({pos}) IN ({tags})")
    return " AND ".join(tests)


def role_sql(store: Database, role: str) -> str:
    joiners = store.column("SELECT id FROM conjunctions WHERE role = ?", [role])
    return _is_among("+conjunction_id", joiners)


def _is_among(column: str, values: Iterable[int]) -> str:
    """SQLite tests two values sooner than it searches a list of them."""
    return f"({' OR '.join(f'{column} = {value:d}' for value in values) or 0})"


def _types(store: Database, condition: str, parameters: dict[str, object]) -> list[StoredType]:
    rows = store.rows(f"SELECT {_TYPE} FROM spelled_types WHERE {condition}", parameters)
    return [
        StoredType(number, tuple(lemmas.split("\t")), tuple(forms.split("\t")), *rest)
        for number, lemmas, forms, *rest in rows
    ]


def types_numbered(store: Database, ids: Iterable[int]) -> list[StoredType]:
    return _types(store, f"type_id IN {LISTED}", {"listed": json.dumps(list(ids))})


def types_of(store: Database, sets: Iterable[Words], condition: str = "1") -> list[StoredType]:
    """The types that have one of these sets of lemmas, in any order."""
    keys = json.dumps(sorted(set(map(set_key, sets))))
    return _types(store, f"set_key IN {LISTED} AND {condition}", {"listed": keys})


def types_touching(store: Database, lemmas: list[str] | None, condition: str) -> list[StoredType]:
    """The types that have any of these lemmas. With None, all types."""
    if lemmas is None:
        return _types(store, condition, {})
    return _types(store, f"type_id IN ({TOUCHING}) AND {condition}", {"lemmas": json.dumps(lemmas)})


def author_sql(subcorpus: Subcorpus, table: str) -> str:
    """SQL for the author of a row's document. It is NULL in a corpus that has just one author."""
    alone = numbers(c.id for c in subcorpus.corpora if is_by_one_author(subcorpus.store, c))
    author = FIELD.format(f"{table}.document_id", "'author'")
    return f"CASE WHEN corpus_id NOT IN {alone} THEN {author} END"


def uses(subcorpus: Subcorpus, types: Sequence[StoredType], documents: str = "1") -> Iterator[Use]:
    """The uses of these types. Python reads thousands faster as one row of JSON arrays."""
    if not types:
        return
    author = author_sql(subcorpus, "uses")
    columns = ("document_id", "words", author, "count", "fingerprint", "in_list")
    arrays = ", ".join(f"json_group_array({column})" for column in (*columns, *Use._fields[-4:]))
    by_id = {own.id: own for own in types}
    for number, listed in subcorpus.store.rows(
        f"""SELECT type_id, json_array({arrays}) FROM uses {IN_DOCUMENTS}
        WHERE type_id IN {LISTED} AND count AND {documents} AND {subcorpus.condition}
        GROUP BY type_id""",
        {"listed": json.dumps(list(by_id))},
    ):
        same_for_all = map(repeat, by_id[number][:4])
        yield from map(Use._make, zip(*same_for_all, *json.loads(listed), strict=False))


def _counted_uses(subcorpus: Subcorpus) -> str:
    """The FROM and WHERE of a query over all the uses that the selection counts."""
    return f"""FROM coordination_types AS own CROSS JOIN uses ON type_id = own.id
        {IN_DOCUMENTS} WHERE {counted_sql(subcorpus.store, subcorpus.selection.counted)}
        AND count AND {subcorpus.condition}"""


def has_uses(subcorpus: Subcorpus) -> bool:
    return bool(subcorpus.store.value(f"SELECT 1 {_counted_uses(subcorpus)}"))


def totals_in_text(store: Database, types: Sequence[StoredType], language: str) -> dict[int, int]:
    """Each type's count in all the store's text of one language, unless that is 0."""
    rows = store.rows(
        f"""SELECT type_id, sum(count) FROM uses {IN_DOCUMENTS} WHERE type_id IN {LISTED} AND count
        AND corpus_id IN (SELECT id FROM corpora WHERE language = :language AND kind = 'text')
        GROUP BY type_id""",
        {"listed": json.dumps([own.id for own in types]), "language": language},
    )
    return dict(rows)


def hits(subcorpus: Subcorpus, types: Sequence[StoredType]) -> list[CountedHit]:
    """The tokens of these types, in the order of the text."""
    return _hits(subcorpus, f"type_id IN {LISTED}", [own.id for own in types], types)


def counted_hits(subcorpus: Subcorpus, documents: Sequence[int] | None = None) -> list[CountedHit]:
    """Every token that the selection counts, or those of some documents."""
    where = "1" if documents is None else f"document_id IN {LISTED}"
    return _hits(subcorpus, f"{where} AND {_is_counted(subcorpus)}", documents or ())


def count_hits(subcorpus: Subcorpus, items: int) -> int:
    """How many tokens with so many items the selection counts."""
    sql = f"""SELECT count(*) {_counted_uses(subcorpus)} AND sentence_id > 0
        AND coalesce(json_array_length(nullif(inner_ids, '')), 0) + 2 = ?"""
    return int(subcorpus.store.value(sql, [items]))


def hits_in(
    subcorpus: Subcorpus, sentences: Sequence[int], also: Iterable[Counted] = ()
) -> list[CountedHit]:
    """The tokens of these sentences that the selection counts, or that any of `also` does."""
    here = f"""(document_id, sentence_id) IN
        (SELECT document_id, id FROM sentences WHERE id IN {LISTED})"""
    return _hits(subcorpus, f"{here} AND {_is_counted(subcorpus, also)}", sentences)


def _is_counted(subcorpus: Subcorpus, also: Iterable[Counted] = ()) -> str:
    kinds = dict.fromkeys([subcorpus.selection.counted, *also])
    counted = " OR ".join(counted_sql(subcorpus.store, own) for own in kinds)
    return f"EXISTS (SELECT 1 FROM coordination_types WHERE id = type_id AND ({counted}))"


def _hits(
    subcorpus: Subcorpus,
    condition: str,
    listed: Sequence[int] = (),
    known: Sequence[StoredType] = (),
) -> list[CountedHit]:
    rows = sorted(
        subcorpus.store.rows(
            f"""SELECT sentence_id, char_start, char_end, type_id, in_list,
                (SELECT name FROM methods WHERE id = method), score / 1000.0
            FROM uses {IN_DOCUMENTS}
            WHERE {condition} AND count AND sentence_id > 0 AND {subcorpus.condition}""",
            {"listed": json.dumps(list(listed))},
        )
    )
    types = {
        own.id: own for own in known or types_numbered(subcorpus.store, {row[3] for row in rows})
    }
    return [CountedHit._make([*row[:3], types[row[3]], *row[4:]]) for row in rows]


def readings(store: Database, words: Iterable[str]) -> Iterator[tuple[str, str, str]]:
    """(word, lemma, pos) for each way in which an item has one of the words as form or lemma."""
    return store.rows(
        """SELECT form, lemma, pos FROM json_each(?1) CROSS JOIN items ON form = value
        UNION SELECT form, own_lemma, pos FROM json_each(?1) CROSS JOIN items ON form = value
            WHERE own_lemma != ''
        UNION SELECT lemma, lemma, pos FROM json_each(?1) CROSS JOIN items ON lemma = value""",
        [json.dumps(list(words))],
    )


def combinations_of(lemmas: Iterable[Iterable[str]]) -> list[Words]:
    """The ways to take one lemma for each item."""
    return list(islice(product(*lemmas), _MOST_READINGS))


def is_stored(store: Database, items: Words) -> bool:
    """Whether some coordination has these forms or lemmas, in any order."""
    lemmas = defaultdict(set)
    for item, lemma, _ in readings(store, items):
        lemmas[item].add(lemma)
    return bool(types_of(store, combinations_of(lemmas[item] for item in items)))


def matching_items(store: Database, glob: str) -> list[tuple[str, str]]:
    """The forms, with their lemmas, of which either matches a GLOB pattern."""
    sql = "SELECT DISTINCT form, lemma FROM items WHERE form GLOB ?1 OR lemma GLOB ?1"
    return list(store.rows(sql, [glob]))
