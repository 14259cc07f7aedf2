"""Reads files into a corpus. Each goes in whole or not at all."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any, get_args

from binolex.corpus.extraction.extractor import Extractor
from binolex.corpus.ingest.batches import make_batch
from binolex.corpus.ingest.ledger import Identity, Ingested, Ledger
from binolex.corpus.ingest.metadata import find_sheet, given_fields, read_metadata, set_metadata
from binolex.corpus.ingest.workers import ordered_map
from binolex.corpus.inputs.files import check_encoding
from binolex.corpus.inputs.paths import Input, as_paths, gather
from binolex.corpus.parsing import group_items
from binolex.corpus.readers.formats import format_of, named_format
from binolex.corpus.readers.items import Item, ReadOptions
from binolex.errors import InputError, check_choice, check_number
from binolex.paths import StrPath
from binolex.records import Batch, Coverage, Document, Progress, no_progress
from binolex.store.select.corpora import corpora_by_name
from binolex.store.select.selection import Selectable, whole_store
from binolex.text.dates import DateOrder
from binolex.text.languages import ENGLISH, conjunctions

DEFAULT_CORPUS = "main"
# Below this, starting other processes costs more than they save.
PARALLEL_BYTES = 3_000_000

_log = logging.getLogger("binolex")

_SHORTEST_REPEAT = 30  # characters; people do say "Thank you." more than once


def ingest(
    store: Selectable,
    paths: StrPath | Iterable[StrPath],
    *,
    corpus: str = DEFAULT_CORPUS,
    input_format: str | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    columns: str | None = None,
    stage_directions: bool = False,
    date_order: DateOrder | None = None,
    language: str | None = None,
    parser: str = "detector",
    spacy_model: str | None = None,
    only_binomials: bool = False,
    metadata: StrPath | None = None,
    fields: Mapping[str, str] | None = None,
    origin: str | None = None,
    licence: str | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    progress: Progress = no_progress,
) -> list[Ingested]:
    """Read files and folders. A bad file is reported in the result, and the others still go in.

    With `jobs` above 1, a calling script needs Python's `if __name__ == "__main__"` guard.
    """
    store = whole_store(store)
    check_number("jobs", jobs, 1)
    if date_order is not None:
        check_choice("date_order", date_order, get_args(DateOrder))
    if encoding:
        check_encoding(encoding)
    options = ReadOptions(
        input_format=input_format and named_format(input_format).name,
        encoding=encoding,
        text_column=text_column,
        columns=columns,
        stage_directions=stage_directions,
        date_order=date_order,
    )
    held = corpora_by_name(store).get(corpus)
    extractor = Extractor(
        language=(language or (held.language if held else ENGLISH)).lower(),
        parser=parser,
        spacy_model=spacy_model,
        only_binomials=only_binomials,
        assumed=language is None,
    )
    extractor.check()
    given = as_paths(paths)
    sheet = metadata or find_sheet(given)
    rows = read_metadata(sheet) if sheet else {}
    everywhere = given_fields(fields or {})
    chosen = asdict(options) | {
        "spacy": parser == "spacy",
        "spacy_model": spacy_model,
        "only_binomials": only_binomials,
    }
    ledger = Ledger(store, corpus, extractor.language, "text", chosen)
    with gather(given, leave_out=[store.path, *as_paths([sheet] if sheet else [])]) as inputs:
        unread = ledger.unread(inputs)
        each = {file.label: _read_options(ledger.options_for(file)) for file in unread}
        read = partial(read_files, options=each, extractor=extractor)
        if scheduler:
            from binolex.corpus.ingest.cluster import read_on_cluster

            read_on_cluster(ledger, unread, read, scheduler, progress)
        else:
            read(ledger, unread, jobs=jobs, progress=progress)
        outcomes = ledger.close(inputs, origin, licence)
    if rows or everywhere:
        set_metadata(store, corpus, inputs.files, ledger.outcomes, rows, everywhere, date_order)
    if sheet and not metadata:
        _log.warning(f"Metadata comes from {sheet}, which lies in or beside the folder.")
    return outcomes


def _read_options(settings: Mapping[str, Any]) -> ReadOptions:
    return ReadOptions(**{k: v for k, v in settings.items() if k in ReadOptions.__annotations__})


@dataclass
class _BadBatch:
    error: InputError


_Task = list[Item] | Identity | InputError
_Result = Batch | _BadBatch | Identity | InputError


def read_files(
    ledger: Ledger,
    files: list[Input],
    options: Mapping[str, ReadOptions],
    extractor: Extractor,
    jobs: int = 1,
    progress: Progress = no_progress,
) -> None:
    jobs = jobs if sum(file.size for file in files) >= PARALLEL_BYTES else 1
    abandoned: set[str] = set()
    tasks = _tasks(files, options, extractor.language, abandoned, progress)

    def fill(file: Input, outcome: Ingested) -> Identity:
        while isinstance(result := next(results), Batch):
            ledger.writer.write(result)
            _tally(outcome, result)
        if isinstance(result, Identity):
            outcome.remark(result.warning)
            if result.repeats:
                outcome.remark(
                    f"{result.repeats:,} of its records repeat an earlier one, and count again"
                )
            if not outcome.words:
                outcome.remark("it holds no text")
            elif not conjunctions(extractor.language):
                outcome.remark(
                    "no binomials were sought: this language's conjunctions are not known"
                )
            elif not ledger.writer.holds & Coverage.PAIRS:
                outcome.remark(
                    "no binomials were sought: raw text that is not English needs spaCy", "parser"
                )
            return result
        abandoned.add(file.label)
        error = result.error if isinstance(result, _BadBatch) else result
        while isinstance(result, Batch | _BadBatch):  # what the workers had already taken on
            result = next(results)
        raise error

    with closing(ordered_map(partial(_work, extractor=extractor), tasks, jobs)) as results:
        ledger.write_each(files, fill)


def _tasks(
    files: list[Input],
    options: Mapping[str, ReadOptions],
    language: str,
    abandoned: set[str],
    progress: Progress,
) -> Iterator[_Task]:
    """Each file's groups of items, and then exactly one mark of its end or its failure."""
    done, total = 0, sum(file.size for file in files)
    for file in files:
        try:
            with file.open(options[file.label].encoding, language) as text:
                chosen, repeats = format_of(text, options[file.label]), Repeats()
                for group in group_items(repeats.noted(chosen.read(text, options[file.label]))):
                    progress(done + text.position, total)
                    yield group
                    if file.label in abandoned:
                        raise InputError("a worker found it malformed")
                end: _Task = Identity(text.digest(), chosen.name, repeats.count, text.warning)
        except InputError as error:
            end = error
        yield end
        done += file.size


def _work(task: _Task, extractor: Extractor) -> _Result:
    try:
        return make_batch(task, extractor) if isinstance(task, list) else task
    except InputError as error:
        return _BadBatch(error)


def _tally(outcome: Ingested, batch: Batch) -> None:
    outcome.remark(batch.note)
    outcome.documents += sum(part.document is not None for part in batch.parts)
    outcome.sentences += len(batch.texts)
    outcome.words += sum(part.words for part in batch.parts)
    outcome.binomials += sum(found.type.is_binomial for found in batch.coordinations)


class Repeats:
    """Counts the records of a file that repeat an earlier one, as a scrape or a join does."""

    def __init__(self) -> None:
        self.count = 0
        self._seen: set[int] = set()

    def noted(self, items: Iterable[Item]) -> Iterator[Item]:
        """A record is known by its first passage, which is all of it unless it is a book."""
        is_first = False
        for item in items:
            if is_first and isinstance(item, str) and len(item) >= _SHORTEST_REPEAT:
                self.count += (known := hash(item)) in self._seen
                self._seen.add(known)
            is_first = isinstance(item, Document)
            yield item
