"""Joins stores, and writes a store for others to have."""

import json
import os
from collections.abc import Container
from dataclasses import dataclass, field, replace
from pathlib import Path, PureWindowsPath

from binolex.errors import RequestError
from binolex.records import Holds
from binolex.store import sources
from binolex.store.carrying import carry_over, copy_judgements
from binolex.store.copying import Copy, documents_of
from binolex.store.corpora import Corpus, all_corpora, describe_corpus
from binolex.store.files import new_file
from binolex.store.judgements import Judging
from binolex.store.marks import copy_marks
from binolex.store.metadata import is_by_one_author
from binolex.store.models import copy_model, models
from binolex.store.opening import open_store
from binolex.store.phrases import leave_as_settled, settle_phrases
from binolex.store.scope import Scope, held_scope
from binolex.store.selection import Selectable, Selection, Store, selection_of, whole_store
from binolex.store.writer import Writer


@dataclass(frozen=True)
class Merged:
    """How many sources a corpus gained, and how many it held already."""

    corpus: str
    added: int
    skipped: int


@dataclass(frozen=True)
class _Manner:
    is_export: bool = False
    counts_only: bool = False
    abridged_to: Container[str] | None = None
    secret: bytes = field(default_factory=lambda: os.urandom(16))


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
    force: bool = False,
    abridged_to: Container[str] | None = None,
) -> None:
    """Write the selection as one compact file, with no paths, that opens from a read-only folder.

    With `counts_only`, `abridged_to` keeps only those words, and only the paper's binomials.
    """
    selection = selection_of(store)
    if Path(path).resolve() == selection.store.path.resolve():
        raise RequestError(f"{path} is the store itself. Export to another file.")
    if abridged_to is not None and not counts_only:
        raise RequestError("Only counts can be abridged. Leave out the text.", see="counts_only")
    with new_file(Path(path), force) as draft, open_store(draft, create=True) as copy:
        _copy(copy, selection, _Manner(True, counts_only, abridged_to))
        with copy.explaining_failures():
            copy.connection.execute(
                "INSERT INTO sentence_index (sentence_index) VALUES ('optimize')"
            )
            copy.connection.execute("PRAGMA journal_mode = DELETE")
            copy.connection.execute("VACUUM")


def _copy(store: Store, selection: Selection, manner: _Manner) -> list[Merged]:
    other = selection.store
    with other.snapshot():
        scope = held_scope(selection)
        for corpus in scope.corpora:
            sources.check_corpus(store, corpus.name, corpus.language, corpus.kind)
            _refuse_two_versions(store, other, corpus.name)
        chosen = scope.document_ids()
        merged = [_copy_corpus(store, other, corpus, chosen, manner) for corpus in scope.corpora]
        with store.writing() as connection:
            copy_judgements(store, scope, with_text=not manner.counts_only)
            _copy_models(store, scope, with_text=not manner.counts_only)
            # An export answers as its selection did, though it lacks the rest of the store.
            (leave_as_settled if manner.is_export else settle_phrases)(connection)
            copy_marks(store, other, only_if_used=selection != selection.whole())
    return merged


def _copy_models(store: Store, scope: Scope, with_text: bool) -> None:
    """A model holds something of all that it read, so that must lie within the selection."""
    built = {model.kind for model in models(store)}
    for model in models(scope.store):
        is_narrower = set(model.settings["where"]) >= set(scope.selection.conditions)
        if model.kind not in built and set(model.corpora) <= set(scope.names) and is_narrower:
            copy_model(store.connection, scope.store, model, with_text)


def _refuse_two_versions(store: Store, other: Store, corpus: str) -> None:
    """Keeping both would count what they share twice, and either may be the newer."""
    if clashes := sources.path_clashes(store, other, corpus):
        raise RequestError(
            f"The two stores hold different versions of {clashes[0]}. Ingest it again into the one "
            "that is out of date. If they are different texts, export one store and merge that."
        )


def _copy_corpus(
    store: Store, other: Store, corpus: Corpus, chosen: Container[int] | None, manner: _Manner
) -> Merged:
    writer = Writer(store, corpus.name, corpus.language, corpus.kind)
    waiting, outcomes = sources.sources_of(other, corpus.name)[::-1], []
    while waiting:
        with writer.transaction():
            while waiting and not writer.commit_is_due:
                source = waiting.pop()
                every = documents_of(other, source.id)
                documents = [d for d in every if chosen is None or d.id in chosen]
                if documents or chosen is None:
                    source = replace(source, is_partial=source.is_partial or documents != every)
                    outcomes.append(_copy_source(Copy(other, source, documents), writer, manner))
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


def _copy_source(copy: Copy, writer: Writer, manner: _Manner) -> bool:
    """Whether it brought anything: a fuller copy of a file, or more of its documents."""
    store, source = writer.store, copy.source
    held = sources.sources_of(store, writer.corpus, source.digest)
    is_fuller = not source.is_partial and all(
        known.holds in source.holds and (known.is_partial or known.holds != source.holds)
        for known in held
    )
    if held and not is_fuller:
        for known in held:
            sources.copy_paths(store.connection, known.id, copy.other, source.id)
            sources.copy_fields(store, known.id, copy.other, source.id)
        places = {document.place for known in held for document in documents_of(store, known.id)}
        copy = replace(copy, documents=[d for d in copy.documents if d.place not in places])
        if not (copy.documents and held[0].is_partial):
            return False
    settings = json.loads(source.settings)
    if "spacy_model" in settings and manner.is_export:
        settings["spacy_model"] = PureWindowsPath(settings["spacy_model"]).name
    with writer.source(source.name, json.dumps(settings), not is_fuller) as source_id:
        if manner.counts_only and source.coverage is None:
            copy.write_counts(writer, manner.secret, manner.abridged_to)
        else:
            copy.write(writer)
        for known in held if is_fuller else ():
            sources.hand_over(store, known.id, source_id)
            sources.delete_source(store.connection, known.id)
        if not manner.is_export:
            sources.copy_paths(store.connection, source_id, copy.other, source.id)
        writer.identify(source.digest, source.file_digest, source.format)
        if is_fuller and writer.holds & Holds.SENTENCES:
            carry_over(store, None, source_id)
        Judging(store).apply(source.digest)
    return True
