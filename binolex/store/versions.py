"""Tells which sources are versions of one file, so that no edit counts beside its original."""

from collections.abc import Callable
from functools import cache, partial

from binolex.errors import RequestError
from binolex.store.carrying import carry_over
from binolex.store.fields import carry_fields
from binolex.store.paths import is_gone, path_hash, paths_of, paths_under
from binolex.store.selection import Store
from binolex.store.sources import Source, release_source, sources_of, vocabulary

_DIGEST_START = 12
# Of the distinct words in either. Different books by one author share about a third.
_LEAST_SHARED_WORDS = 0.6


def are_alike(one: set[str], two: set[str]) -> bool:
    return len(one & two) >= _LEAST_SHARED_WORDS * len(one | two)


def _record_succession(store: Store, old_id: int, new_id: int) -> None:
    sql = "SELECT digest, earlier FROM sources WHERE id = ?"
    (old, earlier), (new, _) = (next(store.rows(sql, [n])) for n in (old_id, new_id))
    history = [*earlier.split(), *[old[:_DIGEST_START]] * (old != new)]
    sql = "UPDATE sources SET earlier = ?1 WHERE id = ?2 AND length(earlier) < length(?1)"
    store.connection.execute(sql, [" ".join(history), new_id])


def take_over(store: Store, old_ids: list[int], new_id: int) -> int:
    """A source inherits from its earlier versions, which go unless a file still holds them.

    Returns how many judgements lapse.
    """
    lapsed = 0 if old_ids else carry_over(store, None, new_id)
    for old_id in old_ids:
        _record_succession(store, old_id, new_id)
        carry_fields(store.connection, old_id, new_id)
        if all(map(is_gone, paths_of(store.connection, old_id))):
            store.connection.execute("DELETE FROM source_paths WHERE source_id = ?", [old_id])
        lapsed += carry_over(store, old_id, new_id)
        release_source(store.connection, old_id)
    return lapsed


def retire(store: Store, old_id: int, held_id: int) -> None:
    """For a file whose new content is held already, with metadata and judgements of its own."""
    if store.value("SELECT 1 FROM sources WHERE id = ?", [old_id]):
        if all(map(is_gone, paths_of(store.connection, old_id))):
            _record_succession(store, old_id, held_id)
        release_source(store.connection, old_id)


def hand_over_paths(store: Store, old_id: int, new_id: int) -> None:
    sql = "UPDATE source_paths SET source_id = ? WHERE source_id = ?"
    store.connection.execute(sql, [new_id, old_id])


class Orphans:
    """A corpus's sources that no file holds: those of an export, and those whose file has gone."""

    def __init__(self, store: Store, corpus: str) -> None:
        self._store, self._corpus = store, corpus
        self._named = cache(self._find)
        self._words: Callable[[int], set[str]] = cache(partial(vocabulary, store))

    def _find(self, name: str) -> list[Source]:
        return [
            source
            for source in sources_of(self._store, self._corpus, name=name)
            if source.digest and all(map(is_gone, paths_of(self._store.connection, source.id)))
        ]

    def _remaining(self, name: str) -> list[Source]:
        """A source may have gone, or have found its file, since they were listed."""
        return [
            source
            for source in self._named(name)
            if source in sources_of(self._store, self._corpus, source.digest)
            and all(map(is_gone, paths_of(self._store.connection, source.id)))
        ]

    def at(self, name: str, path: str) -> list[int]:
        """Those that were read from this path."""
        if not any(source.path_hash == path_hash(path) for source in self._named(name)):
            return []
        found = [source for source in self._remaining(name) if source.path_hash == path_hash(path)]
        return [source.id for source in found if source.digest == found[0].digest]

    def claim(self, name: str, path: str, new_id: int) -> list[int]:
        """Those that a new source is the next version of. Only partial ones are several."""
        if (found := self.at(name, path)) or not self._named(name):
            return found
        words = vocabulary(self._store, new_id)
        alike = {s.id for s in self._named(name) if are_alike(words, self._words(s.id))}
        return [
            source.id for source in (self._remaining(name) if alike else ()) if source.id in alike
        ][:1]


class Versions:
    """How the sources of another store stand to those that this one has in the same corpus."""

    def __init__(self, store: Store, other: Store, corpus: str) -> None:
        self.newer: dict[int, Source] = {}  # by the id of the other's source
        self.older: dict[int, list[Source]] = {}
        mine, theirs = sources_of(store, corpus), sources_of(other, corpus)
        shared = {source.digest for source in mine} & {source.digest for source in theirs}
        marked: dict[str, list[Source]] = {}
        own_marks, other_marks = _marks(store, corpus, mine), _marks(other, corpus, theirs)
        for source in (source for source in mine if source.digest not in shared):
            for mark in own_marks[source.id]:
                marked.setdefault(mark, []).append(source)
        for source in (source for source in theirs if source.digest not in shared):
            akin = {own.id: own for mark in other_marks[source.id] for own in marked.get(mark, ())}
            for own in akin.values():
                is_sure = len(own_marks[own.id] & other_marks[source.id] - {_place(own)}) > 0
                if _follows(own, source):
                    self.newer[source.id] = own
                elif _follows(source, own) and own.holds in source.holds and not source.is_partial:
                    self.older.setdefault(source.id, []).append(own)
                elif is_sure or are_alike(vocabulary(store, own.id), vocabulary(other, source.id)):
                    raise RequestError(
                        f"The two stores hold different versions of {own.name}, and neither can "
                        "take the other's place. Ingest the file again into the one that is out "
                        "of date, or remove it from one."
                    )


def _follows(one: Source, two: Source) -> bool:
    """An edit may be undone, so the longer history decides."""
    return two.digest[:_DIGEST_START] in one.earlier and len(one.earlier) > len(two.earlier)


def _place(source: Source) -> str:
    return f"{source.name} {source.path_hash}"


def _marks(store: Store, corpus: str, sources: list[Source]) -> dict[int, set[str]]:
    """Two sources that share one may be versions of a file."""
    marks = {s.id: {s.digest[:_DIGEST_START], *s.earlier.split(), _place(s)} for s in sources}
    for path, source_id in paths_under(store, corpus, "").items():
        marks[source_id].add(path)
    return marks
