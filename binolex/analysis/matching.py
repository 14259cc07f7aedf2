"""Reads a pattern, so that a list of pairs and its lines are about the same uses."""

from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from typing import NamedTuple

from binolex.counts.interface import Counts
from binolex.counts.meaning import as_meant
from binolex.counts.phrases import Phrase
from binolex.errors import RequestError
from binolex.index.patterns import is_plain
from binolex.records import ADJECTIVES, WordPair, Words
from binolex.store.read.coordinations import StoredType, Use, matching_items, types_touching
from binolex.store.read.pairs import commonest_lemmas
from binolex.store.select.selection import Items, Selection
from binolex.store.select.subcorpus import pooled
from binolex.text.function_words import is_function_word
from binolex.text.spelling import as_glob, dotless, has_wildcard, typed_word
from binolex.text.typed_pairs import read_items, split_items, typed_item


class Query(NamedTuple):
    selection: Selection  # which counts what the pattern spells out
    items: list[str]
    in_order: bool


def spells_coordination(given: Sequence[str], language: str) -> bool:
    """Whether these are items, as "salt and pepper" and "ice * and *" are, and not a pattern."""
    if not all(map(is_plain, given)):
        return False
    if len(given) > 1:
        return True
    items, role = split_items(dotless(given[0], language), language)
    longer = [item.lower().split() for item in items if " " in item and has_wildcard(item)]
    is_frame = any(is_function_word(word, language) for item in longer for word in item)
    return role is not None and not is_frame  # as "between * and *" is


def read_query(selection: Selection, given: Sequence[str]) -> Query:
    """Items given apart may be in any order. A typed conjunction outranks the selection's."""
    language = pooled(selection).language
    typed = [dotless(text, language) for text in given]
    items, role = (typed, None) if len(typed) > 1 else split_items("".join(typed), language)
    query = Query(selection, items or ["*"], in_order=len(typed) < 2)
    if len(items) < 2 or selection.counted.conjunction == ADJECTIVES:
        return query
    selection = selection.joined_by(role) if role else selection
    if selection.counted.items != "words":
        return query._replace(selection=selection)
    if not (any(map(has_wildcard, items)) or read_items(items, language).problem):
        return query._replace(selection=as_meant(selection, items)[0])
    kind: Items = "lists" if len(items) > 2 else "phrases" if " " in "".join(items) else "words"
    counted = replace(selection.counted, items=kind)
    return query._replace(selection=selection.counting(counted=counted))


class Matcher:
    """Tests coordinations against a query's items.

    Every fit has one of the lemmas in `touching`, which spares reading the others. It is None if
    any pair may fit.
    """

    def __init__(self, counts: Counts, query: Query) -> None:
        self._counts, self._in_order = counts, query.in_order
        self._kind = counts.selection.counted.items
        self.touching: list[str] | None = None
        if self._kind == "words":
            words = query.items[0].split() if len(query.items) == 1 else query.items
            if len(words) > 2:
                raise RequestError(
                    f"{' '.join(words)!r} is no pair. Give a word, or a phrase such as "
                    '"* and pepper".'
                )
            self._slots = list(map(self._allowed, words))
            if narrowed := [slot for slot in self._slots if slot is not None]:
                self.touching = sorted({word for side in min(narrowed, key=len) for word in side})
        else:
            self._globs = [as_glob(self._as_stored(item)) for item in query.items]
            self._is_exact = not any(map(has_wildcard, query.items))
            self._lemmas: Words = ()
            if self._is_exact and len(query.items) > 1:
                typed = tuple(map(self._as_stored, query.items))
                self._lemmas = counts.finder.identify([typed])[0].lemmas
                self.touching = [max(self._lemmas, key=len)]
            elif set(self._globs) != {"*"}:
                found = matching_items(counts.subcorpus.store, f"*{max(self._globs, key=len)}*")
                self.touching = sorted({lemma for _, lemma in found})

    def orders(self, phrase: Phrase) -> list[list[Use]]:
        """The uses of each order in which some spelling fits. A list has only its commonest."""
        if self._kind == "lists":
            sides = [self._counts.commoner_first(phrase).forward]
        else:
            sides = [phrase.forward, phrase.backward]
        return [uses for uses in sides if any(self.fits(use.forms, use.lemmas) for use in uses)]

    def fitting_types(self) -> list[StoredType]:
        counts = self._counts
        types = types_touching(counts.subcorpus.store, self.touching, counts.counted_types)
        fitting = [own for own in types if self.fits(own.forms, own.lemmas)]
        if self._kind == "words" and counts.selection.unit == "lemma":  # with their inflections
            orders = {own.lemmas for own in fitting}
            return [own for own in types if own.lemmas in orders]
        return fitting

    def fits(self, forms: Words, lemmas: Words) -> bool:
        if self._kind == "words":
            return self._fits_words(list(zip(forms, lemmas, strict=True)))
        if self._lemmas and self._counts.selection.unit == "lemma":
            return sorted(lemmas) == sorted(self._lemmas)
        return self._fits_phrases(forms)

    def _fits_words(self, sides: list[tuple[str, str]]) -> bool:
        is_free = len(self._slots) == 1 or not self._in_order
        return any(
            all(
                slot is None or side in slot for slot, side in zip(self._slots, order, strict=False)
            )
            for order in ([sides, sides[::-1]] if is_free else [sides])
        )

    def _fits_phrases(self, items: Words) -> bool:
        """One word or phrase may be in any item. Items without wildcards name a whole set."""
        globs = self._globs
        if len(globs) == 1:
            return any(fnmatchcase(f" {item} ", f"* {globs[0]} *") for item in items)
        is_free = self._is_exact or not self._in_order
        return sorted(items) == sorted(globs) or any(
            len(items) == len(globs) and all(map(fnmatchcase, order, globs))
            for order in ([items, items[::-1]] if is_free else [items])
        )

    def _as_stored(self, typed: str) -> str:
        return typed if has_wildcard(typed) else typed_item(typed, self._counts.language)

    def _allowed(self, typed: str) -> set[WordPair] | None:
        """The forms, with their lemmas, that one side of the pattern allows. None allows all."""
        counts, slot = self._counts, self._as_stored(typed)
        glob, store = as_glob(slot), counts.subcorpus.store
        if glob == "*":
            return None
        found = set(matching_items(store, glob))
        if counts.selection.unit == "form":
            return {(form, lemma) for form, lemma in found if fnmatchcase(form, glob)}
        if not has_wildcard(slot):
            word = typed_word(slot)
            lemma = (
                commonest_lemmas(counts.subcorpus, [word]).get(word)
                or counts.finder.lemmas(word)[0]
            )
            found.update(matching_items(store, as_glob(lemma)))
        return found
