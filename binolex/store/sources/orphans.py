"""Finds the source that a file was, when its path no longer says."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from functools import cache, cached_property
from pathlib import PurePath

from binolex.store.select.selection import Store
from binolex.store.sources.likeness import Content, RedactedMatcher
from binolex.store.sources.paths import CORPUS_NAMED, is_orphan, paths_under
from binolex.store.sources.records import (
    REDACTED_SUFFIX,
    Source,
    source_numbered,
    sources_of,
    sources_where,
)


class _Index:
    """Some sources by their sentences or, if they have none, by their pairs."""

    def __init__(self, store: Store, sources: Iterable[Source]) -> None:
        self.contents = [Content(store, source) for source in sources]

    def nearest(self, new: Content) -> list[Content]:
        if not self.contents:
            return []
        keys = [*new.sentences, *new.spellings]
        shared = Counter(own for key in keys for own in self._holders.get(key, ()))
        return [own for own, _ in shared.most_common(3)]

    @cached_property
    def _holders(self) -> dict[Hashable, list[Content]]:
        holders: dict[Hashable, list[Content]] = defaultdict(list)
        for own in self.contents:
            for key in own.sentences or own.spellings:
                holders[key].append(own)
        return holders


class Orphans:
    """The sources that no file holds: those of an export, and those whose file has gone."""

    def __init__(self, store: Store, corpus: str) -> None:
        self._store, self._corpus = store, corpus
        self._last = store.value("SELECT coalesce(max(id), 0) FROM sources")  # before this run
        self.folders: list[str] = []  # that are being read
        self._named, self._gone_from = cache(self._find_named), cache(self._find_gone)

    def likeliest(self, name: str) -> Source | None:
        """The one orphan of this name, as a guess before the file has been read."""
        named = self._named(name).contents
        return named[0].source if len(named) == 1 else None

    def redacted_copies_of(self, new_id: int) -> list[int]:
        """The ids of the counts-only sources that were exported from just this content."""
        if not self._redacted.contents:
            return []
        new = Content(self._store, source_numbered(self._store, new_id))
        return [source.id for source in self._matcher.same_as(new) if self._remains(source)]

    def claim(self, name: str, path: str, new_id: int) -> list[int]:
        """The orphan of which a new source is the next version, or its several partial copies."""
        folder = next(
            (own for own in self.folders if path.startswith(own)), str(PurePath(path).parent)
        )
        named, gone = self._named(name), self._gone_from(folder)
        if not (named.contents or gone.contents or self._redacted.contents):
            return []
        new = Content(self._store, source_numbered(self._store, new_id))
        few = named.contents if len(named.contents) < 3 else named.nearest(new)
        found = [
            *(own for own in few if self._remains(own.source) and own.has_words_like(new)),
            *(own for own in gone.nearest(new) if own.has_sentences_like(new)),
            *(own for own in self._redacted.nearest(new) if own.has_pairs_like(new)),
        ]
        remaining = [own.source for own in found if self._remains(own.source)]
        return list({own.id for own in remaining if own.digest == remaining[0].digest} - {new_id})

    def _remains(self, source: Source) -> bool:
        """Whether it is still an orphan. Another file of this run may have claimed it."""
        sql = "SELECT marks FROM sources WHERE id = ? AND id <= ?"
        return self._store.value(sql, [source.id, self._last]) == source.marks and is_orphan(
            self._store.connection, source.id
        )

    def _find_named(self, name: str) -> _Index:
        named = sources_of(self._store, self._corpus, name=name)
        return _Index(self._store, (s for s in named if self._remains(s)))

    def _find_gone(self, folder: str) -> _Index:
        ids = set(paths_under(self._store, self._corpus, folder).values()) if folder else ()
        gone = (number for number in ids if is_orphan(self._store.connection, number))
        return _Index(self._store, (source_numbered(self._store, number) for number in gone))

    @cached_property
    def _redacted(self) -> _Index:
        condition = f"+corpus_id = {CORPUS_NAMED} AND digest GLOB '*{REDACTED_SUFFIX}'"
        return _Index(self._store, sources_where(self._store, condition, [self._corpus]))

    @cached_property
    def _matcher(self) -> RedactedMatcher:
        return RedactedMatcher(self._redacted.contents)
