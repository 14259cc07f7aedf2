"""Keeps account of one run's files: which are new, changed, already held or broken."""

import json
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from binolex.corpus.inputs.paths import Input, Inputs
from binolex.corpus.readers.items import ReadOptions
from binolex.errors import InputError, RequestError
from binolex.store.select.corpora import corpora_by_name, describe_corpus
from binolex.store.select.selection import Store
from binolex.store.sources import paths
from binolex.store.sources import records as sources
from binolex.store.sources.orphans import Orphans
from binolex.store.sources.versions import hand_over_paths, replace_digest, take_over
from binolex.store.write.fields import normalise_dates
from binolex.store.write.lemmas import settle_lemmas
from binolex.store.write.writer import Writer

# Raise it when a reader or the extractor changes, so that the next ingest reads each file again.
READER_VERSION = 3


@dataclass
class Ingested:
    """What became of one file."""

    path: str
    status: Literal["added", "replaced", "skipped", "failed", "gone"]
    format: str = ""
    documents: int = 0
    sentences: int = 0
    words: int = 0
    binomials: int = 0  # with "and", as the paper counts them
    note: str = ""
    see: str = ""  # as on an error

    def remark(self, note: str, see: str = "") -> None:
        if note not in self.note:
            self.note, self.see = "; ".join(filter(None, [self.note, note])), see or self.see


class Identity(NamedTuple):
    """What is known of a file only once it has been read to its end."""

    digest: str
    format: str
    repeats: int = 0  # records whose text an earlier one has
    warning: str = ""


class _AlreadyHeldError(Exception):
    """Takes back a source that proves, once decompressed, to be in the corpus."""


