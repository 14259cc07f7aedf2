"""Takes a corpus, or some of its files, out of a store, with all that quotes them."""

from collections.abc import Iterable
from pathlib import Path

from binolex.errors import RequestError, did_you_mean
from binolex.paths import from_home
from binolex.store.file.connection import tables
from binolex.store.models.records import delete_model, models
from binolex.store.read.coordinations import is_stored
from binolex.store.select.corpora import find_corpus
from binolex.store.select.selection import Selectable, Store, whole_store
from binolex.store.sources.paths import is_gone, paths_of
from binolex.store.sources.records import delete_source, sources_of
from binolex.store.write.corrections import IS_ABOUT
from binolex.store.write.lemmas import settle_lemmas
from binolex.store.write.marks import delete_mark, marks
from binolex.store.write.tokens import delete_unused_types
from binolex.store.write.uses import delete_unused_items


def remove_corpus(store: Selectable, name: str) -> list[str]:
    """Delete a corpus, and return the kinds of model that went with it, since they hold its text.

    The file is rewritten, so that nothing lingers in free pages.
    """
    store = whole_store(store)
    find_corpus(store, name)
    return _remove(store, name, None)


def remove_sources(store: Selectable, corpus: str, files: Iterable[str]) -> list[str]:
    """The same for some of its files, each given by its path or by a name that only it has."""
    store = whole_store(store)
    find_corpus(store, corpus)
    known: dict[str, set[int]] = {}
    for source in sources_of(store, corpus):
        for name in (source.name, source.digest[:12], *paths_of(store.connection, source.id)):
            known.setdefault(name, set()).add(source.id)
    chosen: set[int] = set()
    for file in map(str, [files] if isinstance(files, str | Path) else files):
        found = known.get(str(from_home(file).resolve())) or known.get(file)
        if not found:
            raise RequestError(
                f"{corpus} has no file {file!r}.{did_you_mean(file, known)}", see="sources()"
            )
        if len(found) > 1:
            raise RequestError(
                f"{corpus} has {len(found):,} files named {file!r}. Give the path of one, or the "
                "first 12 characters of its digest.",
                see="sources()",
            )
        chosen |= found
    return _remove(store, corpus, chosen) if chosen else []


def gone_files(store: Selectable, corpus: str) -> list[str]:
    """The paths of the sources that are no longer on this machine's disks."""
    store = whole_store(store)
    find_corpus(store, corpus)
    listed = (paths_of(store.connection, source.id) for source in sources_of(store, corpus))
    return [paths[0] for paths in listed if paths and all(map(is_gone, paths))]


def _remove(store: Store, name: str, source_ids: set[int] | None) -> list[str]:
    with store.writing() as connection:
        used = [pair for pair in marks(store) if is_stored(store, pair)]
        dropped: list[str] = [model.kind for model in models(store) if name in model.corpora]
        for kind in dropped:
            delete_model(connection, kind)
        for source in sources_of(store, name):
            if source_ids is None or source.id in source_ids:
                delete_source(connection, source.id)
        if source_ids is None:
            tables(connection).table("corpora").delete_where("name = ?", [name])
        settle_lemmas(connection)
        for pair in used:
            if not is_stored(store, pair):
                delete_mark(connection, pair)
        connection.execute(
            f"DELETE FROM corrections WHERE NOT EXISTS (SELECT 1 FROM sources WHERE {IS_ABOUT})"
        )
        delete_unused_types(connection)
        delete_unused_items(connection)
    with store.explaining_failures():
        store.connection.execute("VACUUM")
    return dropped
