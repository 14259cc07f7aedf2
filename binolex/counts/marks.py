"""A user's mark on a pair holds for its whole phrase: in either order, and in every spelling."""

from collections.abc import Mapping

from binolex.counts.phrases import PhraseFinder
from binolex.records import WordPair
from binolex.store.read.coordinations import shape_of
from binolex.store.select.selection import Store
from binolex.store.write.marks import marks
from binolex.text.items import as_items, item_stems


def same_phrases(store: Store, language: str, pairs: list[WordPair]) -> list[set[WordPair]]:
    """For each pair, the others that a mark on it stands for."""
    identified = PhraseFinder(store, language, "and").identify(pairs) if pairs else []
    return [
        {pair, found.lemmas, *found.spellings}
        for pair, found in zip(pairs, identified, strict=True)
    ]


class Marks:
    def __init__(
        self, store: Store, language: str, more: Mapping[WordPair, str] | None = None
    ) -> None:
        self._language = language
        listed = marks(store) | dict(more or {})
        phrases = zip(same_phrases(store, language, list(listed)), listed.values(), strict=True)
        self._statuses = {self._key(p): status for pairs, status in phrases for p in pairs}

    def __bool__(self) -> bool:
        return bool(self._statuses)

    def status(self, *readings: WordPair) -> str | None:
        """`readings` are a pair's forms and its lemmas."""
        return next(filter(None, (self._statuses.get(self._key(p)) for p in readings)), None)

    def _key(self, pair: WordPair) -> frozenset[str]:
        items = as_items(pair)
        return frozenset(pair if shape_of(items) == "framed" else item_stems(items, self._language))
