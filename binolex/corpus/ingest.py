"""Reads files into a corpus. Each goes in whole or not at all."""

import json
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Literal

from binolex.corpus.batches import Extractor, group_items, make_batch
from binolex.corpus.files import TextFile, check_encoding, decompressed, open_bytes
from binolex.corpus.inputs import Input, StrPath, as_paths, find_files, printable
from binolex.corpus.languages import ENGLISH
from binolex.corpus.readers.formats import format_of, named_format
from binolex.corpus.readers.items import Item, ReadOptions
from binolex.corpus.workers import ordered_map
from binolex.errors import InputError, RequestError
from binolex.store import sources
from binolex.store.batch import Batch
from binolex.store.connection import Store
from binolex.store.writer import Writer

DEFAULT_CORPUS = "main"
# Below this, starting other processes costs more than they save.
PARALLEL_BYTES = 3_000_000

Progress = Callable[[int, int], None]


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


@dataclass
class _End:
    digest: str
    format: str


def ingest(
    store: Store,
    paths: StrPath | Iterable[StrPath],
    *,
    corpus: str = DEFAULT_CORPUS,
    input_format: str | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    language: str = ENGLISH,
    parser: str = "detector",
    spacy_model: str | None = None,
    jobs: int = 1,
    progress: Progress = lambda done, total: None,
) -> list[Ingested]:
    """Read files and folders. A bad file is reported in the result, and the others still go in.

    With `jobs` above 1, a calling script needs Python's `if __name__ == "__main__"` guard.
    """
    if not corpus.strip() or jobs < 1:
        raise RequestError("A corpus needs a name, and --jobs must be at least 1.")
    if encoding:
        check_encoding(encoding)
    options = ReadOptions(input_format and named_format(input_format).name, encoding, text_column)
    extractor = Extractor(language, parser, spacy_model)
    extractor.check()
    files = [file for file in find_files(as_paths(paths)) if file.resolve() != store.path.resolve()]
    run = _Run(store, corpus, options, extractor, progress)
    run.read(run.skip_known(files), jobs)
    return [run.outcomes[file] for file in files]


