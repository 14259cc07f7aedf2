"""Finds a word's collocates in each grammatical relation.

The rules are matched only in a window around each of its tokens, so a rare word costs little.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from binolex.arrays import Ints
from binolex.errors import RequestError
from binolex.index.attributes import Attributes
from binolex.index.grammar import Rule
from binolex.index.search import Search, Spans
from binolex.index.text import StoredText, stored_word
from binolex.index.tree import AllOf, Condition, Series, Token, needed_tags
from binolex.store.file.blocks import EDGE
from binolex.store.read import words
from binolex.store.read.tokens import Run
from binolex.text.spelling import fold
from binolex.text.tagsets import named_pos

# "left" is a word of its own. "took" is not, though a few of its tokens are tagged so.
_OWN_LEMMA_SHARE = 0.05
_WINDOWS_AT_ONCE = 12_000
_AS_IN_A_PATTERN = re.compile(r"(?:\{(?P<lemma>[^{}]+)\}|(?P<word>[^_]+))(?:_(?P<tag>[A-Z]+))?")


class Headword(NamedTuple):
    lemma: str
    pos: str | None


class Links(NamedTuple):
    """For each link from a headword to a collocate: the window, and the collocate's place."""

    rows: Ints
    columns: Ints


class Linked(NamedTuple):
    """A headword's tokens in their windows, some at a time, with their links in each relation."""

    headword: Headword
    windows: list[Ints]
    links: dict[str, list[Links]]
    attributes: Attributes  # of the types in those windows


def word_and_tag(typed: str, pos: str | None) -> tuple[str, str | None]:
    """A word and its part of speech, which may be written as in a pattern: {run}_VERB."""
    found = _AS_IN_A_PATTERN.fullmatch(typed)
    return (found["lemma"] or found["word"], pos or found["tag"]) if found else (typed, pos)


def headwords(text: StoredText, typed: str, pos: str | None) -> list[Headword]:
    """What a word may stand for in the selected corpora, likeliest first."""
    if not text.attributes.has(typed.lower()):
        typed, pos = word_and_tag(typed, pos)
    subcorpus, tag = text.subcorpus, pos and named_pos(pos)
    word, corpora = stored_word(subcorpus, typed, or_lemma=True), [c.id for c in subcorpus.corpora]
    every = words.readings(subcorpus.store, corpora, word)
    counts = Counter({Headword(*own): n for own, n in every.items() if tag in (None, own[1])})
    if not counts:
        others = ", ".join(sorted({own or "" for _, own in every}))
        fact = f"is no {tag} in this text, but only {others}" if others else "is not in this text"
        raise RequestError(f"{word!r} {fact}.")
    own = Counter({h: n for h, n in counts.items() if fold(h.lemma, subcorpus.language) == word})
    chosen = own if own.total() >= _OWN_LEMMA_SHARE * counts.total() else counts
    return [headword for headword, _ in chosen.most_common()]


class Relations:
    """The relations in which a headword can stand, and the windows that their rules need.

    Many headwords of one part of speech are found sooner together than one by one.
    """

    def __init__(self, text: StoredText, rules: Sequence[Rule], *headwords: Headword) -> None:
        self.text, self.headword = text, headwords[0]
        pos, lemmas = self.headword.pos, [headword.lemma for headword in headwords]
        self._types: dict[Headword, list[int]] = {headword: [] for headword in headwords}
        for lemma, type_id in words.word_types(text.store, lemmas, "lemma", [pos] if pos else []):
            self._types[Headword(lemma, pos)].append(type_id)
        types = [type_id for own in self._types.values() for type_id in own]
        self.tokens, own = Search.of_types(text, types), text.attributes.among(np.array(types))
        self.rules = [rule for rule in rules if own.passing(_test_at(rule, rule.own))[types].any()]
        self.names = list(dict.fromkeys(rule.relation for rule in self.rules))
        self.before = max((_reach(rule)[0] for rule in self.rules), default=0)
        self._after = max((_reach(rule)[1] for rule in self.rules), default=1)

    def collocate_tags(self, relation: str) -> list[str]:
        """The tags that a relation's rules ask of the collocate. It is empty if any tag will do."""
        tests = (_test_at(rule, rule.other) for rule in self.rules if rule.relation == relation)
        each = list(map(needed_tags, tests))
        return [tag for tags in each for tag in tags] if all(each) else []

    def windows(self, spans: Spans) -> Ints:
        """A row of types around each token. The token itself is in the column `before`."""
        return spans.run.types_at(spans.starts[:, None] + np.arange(-self.before, self._after))

    def linked(self) -> Iterator[Linked]:
        """For each headword. Many windows go together, so that a rule is not run for each few."""
        none = np.zeros((0, self.before + self._after), np.int32)
        every = np.vstack([none, *map(self.windows, self.tokens.spans())])
        is_met = np.zeros(self.text.attributes.size, bool)
        is_met[every] = True
        attributes = self.text.attributes.among(np.flatnonzero(is_met))
        linker, centres = Linker(self, attributes), every[:, self.before].copy()
        for headword, types in self._types.items():
            own = every[np.isin(centres, types, kind="sort")]
            windows = np.split(own, range(_WINDOWS_AT_ONCE, len(own), _WINDOWS_AT_ONCE))
            links = {name: [linker.links(name, some) for some in windows] for name in self.names}
            yield Linked(headword, windows, links, attributes)


