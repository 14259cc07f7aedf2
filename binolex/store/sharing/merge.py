"""Joins stores, and writes a store for others to have."""

import json
import os
from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from pathlib import Path, PureWindowsPath

from binolex.errors import RequestError
from binolex.records import Holds
from binolex.store.file.files import new_file
from binolex.store.file.opening import open_store
from binolex.store.models.records import ModelRecord, copy_model, models
from binolex.store.models.states import documents_state, holding_lost_text
from binolex.store.select.corpora import Corpus, all_corpora, describe_corpus
from binolex.store.select.metadata import is_by_one_author
from binolex.store.select.scope import Scope, held_scope, pooled
from binolex.store.select.selection import Selectable, Selection, Store, selection_of, whole_store
from binolex.store.sharing.copying import Copy, documents_of
from binolex.store.sharing.withholding import Withholding
from binolex.store.sources import records as sources
from binolex.store.sources.paths import copy_paths
from binolex.store.sources.versions import Versions, hand_over_paths, take_over
from binolex.store.write.carrying import copy_judgements
from binolex.store.write.fields import copy_fields, copy_origins
from binolex.store.write.judgements import Judging
from binolex.store.write.marks import copy_marks
from binolex.store.write.phrases import leave_as_settled, settle_phrases
from binolex.store.write.writer import Writer


@dataclass(frozen=True)
class Merged:
    """How many sources a corpus gained, and how many it held already."""

    corpus: str
    added: int
    skipped: int


@dataclass(frozen=True)
class Exported:
    """What an export left out. Keys of metadata are listed only if it has no text."""

    keys_kept: list[str]
    keys_left_out: list[str]
    models_left_out: list[str]  # since they read text that it does not hold


@dataclass(frozen=True)
class _Manner:
    is_export: bool = False
    withholding: Withholding | None = None  # set for counts only
    secret: bytes = b""


def merge(store: Selectable, other: Selectable) -> list[Merged]:
    """Add the other's selected documents, their judgements, and any kind of model that is lacking.

    Corpora of one name are joined. Each source goes in whole or not at all, and once.
    """
    store, wanted = whole_store(store), selection_of(other)
    if store.path.resolve() == wanted.store.path.resolve():
        raise RequestError(f"{store.path} is this store itself. Name another to merge into it.")
    return _copy(store, wanted, _Manner())


def export(
    store: Selectable,
    path: str | os.PathLike[str],
    *,
    counts_only: bool = False,
    keep: Iterable[str] = (),
    force: bool = False,
) -> Exported:
    """Write the selection as one compact file, with no paths, that opens from a read-only folder.

    With `counts_only`, `keep` names more keys of metadata to keep.
    """
    selection = selection_of(store)
    if Path(path).resolve() == selection.store.path.resolve():
        raise RequestError(f"{path} is the store itself. Export to another file.")
    secret, keys = os.urandom(16), [keep] if isinstance(keep, str) else keep
    withholding = Withholding(held_scope(selection), keys, secret) if counts_only else None
    with (
        new_file(Path(path), force, is_store=True) as draft,
        open_store(draft, create=True) as copy,
    ):
        _copy(copy, selection, _Manner(True, withholding, secret))
        lacking = {model.kind for model in models(selection)} - {m.kind for m in models(copy)}
        compact(copy)
    kept, left_out = (withholding.kept, withholding.left_out) if withholding else ([], [])
    return Exported(kept, left_out, sorted(lacking))


def compact(store: Store) -> None:
    """Leaves one file with no log and no free pages."""
    with store.explaining_failures():
        store.connection.execute("PRAGMA journal_mode = DELETE")
        store.connection.execute("VACUUM")


def _copy(store: Store, selection: Selection, manner: _Manner) -> list[Merged]:
    other = selection.store
    with other.snapshot():
        scope = held_scope(selection)
        for corpus in scope.corpora:
            sources.check_corpus(store, corpus.name, corpus.language, corpus.kind)
        versions = {corpus: Versions(store, other, corpus.name) for corpus in scope.corpora}
        chosen = scope.document_ids()
        merged = [_copy_corpus(store, other, c, versions[c], chosen, manner) for c in scope.corpora]
        with store.writing() as connection:
            successors = {d: own for found in versions.values() for d, own in found.newer.items()}
            copy_judgements(store, scope, successors, with_text=not manner.withholding)
            outdated = {corpus.name for corpus, found in versions.items() if found.newer}
            _copy_models(store, scope, outdated, with_text=not manner.withholding)
            # An export answers as its selection did, though it lacks the rest of the store.
            (leave_as_settled if manner.is_export else settle_phrases)(connection)
            copy_marks(store, other, selection != selection.whole(), manner.is_export)
    return merged


