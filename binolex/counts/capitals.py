"""Gives words their usual capitals again, since they are counted in lower case."""

import re
from functools import cache

from binolex.bundled import DATA
from binolex.counts.phrases import Phrase
from binolex.records import WordPair, Words
from binolex.store.read.words import form_counts, has_abridged_words
from binolex.store.select.selection import Store
from binolex.text.items import as_pair
from binolex.text.languages import ENGLISH, linking_words, small_words
from binolex.text.vocabulary import is_usually_lower_case

# For the starter, which has its words only in lower case. training/capitals.py writes it.
CAPITALS = DATA / "capitals.txt"
USUALLY = 0.8

WITH_CAPITAL_NOUNS = ("de", "lb")  # the languages that give every noun a capital
_ALL_CAPITALS_WEIGHT = 0.2  # headings and speakers' labels swell their count


@cache
def _bundled() -> dict[str, tuple[str, float]]:
    rows = map(str.split, CAPITALS.read_text(encoding="utf-8").splitlines())
    return {form.lower(): (form, float(share)) for form, share in rows}


def with_capitals(forms: dict[str, int]) -> tuple[str, float] | None:
    """A word's commonest form that has a capital, and the share of all such forms."""
    capitalised = {form: count for form, count in forms.items() if form != form.lower()}
    if not capitalised:
        return None
    weights = {f: n * (_ALL_CAPITALS_WEIGHT if f.isupper() else 1) for f, n in capitalised.items()}
    commonest = max(sorted(weights), key=weights.__getitem__)
    return commonest, sum(capitalised.values()) / sum(forms.values())


class Capitals:
    def __init__(self, store: Store, language: str) -> None:
        self._store, self._language = store, language
        self._small = {*small_words(language), *linking_words(language)}
        self._has_lost_capitals = language == ENGLISH and has_abridged_words(store)
        self.of = cache(self._of)

    def of_phrase(self, phrase: Phrase) -> WordPair:
        """The two sides of a phrase, in its commonest forms."""
        return self.of_forms(phrase.commonest_forms(), phrase.pos)

    def of_forms(self, forms: Words, pos: str) -> WordPair:
        return as_pair([self._of_item(item, pos) for item in forms])

    def of_text(self, text: str) -> str:
        """For a row of words, or a context such as "in|at london _"."""
        return re.sub(r"[^\s|]+", lambda word: self.of(word[0]), text)

    def _of_item(self, item: str, pos: str) -> str:
        *modifiers, head = item.split(" ")
        theirs = pos if pos == "PROPN" else "ADJ" if self._language == ENGLISH else ""
        shown = [word if word in self._small else self.of(word, theirs) for word in modifiers]
        return " ".join([*shown, self.of(head, pos)])

    def _of(self, word: str, pos: str = "") -> str:
        """`pos` is the part of speech that it has here, if that is known."""
        is_english = self._language == ENGLISH
        if is_english and word == "i":
            return "I"
        if pos == "PROPN" or (pos == "NOUN" and self._language in WITH_CAPITAL_NOUNS):
            return self._capitalised(word)[0]
        is_known = pos not in ("", "X")
        if is_usually_lower_case(word) if is_english else is_known:
            return word
        form, share = self._capitalised(word)
        # The "china" of "china and glass" is no name, but "DNA" and "French" keep their capitals.
        is_common_word = is_known and pos != "ADJ" and form.istitle()
        return form if share >= USUALLY and not is_common_word else word

    def _capitalised(self, word: str) -> tuple[str, float]:
        found = with_capitals(form_counts(self._store, self._language, word))
        if found is None and self._has_lost_capitals:
            found = _bundled().get(word)
        return found or (word.title(), 0)
