"""Keeps account of one run's files: which are new, changed, already held or broken."""

import json
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from binolex.corpus.inputs.paths import Input, Inputs
from binolex.errors import InputError, RequestError
from binolex.records import Holds
from binolex.store import sources
from binolex.store.carrying import carry_over
from binolex.store.corpora import all_corpora, describe_corpus
from binolex.store.phrases import settle_phrases
from binolex.store.selection import Store
from binolex.store.writer import Writer


@dataclass
class Ingested:
    """What became of one file."""

    path: str
    status: Literal["added", "replaced", "skipped", "failed"]
    format: str = ""
    documents: int = 0
    sentences: int = 0
    words: int = 0
    binomials: int = 0  # with "and", as the paper counts them
    note: str = ""
    see: str = ""  # as on an error


class Identity(NamedTuple):
    """What is known of a file only once it has been read to its end."""

    digest: str
    format: str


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

    def unread(self, inputs: Inputs) -> list[Input]:
        """Settle the files whose bytes the corpus already holds, and return the others."""
        for label, error in inputs.failures.items():
            self.fail(label, error)
        with self._store.writing():
            self._link([file for file in inputs.files if self._twin(file.digest)])
        return [file for file in inputs.files if file.label not in self.outcomes]

    def write_each(self, files: list[Input], fill: Callable[[Input, Ingested], Identity]) -> None:
        """`fill` writes one file's content, and adds its sizes to the outcome."""
        waiting = deque(files)
        while waiting:
            with self.writer.transaction():
                while waiting and not self.writer.commit_is_due:
                    self._write(waiting.popleft(), fill)

    def close(self, inputs: Inputs, origin: str | None, licence: str | None) -> list[Ingested]:
        """Drop what a changed archive no longer has, and give every file's outcome."""
        with self._store.writing() as connection:
            for prefix, members in inputs.archives.items():
                sources.forget_other_members(connection, self._corpus, prefix, members)
            settle_phrases(connection)
        if any(corpus.name == self._corpus for corpus in all_corpora(self._store)):
            describe_corpus(self._store, self._corpus, origin, licence)
        return [self.outcomes[label] for label in inputs.labels]

    def fail(self, label: str, error: InputError) -> None:
        self.errors[label] = named = InputError(error.cause, error.line, label, see=error.see)
        self.outcomes[label] = Ingested(label, "failed", note=str(named), see=error.see)

    def _write(self, file: Input, fill: Callable[[Input, Ingested], Identity]) -> None:
        outcome = Ingested(file.label, "added")
        try:
            with self.writer.source(file.name, json.dumps(self._options)) as source_id:
                identity = fill(file, outcome)
                if self._twin(identity.digest):
                    raise _AlreadyHeldError
                self._settle(file, source_id, identity, outcome)
        except _AlreadyHeldError:
            self._link([replace(file, digest=identity.digest)])
        except InputError as error:
            self.fail(file.label, error)

    def _settle(self, file: Input, source_id: int, identity: Identity, outcome: Ingested) -> None:
        """Put a new source in the place of whatever its path or its content brought before."""
        connection, outcome.format = self._store.connection, identity.format
        same_content = sources.sources_of(self._store, self._corpus, identity.digest)
        before = sources.link_path(connection, source_id, file.key)
        self.writer.identify(identity.digest, file.digest, identity.format)
        if same_content:
            outcome.status, outcome.note = "replaced", "read again with other options"
        elif before:
            outcome.status, outcome.note = "replaced", "it has changed since it was last read"
        for known in same_content:
            sources.hand_over(self._store, known.id, source_id)
        earlier = dict.fromkeys([*(known.id for known in same_content), before])
        if lapsed := sum(carry_over(self._store, old_id, source_id) for old_id in earlier):
            outcome.note += f"; {lapsed:,} of its judgements lapsed, as their sentences are gone"
        for old_id in filter(None, earlier):
            sources.release_source(connection, old_id)
        self.outcomes[file.label] = outcome

    def _twin(self, digest: str) -> sources.Source | None:
        """The source with this content, unless this run would make more, or other, of it."""
        known = next(iter(sources.sources_of(self._store, self._corpus, digest)), None)
        if (
            known is None
            or known.is_partial
            or not (known.holds & Holds.SENTENCES or known.coverage)
        ):
            return None
        held = json.loads(known.settings)
        if known.coverage:
            return known if held == self._options else None
        same_share = held.get("only_binomials") in (None, self._options.get("only_binomials"))
        asked = {key: value for key, value in self._options.items() if key != "only_binomials"}
        return known if same_share and asked.items() <= held.items() else None

    def _link(self, files: list[Input]) -> None:
        # All are linked before any is released, in case two files have swapped their contents.
        released = []
        for file in files:
            twin = self._twin(file.digest)
            assert twin is not None
            before = sources.link_path(self._store.connection, twin.id, file.key)
            outcome = Ingested(file.label, "skipped", note="already in the corpus")
            if twin.name != file.name:
                outcome.note += f" as {twin.name}"
            if before and before != twin.id:
                outcome.status, outcome.note = "replaced", f"it has changed, and is {outcome.note}"
                released.append(before)
            self.outcomes[file.label] = outcome
        for source_id in released:
            sources.release_source(self._store.connection, source_id)
