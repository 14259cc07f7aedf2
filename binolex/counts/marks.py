"""A user's mark holds for its whole phrase: in any order, and in every spelling."""

from collections.abc import Mapping

from binolex.counts.phrases import PhraseFinder
from binolex.records import WordPair, Words
from binolex.store.select.selection import Store
from binolex.store.write.marks import marks


class Marks:
    def __init__(
        self,
        store: Store,
        language: str,
        more: Mapping[Words, str] | Mapping[WordPair, str] | None = None,
    ) -> None:
        listed = [*marks(store).items(), *(more or {}).items()]
        typed = [items for items, _ in listed]
        phrases = PhraseFinder(store, language, "and").identify(typed) if listed else []
        self._statuses = {  # of two marks on one phrase, the later stands
            frozenset(spelling): status
            for (items, status), found in zip(listed, phrases, strict=True)
            for spelling in (items, found.lemmas, *found.spellings)
        }

    def __bool__(self) -> bool:
        return any(self._statuses.values())

    def status(self, *readings: Words) -> str | None:
        """`readings` are a phrase's forms and its lemmas."""
        return next(filter(None, (self._statuses.get(frozenset(own)) for own in readings)), None)
