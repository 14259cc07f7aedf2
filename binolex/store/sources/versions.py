"""Tells which sources are versions of one file, so that no edit counts beside its original."""

from binolex.errors import RequestError
from binolex.records import Holds
from binolex.store.file.connection import numbers
from binolex.store.select.selection import Store
from binolex.store.sources.paths import is_orphan, paths_under, settle_paths
from binolex.store.sources.records import (
    Source,
    release_source,
    source_numbered,
    sources_of,
    vocabulary,
)
from binolex.store.write.carrying import carry_over
from binolex.store.write.fields import carry_fields

_DIGEST_START = 12
_LEAST_SHARED_WORDS = 0.6  # of the distinct words in either


def are_alike(one: set[str], two: set[str]) -> bool:
    return len(one & two) >= _LEAST_SHARED_WORDS * len(one | two) > 0


def take_over(store: Store, old_ids: list[int], new_id: int, is_new: bool = True) -> int:
    """A source inherits from its earlier versions, which go unless a file still holds them.

    One that was held already keeps its own metadata. Returns how many judgements lapse.
    """
    connection, lapsed = store.connection, 0 if old_ids else carry_over(store, None, new_id)
    for old_id in store.column(f"SELECT id FROM sources WHERE id IN {numbers(old_ids)}"):
        if is_orphan(connection, old_id):
            connection.execute("DELETE FROM source_paths WHERE source_id = ?", [old_id])
        elif not (is_new and are_alike(vocabulary(store, old_id), vocabulary(store, new_id))):
            settle_paths(connection, old_id)  # it was renamed, and another file took its name
            lapsed += carry_over(store, None, new_id)
            continue
        old, new = source_numbered(store, old_id), source_numbered(store, new_id)
        history = [*old.earlier.split(), *[old.digest[:_DIGEST_START]] * (old.digest != new.digest)]
        earlier = max(new.earlier, " ".join(history), key=len)
        connection.execute("UPDATE sources SET earlier = ? WHERE id = ?", [earlier, new_id])
        if is_new:
            carry_fields(store, old, new)
        lapsed += carry_over(store, old_id, new_id)
        release_source(connection, old_id)
    return lapsed


def hand_over_paths(store: Store, old_id: int, new_id: int) -> None:
    sql = "UPDATE source_paths SET source_id = ? WHERE source_id = ?"
    store.connection.execute(sql, [new_id, old_id])


class Versions:
    """How the sources of another store stand to those that this one has in the same corpus."""

    def __init__(self, store: Store, other: Store, corpus: str) -> None:
        self.newer: dict[str, Source] = {}  # by the digest of the other's source
        self.older: dict[int, list[Source]] = {}
        mine, theirs = sources_of(store, corpus), sources_of(other, corpus)
        shared = {source.digest for source in mine} & {source.digest for source in theirs}
        if any(map(_is_abridged, mine)) and any(
            _is_abridged(s) and s.digest not in shared for s in theirs
        ):
            raise RequestError(
                f"This store has another edition of {corpus}, and their text would count twice. "
                "Remove that corpus first.",
                see="remove_corpus()",
            )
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
                    self.newer[source.digest] = own
                elif _follows(source, own) and own.holds in source.holds and not source.is_partial:
                    self.older.setdefault(source.id, []).append(own)
                elif is_sure or are_alike(vocabulary(store, own.id), vocabulary(other, source.id)):
                    raise RequestError(
                        f"The two stores hold different versions of {own.name}, and neither can "
                        "take the other's place. Ingest the file again into the one that is out "
                        "of date, or remove it from one."
                    )


def _is_abridged(source: Source) -> bool:
    """As the starter is, which cannot tell which of its counts another edition has."""
    return Holds.COMMON_WORDS in source.holds and Holds.RARE_WORDS not in source.holds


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
