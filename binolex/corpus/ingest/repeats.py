"""Counts the records of a file that repeat an earlier one, as a scrape or a join leaves them."""

from collections.abc import Iterable, Iterator

from binolex.corpus.readers.items import Item
from binolex.records import Document

_SHORTEST = 30  # characters; people do say "Thank you." more than once


class Repeats:
    def __init__(self) -> None:
        self.count = 0
        self._seen: set[int] = set()

    def noted(self, items: Iterable[Item]) -> Iterator[Item]:
        """A record is known by its first passage, which is all of it unless it is a book."""
        is_first = False
        for item in items:
            if is_first and isinstance(item, str) and len(item) >= _SHORTEST:
                self.count += (known := hash(item)) in self._seen
                self._seen.add(known)
            is_first = isinstance(item, Document)
            yield item
