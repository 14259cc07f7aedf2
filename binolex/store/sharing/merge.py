"""Joins stores, and writes a store for others to have."""

import json
from collections import Counter, deque
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import PureWindowsPath
from typing import Literal

from binolex.errors import RequestError
from binolex.paths import StrPath, from_home
from binolex.store.file.connection import tables
from binolex.store.file.files import new_file
from binolex.store.file.opening import open_store
from binolex.store.models.records import models
from binolex.store.select.corpora import Corpus, corpora_by_name, describe_corpus
from binolex.store.select.metadata import is_by_one_author
from binolex.store.select.selection import Selectable, Selection, Store, selection_of, whole_store
from binolex.store.select.subcorpus import held_subcorpus
from binolex.store.sharing.copying import Copy, documents_of
from binolex.store.sharing.models import copy_models
from binolex.store.sharing.redaction import Redaction
from binolex.store.sources import records as sources
from binolex.store.sources.paths import copy_paths
from binolex.store.sources.versions import (
    Versions,
    add_history,
    hand_over_paths,
    replace_digest,
    take_name,
    take_over,
)
from binolex.store.write.anchors import SourceText
from binolex.store.write.corrections import Corrector
from binolex.store.write.fields import copy_fields, copy_origins
from binolex.store.write.lemmas import leave_as_settled, settle_lemmas
from binolex.store.write.marks import copy_marks
from binolex.store.write.tokens import delete_unused_types
from binolex.store.write.writer import Writer

# A shared word list is named by a mark and the number of its sources.
_OF_A_BROKEN_LIST = """word_list IN (SELECT word_list FROM sources WHERE word_list NOT NULL
    GROUP BY word_list HAVING word_list NOT LIKE '% ' || count(*))"""

_Outcome = Literal["added", "updated", "skipped"]


@dataclass(frozen=True)
class Merged:
    """How many sources a corpus gained, and how many it held already."""

    corpus: str
    added: int
    skipped: int
    updated: int = 0  # which it held, but only as counts, in part or in an earlier version


@dataclass(frozen=True)
class Exported:
    """What an export left out. Keys of metadata are listed only if it has no text."""

    keys_kept: list[str]
    keys_left_out: list[str]
    models_left_out: list[str]  # since they read text that it does not hold


@dataclass(frozen=True)
class _CopyOptions:
    is_export: bool = False
    redaction: Redaction | None = None  # set for counts only


def merge(store: Selectable, other: Selectable) -> list[Merged]:
    """Add the other's selected documents, their judgements, and any kind of model that is lacking.

    Corpora of one name are joined. Each source goes in whole or not at all, and once.
    """
    store, wanted = whole_store(store), selection_of(other)
    if store.path.resolve() == wanted.store.path.resolve():
        raise RequestError(f"{store.path} is this store itself. Name another to merge into it.")
    return _copy(store, wanted, _CopyOptions())


def export(
    store: Selectable,
    path: StrPath,
    *,
    counts_only: bool = False,
    keep: Iterable[str] = (),
    force: bool = False,
) -> Exported:
    """Write the selection as one compact file, with no paths, that opens from a read-only folder.

    With `counts_only`, `keep` names more to keep: keys of metadata, "id", "files" or "words".
    """
    selection = selection_of(store)
    path = from_home(path)
    if path.resolve() == selection.store.path.resolve():
        raise RequestError(f"{path} is the store itself. Export to another file.")
    keys = [keep] if isinstance(keep, str) else keep
    redaction = Redaction(held_subcorpus(selection), keys) if counts_only else None
    with (
        new_file(path, force, is_store=True) as draft,
        open_store(draft, create=True) as copy,
    ):
        _copy(copy, selection, _CopyOptions(True, redaction))
        lacking = {model.kind for model in models(selection)} - {m.kind for m in models(copy)}
        compact(copy)
    kept, left_out = (redaction.kept, redaction.left_out) if redaction else ([], [])
    return Exported(kept, left_out, sorted(lacking))


def compact(store: Store) -> None:
    """Leaves one file with no log and no free pages."""
    with store.explaining_failures():
        store.connection.execute("PRAGMA journal_mode = DELETE")
        store.connection.execute("VACUUM")


def _copy(store: Store, selection: Selection, options: _CopyOptions) -> list[Merged]:
    other = selection.store
    with other.snapshot():
        subcorpus = held_subcorpus(selection)
        for corpus in subcorpus.corpora:
            sources.check_corpus(store, corpus.name, corpus.language, corpus.kind)
        versions = {corpus: Versions(store, other, corpus.name) for corpus in subcorpus.corpora}
        chosen = subcorpus.document_ids()
        merged = [
            _copy_corpus(store, other, c, versions[c], chosen, options) for c in subcorpus.corpora
        ]
        with store.writing() as connection:
            if store.value(f"SELECT 1 FROM sources WHERE {_OF_A_BROKEN_LIST}"):
                sources.drop_word_counts(connection, _OF_A_BROKEN_LIST, [])
                delete_unused_types(connection)
            outdated = {corpus.name for corpus, found in versions.items() if found.newer}
            copy_models(store, subcorpus, outdated, options.redaction)
            # An export answers as its selection did, though it lacks the rest of the store.
            (leave_as_settled if options.is_export else settle_lemmas)(connection)
            is_part = selection != selection.whole() or bool(options.redaction)
            copy_marks(store, other, is_part, options.is_export)
    return merged


