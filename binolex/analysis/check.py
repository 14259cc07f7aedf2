"""Finds the binomials of a draft that go against a frozen order."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate

from binolex.corpus.ingest.batches import Extractor
from binolex.corpus.inputs.files import open_text
from binolex.corpus.inputs.paths import StrPath, as_paths, find_files
from binolex.corpus.readers.markdown import prose_lines
from binolex.counts.interface import PairCounts
from binolex.counts.marks import Marks
from binolex.counts.reversibility import FROZEN_SHARE
from binolex.counts.selecting import counts_of
from binolex.records import WordPair
from binolex.store.selection import Selectable, selection_of
from binolex.text.sentences import passages, split_sentences
from binolex.text.spelling import normalise
from binolex.text.tokens import tokenise

# An order that this many different documents use is no mistake, however lopsided the ratio.
MANY_DOCUMENTS = 10
_PLAIN_SUFFIXES = (".txt", ".text")


@dataclass(frozen=True)
class Finding:
    """A place where a draft goes against a frozen order, with the counts of both."""

    file: str
    line: int
    column: int
    found: str
    usual: str
    count_usual: int
    count_found: int
    documents_usual: int


@dataclass(frozen=True)
class Checked:
    """How many binomials a draft has, and which of them are the wrong way round."""

    binomials: int
    findings: list[Finding]


def check(
    store: Selectable, paths: StrPath | Iterable[StrPath], *, encoding: str | None = None
) -> Checked:
    """Find the binomials of some drafts that go against a frozen order. "-" is stdin.

    Markdown code is skipped. In a .txt file an indented line is not code.
    """
    counts = counts_of(selection_of(store).joined_by("and"))
    language, marks = counts.language, Marks(counts.scope.store, counts.language)
    extractor = Extractor(language, "detector" if language == "en" else "spacy", assumed=True)
    total, findings = 0, []
    for path in find_files(as_paths(paths), leave_out=[]):
        with open_text(path, encoding) as file:
            lines = list(prose_lines(file, indented_code=file.suffix not in _PLAIN_SUFFIXES))
            found = list(_binomials(lines, extractor))
        total += len(found)
        tallies = counts.pairs([pair for _, pair, _ in found])
        for ((line, column), (a, b), joiner), seen in zip(found, tallies, strict=True):
            if _goes_against(seen) and marks.status((a, b), seen.lemmas) != "in both orders":
                findings.append(
                    Finding(
                        file="stdin" if str(path) == "-" else str(path),
                        line=line,
                        column=column,
                        found=f"{a} {joiner} {b}",
                        usual=f"{b} {joiner} {a}",
                        count_usual=seen.own.ba,
                        count_found=seen.own.ab,
                        documents_usual=seen.own.documents_ba,
                    )
                )
    return Checked(total, findings)


def _goes_against(seen: PairCounts) -> bool:
    (_, high), (form_low, _) = seen.own.interval, seen.by_form.interval
    is_unusual = min(seen.own.documents_ab, seen.own.sentences_ab) < MANY_DOCUMENTS
    # The lemmas may be frozen while these forms are not: "mothers and fathers".
    return high < FROZEN_SHARE and form_low <= FROZEN_SHARE and is_unusual


def _binomials(
    lines: list[str], extractor: Extractor
) -> Iterator[tuple[tuple[int, int], WordPair, str]]:
    """Places are found by counting letters and digits, which splitting and mending never change."""
    line_starts = list(accumulate(map(_letters, lines), initial=0))
    done = 0
    for passage in passages(f"{line}\n" for line in lines):
        tokens = tokenise(split_sentences(passage, extractor.language))
        extractor.check_language(tokens)
        starts = list(accumulate(map(_letters, tokens.texts), initial=done))
        for token in extractor(tokens):
            if token.is_counted and not token.is_echo:
                before = starts[token.sentence] + _letters(
                    tokens.texts[token.sentence][: token.char_start]
                )
                number = bisect_right(line_starts, before) - 1
                line, wanted = lines[number], before - line_starts[number]
                column = bisect_right(
                    range(len(line) + 1), wanted, key=lambda end: _letters(line[:end])
                )
                yield (
                    (number + 1, column),
                    (token.first.form, token.second.form),
                    token.conjunction[0],
                )
        done = starts[-1]


def _letters(text: str) -> int:
    return sum(map(str.isalnum, normalise(text)))
