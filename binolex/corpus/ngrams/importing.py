"""Imports the "word and word" lines of Web 1T, Google Books and plain tables of counts."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain

from binolex import limits
from binolex.corpus.ingest.ledger import Identity, Ingested, Ledger, Progress
from binolex.corpus.inputs.files import TextFile
from binolex.corpus.inputs.pair_columns import find_pairs, parse_count
from binolex.corpus.inputs.paths import Input, StrPath, as_paths, gather
from binolex.corpus.inputs.tables import read_without_header
from binolex.corpus.ngrams.coverage import Shard, casing_of
from binolex.errors import InputError
from binolex.records import Conjunct, Document, Kind
from binolex.store import ngrams
from binolex.store.connection import Store
from binolex.store.corpora import describe_corpus
from binolex.store.writer import Writer
from binolex.text.languages import ENGLISH, conjunctions
from binolex.text.spelling import is_letters, typed_word

# Longer and shorter n-grams count the same text again, and these others hold no trigrams.
_NOT_TRIGRAMS = re.compile(
    r"[1245]-\d{5}-of-|[1245]gm-|-[1245]gram-|^vocab|\.idx$|total_?counts|^total$|(?i:^readme)"
)
_LAYOUTS = {
    "google-2020": re.compile(r"\d{3,4},\d{1,15},\d+(?:\t\d{3,4},\d{1,15},\d+)*"),
    "google-2012": re.compile(r"\d{3,4}\t\d{1,15}\t\d+(?:\t\d+)?"),
    "counts": re.compile(r"\d{1,15}"),
}
_YEARS = range(1400, 2200)
_TAIL_CHARACTERS = 50_000  # enough to hold a line with every year
_CACHED_WORDS = 500_000

_COUNT_COLUMNS = ("frequency", "freq", "n", "match_count", "hits")
_PHRASE_AND_COUNT = re.compile(r'"?\S+ \S+ [^\s,;]+"?([,;])\s*\d+\s*')
Found = tuple[str, str, str, int, str]  # three words as spelled, their count and their years


def import_ngrams(
    store: Store,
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
    progress: Progress = lambda done, total: None,
) -> list[Ingested]:
    """`cutoff` is the least count that the files list. `complete` vouches that none is missing."""
    conjunctions(language)
    ledger = Ledger(
        store,
        corpus,
        language,
        "ngrams",
        {
            "encoding": encoding,
            "cutoff": None if cutoff is None else str(cutoff),
            "complete": complete,
        },
    )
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
        outcomes = ledger.close(inputs)
    describe_corpus(store, corpus, origin, licence)
    return outcomes


def read_files(
    ledger: Ledger,
    files: list[Input],
    language: str,
    encoding: str | None,
    cutoff: int | None,
    complete: bool,
    progress: Progress = lambda done, total: None,
) -> None:
    total = sum(file.size for file in files)

    def fill(file: Input, outcome: Ingested) -> Identity:
        writer, done = ledger.writer, sum(other.size for other in files[: files.index(file)])
        document = writer.write_document(Document(file.name), 0)
        with file.open(encoding) as text:
            reader = _Reader(text, writer, language)
            for found in reader.groups():
                ngrams.write_lines(writer.connection, document, reader.lines(found))
                progress(done + text.position, total)
            identity = Identity(text.digest(), reader.layout)
        shard = Shard.of(
            file.name, *reader.extremes, reader.layout.startswith("google"), reader.least or 0
        )
        least = shard.cutoff if cutoff is None else cutoff
        shard = Shard(least) if complete else replace(shard, cutoff=least)
        ngrams.finish_file(writer.connection, document, shard.as_json())
        outcome.documents, outcome.binomials = 1, reader.total
        outcome.note = "" if reader.total else 'it has no untagged line of the form "word and word"'
        writer.end_transaction_soon()
        return identity

    ledger.write_each(files, fill)


class _Reader:
    def __init__(self, file: TextFile, writer: Writer, language: str) -> None:
        self._file, self._writer, self._roles = file, writer, conjunctions(language)
        first = next(iter(file.first_lines(5)), "")
        ngram, _, rest = first.rstrip().partition("\t")
        fits = (name for name, layout in _LAYOUTS.items() if layout.fullmatch(rest))
        self.layout = next(fits, "table") if " " in ngram else "table"
        self.extremes = ngram, ngram
        self.total = 0
        self.least: int | None = None
        self._words: dict[str, tuple[int, str]] = {}
        spellings = "|".join(
            s for word in self._roles for s in (word, word.capitalize(), word.upper())
        )
        # Starting at the conjunction lets the search skip other lines without reading them.
        self._middle = re.compile(rf" ({spellings}) +([^\s_]+) *(?:\t([^\n]*)|$)", re.MULTILINE)

    def groups(self) -> Iterator[Iterable[Found]]:
        if self.layout == "table":
            yield self._table()
            return
        held = ""
        for block in chain(self._file.blocks(), ["\n"]):
            text, line = held + block, self._file.block_line
            end = text.rfind("\n")
            held = text[end + 1 :]
            if len(held) > limits.LINE_CHARACTERS:
                raise InputError(f"the line runs past {limits.LINE_CHARACTERS:,} characters.", line)
            if tail := text[max(end - _TAIL_CHARACTERS, 0) : max(end, 0)].rstrip():
                last = tail.rpartition("\n")[2].partition("\t")[0]
                self.extremes = min(self.extremes[0], last), max(self.extremes[1], last)
            yield self._matches(text, end, line)

    def _matches(self, text: str, end: int, line: int) -> Iterator[Found]:
        layout, dated = _LAYOUTS[self.layout], self.layout != "counts"
        for match in self._middle.finditer(text, 0, max(end, 0)):
            start = match.start()
            first = text[text.rfind("\n", 0, start) + 1 : start].strip()
            if (
                " " in first or "_" in first
            ):  # a longer n-gram, or a tagged line that counts the same text
                continue
            rest = (match[3] or "").rstrip()
            numbers = rest.replace("\t", ",").split(",")
            if not layout.fullmatch(rest) or (dated and int(numbers[0]) not in _YEARS):
                raise InputError(
                    f"the words need {'year, count and volumes' if dated else 'a count'} next, "
                    f"as in the first line, not {rest[:40]!r}. Check the order of the columns.",
                    line + text.count("\n", 0, start),
                )
            if self.layout == "google-2020":
                yield (
                    first,
                    match[1],
                    match[2],
                    sum(map(int, numbers[1::3])),
                    "[" + rest.replace("\t", "],[") + "]",
                )
            else:
                count = int(numbers[dated])
                yield (
                    first,
                    match[1],
                    match[2],
                    count,
                    f"[{numbers[0]},{count},{numbers[-1]}]" if dated else "",
                )

    def _table(self) -> Iterator[Found]:
        joiner = next(iter(self._roles))
        two_sided: set[tuple[str | None, ...]] = set()
        for line, first, between, second, cells in sheet_rows(self._file):
            if "count_ba" in cells:
                ab, ba, when = cells.get("count_ab"), cells["count_ba"], cells.get("year")
                if (second, between, first, ba, ab, when) in two_sided:
                    continue  # the same pair, listed from its other side
                two_sided.add((first, between, second, ab, ba, when))
            year = f"[{parse_count(cells['year'], line)},{{}},0]" if cells.get("year") else ""
            for one, two, name in (
                (first, second, "count"),
                (first, second, "count_ab"),
                (second, first, "count_ba"),
            ):
                if cells.get(name) and (between or joiner).lower() in self._roles:
                    count = parse_count(cells[name], line)
                    yield one, between or joiner, two, count, year.format(count)

    def lines(self, found: Iterable[Found]) -> list[ngrams.Line]:
        if len(self._words) > _CACHED_WORDS:
            self._words.clear()
        rows, (low, high) = [], self.extremes
        known, joiners = (
            self._words.get,
            {w: self._writer.conjunction_id(w, role) for w, role in self._roles.items()},
        )
        for first, joiner, second, count, years in found:
            (one, case_one), (two, case_two) = (
                known(first) or self._word(first),
                known(second) or self._word(second),
            )
            if one and two:
                plain = joiner.lower()
                rows.append(
                    (
                        one,
                        two,
                        joiners[plain],
                        case_one + casing_of(joiner) + case_two,
                        count,
                        years,
                    )
                )
                self.total += count * (self._roles[plain] == "and")
                ngram = f"{first} {joiner} {second}"
                low, high = min(low, ngram), max(high, ngram)
        self.extremes = low, high
        self.least = min(
            [row[4] for row in rows if row[4]] + ([] if self.least is None else [self.least]),
            default=None,
        )
        return rows

    def _word(self, spelled: str) -> tuple[int, str]:
        word = typed_word(spelled)
        number = (
            self._writer.conjunct_id(Conjunct(word, word, "X", int(Kind.WORD)))
            if word and is_letters(word)
            else 0
        )
        self._words[spelled] = number, casing_of(spelled)
        return self._words[spelled]


def sheet_rows(file: TextFile) -> Iterator[tuple[int, str, str, str, dict[str, str]]]:
    """Each row's line, first word, conjunction if it is given, second word and cells."""
    lines = file.first_lines(5)
    if lines and (bare := _PHRASE_AND_COUNT.fullmatch(lines[0])):
        chosen: tuple[int, ...]
        table, chosen = read_without_header(file, ["phrase", "count"], bare[1]), (0,)
    elif lines and re.match(r"\s*\d+[\t,; ]+\w+ \w+ \w+", lines[0]):
        raise InputError("the count comes before the words. Put it after them, or add a header.", 1)
    else:
        table, chosen = find_pairs(file, ())
    names = ["count" if name in _COUNT_COLUMNS else name for name in table.names]
    if not {"count", "count_ab"} & set(names):
        raise InputError("it needs a column named count, or count_ab and count_ba.", 1)
    for line, cells in table.rows:
        named, words = (
            dict(zip(names, cells, strict=True)),
            " ".join(cells[n] for n in chosen).split(),
        )
        if len(words) == 2 == len(chosen):
            yield line, words[0], named.get("conjunction", "").strip(), words[1], named
        elif len(words) == 3 and len(chosen) == 1:
            yield line, words[0], words[1], words[2], named
