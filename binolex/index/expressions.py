"""Regular expressions over the values of an attribute, which stand one to a line."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from binolex import limits

_ATOM = re.compile(
    r"""\\[pPxN]\{[^}]*\} | \\x\w\w | \\u\w{4} | \\[pP]\w | \\. | \{\d*,?\d*\} | \(\?[a-z-]+[:)]
    | \[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*+\] | .""",
    re.VERBOSE | re.DOTALL,
)
_SPECIAL = frozenset(".^$*+?()[]{}|\\")
_ON_LINES = {".": "(?-s:.)", r"\A": "^", r"\Z": "$", r"\z": "$", "{": r"\{"}
_MAY_TAKE_LINE_END = re.compile(r"\[.+|\\[0DHNPRWXUnpsuvx].*", re.DOTALL)
# Ten times what a slow machine needs. Only an expression that backtracks without end takes more.
_SECONDS, _SECONDS_A_CHARACTER = 1, 1e-6


class ExpressionError(Exception):
    """The message is advice."""


class Beginning(NamedTuple):
    text: str
    is_whole: bool


def escaped(text: str) -> str:
    return "".join(f"\\{character}" if character in _SPECIAL else character for character in text)


def of_wildcards(typed: str) -> str:
    """As a regular expression. Each `*` takes the first place that fits, so it never backtracks."""
    pieces = [""]
    for sign in re.findall(r"(?s)\*+|\\?.", typed):
        if sign[0] == "*":
            pieces.append("")
        else:
            pieces[-1] += "." if sign == "?" else escaped(sign[-1])
    first, *later = pieces
    return (
        first + "".join(f"(?>.*?{own})" for own in later[:-1]) + (f".*{later[-1]}" if later else "")
    )


@lru_cache(maxsize=1024)
def beginnings(regex: str) -> list[Beginning]:
    """What a value must start with, for each alternative."""
    if re.search(r"\(\?[a-z-]+\)", regex):  # a flag, which may change what a letter matches
        return [Beginning("", False)]
    found = []
    for atoms in _alternatives(regex):
        plain = list(takewhile(_is_literal, atoms))
        is_whole = len(plain) == len(atoms)
        if not is_whole and atoms[len(plain)][0] in "?*{":
            del plain[-1:]
        found.append(Beginning("".join(atom[-1] for atom in plain), is_whole))
    return found


def matching_lines(regex: str, ignores_case: bool, lines: str) -> list[int]:
    """The numbers of the lines that match whole. Line 0, before the first break, is empty."""
    import regex as engine  # unlike `re`, it has PCRE's classes of letters, and a time limit

    least_repeats = (max(float(number), 1) for number in re.findall(r"\{(\d+)", regex))
    if math.prod(least_repeats) > limits.PATTERN_REPEATS**2:
        raise ExpressionError("Its repeats of letters are too many. Use * or +.")
    flags = engine.MULTILINE | engine.IGNORECASE * ignores_case
    seconds = _SECONDS + _SECONDS_A_CHARACTER * len(lines)
    found, line, place = [], 0, 0
    try:
        engine.compile(regex)
        for match in engine.finditer(_over_lines(regex), lines, flags, timeout=seconds):
            line, place = line + lines.count("\n", place, match.end()), match.end()
            found.append(line)
    except (engine.error, ValueError, RecursionError) as error:
        raise ExpressionError(
            f"It is no regular expression: {getattr(error, 'msg', error)}. Write "
            '".*" for any letters, and put \\ before a sign that is meant as it stands.'
        ) from error
    except TimeoutError as error:
        raise ExpressionError(
            "It would take too long, as a repeat within a repeat does. Write it more simply."
        ) from error
    return found


@lru_cache(maxsize=1024)
def _over_lines(regex: str) -> str:
    """One search of all the lines is many times quicker than one for each."""
    first, *others = _alternatives(regex)
    # To look for an ending is quicker again than to try each line from its start.
    if first[:2] == [".", "*"] and first[2:] and first[2] not in "?+" and not others:
        return f"(?:{''.join(map(_within_line, first[2:]))})$"
    return f"\n(?:{''.join(map(_within_line, _ATOM.findall(regex)))})$"


def _within_line(atom: str) -> str:
    return f"(?:(?!\n){atom})" if _MAY_TAKE_LINE_END.fullmatch(atom) else _ON_LINES.get(atom, atom)


def _alternatives(regex: str) -> Iterator[list[str]]:
    atoms: list[str] = []
    depth = 0
    for atom in _ATOM.findall(regex):
        depth += (atom[0] == "(") - (atom[0] in "()" and atom[-1] == ")")
        if atom == "|" and not depth:
            yield atoms
            atoms = []
        else:
            atoms.append(atom)
    yield atoms


def _is_literal(atom: str) -> bool:
    return atom not in _SPECIAL if len(atom) == 1 else atom[0] == "\\" and not atom[1].isalnum()
