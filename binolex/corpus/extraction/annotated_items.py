"""Finds the phrase pairs and lists of a sentence that has a tree or tags.

This is the rule of docs/phrases.md. The detector learns to follow it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from binolex.corpus.extraction.rules import ITEM_CLASSES, NOMINAL, REPEAT_REACH, Chain, kept_chains
from binolex.records import AND_OR, Coordination, Span
from binolex.text.annotation import HYPHENS, Joins, Sentence
from binolex.text.items import (
    DETERMINERS,
    MOST_ITEM_WORDS,
    PREPOSITIONS,
    TITLES,
    can_be_in_item,
    item_form,
    longer_type,
)
from binolex.text.languages import ENGLISH, linking_words
from binolex.text.spelling import fold

_VERBAL = ("VERB", "AUX")


class Word(NamedTuple):
    form: str  # in lower case
    pos: str
    span: Span  # in characters
    modifies: int | None  # as in `Sentence.modified`, but counted in words; None without a tree


def annotated_coordinations(
    sentence: Sentence, number: int, language: str, method: str | None = None
) -> Iterator[Coordination]:
    roles = linking_words(language)
    if sentence.pos is None or roles.keys().isdisjoint(map(str.lower, sentence.forms)):
        return
    method = method or ("tags" if sentence.joins is None else "tree")
    words, joins = whole_words(sentence, language)
    forms = [*(word.form for word in words), ""]
    for chain in kept_chains(chains_in(words, joins, language), forms.__getitem__):
        spans = tuple((words[start].span[0], words[end - 1].span[1]) for start, end in chain.items)
        items = tuple(
            item_form(" ".join(word.form for word in words[start:end]), language)
            for start, end in chain.items
        )
        if len(set(items)) == len(items):
            conjunction = chain.conjunction, roles[chain.conjunction]
            own = longer_type(items, chain.pos, conjunction, language)
            yield Coordination(number, spans, own, method)


def chains_in(words: list[Word], joins: Joins | None, language: str) -> Iterator[Chain]:
    """One for each conjunction that stands between two items."""
    for position, word in enumerate(words[:-1]):
        if position and word.form in linking_words(language):
            conjuncts = None if joins is None else joins.get(position, [])
            if chain := _Search(words, conjuncts, language).chain_at(position):
                yield chain


@dataclass(frozen=True)
class _Search:
    words: list[Word]
    conjuncts: list[int] | None  # the heads that the tree joins here; None without a tree
    language: str

    def chain_at(self, conjunction: int) -> Chain | None:
        has_comma = self.words[conjunction - 1].form == ","
        left = self._item_before(conjunction - has_comma)
        right = left and self._item_after(self._past_frame(conjunction), self._pos(left))
        if not (left and right and self._are_alike(left, right)):
            return None
        items = [left, right]
        while earlier := self._item_before_comma(items[0]):
            items.insert(0, earlier)
        tags = list(map(self._pos, items))
        form = self.words[conjunction].form
        if (form == "&" and tags[-2:] != ["PROPN"] * 2) or self._starts_clause(items):
            return None
        return Chain(items, form, has_comma, "PROPN" if "PROPN" in tags else tags[-1], None)

    def _item_before_comma(self, item: Span) -> Span | None:
        for comma in range(item[0] - 1, max(item[0] - 4, 0), -1):
            if self.words[comma].form == "," and self._past_frame(comma) == item[0]:
                earlier = self._item_before(comma)
                if earlier and self._are_alike(earlier, item) and not self._is_opening(earlier):
                    return earlier
        return None

    def _past_frame(self, gap: int) -> int:
        """Where an item would start after this comma or conjunction."""
        position, before = gap + 1, self.words[max(gap - REPEAT_REACH, 0) : gap]
        if self._is_small(position, PREPOSITIONS, "ADP"):
            position += self.words[position].form in (word.form for word in before)
        return position + self._is_small(position, DETERMINERS, "DET")

    def _is_small(self, position: int, english: frozenset[str], pos: str) -> bool:
        if position >= len(self.words):
            return False
        word = self.words[position]
        return word.form in english if self.language == ENGLISH else word.pos == pos

    def _item_before(self, end: int) -> Span | None:
        heads = range(max(end - MOST_ITEM_WORDS, 0), end) if self.conjuncts is None else None
        items = map(self._item, heads or self.conjuncts or ())
        return min((item for item in items if item and item[1] == end), default=None)

    def _item_after(self, start: int, pos: str) -> Span | None:
        heads = self.conjuncts
        if heads is None:  # the longest that is like the item before it
            size = MOST_ITEM_WORDS + 1 if pos in NOMINAL else 1
            heads = list(range(start, min(start + size, len(self.words))))[::-1]
        return next((item for item in map(self._item, heads) if item and item[0] == start), None)

    def _item(self, head: int) -> Span | None:
        """A noun or a name with its compounds and adjectives, or any other word alone."""
        start, end = head, head + 1
        if self.words[head].pos in NOMINAL:
            while start and self._belongs(start - 1, head):
                start -= 1
            while end < len(self.words) and self._belongs(end, head):
                end += 1
        is_item = self.words[head].pos in ITEM_CLASSES and can_be_in_item(self.words[head].form)
        return (start, end) if is_item and end - start <= MOST_ITEM_WORDS else None

    def _belongs(self, position: int, head: int) -> bool:
        word = self.words[position]
        if not can_be_in_item(word.form) or word.pos in ("DET", "ADP", "PRON"):
            return False
        if word.modifies is not None:
            above: int | None = position
            for _ in range(MOST_ITEM_WORDS):
                above = self.words[above].modifies if above is not None and above >= 0 else None
                if above == head:
                    return True
            return False
        if word.pos == "ADJ":
            return position < head or self.language != ENGLISH
        return word.pos in NOMINAL and (position > head or self.words[position + 1].pos != "ADJ")

    def _pos(self, item: Span) -> str:
        tags = [word.pos for word in self.words[item[0] : item[1]]]
        return next((tag for tag in reversed(tags) if tag in NOMINAL), tags[-1])

    def _are_alike(self, one: Span, two: Span) -> bool:
        first, second = self._pos(one), self._pos(two)
        if first in NOMINAL or second in NOMINAL:
            return first in NOMINAL and second in NOMINAL
        return first == second or self.conjuncts is not None

    def _starts_clause(self, items: list[Span]) -> bool:
        """By tags: "she fed the cat and the dog barked"."""
        following = self.words[items[-1][1] :][:1]
        is_subject = self._pos(items[-1]) in NOMINAL and _has_verb(following)
        return self.conjuncts is None and is_subject and _has_verb(self.words[: items[0][0]])

    def _is_opening(self, item: Span) -> bool:
        """By tags: "In London, cats and dogs"."""
        before = self.words[: item[0]]
        is_adverbial = bool(before) and before[0].pos == "ADP" and not _has_verb(before)
        return self.conjuncts is None and is_adverbial


def _has_verb(words: list[Word]) -> bool:
    return any(word.pos in _VERBAL for word in words)


def whole_words(sentence: Sentence, language: str) -> tuple[list[Word], Joins | None]:
    """The sentence in whole words, where its file splits "well-known" or "and/or"."""
    forms = [fold(form, language) for form in sentence.forms]
    groups: list[list[int]] = []
    for position in range(len(forms)):
        if position and _is_tied_back(sentence, forms, position):
            groups[-1].append(position)
        else:
            groups.append([position])
    word_of = [number for number, group in enumerate(groups) for _ in group]
    words = []
    for number, group in enumerate(groups):
        modifies = None
        if sentence.modified is not None:
            heads = (word_of[sentence.modified[n]] for n in group if sentence.modified[n] >= 0)
            modifies = next((head for head in heads if head != number), -1)
        head = next((n for n in reversed(group) if forms[n].isalpha()), group[0])
        words.append(
            Word(
                form="".join(forms[n] for n in group),
                pos=sentence.pos[head] if sentence.pos else "X",
                span=sentence.span(group[0], group[-1]),
                modifies=modifies,
            )
        )
    if sentence.joins is None:
        return words, None
    return words, {word_of[at]: [word_of[n] for n in ends] for at, ends in sentence.joins.items()}


def _is_tied_back(sentence: Sentence, forms: list[str], position: int) -> bool:
    before, form = forms[position - 1 : position + 1]
    if before in HYPHENS or form in HYPHENS:
        return sentence.is_hyphenated(position - 1)
    if form == ".":
        return before in TITLES and position + 1 < len(forms)
    around = (forms[start : start + 3] for start in (position - 1, position - 2))
    return form in ("'s", "n't") or ("/" in (before, form) and AND_OR in map("".join, around))
