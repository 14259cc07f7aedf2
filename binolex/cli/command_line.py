"""Splits a line of the shell into arguments. CQL needs no quotation marks around it."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from typer.core import TyperGroup

from binolex.errors import PatternError, RequestError
from binolex.index.cql import read_cql

_WORD, _OPTION = re.compile(r"\S+"), re.compile(r"--?[a-z]")
# A quotation mark opens only at a word's start, so "cook's" needs none.
_OPENING = re.compile(r"""(--[\w-]+=)?(["'])""")
_REDIRECTION = re.compile(r"[12&]?>.*|\|.*|<|&&|[^-=<>]+>[^=]*\.[A-Za-z]+")
_BRACKET = re.compile(r"(?:<s>)?[(@]*(?:\w+:)?\[")
# Without these, quoted words mean what they do in any terminal. One "Mr." is no expression.
_IN_ONE_EXPRESSION, _IN_SEVERAL = re.compile(r"\.[*+?]"), re.compile(r"[.|\\\[]")


class _Argument(NamedTuple):
    text: str
    start: int
    end: int
    is_quoted: bool = False


def split_arguments(line: str, tree: TyperGroup) -> list[str]:
    arguments = list(_arguments(line))
    command = next(
        (tree.commands[own.text] for own in arguments if own.text in tree.commands), None
    )
    found: list[str] = []
    for may_be_cql, run in groupby(
        zip(arguments, _in_patterns(arguments, command), strict=True), lambda pair: pair[1]
    ):
        own = [argument for argument, _ in run]
        typed = line[own[0].start : own[-1].end]
        found += [typed] if may_be_cql and _is_cql(typed, own) else map(_checked, own)
    return found


def _arguments(line: str) -> Iterator[_Argument]:
    place = 0
    while word := _WORD.search(line, place):
        opening = _OPENING.match(line, word.start())
        closing = opening and _closing(line, opening)
        if opening and closing:
            inside = line[opening.end() : closing.start()]
            text = inside.replace('\\"', '"') if opening[2] == '"' else inside
            yield _Argument((opening[1] or "") + text, word.start(), closing.end(), is_quoted=True)
        else:
            yield _Argument(word[0], *word.span())
        place = (closing or word).end()


def _closing(line: str, opening: re.Match[str]) -> re.Match[str] | None:
    """The quotation mark that closes this one, which must end a word.

    One after a backslash counts only if no other would do, since it may end a Windows path.
    """
    mark = opening[2]
    plain = re.compile(rf"(?<!\\){mark}" if mark == '"' else rf"{mark}(?!\S)")
    found = plain.search(line, opening.end())
    if found and not line[found.end() : found.end() + 1].strip():
        return found
    return re.compile(rf"(?<=\\){mark}(?!\S)").search(
        line, opening.end(), found.start() if found else len(line)
    )


def _in_patterns(arguments: Sequence[_Argument], command: Any) -> Iterator[bool]:
    """Whether each argument stands where its command takes a pattern."""
    parameters = command.params if command else []
    takers = [own for own in parameters if "PATTERN" in (own.metavar or "")]
    with_values = {"--db"} | {
        name for own in parameters if not getattr(own, "is_flag", True) for name in own.opts
    }
    for_patterns = {name for own in takers for name in own.opts}
    is_positional = any(own.param_type_name == "argument" for own in takers)
    option, has_begun = "", False
    for argument in arguments:
        if _OPTION.match(argument.text) and not argument.is_quoted:
            option = argument.text
            yield False
        elif option in for_patterns:
            yield True
        elif option in with_values or not has_begun:
            has_begun |= option not in with_values  # for this is the command's name
            option = ""
            yield False
        else:
            yield is_positional


def _is_cql(typed: str, arguments: Sequence[_Argument]) -> bool:
    if any(_BRACKET.match(own.text) and not own.is_quoted for own in arguments):
        return True
    signs = _IN_SEVERAL if arguments[1:] else _IN_ONE_EXPRESSION
    is_all_quoted = all(own.is_quoted for own in arguments)
    if '"' not in typed or (is_all_quoted and not signs.search(typed)):
        return False
    try:
        read_cql(typed)
    except PatternError:
        return False
    return not any(own.is_quoted and re.search(r'["=\s]', own.text) for own in arguments)


def _checked(argument: _Argument) -> str:
    if not argument.is_quoted and argument.text.startswith('"'):
        raise RequestError('A quotation is not closed. Add " at its end.')
    if not argument.is_quoted and _REDIRECTION.fullmatch(argument.text):
        raise RequestError(
            f"This shell has no pipes or redirection, so cannot do {argument.text!r}. "
            "--output FILE saves the rows. To search for the sign, put it in quotation marks."
        )
    return argument.text
