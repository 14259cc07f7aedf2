"""What the two pattern languages share: a place in the typed text, repeats, groups and errors."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager

from binolex import limits
from binolex.errors import PatternError
from binolex.index.tree import Boundary, Node, Repeat, either, series

REPEAT = r"[?*+]|\{\s*(?:\d+\s*(?:,\s*\d*\s*)?|,\s*\d+\s*)\}"
BOUNDARY = r"</?s>"

_SIGNS = {"?": (0, 1), "*": (0, math.inf), "+": (1, math.inf)}


class Scanner(ABC):
    def __init__(self, typed: str) -> None:
        self.typed, self.place, self.depth = typed, 0, 0

    def peek(self, regex: str) -> re.Match[str] | None:
        return re.compile(regex).match(self.typed, self.place)

    def take(self, regex: str) -> re.Match[str] | None:
        if found := self.peek(regex):
            self.place = found.end()
        return found

    def error(self, advice: str, start: int | None = None, end: int | None = None) -> PatternError:
        """By default it points at the next stretch between spaces."""
        start = self.place if start is None else start
        rest = self.typed[start:]
        start += len(rest) - len(rest.lstrip())
        return PatternError(self.typed, (start, end or start + len([*rest.split(), ""][0])), advice)

    @contextmanager
    def nested(self) -> Iterator[None]:
        if self.depth == limits.PATTERN_DEPTH:
            raise self.error(f"Brackets may be nested {limits.PATTERN_DEPTH} deep at most.")
        self.depth += 1
        yield
        self.depth -= 1

    @abstractmethod
    def parts(self) -> list[Node]:
        """Those that follow one another, up to a bar or a closing bracket."""

    def options(self) -> list[list[Node]]:
        options = [self.parts()]
        while self.take(r"\s*\|"):
            options.append(self.parts())
        return options

    def boundary(self) -> Boundary | None:
        found = self.take(rf"\s*{BOUNDARY}")
        return Boundary(is_start="/" not in found[0]) if found else None

    def group(self, advice: str) -> Node | None:
        """A group in round brackets, if one starts here. `advice` is for a missing bracket."""
        if not (opening := self.take(r"\s*\(")):
            return None
        with self.nested():
            group = any_of(self.options())
        if not self.take(r"\s*\)"):
            raise self.error(f"This ( is not closed. {advice}", opening.start(), opening.end())
        return group

    def repeated(self, node: Node, sign: re.Match[str] | None) -> Node:
        """`sign` has matched REPEAT, if anything."""
        if sign is None:
            return node
        if (typed := sign[0].strip()) in _SIGNS:
            return Repeat(node, *_SIGNS[typed])
        low, comma, high = (part.strip() for part in typed.strip("{}").partition(","))
        if max(float(low or 0), float(high or 0)) > limits.PATTERN_REPEATS:
            advice = f"A number of repeats may be {limits.PATTERN_REPEATS:,} at most. * allows any."
            raise self.error(advice, *sign.span())
        least = int(float(low or 0))
        repeat = Repeat(node, least, int(float(high)) if high else math.inf if comma else least)
        if repeat.least > repeat.most:
            raise self.error(f"Put the lower number first: {{{high},{low}}}.", *sign.span())
        longest = repeat.shortest if math.isinf(repeat.longest) else repeat.longest
        if longest > limits.PATTERN_REPEATS**2:
            raise self.error("These repeats within repeats are too many. Use * or +.", *sign.span())
        return repeat


def any_of(options: list[list[Node]]) -> Node:
    return either(list(map(series, options)))