def _copy_models(store: Store, scope: Scope, outdated: set[str], with_text: bool) -> None:
    """A model holds something of all that it read, so that must lie within what is copied."""
    barred = {*(model.kind for model in models(store)), *holding_lost_text(scope.store)}
    for model in models(scope.store):
        has_corpora = set(model.corpora) <= set(scope.names) - outdated
        if model.kind not in barred and has_corpora and _meets_conditions(model, scope):
            copy_model(store.connection, scope.store, model, with_text)


def _meets_conditions(model: ModelRecord, scope: Scope) -> bool:
    """Metadata may have changed since the build, so that the same conditions pick other text."""
    if not scope.selection.conditions:
        return True
    if not set(model.settings["where"]) >= set(scope.selection.conditions):
        return False
    own = Selection(scope.store, tuple(model.corpora), tuple(model.settings["where"]))
    return model.settings.get("documents") == documents_state(pooled(own))


def _copy_corpus(
    store: Store,
    other: Store,
    corpus: Corpus,
    versions: Versions,
    chosen: Container[int] | None,
    manner: _Manner,
) -> Merged:
    writer = Writer(store, corpus.name, corpus.language, corpus.kind)
    waiting, outcomes = sources.sources_of(other, corpus.name)[::-1], []
    while waiting:
        with writer.transaction():
            while waiting and not writer.commit_is_due:
                source = waiting.pop()
                every = documents_of(other, source.id)
                documents = [d for d in every if chosen is None or d.id in chosen]
                if source.digest in versions.newer:
                    outcomes.append(False)
                elif documents or chosen is None:
                    source = replace(source, is_partial=source.is_partial or documents != every)
                    outcomes.append(
                        _copy_source(Copy(other, source, documents), writer, versions, manner)
                    )
    for mine in all_corpora(store):
        if mine.name == corpus.name:
            terms = _both(mine.origin, corpus.origin), _both(mine.licence, corpus.licence)
            describe_corpus(store, corpus.name, *terms)
            if is_by_one_author(store, mine) and not is_by_one_author(other, corpus):
                with store.writing() as connection:
                    sql = "UPDATE corpora SET had_other_authors = 1 WHERE id = ?"
                    connection.execute(sql, [mine.id])
    return Merged(corpus.name, added=outcomes.count(True), skipped=outcomes.count(False))


def _both(mine: str | None, theirs: str | None) -> str | None:
    return f"{mine}; {theirs}" if mine and theirs and theirs not in mine else mine or theirs


def _copy_source(copy: Copy, writer: Writer, versions: Versions, manner: _Manner) -> bool:
    """Whether it brought anything: a fuller or newer copy of a file, or more of its documents."""
    store, source = writer.store, copy.source
    held = sources.sources_of(store, writer.corpus, source.digest)
    is_fuller = not source.is_partial and all(
        known.holds in source.holds and (known.is_partial or known.holds != source.holds)
        for known in held
    )
    if held and not is_fuller:
        for known in held:
            copy_paths(store, known.id, copy.other, source.id)
            copy_fields(store, known.id, copy.other, source.id)
        places = {document.place for known in held for document in documents_of(store, known.id)}
        copy = replace(copy, documents=[d for d in copy.documents if d.place not in places])
        if not (copy.documents and held[0].is_partial):
            return False
    settings = json.loads(source.settings)
    if "spacy_model" in settings and manner.is_export:
        settings["spacy_model"] = PureWindowsPath(settings["spacy_model"]).name
    with writer.source(source.name, json.dumps(settings), not is_fuller) as source_id:
        if manner.withholding and source.coverage is None:
            copy.write_counts(
                writer,
                manner.secret,
                manner.withholding.document,
                manner.withholding.common_sets,
            )
        else:
            copy.write(writer)
        writer.identify(source.digest, source.file_digest, source.format, source.reader_version)
        store.connection.execute(
            "UPDATE sources SET path_hash = ?, earlier = ? WHERE id = ?",
            [source.path_hash, source.earlier, source_id],
        )
        copy_origins(store.connection, source_id, copy.other, source.id)
        replaced = [*(held if is_fuller else ()), *versions.older.get(source.id, ())]
        for known in replaced:
            hand_over_paths(store, known.id, source_id)
            if known.digest == source.digest:
                copy_fields(store, source_id, store, known.id)
        if replaced or (is_fuller and writer.holds & Holds.SENTENCES):
            take_over(store, [known.id for known in replaced], source_id)
        if not manner.is_export:
            copy_paths(store, source_id, copy.other, source.id)
        Judging(store).apply(source.digest)
    return True
