"""A source's identity, so that no file counts twice, and no edit beside its original.

Each version of a file gets a random mark when it is read. The mark travels with every copy, and
later versions list it as an earlier one.
"""

from collections import defaultdict

from binolex.errors import RequestError
from binolex.records import Coverage
from binolex.store.file.connection import tables
from binolex.store.select.selection import Store
from binolex.store.sources.likeness import Content, RedactedMatcher
from binolex.store.sources.paths import (
    is_orphan,
    paths_of,
    paths_under,
    rename_source,
    update_paths,
)
from binolex.store.sources.records import (
    Source,
    release_source,
    source_numbered,
    sources_of,
    sources_where,
)
from binolex.store.write.anchors import SourceText
from binolex.store.write.corrections import IS_ABOUT, Corrector, events
from binolex.store.write.fields import inherit_fields

_DIGEST_START = 12
_OF_AN_EARLIER = (
    f"source_digest != ? AND EXISTS (SELECT 1 FROM sources WHERE id = ? AND {IS_ABOUT})"
)


def identifiers(source: Source) -> set[str]:
    """This version's marks and its digest, which serves where two people have read one file."""
    digest = [] if source.is_redacted else [source.digest[:_DIGEST_START]]
    return {*source.marks.split(), *digest}


def without_digests(earlier: str) -> str:
    """Only the marks in a history, since a digest could confirm a guess at the text."""
    return " ".join(mark for mark in earlier.split() if len(mark) != _DIGEST_START)


def _follows(one: Source, two: Source) -> bool:
    """Whether `one` is the later version. If an edit was undone, the longer history decides."""
    is_later = not identifiers(two).isdisjoint(one.earlier.split())
    is_earlier = not identifiers(one).isdisjoint(two.earlier.split())
    return is_later and (not is_earlier or one.version > two.version)


def add_history(store: Store, source_id: int, other: Source, is_same: bool) -> None:
    """Adds another source's history. That is a copy of this version, or else the one before it."""
    own = source_numbered(store, source_id)
    marks, earlier = set(own.marks.split()), {*own.earlier.split(), *other.earlier.split()}
    if is_same:
        marks.update(other.marks.split())
    else:
        earlier |= identifiers(other)
    version = max(own.version, other.version + (not is_same))
    history = {"marks": " ".join(sorted(marks)), "earlier": " ".join(sorted(earlier))}
    tables(store.connection).table("sources").update(source_id, {**history, "version": version})


def take_name(store: Store, own: Source, other: Source) -> None:
    """Of two copies, the one that was renamed last gives its name, unless a file here does."""
    ranks = [(not s.is_redacted, s.version, s.name) for s in (own, other)]
    if ranks[1] > ranks[0] and not paths_of(store.connection, own.id):
        rename_source(store.connection, own.id, other.name)


def replace_digest(store: Store, old: str, new: str) -> None:
    """Replaces a stand-in for a digest, once its content proves to be that of another source."""
    connection = store.connection
    connection.execute("UPDATE sources SET digest = ?2 WHERE digest = ?1", [old, new])
    Corrector(store).receive(new, events(store, "source_digest = ?", old))


def take_over(store: Store, old_ids: list[int], new_id: int, is_new: bool = True) -> int:
    """Passes metadata and corrections from a source's earlier versions to the source.

    The earlier versions are deleted, unless a file still holds them. A source that was in the store
    already, and so is not `is_new`, keeps its own metadata. Returns how many corrections lapse.
    """
    connection, new, lapsed = store.connection, source_numbered(store, new_id), 0
    for old in (s for number in old_ids for s in sources_where(store, "id = ?", [number])):
        if is_orphan(connection, old.id):
            connection.execute("DELETE FROM source_paths WHERE source_id = ?", [old.id])
        elif not (is_new and Content(store, old).has_words_like(Content(store, new))):
            update_paths(connection, old.id)  # it was renamed, and another file took its name
            continue
        add_history(store, new_id, old, is_same=old.digest == new.digest)
        if is_new:
            inherit_fields(store, old, new)
        # A correction is copied, not moved, if another corpus or path still holds its version.
        holders = "SELECT 1 FROM sources WHERE digest = ? AND (id != ? OR ?)"
        values = old.id, not is_orphan(connection, old.id)
        arriving = [
            event._replace(id=None)
            if store.value(holders, [event.source_digest, *values])
            else event
            for event in events(store, _OF_AN_EARLIER, new.digest, new_id)
        ]
        if arriving:
            lost = Corrector(store).receive(new.digest, arriving, SourceText(store, old.id))
            lapsed += sum(e.source_digest == old.digest and e.id is not None for e in lost)
        release_source(connection, old.id)
    Corrector(store).receive(new.digest)
    return lapsed