class Ledger:
    def __init__(
        self, store: Store, corpus: str, language: str, kind: str, options: Mapping[str, object]
    ) -> None:
        """`options` are those that change how a file is read."""
        if not corpus.strip():
            raise RequestError("A corpus needs a name. Give one.", see="corpus")
        sources.check_corpus(store, corpus, language, kind)
        self.outcomes: dict[str, Ingested] = {}
        self.errors: dict[str, InputError] = {}
        self.writer = Writer(store, corpus, language, kind)
        self._store, self._corpus = store, corpus
        self._options = {key: value for key, value in options.items() if value}
        self._orphans = Orphans(store, corpus)

    def options_for(self, file: Input) -> dict[str, Any]:
        """This run's options. Any that it does not give are as at the file's last reading."""
        store, corpus = self._store, self._corpus
        held = sources.sources_of(store, corpus, file.digest)
        known = held[0].id if held else paths.source_at(store, corpus, file.key)
        before = (
            sources.source_numbered(store, known) if known else self._orphans.likeliest(file.name)
        )
        settings = json.loads(before.settings) if before else {}
        kept = {key: settings[key] for key in ReadOptions.__annotations__ if key in settings}
        return kept | self._options

    def unread(self, inputs: Inputs) -> list[Input]:
        """Links the files whose bytes the corpus already holds, and returns the others."""
        self._orphans.folders = inputs.folders
        for label, error in inputs.failures.items():
            self.fail(label, error)
        with self._store.writing():
            self._link([file for file in inputs.files if self._held_copy(file.digest)])
        return [file for file in inputs.files if file.label not in self.outcomes]

    def write_each(self, files: list[Input], fill: Callable[[Input, Ingested], Identity]) -> None:
        """`fill` writes one file's content, and adds its sizes to the outcome."""
        waiting = deque(files)
        while waiting:
            with self.writer.transaction():
                while waiting and not self.writer.commit_is_due:
                    self._write(waiting.popleft(), fill)

    def close(self, inputs: Inputs, origin: str | None, licence: str | None) -> list[Ingested]:
        """Every file's outcome, and then those of the files that have gone."""
        with self._store.writing() as connection:
            gone = [*self._drop_lost_members(inputs), *self._lost_files(inputs)]
            settle_lemmas(connection)
        if self._corpus in corpora_by_name(self._store):
            describe_corpus(self._store, self._corpus, origin, licence)
        return [self.outcomes[label] for label in inputs.labels] + gone

    def _drop_lost_members(self, inputs: Inputs) -> Iterator[Ingested]:
        connection = self._store.connection
        for prefix, members in inputs.archives.items():
            held = paths.paths_under(self._store, self._corpus, prefix)
            for path in sorted(held.keys() - set(members)):
                paths.unlink_path(connection, held[path], path)
                if paths.is_orphan(connection, held[path]):
                    yield Ingested(path, "gone", note="it left its archive, and so the corpus")
                sources.release_source(connection, held[path])

    def _lost_files(self, inputs: Inputs) -> Iterator[Ingested]:
        note = "it is no longer there, and still counts"
        for folder in inputs.folders:
            for path, source in paths.paths_under(self._store, self._corpus, folder).items():
                if paths.is_orphan(self._store.connection, source):
                    yield Ingested(path, "gone", note=note, see="remove_sources()")

    def fail(self, label: str, error: InputError) -> None:
        self.errors[label] = named = InputError(error.cause, error.line, label, see=error.see)
        self.outcomes[label] = Ingested(label, "failed", note=str(named), see=error.see)

    def _write(self, file: Input, fill: Callable[[Input, Ingested], Identity]) -> None:
        outcome = Ingested(file.label, "added")
        try:
            with self.writer.source(file.name, json.dumps(self.options_for(file))) as source_id:
                with self.writer.in_bulk():
                    identity = fill(file, outcome)
                if self._held_copy(identity.digest):
                    raise _AlreadyHeldError
                self._register(file, source_id, identity, outcome)
        except _AlreadyHeldError:
            self._link([replace(file, digest=identity.digest)])
        except InputError as error:
            self.fail(file.label, error)

    def _register(self, file: Input, source_id: int, identity: Identity, outcome: Ingested) -> None:
        """Put a new source in the place of whatever its path or its content brought before."""
        store, outcome.format = self._store, identity.format
        order = self.options_for(file).get("date_order")
        self.writer.identify(identity.digest, file.digest, identity.format, READER_VERSION)
        for redacted in self._orphans.redacted_copies_of(source_id):
            replace_digest(store, sources.source_numbered(store, redacted).digest, identity.digest)
        copies = sources.sources_of(store, self._corpus, identity.digest)
        same = [known.id for known in copies if known.id != source_id]
        were_counts = any(own.has_lost_its_text for own in copies)
        before = self._earlier(file, source_id, seek=not same)
        has_moved = before and not paths.source_at(store, self._corpus, file.key)
        paths.link_path(store.connection, source_id, file.key)
        paths.update_paths(store.connection, source_id)
        if same and were_counts:
            outcome.remark("its text takes the place of its counts")
        elif same:
            outcome.remark("read again, with other options or by a newer reader")
        elif has_moved:
            name = sources.source_numbered(store, before[0]).name
            outcome.remark(f"it is taken for an edit of {name}, which was read elsewhere")
        elif before:
            outcome.remark("it has changed since it was last read")
        outcome.status = "replaced" if same or before else "added"
        for old_id in same:
            hand_over_paths(store, old_id, source_id)
        note_doubtful_date(outcome, normalise_dates(store.connection, source_id, order))
        self._take_over(list(dict.fromkeys(same + before)), source_id, outcome)
        self.outcomes[file.label] = outcome

    def _earlier(self, file: Input, source_id: int, seek: bool) -> list[int]:
        """The file's earlier versions: at its path or, with `seek`, among the orphans."""
        if at_path := paths.source_at(self._store, self._corpus, file.key):
            return [] if at_path == source_id else [at_path]
        return self._orphans.claim(file.name, file.key, source_id) if seek else []

    def _take_over(
        self, old_ids: list[int], source_id: int, outcome: Ingested, is_new: bool = True
    ) -> None:
        if lapsed := take_over(self._store, old_ids, source_id, is_new):
            outcome.remark(
                f"{lapsed:,} of its judgements lapsed, as their sentences are gone", "corrections()"
            )
        if old_ids:
            normalise_dates(self._store.connection, source_id)

    def _held_copy(self, digest: str) -> sources.Source | None:
        """The source with this content, unless reading it again would give something else."""
        known = next(iter(sources.sources_of(self._store, self._corpus, digest)), None)
        if known is None or known.is_partial or known.has_lost_its_text:
            return None
        held = json.loads(known.settings)
        if known.coverage:
            return known if held == self._options else None
        # To read it again without its parser would lose what that found.
        has_parser = self._options.get("spacy") or not held.get("spacy")
        if known.reader_version < READER_VERSION and has_parser:
            return None
        same_share = held.get("only_binomials") in (None, self._options.get("only_binomials"))
        asked = {key: value for key, value in self._options.items() if key != "only_binomials"}
        return known if same_share and asked.items() <= held.items() else None

    def _link(self, files: list[Input]) -> None:
        """Records the paths of files whose content the corpus holds already."""
        # All are linked before any is released, in case two files have swapped their contents.
        connection, linked = self._store.connection, []
        for file in files:
            held = self._held_copy(file.digest)
            assert held is not None
            before = self._earlier(file, held.id, seek=False)
            paths.link_path(connection, held.id, file.key)
            outcome = Ingested(file.label, "skipped", note="already in the corpus")
            if held.name != file.name:
                outcome.note += f" as {held.name}"
            if before:
                outcome.status, outcome.note = "replaced", f"it has changed, and is {outcome.note}"
            self.outcomes[file.label] = outcome
            linked.append((held.id, before, outcome))
        for source_id, before, outcome in linked:
            if before:
                self._take_over(before, source_id, outcome, is_new=False)
        for source_id in {source_id for source_id, *_ in linked}:
            paths.update_paths(connection, source_id)


def note_doubtful_date(outcome: Ingested, written: str | None) -> None:
    if written:
        outcome.remark(
            f"{written} may be day first or month first, so such dates give only their year",
            "date_order",
        )
