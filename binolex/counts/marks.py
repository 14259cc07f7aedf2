"""Finds whether a pair is listed as a fixed phrase, in either order and in either number."""

from collections.abc import Mapping

from binolex.store.pairs import WordPair
from binolex.text.lemmas import lemmatise


class Marks:
    def __init__(self, listed: Mapping[WordPair, str], language: str) -> None:
        self._language = language
        self._listed = {self._key(pair): status for pair, status in listed.items()}

    def __bool__(self) -> bool:
        return bool(self._listed)

    def status(self, *readings: WordPair) -> str | None:
        found = (
            (self._listed.get(self._key(pair)) for pair in readings) if self._listed else iter(())
        )
        return next(filter(None, found), None)

    def _key(self, pair: WordPair) -> frozenset[str]:
        return frozenset(lemmatise(word, "NOUN", self._language) for word in pair)
