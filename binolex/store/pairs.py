"""Queries for the counts of binomials."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from binolex.errors import RequestError
from binolex.store.connection import Store
from binolex.store.corpora import Scope
from binolex.store.subcorpora import literals

Unit = Literal["lemma", "form"]
WordPair = tuple[str, str]
ADJECTIVES = "adjectives"  # in the place of a conjunction: two adjectives before a noun


@dataclass(frozen=True)
class Counted:
    """Which binomials a query counts. The defaults are the paper's."""

    conjunction: str = "and"
    names: bool = False
    hyphenated: bool = False
    pos: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.conjunction not in ("and", "or", "nor", ADJECTIVES):
            raise RequestError(f"The conjunction must be and, or or nor, not {self.conjunction!r}.")

    @property
    def condition(self) -> str:
        kinds = ["word", *["name"] * self.names, *["hyphenated"] * self.hyphenated]
        condition = f"role = '{self.conjunction}' AND kind IN ({literals(kinds)}) AND NOT echo"
        return f"{condition} AND pos IN ({literals(self.pos)})" if self.pos else condition


class Use(NamedTuple):
    """How often one document has one pair of forms, in one order."""

    first_word: str
    second_word: str
    first_form: str
    second_form: str
    pos: str
    document: int
    document_words: int
    times: int

    def pair(self, unit: Unit) -> WordPair:
        return (self[0], self[1]) if unit == "lemma" else (self[2], self[3])


_USE = "first_word, second_word, first_form, second_form, pos, document_id, document_words, count"


def _columns(unit: Unit) -> tuple[str, str]:
    if unit not in ("lemma", "form"):
        raise RequestError(f"The unit must be lemma or form, not {unit!r}.")
    return ("first_word", "second_word") if unit == "lemma" else ("first_form", "second_form")


def lemma_uses(scope: Scope, counted: Counted, wanted: Iterable[WordPair]) -> Iterator[Use]:
    """The uses of these pairs of lemmas, each in the order given."""
    rows = scope.store.rows(
        f"""SELECT {_USE} FROM json_each(?) AS wanted
        CROSS JOIN (SELECT id, lemma FROM conjuncts) AS x ON x.lemma = json_extract(value, '$[0]')
        CROSS JOIN (SELECT id, lemma FROM conjuncts) AS y ON y.lemma = json_extract(value, '$[1]')
        CROSS JOIN all_binomials ON first_id = x.id AND second_id = y.id
        WHERE {scope.condition} AND {counted.condition}""",
        [json.dumps(list(wanted))],
    )
    return map(Use._make, rows)


def lemmas_of(scope: Scope, words: Iterable[str]) -> Iterator[WordPair]:
    """Each of these words with each lemma that it has in any binomial, or itself if it is one."""
    return scope.store.rows(
        """SELECT form, lemma FROM json_each(?1) CROSS JOIN conjuncts ON form = value
        UNION SELECT lemma, lemma FROM json_each(?1) CROSS JOIN conjuncts ON lemma = value""",
        [json.dumps(list(words))],
    )


def attested_forms(store: Store, lemmas: WordPair) -> set[WordPair]:
    """The pairs of forms in which any corpus has these two lemmas, in either order."""
    sql = """SELECT DISTINCT first_form, second_form FROM all_binomials
        WHERE first_id IN (SELECT id FROM conjuncts WHERE lemma = ?)
        AND second_id IN (SELECT id FROM conjuncts WHERE lemma = ?)"""
    return {*store.rows(sql, lemmas), *((a, b) for b, a in store.rows(sql, lemmas[::-1]))}


def all_uses(scope: Scope, counted: Counted, touching: list[str] | None = None) -> Iterator[Use]:
    """Every use, or those in which either word's lemma is one of `touching`."""
    ids = "(SELECT id FROM conjuncts WHERE lemma IN (SELECT value FROM json_each(:lemmas)))"
    near = "1" if touching is None else f"(first_id IN {ids} OR second_id IN {ids})"
    rows = scope.store.rows(
        f"""SELECT {_USE} FROM all_binomials
        WHERE {near} AND {scope.condition} AND {counted.condition}""",
        {"lemmas": json.dumps(touching)},
    )
    return map(Use._make, rows)


def matching_conjuncts(scope: Scope, glob: str) -> list[WordPair]:
    """The forms, with their lemmas, of which either matches a GLOB pattern."""
    sql = "SELECT DISTINCT form, lemma FROM conjuncts WHERE form GLOB ?1 OR lemma GLOB ?1"
    return list(scope.store.rows(sql, [glob]))


def readings(scope: Scope, form: str) -> list[str]:
    """The lemmas that a form has in binomials, commonest first."""
    rows = scope.store.rows(
        f"""SELECT lemma FROM (
            SELECT first_word AS lemma, count FROM all_binomials
            WHERE first_form = ?1 AND {scope.condition}
            UNION ALL
            SELECT second_word, count FROM all_binomials
            WHERE second_form = ?1 AND {scope.condition}
        ) GROUP BY lemma ORDER BY sum(count) DESC, lemma""",
        [form],
    )
    return [lemma for (lemma,) in rows]


def positional_counts(scope: Scope, counted: Counted, word: str, unit: Unit) -> tuple[int, int]:
    """How often a word is the first of a binomial, and how often the second."""
    as_first, as_second = (
        scope.store.value(
            f"""SELECT coalesce(sum(count), 0) FROM all_binomials
            WHERE {column} = ? AND {scope.condition} AND {counted.condition}""",
            [word],
        )
        for column in _columns(unit)
    )
    return as_first, as_second
