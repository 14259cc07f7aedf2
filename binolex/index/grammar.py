"""Reads the grammar of word sketches: a file of patterns, each with two labelled tokens."""

import tomllib
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

from binolex.bundled import DATA
from binolex.errors import InputError, RequestError
from binolex.index.false_zeros import check_tags
from binolex.index.patterns import read_pattern
from binolex.index.text import StoredText
from binolex.index.tree import Pattern, Series, Token
from binolex.paths import StrPath, from_home

LONGEST_RULE = 40  # tokens


class Rule(NamedTuple):
    """A pattern as one of its two words sees it."""

    relation: str
    pattern: Pattern
    own: int  # the numbers of the two words' parts
    other: int


def bundled_grammar(language: str) -> Path | None:
    path = DATA / f"sketch-{language}.toml"
    return path if path.exists() else None


def read_grammar(text: StoredText, path: StrPath) -> list[Rule]:
    try:
        tables = tomllib.loads(from_home(path).read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise InputError(f"{cause}. A grammar is a TOML file, in UTF-8.", file=str(path)) from error
    parts: dict[str, str] = {}
    for name, part in _table(tables, "parts", path).items():
        parts[name] = Template(str(part)).safe_substitute(parts)
    rules = []
    relations = _table(tables, "relations", path)
    for name in relations:
        relation = _table(relations, name, path)
        patterns, reverse = relation.get("patterns"), relation.get("reverse")
        if not isinstance(patterns, list) or relation.keys() - {"patterns", "reverse"}:
            advice = f"the relation {name} needs a list `patterns`, and may have a name `reverse`."
            raise InputError(advice, file=str(path))
        for typed in patterns:
            try:
                pattern = _labelled(text, Template(str(typed)).safe_substitute(parts))
            except RequestError as error:
                raise InputError(
                    f"in the relation {name}: {error}", file=str(path), see=error.see
                ) from error
            first, second = pattern.labels["1"], pattern.labels["2"]
            rules.append(Rule(name, pattern, first, second))
            rules += [Rule(str(reverse), pattern, second, first)] if reverse else []
    if not rules:
        raise InputError("it has no relation, such as [relations.modifier].", file=str(path))
    return rules


def _table(tables: dict[str, Any], name: str, path: StrPath) -> dict[str, Any]:
    if not isinstance(table := tables.get(name, {}), dict):
        raise InputError(f"{name} must be a table, with its name in brackets.", file=str(path))
    return table


def _labelled(text: StoredText, typed: str) -> Pattern:
    pattern = read_pattern(text, typed)
    check_tags(text, pattern)
    labelled = [pattern.parts[pattern.labels[own]] for own in "12" if own in pattern.labels]
    if len(labelled) < 2 or not all(isinstance(part, Token) for part in labelled):
        raise RequestError("Put 1: before one token of each pattern, and 2: before another.")
    if Series(pattern.parts).longest > LONGEST_RULE:
        raise RequestError(f"A match may have {LONGEST_RULE} tokens at most. Write {{0,3}} for *.")
    return pattern
