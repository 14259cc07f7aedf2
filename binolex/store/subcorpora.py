"""Turns conditions on metadata, such as genre=book or year=1800..1849, into SQL."""

import re
from collections.abc import Iterable, Sequence

from binolex.errors import RequestError, did_you_mean

_CONDITION = re.compile(r"(?s)\s*([^=<>!]+?)\s*(!=|<=|>=|==?|<|>)\s*(.*?)\s*")
_NUMBER = r"-?[0-9]+(?:\.[0-9]+)?"
_RANGE = re.compile(rf"({_NUMBER})?\s*\.\.\s*({_NUMBER})?|([0-9]{{3,4}})\s*[-–]\s*([0-9]{{3,4}})")
_FIELD = (
    "(SELECT value FROM document_fields WHERE document_id = documents.document_id AND key = {})"
)
# A date such as 1850-03-01 gives a year too.
_YEAR = f"""nullif(CAST(coalesce({_FIELD.format("'year'")}, (SELECT value FROM document_fields
    WHERE document_id = documents.document_id AND key = 'date'
    AND value GLOB '[12][0-9][0-9][0-9]*')) AS INTEGER), 0)"""
_DATED = {"year": _YEAR, "decade": f"{_YEAR} / 10 * 10", "century": f"{_YEAR} / 100 * 100"}
_ALWAYS = {
    "corpus": "documents.corpus",
    "document": "documents.document",
    "source": "(SELECT name FROM sources WHERE id = documents.source_id)",
    # A fixed scatter of the documents over 0 to 999, for held-out sets and learning curves.
    "lot": "documents.document_id * 617 % 1000",
}


def literals(values: Iterable[str]) -> str:
    return ", ".join("'{}'".format(v.replace("'", "''").replace("\0", "")) for v in values)


def value_sql(typed: str, keys: Sequence[str]) -> str:
    """SQL for a key's value, in a query over `document_sizes AS documents`."""
    key = re.sub(r"[\s_-]+", "_", typed.strip().lower())
    derived = _ALWAYS | (_DATED if {"year", "date"} & set(keys) else {})
    if key in keys and key != "year":
        return _FIELD.format(literals([key]))
    if key not in derived:
        known = list(dict.fromkeys([*keys, *derived]))
        raise RequestError(
            f"No document has the metadata key {typed!r}. The keys are: {', '.join(known)}."
            + did_you_mean(key, known)
        )
    return derived[key]


def parse_condition(condition: str) -> tuple[str, str, str]:
    match = _CONDITION.fullmatch(condition)
    if match is None or not match[3]:
        raise RequestError(
            f"{condition!r} is not a condition. Write it as genre=book, genre!=book, "
            "year=1800..1849 or year>=1900."
        )
    return match[1], match[2].replace("==", "="), match[3]


def number_range(operator: str, value: str) -> tuple[float, float] | None:
    """The closed range that a condition on a number allows, or None if it is not one."""
    if (span := _RANGE.fullmatch(value)) and operator in ("=", "!="):
        return float(span[1] or span[3] or -1e300), float(span[2] or span[4] or 1e300)
    if not re.fullmatch(_NUMBER, value):
        return None
    number = float(value)
    bounds = {"<": (-1e300, number - 1e-6), "<=": (-1e300, number), ">": (number + 1e-6, 1e300)}
    return (bounds | {">=": (number, 1e300)}).get(operator, (number, number))


def subcorpus_sql(conditions: Sequence[str], keys: Sequence[str]) -> str:
    """Selects the documents that meet every condition.

    A document that lacks a key meets only != on it.
    """
    tests = []
    for condition in conditions:
        key, operator, value = parse_condition(condition)
        held = value_sql(key, keys)
        # A value may itself hold a comma, so it is tried whole as well as in parts.
        options = literals([value, *map(str.strip, value.split(","))])
        test = f"CAST({held} AS TEXT) COLLATE NOCASE IN ({options})"
        if span := number_range(operator, value):
            between = f"{held} BETWEEN {span[0]!r} AND {span[1]!r}"
            test = f"({between} OR {test})" if operator in ("=", "!=") else between
        elif operator not in ("=", "!="):
            test = f"CAST({held} AS TEXT) {operator} {literals([value])}"
        tests.append(f"NOT coalesce({test}, 0)" if operator == "!=" else test)
    return f"SELECT document_id FROM document_sizes AS documents WHERE {' AND '.join(tests)}"