def _copy_corpus(
    store: Store,
    other: Store,
    corpus: Corpus,
    versions: Versions,
    chosen: Container[int] | None,
    options: _CopyOptions,
) -> Merged:
    writer = Writer(store, corpus.name, corpus.language, corpus.kind)
    copies = list(_selected(other, corpus, chosen))
    waiting = deque(options.redaction.of(copies, corpus.language) if options.redaction else copies)
    outcomes: list[_Outcome] = []
    while waiting:
        with writer.transaction():
            if not outcomes:
                _drop_outdated_word_lists(store, copies, versions)
            while waiting and not writer.commit_is_due:
                copy = waiting.popleft()
                if newer := versions.newer.get(copy.source.id):
                    outcomes.append("skipped")
                    add_history(store, newer.id, copy.source, is_same=False)
                    digest = newer.digest
                else:
                    copy = _under_one_digest(store, copy, versions.same[copy.source.id])
                    outcomes.append(_copy_source(copy, writer, versions, options))
                    digest = copy.source.digest
                old = SourceText(other, copy.source.id) if newer else None
                Corrector(store).receive(digest, copy.corrections(), old)
    if mine := corpora_by_name(store).get(corpus.name):
        terms = _both(mine.origin, corpus.origin), _both(mine.licence, corpus.licence)
        describe_corpus(store, corpus.name, *terms)
        if is_by_one_author(store, mine) and not is_by_one_author(other, corpus):
            with store.writing() as connection:
                tables(connection).table("corpora").update(mine.id, {"had_other_authors": 1})
    counts = Counter(outcomes)
    return Merged(corpus.name, counts["added"], counts["skipped"], counts["updated"])


def _selected(other: Store, corpus: Corpus, chosen: Container[int] | None) -> Iterator[Copy]:
    for source in sources.sources_of(other, corpus.name):
        every = documents_of(other, source.id)
        documents = [own for own in every if chosen is None or own.id in chosen]
        if documents or chosen is None:
            is_partial = source.is_partial or documents != every
            yield Copy(other, replace(source, is_partial=is_partial), documents)


def _drop_outdated_word_lists(store: Store, copies: list[Copy], versions: Versions) -> None:
    """Drops the shared counts of words that the merge would make wrong.

    Short files of a counts-only export share one list of words. That list must go if a newer
    version replaces one of its sources, or if a longer list arrives that covers them all. Its
    sources are then copied anew.
    """
    outdated = {own.word_list for listed in versions.older.values() for own in listed}
    pooled = [versions.same[copy.source.id] for copy in copies if copy.source.word_list]
    if not all(pooled):
        covered = Counter(own.word_list for same in pooled for own in same if own.word_list)
        outdated |= {name for name, size in covered.items() if name.endswith(f" {size}")}
    for name in outdated - {None}:
        sources.drop_word_counts(store.connection, "word_list = ?", [name])


def _under_one_digest(store: Store, copy: Copy, same: list[sources.Source]) -> Copy:
    """Gives all copies of one content the same digest: a true one, or else the least stand-in."""
    held = [own for s in same for own in sources.sources_where(store, "id = ?", [s.id])]
    digest = min((own.is_redacted, own.digest) for own in (*held, copy.source))[1]
    for own in held:
        take_name(store, own, copy.source)
        add_history(store, own.id, copy.source, is_same=True)
        if own.digest != digest:
            replace_digest(store, own.digest, digest)
    return replace(copy, source=replace(copy.source, digest=digest))


def _both(mine: str | None, theirs: str | None) -> str | None:
    """Joins two origins, or two licences."""
    return f"{mine}; {theirs}" if mine and theirs and theirs not in mine else mine or theirs


def _copy_source(copy: Copy, writer: Writer, versions: Versions, options: _CopyOptions) -> _Outcome:
    """Copies a source if it is new, fuller or newer, or has more documents."""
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
            return "skipped"
    settings = json.loads(source.settings)
    if "spacy_model" in settings and options.is_export:
        settings["spacy_model"] = PureWindowsPath(settings["spacy_model"]).name
    with writer.source(source.name, json.dumps(settings), not is_fuller) as source_id:
        copy.write(writer)
        writer.identify(source.digest, source.file_digest, source.format, source.reader_version)
        history = {
            key: getattr(source, key) for key in ("marks", "earlier", "version", "word_list")
        }
        tables(store.connection).table("sources").update(source_id, history)
        copy_origins(store.connection, source_id, copy.other, source.id)
        replaced = [*(held if is_fuller else ()), *versions.older.get(source.id, ())]
        for known in replaced:
            hand_over_paths(store, known.id, source_id)
            if known.digest == source.digest:
                copy_fields(store, source_id, store, known.id)
        if replaced:
            take_over(store, [known.id for known in replaced], source_id)
        if not options.is_export:
            copy_paths(store, source_id, copy.other, source.id)
    return "updated" if held or replaced else "added"
