"""Imports the "word and word" lines of Web 1T, Google Books and plain tables of counts."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache, partial

from binolex.corpus.ingest.ledger import Identity, Ingested, Ledger
from binolex.corpus.inputs.paths import Input, as_paths, gather
from binolex.corpus.ngrams.coverage import Shard, casing_of
from binolex.corpus.ngrams.reading import Trigram, layout_of, read_counts, read_published
from binolex.errors import check_optional_number
from binolex.paths import StrPath
from binolex.records import Coverage, Document, Item, Progress, no_progress
from binolex.store.select.selection import Selectable, whole_store
from binolex.store.write import ngrams
from binolex.text.items import pair_type
from binolex.text.languages import ENGLISH, conjunctions
from binolex.text.spelling import is_letters, typed_word

# Longer and shorter n-grams count the same text again, and these others hold no trigrams.
_NOT_TRIGRAMS = re.compile(
    r"[1245]-\d{5}-of-|[1245]gm-|-[1245]gram-|^vocab|\.idx$|total_?counts|^total$|(?i:^readme)"
)
_CACHED_WORDS = 500_000


def import_ngrams(
    store: Selectable,
    paths: StrPath | Iterable[StrPath],
    *,
    corpus: str,
    language: str = ENGLISH,
    encoding: str | None = None,
    cutoff: int | None = None,
    complete: bool = False,
    origin: str | None = None,
    licence: str | None = None,
    scheduler: str | None = None,
    progress: Progress = no_progress,
) -> list[Ingested]:
    """Read files of trigram counts into a corpus, which is then used only by its name.

    `cutoff` is the least count that the files list. `complete` vouches that none is missing.
    """
    store = whole_store(store)
    conjunctions(language)
    check_optional_number("cutoff", cutoff, 0)
    stated = None if cutoff is None else str(cutoff)
    options = {"encoding": encoding, "cutoff": stated, "complete": complete}
    ledger = Ledger(store, corpus, language, "ngrams", options)
    with gather(as_paths(paths), leave_out=[store.path]) as inputs:
        unread = ledger.unread(inputs)
        for file in [file for file in unread if _NOT_TRIGRAMS.search(file.name)]:
            ledger.outcomes[file.label] = Ingested(
                file.label, "skipped", note="it is not a file of trigrams"
            )
            unread.remove(file)
        read = partial(
            read_files, language=language, encoding=encoding, cutoff=cutoff, complete=complete
        )
        if scheduler:
            from binolex.corpus.ingest.cluster import read_on_cluster

            read_on_cluster(ledger, unread, read, scheduler, progress)
        else:
            read(ledger, unread, progress=progress)
        return ledger.close(inputs, origin, licence)


def read_files(
    ledger: Ledger,
    files: list[Input],
    language: str,
    encoding: str | None,
    cutoff: int | None,
    complete: bool,
    progress: Progress = no_progress,
) -> None:
    total, roles = sum(file.size for file in files), conjunctions(language)

    def fill(file: Input, outcome: Ingested) -> Identity:
        writer, done = ledger.writer, sum(other.size for other in files[: files.index(file)])
        document = writer.write_document(Document(file.name), 0)
        lines = _Lines(roles)
        with file.open(encoding, language) as text:
            layout = layout_of(text)
            blocks = (
                read_published(text, layout, roles) if layout else [(read_counts(text, roles), [])]
            )
            for trigrams, ends in blocks:
                ngrams.write_lines(writer.connection, document, lines.of(trigrams, ends))
                progress(done + text.position, total)
            identity = Identity(text.digest(), layout or "table")
        shard = Shard.of(file.name, *lines.extremes or ("", ""), identity.format, lines.least or 0)
        least = shard.cutoff if cutoff is None else cutoff
        shard = Shard(least) if complete else replace(shard, cutoff=least)
        ngrams.finish_file(writer.connection, document, shard.as_json())
        outcome.documents, outcome.binomials = 1, lines.total
        outcome.note = "" if lines.total else 'it has no untagged line of the form "word and word"'
        writer.holds = Coverage.PAIRS | Coverage.RARE_PAIRS
        writer.end_transaction_soon()
        return identity

    ledger.write_each(files, fill)


class _Lines:
    """Turns trigrams into the store's rows, and keeps what they show of their file."""

    def __init__(self, roles: dict[str, str]) -> None:
        self._roles = roles
        self._word = lru_cache(_CACHED_WORDS)(_item_and_casing)
        self.extremes: tuple[str, str] | None = None
        self.total = 0
        self.least: int | None = None

    def of(self, trigrams: Iterable[Trigram], ends: list[str]) -> list[ngrams.Line]:
        rows, met, counts = [], [*ends, *(self.extremes or ())], [self.least]
        for first, joiner, second, count, years in trigrams:
            (one, case_one), (two, case_two) = self._word(first), self._word(second)
            if one and two:
                casing = case_one + casing_of(joiner) + case_two
                own = pair_type(one, two, (joiner.lower(), self._roles[joiner.lower()]))
                rows.append((own, casing, count, years))
                self.total += count * own.is_binomial
                met.append(f"{first} {joiner} {second}")
                counts.append(count)
        self.extremes = (min(met), max(met)) if met else None
        self.least = min(filter(None, counts), default=None)
        return rows


def _item_and_casing(spelled: str) -> tuple[Item | None, str]:
    word = typed_word(spelled)
    return (Item(word, word, ""), casing_of(spelled)) if word and is_letters(word) else (None, "")
