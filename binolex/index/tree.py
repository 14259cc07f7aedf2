"""What a pattern is, once it has been read: a regular expression over tests on tokens."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from binolex.records import Attribute, Span
from binolex.text.tagsets import UNIVERSAL


@dataclass(frozen=True)
class Value:
    """The whole of an attribute matches a regular expression."""

    attribute: Attribute
    regex: str
    ignores_case: bool = False
    ignores_accents: bool = False
    place: Span = field(default=(0, 0), compare=False)  # in what was typed


@dataclass(frozen=True)
class Types:
    ids: tuple[int, ...]


@dataclass(frozen=True)
class Not:
    condition: "Condition"


@dataclass(frozen=True)
class AllOf:
    conditions: tuple["Condition", ...]


@dataclass(frozen=True)
class AnyOf:
    conditions: tuple["Condition", ...]


Condition = Value | Types | Not | AllOf | AnyOf


@dataclass(frozen=True)
class Token:
    condition: Condition
    shortest = longest = 1  # of a node's matches, in tokens


@dataclass(frozen=True)
class Lookahead:
    """A test of the next token, which stays outside the match."""

    condition: Condition
    shortest = longest = 0


@dataclass(frozen=True)
class Boundary:
    """The start of a sentence, or its end."""

    is_start: bool
    shortest = longest = 0


@dataclass(frozen=True)
class Series:
    parts: tuple["Node", ...]

    @cached_property
    def shortest(self) -> int:
        return sum(part.shortest for part in self.parts)

    @cached_property
    def longest(self) -> float:
        return sum(part.longest for part in self.parts)


@dataclass(frozen=True)
class Either:
    options: tuple["Node", ...]

    @cached_property
    def shortest(self) -> int:
        return min(option.shortest for option in self.options)

    @cached_property
    def longest(self) -> float:
        return max(option.longest for option in self.options)


@dataclass(frozen=True)
class Repeat:
    body: "Node"
    least: int
    most: float = math.inf

    @cached_property
    def shortest(self) -> int:
        return self.least * self.body.shortest

    @cached_property
    def longest(self) -> float:
        return self.most * self.body.longest if self.most and self.body.longest else 0


Node = Token | Lookahead | Boundary | Series | Either | Repeat

ANY_TOKEN = Token(AllOf(()))
ANY_WORD = Token(Not(Value("word", r"[^\p{L}\p{N}]*")))  # which leaves out punctuation


@dataclass(frozen=True)
class Pattern:
    parts: tuple[Node, ...]
    typed: str = ""
    labels: Mapping[str, int] = field(default_factory=dict)  # the number of each one's part

    @property
    def slots(self) -> list[int]:
        """The numbers of the parts that hold tokens."""
        return [number for number, part in enumerate(self.parts) if part.longest]

    @property
    def only_test(self) -> Condition | None:
        """Its test, if the pattern is just one token."""
        first, *others = self.parts
        return first.condition if isinstance(first, Token) and not others else None


def series(parts: list[Node]) -> Node:
    return parts[0] if len(parts) == 1 else Series(tuple(parts))


def either(options: list[Node]) -> Node:
    """Any of the options. Those that are single tokens become one test, which is quicker."""
    tests = [option.condition for option in options if isinstance(option, Token)]
    kept: list[Node] = [option for option in options if not isinstance(option, Token)]
    if tests:
        kept.append(Token(tests[0] if len(tests) == 1 else AnyOf(tuple(tests))))
    return kept[0] if len(kept) == 1 else Either(tuple(kept))


def is_fixed(node: Node) -> bool:
    return node.shortest == node.longest


def tests_in(node: Node) -> Iterator[Condition]:
    match node:
        case Token(condition) | Lookahead(condition):
            yield condition
        case Series(inner) | Either(inner):
            for own in inner:
                yield from tests_in(own)
        case Repeat(body):
            yield from tests_in(body)


def values_in(condition: Condition) -> Iterator[Value]:
    match condition:
        case Value():
            yield condition
        case Not(inner):
            yield from values_in(inner)
        case AllOf(conditions) | AnyOf(conditions):
            for own in conditions:
                yield from values_in(own)


def needed_tags(test: Condition) -> list[str]:
    """The parts of speech, one of which the test requires by name. Empty if it names none."""
    match test:
        case Value("pos", regex) if set(regex.split("|")) <= set(UNIVERSAL):
            return regex.split("|")
        case AllOf(conditions):
            return [tag for own in conditions for tag in needed_tags(own)]
    return []
