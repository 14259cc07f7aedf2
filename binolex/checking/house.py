"""The orders that a house style allows or requires."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from binolex.checking.candidates import literal_candidate
from binolex.checking.context import Candidate, DraftSentence
from binolex.checking.joints import joints
from binolex.checking.style import house_items
from binolex.counts.text import Arrangement
from binolex.records import ADJECTIVES, Span, Words
from binolex.text.items import item_lemmas
from binolex.text.typed_pairs import read_items


class HouseOrders:
    """A phrase holds in any inflection and with any conjunction, but first with its own."""

    def __init__(self, phrases: Sequence[str], language: str) -> None:
        self._language = language
        self._orders = [
            (read_items(items, language).items, role)
            for items, role in (house_items(phrase, language) for phrase in phrases)
        ]
        self._by_lemma: dict[str, list[int]] = defaultdict(list)  # of the first item
        for number, (items, _) in enumerate(self._orders):
            for lemma in item_lemmas(items[0], language):
                self._by_lemma[lemma].append(number)

    def of(self, found: Candidate) -> list[Arrangement]:
        """The orders that the style gives for just these items."""
        if not self._orders:
            return []
        lemmas = [item_lemmas(item, self._language) for item in found.items]
        near = {n for own in lemmas for lemma in own for n in self._by_lemma.get(lemma, ())}
        by_role: dict[str | None, list[Arrangement]] = defaultdict(list)
        for items, role in map(self._orders.__getitem__, sorted(near)):
            places = tuple(self._place(item, found.items, lemmas) for item in items)
            are_alike = (role == ADJECTIVES) == (found.role == ADJECTIVES)
            if are_alike and sorted(places) == list(range(len(lemmas))):
                by_role[role].append(places)
        return by_role.get(found.role) or [own for orders in by_role.values() for own in orders]

    def has(self, found: Candidate) -> bool:
        """Whether the style gives these items in the draft's own order."""
        return tuple(range(len(found.items))) in self.of(found)

    def readings(self, sentence: DraftSentence) -> Iterator[Candidate]:
        """Every way in which the sentence could join as many items as one of the phrases has."""
        sizes = sorted({len(items) for items, _ in self._orders}, reverse=True)
        most_words = max(len(item.split()) for items, _ in self._orders for item in items)
        for joint in joints(sentence.text, self._language):
            for size in (size for size in sizes if joint.least_items <= size <= len(joint.items)):
                for places in joint.readings(sentence.text, size, most_words):
                    yield literal_candidate(sentence, places, joint.role, self._language)
        for items, role in self._orders:
            for places in _side_by_side(sentence.text, items[::-1]) if role == ADJECTIVES else ():
                yield literal_candidate(sentence, places, ADJECTIVES, self._language)
        for listed in sentence.coordinations:
            for places in _runs(listed.spans, sizes):
                role = listed.type.conjunction[1]
                yield literal_candidate(sentence, places, role, self._language)

    def _place(self, item: str, forms: Words, lemmas: list[list[str]]) -> int:
        """Of the item among some others, or -1."""
        if item in forms:
            return forms.index(item)
        own = set(item_lemmas(item, self._language))
        return next((place for place, other in enumerate(lemmas) if own.intersection(other)), -1)


def _side_by_side(text: str, words: Words) -> Iterator[tuple[Span, ...]]:
    for found in re.finditer(r"(?i)\b({}) ({}) \w".format(*map(re.escape, words)), text):
        yield found.span(1), found.span(2)


def _runs(spans: tuple[Span, ...], sizes: list[int]) -> Iterator[tuple[Span, ...]]:
    """Of neighbours in a longer list, as "men, women" is in "men, women and children"."""
    for size in sizes:
        yield from (spans[start : start + size] for start in range(len(spans) - size))
