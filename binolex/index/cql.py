"""Reads CQL, the query language of the Corpus Workbench's CQP."""

import re
from functools import lru_cache

from binolex.errors import PatternError, did_you_mean
from binolex.index.expressions import escaped
from binolex.index.scanner import REPEAT, Scanner, any_of
from binolex.index.tree import (
    ANY_TOKEN,
    AllOf,
    AnyOf,
    Condition,
    Lookahead,
    Node,
    Not,
    Pattern,
    Token,
    Value,
)
from binolex.records import Attribute
from binolex.text.spelling import normalise
from binolex.text.tagsets import UNIVERSAL

# CQP's `word` keeps its capitals, as the store's `form` does.
ATTRIBUTES: dict[str, Attribute] = {"word": "form", "lemma": "lemma", "pos": "pos", "xpos": "xpos"}

_ELSEWHERE = {"tag": "xpos", "upos": "pos", "form": "word", "lc": 'word="…"%c', "hw": "lemma"}
_STRING = r"""\s*(?:"((?:\\.|""|[^"\\])*)"|'((?:\\.|''|[^'\\])*)')"""
_ONLY_OUTSIDE = "@ or a label marks a whole slot. Put it before the brackets, as in @(… | …)."
_END_OF_SERIES = r"\s*(?:[|);]|within\b|$)"


@lru_cache(maxsize=256)  # a grammar is read again for each sketch
def read_cql(typed: str) -> Pattern:
    return _Reader(typed).pattern()


