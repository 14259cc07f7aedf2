"""Reads the short form of a pattern: words with wildcards, {lemmas} and _TAGS."""

import re
from typing import Protocol

from binolex.index.expressions import escaped, of_wildcards
from binolex.index.scanner import BOUNDARY, REPEAT, Scanner, any_of
from binolex.index.tree import (
    ANY_TOKEN,
    AllOf,
    AnyOf,
    Condition,
    Node,
    Pattern,
    Token,
    Value,
    either,
    series,
)
from binolex.records import Span
from binolex.text.spelling import typed_word
from binolex.text.tagsets import POS_NAMES, UNIVERSAL

# Typed in capitals these are meant as tags. "PART" and "X" are also headings.
_TAG_NAME = "|".join(tag for tag in UNIVERSAL if tag not in ("PART", "X"))
_SYNTAX = re.compile(
    rf"\{{[^{{}}]+\}}|[()|]|\\\W|\S_|_\S|{BOUNDARY}|(?<!\S)(?:{_TAG_NAME})(?![^\s,])"
)
# A comma at a word's end is a token of its own.
_STRETCH = r"(?:\\.|\{[^{}]*\}|[,;](?=[^\s()|])|[^\s()|,;])+|[,;]"
_TAG = r"(?:[A-Za-z][^\W_]*\$?|-[A-Z]{3}-)"
_PARTS = re.compile(
    rf"""(?: \{{(?P<lemma>[^{{}}]+)\}} | (?P<word>(?:\\.|[^{{}}\\])*?) )
    (?: _(?P<tag>{_TAG}(?:\|{_TAG})*) )?
    # After a plain word, ? and * are its wildcards, so only a number in braces is a repeat.
    (?P<repeat> (?(tag)|(?(lemma)|(?=\{{))) (?:{REPEAT}) )?""",
    re.VERBOSE,
)


class Words(Protocol):
    """What a text's own words decide of a pattern's meaning."""

    language: str

    def has(self, word: str) -> bool: ...

    def lemmas_for(self, word: str) -> list[str]: ...


def has_syntax(typed: str) -> bool:
    """Whether it is more than words and wildcards."""
    return _SYNTAX.search(typed) is not None


def read_short_form(typed: str, words: Words, by_lemma: bool) -> Pattern:
    """With `by_lemma`, a plain word stands for all its forms."""
    return _Reader(typed, words, by_lemma).pattern()