class _Run:
    def __init__(
        self,
        store: Store,
        corpus: str,
        options: ReadOptions,
        extractor: Extractor,
        progress: Progress,
    ) -> None:
        self.outcomes: dict[Path, Ingested] = {}
        self._store, self._corpus, self._progress = store, corpus, progress
        self._options, self._extractor = options, extractor
        self._writer = Writer(store, corpus, extractor.language)
        chosen = asdict(options) | asdict(extractor)
        self._settings = json.dumps({key: value for key, value in chosen.items() if value})

    def skip_known(self, files: list[Path]) -> list[Input]:
        """Settle the files whose bytes the corpus already holds, and return the others."""
        inputs = []
        for file in files:
            try:
                inputs.append(Input.at(file))
            except InputError as error:
                self._fail(file, error)
        with self._store.writing():
            self._link([file for file in inputs if self._twin(file.digest)])
        return [file for file in inputs if file.path not in self.outcomes]

    def read(self, inputs: list[Input], jobs: int) -> None:
        jobs = jobs if sum(file.size for file in inputs) >= PARALLEL_BYTES else 1
        work = partial(_work, extractor=self._extractor)
        waiting = deque(inputs)
        with closing(ordered_map(work, self._tasks(inputs), jobs)) as results:
            while waiting:
                with self._writer.transaction():
                    while waiting and not self._writer.commit_is_due:
                        self._write(waiting.popleft(), results)

    def _tasks(self, inputs: list[Input]) -> Iterator[list[Item] | _End | InputError]:
        """Each file's groups of items, and then exactly one mark of its end or its failure."""
        done, total = 0, sum(file.size for file in inputs)
        for file in inputs:
            try:
                with open_bytes(file.path) as stream:
                    name = printable(file.path.name)
                    text = TextFile(decompressed(stream), name, self._options.encoding)
                    chosen = format_of(text, self._options)
                    for group in group_items(chosen.read(text, self._options)):
                        self._progress(done + stream.tell(), total)
                        yield group
                        if file.path in self.outcomes:  # a worker found it malformed
                            break
                    end: _End | InputError = _End(text.digest(), chosen.name)
            except InputError as error:
                end = error
            yield end
            done += file.size

    def _write(self, file: Input, results: Iterator["_Result"]) -> None:
        outcome = Ingested(str(file.path), "added")
        try:
            with self._writer.source(printable(file.path.name), self._settings) as source_id:
                while isinstance(result := next(results), Batch):
                    self._writer.write(result)
                    _tally(outcome, result)
                if not isinstance(result, _End):
                    raise result.error if isinstance(result, _BadBatch) else result
                if self._twin(result.digest):
                    raise _AlreadyHeldError
                outcome.format = result.format
                self._settle(file, source_id, result, outcome)
        except _AlreadyHeldError:
            assert isinstance(result, _End)
            self._link([replace(file, digest=result.digest)])
        except InputError as error:
            self._fail(file.path, error)
            while isinstance(result, Batch | _BadBatch):
                result = next(results)

    def _settle(self, file: Input, source_id: int, end: _End, outcome: Ingested) -> None:
        """Put a new source in the place of whatever its path or its content brought before."""
        connection = self._store.connection
        same_content = sources.find_source(self._store, self._corpus, end.digest)
        before = sources.link_path(connection, source_id, file.key)
        if same_content:
            sources.supersede_source(connection, same_content.id, source_id)
            outcome.status, outcome.note = "replaced", "read again with other options"
        elif before:
            outcome.status, outcome.note = "replaced", "it has changed since it was last read"
        elif not outcome.sentences:
            outcome.note = "it holds no text"
        if before:
            sources.release_source(connection, before)
        self._writer.identify(end.digest, file.digest, end.format)
        self.outcomes[file.path] = outcome

    def _twin(self, digest: str) -> sources.KnownSource | None:
        """The source with this content, unless options were given that it was not read with."""
        known = sources.find_source(self._store, self._corpus, digest)
        asked = json.loads(self._settings).items() - {("parser", "detector")}
        return known if known and asked <= json.loads(known.settings).items() else None

    def _link(self, files: list[Input]) -> None:
        # All are linked before any is released, in case two files have swapped their contents.
        released = []
        for file in files:
            twin = self._twin(file.digest)
            assert twin is not None
            before = sources.link_path(self._store.connection, twin.id, file.key)
            outcome = Ingested(str(file.path), "skipped", note="already in the corpus")
            if before != twin.id:
                outcome.note += f" as {twin.name}"
            if before and before != twin.id:
                outcome.status, outcome.note = "replaced", f"it has changed, and is {outcome.note}"
                released.append(before)
            self.outcomes[file.path] = outcome
        for source_id in released:
            sources.release_source(self._store.connection, source_id)

    def _fail(self, path: Path, error: InputError) -> None:
        self.outcomes[path] = Ingested(str(path), "failed", note=str(error.in_file(path)))


class _AlreadyHeldError(Exception):
    """Takes back a source that proves, once decompressed, to be in the corpus."""


@dataclass
class _BadBatch:
    error: InputError


_Result = Batch | _BadBatch | _End | InputError


def _work(task: list[Item] | _End | InputError, extractor: Extractor) -> _Result:
    try:
        return make_batch(task, extractor) if isinstance(task, list) else task
    except InputError as error:
        return _BadBatch(error)


def _tally(outcome: Ingested, batch: Batch) -> None:
    outcome.documents += sum(part.document is not None for part in batch.parts)
    outcome.sentences += len(batch.texts)
    outcome.words += sum(part.words for part in batch.parts)
    outcome.binomials += sum(token.is_counted for token in batch.binomials)
