"""Queries for the counts of binomials."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain, repeat
from typing import Any, NamedTuple

from binolex.records import Conjunct, Pooling, Unit, WordPair
from binolex.store.file.connection import literals, numbers
from binolex.store.select.metadata import FIELD, is_by_one_author
from binolex.store.select.scope import Scope
from binolex.store.select.selection import Counted, Store

# The end of a SELECT from a table of pairs, whose columns `sides` reads.
SIDES = f"""{", ".join(f"{side}.{name}" for side in ("one", "two") for name in Conjunct._fields)},
        word, role
    FROM {{}} JOIN conjunctions ON conjunctions.id = conjunction_id
    JOIN conjuncts AS one ON one.id = first_id JOIN conjuncts AS two ON two.id = second_id"""
POOLING = ", ".join(Pooling._fields)
_WORDS = "first_word, second_word, first_form, second_form, pos"
_WANTED = """json_each(:wanted) AS wanted
    CROSS JOIN (SELECT id, lemma FROM conjuncts) AS x ON x.lemma = json_extract(value, '$[0]')
    CROSS JOIN (SELECT id, lemma FROM conjuncts) AS y ON y.lemma = json_extract(value, '$[1]')
    CROSS JOIN all_binomials ON first_id = x.id AND second_id = y.id"""
_CONJUNCTS_WITH = "SELECT id FROM conjuncts WHERE {} IN (SELECT value FROM json_each(?1))"


class Use(NamedTuple):
    """How often one document has one pair of forms, in one order."""

    first_word: str
    second_word: str
    first_form: str
    second_form: str
    pos: str
    document: int
    document_words: int
    author: str | float | None
    times: int
    fingerprints: str | None  # of its sentences, where they are known
    in_lists: int | None = None  # how many of the times it ends a list, where that is known
    pooled: int | None = None  # this and the rest are those of a `Pooling`, in an abridged store
    weight: int = 0
    again_in_order: int = 0
    again_in_phrase: int = 0

    @property
    def lemmas(self) -> WordPair:
        return self.first_word, self.second_word

    @property
    def forms(self) -> WordPair:
        return self.first_form, self.second_form


class Spelling(NamedTuple):
    """A pair of forms in one order, anywhere in the store's text."""

    lemmas: WordPair
    forms: WordPair
    pos: str
    is_plain: bool  # neither a name nor hyphenated
    times: int


def sides(columns: list[Any]) -> tuple[Conjunct, Conjunct, tuple[str, str]]:
    *both, word, role = columns
    size = len(Conjunct._fields)
    return Conjunct._make(both[:size]), Conjunct._make(both[size:]), (word, role)


def counted_sql(counted: Counted, echoes: bool = False) -> str:
    kinds = ["word", *["name"] * counted.names, *["hyphenated"] * counted.hyphenated]
    tests = [f"role = '{counted.conjunction}'", f"kind IN ({literals(kinds)})"]
    tests += [] if echoes else ["NOT echo"]
    tests += [f"pos IN ({literals(counted.pos)})"] if counted.pos else []
    return " AND ".join(tests)


def in_scope(scope: Scope) -> str:
    """SQL for the rows of all_binomials that a scope counts."""
    return f"{scope.condition} AND {counted_sql(scope.selection.counted)}"


def lemma_uses(scope: Scope, wanted: Iterable[WordPair]) -> Iterator[Use]:
    """The uses of these pairs of lemmas, each in the order given."""
    return _uses(scope, f"{_WANTED} WHERE 1", {"wanted": json.dumps(list(wanted))})


def all_uses(scope: Scope, touching: list[str] | None = None) -> Iterator[Use]:
    """Every use, or those in which either word's lemma is one of `touching`."""
    if touching is None:
        return _uses(scope, "all_binomials WHERE 1", {})
    ids = "(SELECT id FROM conjuncts WHERE lemma IN (SELECT value FROM json_each(:lemmas)))"
    # With an OR between the two, SQLite would read the whole table.
    sides = f"first_id IN {ids}", f"second_id IN {ids} AND +first_id NOT IN {ids}"
    wanted = {"lemmas": json.dumps(touching)}
    return chain.from_iterable(_uses(scope, f"all_binomials WHERE {s}", wanted) for s in sides)