class Linker:
    """Matches the rules in windows. With `other`, it finds only collocates that pass that test."""

    def __init__(
        self, relations: Relations, attributes: Attributes, other: Condition | None = None
    ) -> None:
        self._centre = relations.before
        self._searches: dict[str, list[tuple[Rule, Search]]] = defaultdict(list)
        for rule in relations.rules:
            parts = list(rule.pattern.parts)
            for part, test in ((rule.own, relations.tokens.pattern.only_test), (rule.other, other)):
                parts[part] = Token(AllOf((_test_at(rule, part), test))) if test else parts[part]
            pattern = replace(rule.pattern, parts=tuple(parts))
            if (search := Search(relations.text, pattern, attributes=attributes)).is_possible:
                self._searches[rule.relation].append((rule, search))

    def links(self, relation: str, windows: Ints) -> Links:
        """Two tokens are linked once, however many patterns they fit."""
        width = windows.shape[1]
        searches = self._searches[relation]
        found = [self._places(rule, search, windows) for rule, search in searches]
        return Links(*np.divmod(np.unique(np.concatenate([np.zeros(0, int), *found])), width))

    def _places(self, rule: Rule, search: Search, windows: Ints) -> Ints:
        """Where a rule finds collocates in the windows. Each start has its own shortest match."""
        (before, after), whole_width = _reach(rule), windows.shape[1]
        windows = windows[:, self._centre - before : self._centre + after].copy()
        windows[:, -1] = EDGE
        width, matcher = before + after, search.matcher
        starts, ends = matcher.from_each_start(_as_run(windows), "standard")
        # To divide the matches takes longer than to find them, so only their windows are read.
        rows, numbers = np.unique(starts // width, return_inverse=True)
        if not len(rows):
            return starts
        run, shifts = _as_run(windows[rows]), (rows[numbers] - numbers) * width
        own, other = (
            matcher.part_of(run, "standard", starts - shifts, ends - shifts, part)[0] + shifts
            for part in (rule.own, rule.other)
        )
        rows, columns = np.divmod(other[own % width == before], width)
        places: Ints = rows * whole_width + columns + self._centre - before
        return places


def _reach(rule: Rule) -> tuple[int, int]:
    """How many tokens a rule needs before the headword, and from the headword to a closing edge.

    Each side has one to spare, so that no rule takes a window's end for a sentence's.
    """
    before, after = Series(rule.pattern.parts[: rule.own]), Series(rule.pattern.parts[rule.own :])
    return int(before.longest) + 1, int(after.longest) + 2


def _test_at(rule: Rule, part: int) -> Condition:
    token = rule.pattern.parts[part]
    assert isinstance(token, Token)
    return token.condition


def _as_run(windows: Ints) -> Run:
    no_ids = np.zeros(0, np.int64)
    return Run(windows.ravel(), no_ids, no_ids)


def relations_of(text: StoredText, rules: Sequence[Rule], typed: str, pos: str | None) -> Relations:
    """For the word's commonest part of speech. An auxiliary has its relations as a full verb."""
    first, *others = headwords(text, typed, pos)
    commonest = Relations(text, rules, first)
    if commonest.names or not others or first.pos != "AUX":
        return commonest
    return Relations(text, rules, others[0])
