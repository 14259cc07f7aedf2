"""Joins stores, and writes a store for others to have."""

import json
import os
from collections.abc import Container
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from binolex.errors import RequestError
from binolex.store import judgements, sources
from binolex.store.connection import Store, open_store
from binolex.store.copying import Source, copy_counts, copy_source, sources_of
from binolex.store.corpora import Corpus, all_corpora, chosen_corpora, describe_corpus
from binolex.store.files import new_file
from binolex.store.models import copy_model, models
from binolex.store.writer import Writer


@dataclass(frozen=True)
class Merged:
    corpus: str
    added: int
    skipped: int  # sources that the corpus already held


@dataclass(frozen=True)
class _Manner:
    paths: bool = True
    counts_only: bool = False
    abridged_to: Container[str] | None = None


def merge(store: Store, other: Store) -> list[Merged]:
    """Add the other store's corpora, judgements, and any kind of model that this one lacks.

    Corpora of one name are joined. Each source goes in whole or not at all, and once.
    """
    if store.path.resolve() == other.path.resolve():
        raise RequestError(f"{other.path} is this store itself. Name another to merge into it.")
    return _copy(store, other, _Manner())


def export(
    store: Store,
    path: str | os.PathLike[str],
    *,
    counts_only: bool = False,
    force: bool = False,
    abridged_to: Container[str] | None = None,
) -> None:
    """Write one compact file, with no path of this machine, that opens from a read-only folder.

    With `counts_only`, `abridged_to` keeps only those words, and only the paper's binomials.
    """
    if Path(path).resolve() == store.path.resolve():
        raise RequestError(f"{path} is the store itself. Export to another file.")
    with new_file(Path(path), force) as draft, open_store(draft, create=True) as copy:
        _copy(copy, store, _Manner(False, counts_only, abridged_to))
        with copy.explaining_failures():
            copy.connection.execute(
                "INSERT INTO sentence_index (sentence_index) VALUES ('optimize')"
            )
            copy.connection.execute("PRAGMA journal_mode = DELETE")
            copy.connection.execute("VACUUM")


def _copy(store: Store, other: Store, manner: _Manner) -> list[Merged]:
    with other.snapshot():
        corpora = chosen_corpora(other) if other.corpora else all_corpora(other)
        held = {corpus.name: corpus for corpus in all_corpora(store)}
        for corpus in corpora:
            if corpus.name in held:
                sources.check_joinable(held[corpus.name], corpus.language, corpus.kind)
                _refuse_two_versions(store, other, corpus.name)
        merged = [_copy_corpus(store, other, corpus, manner) for corpus in corpora]
        built = {model.kind for model in models(store)}
        with store.writing() as connection:
            digests = [
                source.digest for corpus in corpora for source in sources_of(other, corpus.id)
            ]
            judgements.copy_marks(connection, other, only_if_used=bool(other.corpora))
            judgements.copy_judgements(connection, other, [] if manner.counts_only else digests)
            for model in models(other):
                # A model holds something of every corpus that it saw.
                if model.kind not in built and set(model.corpora) <= {c.name for c in corpora}:
                    copy_model(connection, other, model, with_text=not manner.counts_only)
    return merged


def _refuse_two_versions(store: Store, other: Store, corpus: str) -> None:
    """Keeping both would count what they share twice, and either may be the newer."""
    if clashes := sources.path_clashes(store, other, corpus):
        raise RequestError(
            f"The two stores hold different versions of {clashes[0]}. Ingest it again into the one "
            "that is out of date. If they are different texts, export one store and merge that."
        )


def _copy_corpus(store: Store, other: Store, corpus: Corpus, manner: _Manner) -> Merged:
    writer = Writer(store, corpus.name, corpus.language, corpus.kind)
    waiting, added = sources_of(other, corpus.id)[::-1], 0
    total = len(waiting)
    while waiting:
        with writer.transaction():
            while waiting and not writer.commit_is_due:
                added += _copy_source(store, other, corpus, waiting.pop(), writer, manner)
    mine = next((held for held in all_corpora(store) if held.name == corpus.name), corpus)
    describe_corpus(
        store, corpus.name, _both(mine.origin, corpus.origin), _both(mine.licence, corpus.licence)
    )
    return Merged(corpus.name, added, total - added)


def _both(mine: str | None, theirs: str | None) -> str | None:
    return f"{mine}; {theirs}" if mine and theirs and theirs not in mine else mine or theirs


def _copy_source(
    store: Store, other: Store, corpus: Corpus, source: Source, writer: Writer, manner: _Manner
) -> bool:
    known = sources.find_source(store, corpus.name, source.digest)
    if known and known.completeness >= source.completeness:
        sources.copy_paths(store.connection, known.id, other, source.id)
        sources.copy_fields(store.connection, known.id, other.connection, source.id)
        return False
    settings = json.loads(source.settings)
    if "spacy_model" in settings and not manner.paths:
        settings["spacy_model"] = PureWindowsPath(settings["spacy_model"]).name
    settings |= {} if manner.abridged_to is None else {"abridged": True}
    with writer.source(source.name, json.dumps(settings)) as source_id:
        if manner.counts_only and source.coverage is None:
            copy_counts(other, source, writer, manner.abridged_to)
        else:
            copy_source(other, source, writer)
        if known:  # the text takes the place of its counts
            sources.supersede_source(store.connection, known.id, source_id)
        if manner.paths:
            sources.copy_paths(store.connection, source_id, other, source.id)
        writer.identify(source.digest, source.file_digest, source.format)
        judgements.apply_judgements(store.connection, source.digest)
    return True
