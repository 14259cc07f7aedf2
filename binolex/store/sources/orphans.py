"""Finds the source that a file was, when its path no longer says."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache, cached_property, partial

from binolex.store.select.selection import Store
from binolex.store.sources.paths import is_orphan, path_hash, paths_of
from binolex.store.sources.records import Source, sentence_hashes, sources_of, vocabulary
from binolex.store.sources.versions import are_alike


class Orphans:
    """The sources of one name that no file holds: those of an export, and those that have gone."""

    def __init__(self, store: Store, corpus: str, name: str) -> None:
        self._store, connection = store, store.connection
        named = sources_of(store, corpus, name=name)
        self._sources = {s.id: s for s in named if s.digest and is_orphan(connection, s.id)}
        self._are_many = len({source.digest for source in self._sources.values()}) > 1
        self._words: Callable[[int], set[str]] = cache(partial(vocabulary, store))
        self._exported: dict[str | None, list[Source]] = defaultdict(list)  # by path hash
        for source in self._sources.values():
            if not paths_of(connection, source.id):
                self._exported[source.path_hash].append(source)

    def likeliest(self, path: str) -> Source | None:
        """Before the file at this path has been read."""
        only = list(self._sources.values()) if len(self._sources) == 1 else []
        return next(iter(self._exported[path_hash(path)] or only), None)

    def claim(self, path: str, new_id: int) -> list[int]:
        """Those that a source is the next version of. Only partial ones are several."""
        if not self._sources:
            return []
        found = self._exported[path_hash(path)]
        # Among many, two paths may well have one hash.
        if not found or self._are_many:
            words, candidates = vocabulary(self._store, new_id), [*found, *self._sharing(new_id)]
            found = [source for source in candidates if are_alike(words, self._words(source.id))]
        claimed = {s.id for s in found if s.digest == found[0].digest and self._remains(s)}
        return list(claimed - {new_id})

    def _remains(self, source: Source) -> bool:
        """It may have been claimed, or have found its file, since it was listed."""
        digest = self._store.value("SELECT digest FROM sources WHERE id = ?", [source.id])
        return digest == source.digest and is_orphan(self._store.connection, source.id)

    def _sharing(self, new_id: int) -> list[Source]:
        """The one with most of its sentences, if that is half of them; then those with no text."""
        holders, sizes = self._sentences
        own = sentence_hashes(self._store, new_id)
        shared = Counter(source for sentence in own for source in holders.get(sentence, ()))
        best = [n for n, count in shared.most_common(1) if 2 * count >= min(len(own), sizes[n])]
        return [self._sources[n] for n in [*best, *(n for n, size in sizes.items() if not size)]]

    @cached_property
    def _sentences(self) -> tuple[dict[int, list[int]], dict[int, int]]:
        holders, sizes = defaultdict(list), {}
        for number in self._sources:
            sizes[number] = len(found := sentence_hashes(self._store, number))
            for sentence in found:
                holders[sentence].append(number)
        return holders, sizes
