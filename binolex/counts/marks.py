"""A user's mark on a pair holds for its whole phrase: in either order, and in every spelling."""

from collections.abc import Mapping

from binolex.counts.phrases import PhraseFinder
from binolex.records import WordPair
from binolex.store.marks import marks
from binolex.store.selection import Store


def same_phrases(store: Store, language: str, pairs: list[WordPair]) -> list[set[WordPair]]:
    """For each pair, the others that a mark on it stands for."""
    identified = PhraseFinder(store, language, "and").identify(pairs) if pairs else []
    return [
        {pair, lemmas, *spellings}
        for pair, (lemmas, spellings) in zip(pairs, identified, strict=True)
    ]


class Marks:
    def __init__(
        self, store: Store, language: str, more: Mapping[WordPair, str] | None = None
    ) -> None:
        listed = marks(store) | dict(more or {})
        phrases = zip(same_phrases(store, language, list(listed)), listed.values(), strict=True)
        self._statuses = {frozenset(pair): status for pairs, status in phrases for pair in pairs}

    def __bool__(self) -> bool:
        return bool(self._statuses)

    def status(self, *readings: WordPair) -> str | None:
        """`readings` are a pair's forms and its lemmas."""
        return next(filter(None, (self._statuses.get(frozenset(p)) for p in readings)), None)