def conjunct_uses(scope: Scope, wanted: list[list[int]], documents: str) -> Iterator[Use]:
    """The uses of these pairs of conjunct ids, in those documents that some SQL picks.

    A common pair has thousands, which Python reads faster as one row of arrays.
    """
    arrays = ", ".join(f"json_group_array({column})" for column in _use_columns(scope))
    rows = scope.store.rows(
        f"""SELECT {_WORDS}, json_array({arrays})
        FROM json_each(?) AS wanted CROSS JOIN all_binomials
            ON first_id = json_extract(value, '$[0]') AND second_id = json_extract(value, '$[1]')
        WHERE {documents} AND {in_scope(scope)} GROUP BY wanted.rowid""",
        [json.dumps(wanted)],
    )
    for *words, columns in rows:
        same_for_all = map(repeat, words)
        yield from map(Use._make, zip(*same_for_all, *json.loads(columns), strict=False))


def author_sql(scope: Scope, table: str) -> str:
    """For the author of a row's document, where that tells its corpus's documents apart."""
    alone = numbers(c.id for c in scope.corpora if is_by_one_author(scope.store, c))
    author = FIELD.format(f"{table}.document_id", "'author'")
    return f"CASE WHEN corpus_id NOT IN {alone} THEN {author} END"


def _use_columns(scope: Scope) -> list[str]:
    """SQL for the fields of a `Use` that follow its words."""
    author = author_sql(scope, "all_binomials")
    counts = "count", "fingerprints", "in_lists", *Pooling._fields
    return ["document_id", "document_words", author, *counts]


def _uses(scope: Scope, rows_from: str, parameters: dict[str, str]) -> Iterator[Use]:
    columns = ", ".join([_WORDS, *_use_columns(scope)])
    sql = f"SELECT {columns} FROM {rows_from} AND {in_scope(scope)}"
    return map(Use._make, scope.store.rows(sql, parameters))


def spellings(
    store: Store, language: str, role: str, lemmas: Iterable[WordPair] | None = None
) -> Iterator[Spelling]:
    """In all the store's text of this language: of these pairs of lemmas, or of every pair."""
    rows = store.rows(
        f"""SELECT {_WORDS}, kind = 'word', sum(count)
        FROM {"all_binomials" if lemmas is None else _WANTED}
        WHERE role = :role AND NOT echo
        AND +corpus_id IN (SELECT id FROM corpora WHERE language = :language AND kind = 'text')
        GROUP BY first_id, second_id""",
        {"wanted": json.dumps(list(lemmas or ())), "role": role, "language": language},
    )
    return (Spelling((a, b), (x, y), *rest) for a, b, x, y, *rest in rows)


def readings(store: Store, words: Iterable[str]) -> Iterator[tuple[str, str, str]]:
    """Each of these words with each lemma and part of speech that it has, as a form or a lemma."""
    return store.rows(
        """SELECT form, lemma, pos FROM json_each(?1) CROSS JOIN conjuncts ON form = value
        UNION SELECT form, own_lemma, pos FROM json_each(?1) CROSS JOIN conjuncts ON form = value
            WHERE own_lemma != ''
        UNION SELECT lemma, lemma, pos FROM json_each(?1) CROSS JOIN conjuncts ON lemma = value""",
        [json.dumps(list(words))],
    )


def matching_conjuncts(store: Store, glob: str) -> list[WordPair]:
    """The forms, with their lemmas, of which either matches a GLOB pattern."""
    sql = "SELECT DISTINCT form, lemma FROM conjuncts WHERE form GLOB ?1 OR lemma GLOB ?1"
    return list(store.rows(sql, [glob]))


def commonest_lemmas(scope: Scope, forms: list[str]) -> dict[str, str]:
    """Of those that any binomial has."""
    sides = (
        f"""SELECT {side}_form AS form, {side}_word AS lemma, count FROM all_binomials
        WHERE {side}_id IN ({_CONJUNCTS_WITH.format("form")}) AND {scope.condition}"""
        for side in ("first", "second")
    )
    sql = f"""SELECT form, lemma FROM ({" UNION ALL ".join(sides)})
        GROUP BY form, lemma ORDER BY sum(count), lemma DESC"""
    return dict(scope.store.rows(sql, [json.dumps(forms)])) if forms else {}


def positional_counts(scope: Scope, words: list[str], unit: Unit) -> dict[str, tuple[int, int]]:
    """How often each word is the first of a binomial, and how often the second."""
    column, listed = "word" if unit == "lemma" else "form", [json.dumps(words)]
    sql = f"""SELECT {{0}}_{column}, sum(count) FROM all_binomials
        WHERE {{0}}_id IN ({_CONJUNCTS_WITH.format(unit)}) AND {in_scope(scope)} GROUP BY 1"""
    as_first, as_second = (
        dict(scope.store.rows(sql.format(side), listed)) for side in ("first", "second")
    )
    return {word: (as_first.get(word, 0), as_second.get(word, 0)) for word in words}