class _Reader(Scanner):
    def __init__(self, typed: str, words: Words, by_lemma: bool) -> None:
        super().__init__(typed)
        self._words, self._by_lemma = words, by_lemma

    def pattern(self) -> Pattern:
        first, *others = self.options()
        if self.peek(r"\s*\)"):
            raise self.error("This ) closes nothing. To search for a bracket, write \\).")
        return Pattern(tuple([any_of([first, *others])] if others else first), self.typed)

    def parts(self) -> list[Node]:
        parts: list[Node] = []
        while not (parts and self.peek(r"\s*(?:[|)]|$)")):
            options = [self._part()]
            # Outside brackets, a bar that touches two words stands between just those.
            while not self.depth and self.take(r"\|(?=\S)"):
                options.append(self._part())
            parts.append(either(options))
        return parts

    def _part(self) -> Node:
        self.take(r"\s*")
        if boundary := self.boundary():
            return boundary
        if group := self.group("Add ), or write \\( to search for a bracket."):
            return self._with_repeat(group)
        stretch = self.take(_STRETCH)
        if stretch is None:
            raise self.error("A word is missing here. To search for a sign, put \\ before it.")
        if self.peek(r"\("):
            advice = "A group holds whole words, so put a space before it. * and ? vary a spelling."
            raise self.error(advice, stretch.start())
        if re.search(rf"_{_TAG}$", stretch[0]):
            # In _NOUN|PROPN+, the second tag and the repeat belong to the same token.
            while (more := self.peek(rf"\|({_TAG})(?:{REPEAT})?(?![^\s()|,;])")) and (
                more[1].isupper() or _universal(more[1])
            ):
                self.place = more.end()
        return self._stretch((stretch.start(), self.place))

    def _with_repeat(self, group: Node) -> Node:
        group = self.repeated(group, self.take(REPEAT))
        if self.peek(r"[^\s|(),;]"):
            raise self.error("Only ?, *, + or a number such as {1,3} may touch the end of a group.")
        return group

    def _stretch(self, place: Span) -> Node:
        typed = self.typed[place[0] : place[1]]
        found = _PARTS.fullmatch(self.typed, *place)
        if found is None or (re.fullmatch(REPEAT, typed) and "," in typed):
            raise self.error(
                "Write {take} for a lemma, (*){1,3} for a repeat, and \\{ or \\\\ for such a sign.",
                *place,
            )
        if re.fullmatch(_TAG_NAME, typed):
            advice = f"For the part of speech, write _{typed}, and for the word, {typed.lower()}."
            raise self.error(advice, *place)
        if found["tag"] and not self._is_tag(found["tag"].split("|")[0], typed):
            return self._word(typed, place)
        if not (found["tag"] or found["lemma"]):
            node = self._word(found["word"], found.span("word"))
        else:
            tests: list[Condition] = []
            if found["tag"]:
                tests.append(self._tags(found))
            if found["lemma"]:
                tests.append(self._lemma(found["lemma"], found.span("lemma")))
            elif found["word"].strip("*"):
                tests.append(self._spelling(found["word"], found.span("word")))
            node = Token(tests[0] if len(tests) == 1 else AllOf(tuple(tests)))
        if not found["repeat"] or _has_wildcard_tag(found):
            return node
        return self.repeated(node, re.compile(REPEAT).match(self.typed, found.start("repeat")))

    def _is_tag(self, ending: str, whole: str) -> bool:
        """Whether _ENDING is a tag. It is not in "file_name", nor in a "MAX_PATH" of the text."""
        if ending in UNIVERSAL:
            return True
        may_be = whole.startswith("_") or ending.isupper() or _universal(ending) is not None
        return may_be and not self._words.has(typed_word(whole, self._words.language))

    def _tags(self, found: re.Match[str]) -> Condition:
        start, end = found.span("tag")
        names = re.compile(r"[^|]+").finditer(
            self.typed, start, found.end() if _has_wildcard_tag(found) else end
        )
        values = [
            Value("pos", universal, place=name.span())
            if (universal := _universal(name[0]))
            else Value("xpos", of_wildcards(name[0]), ignores_case=True, place=name.span())
            for name in names
        ]
        return values[0] if len(values) == 1 else AnyOf(tuple(values))

    def _lemma(self, typed: str, place: Span) -> Value:
        options = (typed_word(own, self._words.language) for own in re.split(r"(?<!\\)\|", typed))
        return Value("lemma", "|".join(map(of_wildcards, options)), ignores_case=True, place=place)

    def _spelling(self, typed: str, place: Span) -> Condition:
        word = typed_word(typed, self._words.language)
        if self._by_lemma and (lemmas := self._words.lemmas_for(word)):
            return AnyOf(tuple(Value("lemma", escaped(own), place=place) for own in lemmas))
        return Value("word", r"\?" if word == "?" else of_wildcards(word), place=place)

    def _word(self, typed: str, place: Span) -> Node:
        """A word, in each way in which the text may have split it: "don't", or "do" and "n't"."""
        from binolex.text.tokens import split_clitic, split_tokens

        if typed in ("*", "_"):
            return ANY_TOKEN
        word = typed_word(typed, self._words.language)
        spellings = [[word], split_clitic(word)]
        if not (word.isalpha() or re.search(r"[*?\\]", word) or self._words.has(word)):
            spellings += [split_tokens(word, self._words.language), re.split(r"\b(-)\b", word)]
        return either(
            [
                series([Token(self._spelling(piece, place)) for piece in pieces])
                for pieces in dict.fromkeys(map(tuple, filter(None, spellings)))
            ]
        )


def _universal(name: str) -> str | None:
    tag = POS_NAMES.get(name.upper(), name.upper())
    return tag if tag in UNIVERSAL else None


def _has_wildcard_tag(found: re.Match[str]) -> bool:
    """_VB* is any of Penn's verbs, where _VERB* is any number of verbs."""
    last = (found["tag"] or "").rpartition("|")[2]
    return found["repeat"] == "*" and bool(last) and not _universal(last)