def hand_over_paths(store: Store, old_id: int, new_id: int) -> None:
    sql = "UPDATE source_paths SET source_id = ? WHERE source_id = ?"
    store.connection.execute(sql, [new_id, old_id])


class Versions:
    """For each source of another store, by its id there: the same, newer and older ones here."""

    def __init__(self, store: Store, other: Store, corpus: str) -> None:
        self._store, self._other = store, other
        self.same: dict[int, list[Source]] = {}  # in any corpus
        self.newer: dict[int, Source] = {}
        self.older: dict[int, list[Source]] = defaultdict(list)
        mine, theirs = sources_of(store, corpus), sources_of(other, corpus)
        self._find_same(mine, theirs)
        own_ids = {source.id for source in mine}
        new = [s for s in theirs if own_ids.isdisjoint(own.id for own in self.same[s.id])]
        if all(any(s.format == "abridged" for s in listed) for listed in (mine, new)):
            raise RequestError(
                f"This store has another edition of {corpus}, and their text would count twice. "
                "Remove that corpus first.",
                see="remove_corpus()",
            )
        shared = {own.id for listed in self.same.values() for own in listed}
        self._find_versions(corpus, [own for own in mine if own.id not in shared], new)

    def _find_same(self, mine: list[Source], theirs: list[Source]) -> None:
        by_identifier: dict[str, dict[int, Source]] = defaultdict(dict)
        for own in sources_where(self._store, "1", []):
            for identifier in (own.digest, *own.marks.split()):
                by_identifier[identifier][own.id] = own
        has_stand_ins = mine and any(source.is_redacted for source in (*mine, *theirs))
        matcher = RedactedMatcher(Content(self._store, own) for own in mine if has_stand_ins)
        for source in theirs:
            found: dict[int, Source] = {}
            for identifier in (source.digest, *source.marks.split()):
                found |= by_identifier[identifier]
            if has_stand_ins and not found:
                self.same[source.id] = matcher.same_as(Content(self._other, source))
            else:
                self.same[source.id] = list(found.values())

    def _find_versions(self, corpus: str, mine: list[Source], theirs: list[Source]) -> None:
        own_keys = _match_keys(self._store, corpus, mine)
        other_keys = _match_keys(self._other, corpus, theirs)
        by_key = defaultdict(list)
        for own in mine:
            for key in own_keys[own.id]:
                by_key[key].append(own)
        for source in theirs:
            content = Content(self._other, source)
            for own in {s.id: s for c in other_keys[source.id] for s in by_key[c]}.values():
                if _follows(own, source):
                    self.newer[source.id] = own
                elif _follows(source, own) and _has_all_of(source, own):
                    self.older[source.id].append(own)
                elif own_keys[own.id] & other_keys[source.id] - {own.name} or (
                    len(by_key[own.name]) == 1 and content.has_words_like(Content(self._store, own))
                ):
                    raise RequestError(
                        f"The two stores hold different versions of {own.name}, and neither can "
                        "take the other's place. Ingest the file again into the one that is out "
                        "of date, or remove it from one."
                    )


def _has_all_of(one: Source, two: Source) -> bool:
    return not one.is_partial and two.holds & ~Coverage.TAGS in one.holds | Coverage.WORDS


def _match_keys(store: Store, corpus: str, sources: list[Source]) -> dict[int, set[str]]:
    """Each source's identifiers, history, paths and name.

    Two sources that share a key are versions of one file. If they share only a name, they may be.
    """
    keys = {
        s.id: {*identifiers(s), *s.earlier.split(), *[s.name] * (not s.is_redacted)}
        for s in sources
    }
    for path, source_id in paths_under(store, corpus, "").items():
        keys.get(source_id, set()).add(path)
    return keys