class _Reader(Scanner):
    def __init__(self, typed: str) -> None:
        super().__init__(typed)
        self._labels: dict[str, int] = {}

    def pattern(self) -> Pattern:
        first, *others = self.options()
        if self.take(r"\s*within\b") and not self.take(r"\s+(?:s\b|<s\s*/>)"):
            raise self.error("No match leaves its sentence. Write within s, or nothing.")
        if not self.take(r"\s*;?\s*$"):
            raise self._unexpected()
        if others and self._labels:
            raise self.error(_ONLY_OUTSIDE, 0, len(self.typed))
        parts = [any_of([first, *others])] if others else first
        return Pattern(tuple(parts), self.typed, self._labels)

    def parts(self) -> list[Node]:
        parts: list[Node] = []
        while not (parts and self.peek(_END_OF_SERIES)):
            label = self.take(r"""\s*(@|\w+(?=:[\["'(])):?""")
            if label and self.depth:
                raise self.error(_ONLY_OUTSIDE, *label.span())
            if label:
                self._labels[label[1]] = len(parts)
            parts.append(self.repeated(self._part(), self.take(rf"\s*(?:{REPEAT})")))
        return parts

    def _part(self) -> Node:
        if found := self.boundary() or self.group("Add ) after its group."):
            return found
        if self.take(r"\s*\[\s*\]"):
            return ANY_TOKEN
        if opening := self.take(r"\s*\[:"):
            return Lookahead(self._closed(self._condition(), opening, ":]"))
        if opening := self.take(r"\s*\["):
            if bare := self.peek(r"\s*([^\s\]=!&|\"']+)\s*\]"):
                raise self.error(_advice_on_bare(bare[1]), opening.start(), bare.end())
            return Token(self._closed(self._condition(), opening, "]"))
        if self.peek(_STRING):
            return Token(self._value("form"))
        raise self._unexpected()

    def _condition(self) -> Condition:
        options = [self._conjunction()]
        while self.take(r"\s*\|"):
            options.append(self._conjunction())
        return options[0] if len(options) == 1 else AnyOf(tuple(options))

    def _conjunction(self) -> Condition:
        tests = [self._test()]
        while self.take(r"\s*&"):
            tests.append(self._test())
        return tests[0] if len(tests) == 1 else AllOf(tuple(tests))

    def _test(self) -> Condition:
        if opening := self.take(r"\s*[!(]"):
            with self.nested():
                if "!" in opening[0]:
                    return Not(self._test())
                return self._closed(self._condition(), opening, ")")
        name = self.take(r"\s*(\w+)")
        if name is None:
            raise self.error('Write a test here, such as lemma="take" or pos="ADJ".')
        if name[1] not in ATTRIBUTES:
            meant = _ELSEWHERE.get(name[1].lower())
            guess = f" Write {meant}." if meant else did_you_mean(name[1].lower(), ATTRIBUTES)
            raise self.error(f"A token has {', '.join(ATTRIBUTES)}.{guess}", *name.span())
        sign = self.take(r"\s*(!?=)")
        if sign is None or not self.peek(_STRING):
            given = self.peek(r"""[\s=]*["'“”‘’]?([^\s\]&)"'“”‘’]+)""")
            written = f'{name[1]}{sign[1] if sign else "="}"{given[1] if given else "…"}"'
            raise self.error(f"Write {written}, with straight quotation marks.")
        value = self._value(ATTRIBUTES[name[1]])
        return Not(value) if sign[1] == "!=" else value

    def _value(self, attribute: Attribute) -> Value:
        string = self.take(_STRING)
        assert string is not None
        inside, mark = (2, "'") if string[1] is None else (1, '"')
        regex = normalise(string[inside]).replace(2 * mark, mark)
        flags = given[1] if (given := self.take(r"\s*%(\w*)")) else ""
        if given and (not flags or set(flags) - set("cdl")):
            advice = "The flags are %c for any case, %d for any accents, and %l for no wildcards."
            raise self.error(advice, *given.span())
        return Value(
            attribute,
            escaped(regex) if "l" in flags else regex.removeprefix("(?i)"),
            ignores_case="c" in flags or regex.startswith("(?i)"),
            ignores_accents="d" in flags,
            place=string.span(inside),
        )

    def _closed(self, condition: Condition, opening: re.Match[str], closing: str) -> Condition:
        if self.take(rf"\s*{re.escape(closing)}"):
            return condition
        if self.peek(r"(?i)[\s,]*(?:(?:and|or)\s+)?\w+\s*!?="):
            raise self.error("Join two tests with & or |.")
        advice = f"This {opening[0].strip()} is not closed. Add {closing} after its test."
        raise self.error(advice, opening.start(), opening.end())

    def _unexpected(self) -> PatternError:
        stretch = [*self.typed[self.place :].split(), ""][0]
        if not stretch or stretch[0] in "|);":
            return self.error(
                "A token is missing here, or else the sign before it is one too many."
            )
        if stretch[0] in "\"'":
            return self.error(f"This quotation is not closed. Add {stretch[0]} at its end.")
        if stretch.startswith("::"):
            return self.error("Conditions across tokens are not supported. Test each by itself.")
        if re.match(r"(?:MU|TAB)\b", stretch):
            return self.error("MU and TAB are not supported. Write []{0,4} between two tokens.")
        if stretch[0] == "<":
            return self.error(
                "Only <s> and </s> mark a region. Choose documents by their metadata."
            )
        if re.match(r"[?*+{]\W*[\d,]*}?$", stretch):
            return self.error("One repeat may follow a token, as in []{1,3}. [] is any token.")
        return self.error(
            "Square brackets or a word in double quotes make the whole pattern CQL. "
            f'Write {_in_cql(stretch)} here, or else \\" and \\[ to search for those signs.'
        )


def _in_cql(short: str) -> str:
    if short.removeprefix("_") in UNIVERSAL:
        return f'[pos="{short.removeprefix("_")}"]'
    if lemma := re.fullmatch(r"\{(.+)\}", short):
        return f'[lemma="{lemma[1]}"]'
    return '"{}"'.format(short.strip('“”‘’"[]') or short)


def _advice_on_bare(name: str) -> str:
    if name.upper() in UNIVERSAL:
        return f'For a part of speech, write [pos="{name.upper()}"] or _{name.upper()}.'
    if name.isupper():
        return f'For a tag of the input, write [xpos="{name}"], and for a word "{name}".'
    return f'Write [lemma="{name}"] or {{{name}}} for any form, and "{name}" for this one.'
