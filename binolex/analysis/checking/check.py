"""Finds the binomials of a draft that go against a frozen order."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate

from binolex.corpus.ingest.batches import Extractor
from binolex.corpus.inputs.files import open_text
from binolex.corpus.inputs.paths import StrPath, as_paths, find_files
from binolex.corpus.readers.front_matter import split_front_matter
from binolex.corpus.readers.markdown import Piece, pieces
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
        with open_text(path, encoding, language=language) as file:
            _, source = split_front_matter(file.whole())
            prose = list(pieces(source, indented_code=file.suffix not in _PLAIN_SUFFIXES))
            found = list(_binomials(prose, extractor))
        line_starts = [0, *(match.end() for match in re.finditer("\n", source))]
        total += len(found)
        tallies = counts.pairs([pair for _, pair, _ in found])
        for (offset, (a, b), joiner), seen in zip(found, tallies, strict=True):
            if _goes_against(seen) and marks.status((a, b), seen.lemmas) != "in both orders":
                line = bisect_right(line_starts, offset)
                findings.append(
                    Finding(
                        file="stdin" if str(path) == "-" else str(path),
                        line=line,
                        column=offset - line_starts[line - 1] + 1,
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


def _binomials(prose: list[Piece], extractor: Extractor) -> Iterator[tuple[int, WordPair, str]]:
    """Places are found by counting letters and digits, which splitting and mending never change."""
    piece_starts = list(accumulate((_letters(piece.text) for piece in prose), initial=0))
    done = 0
    for passage in passages(piece.text for piece in prose):
        tokens = tokenise(split_sentences(passage, extractor.language))
        extractor.check_language(tokens)
        starts = list(accumulate(map(_letters, tokens.texts), initial=done))
        for token in extractor(tokens).binomials:
            if token.is_counted and not token.is_echo:
                sentence = tokens.texts[token.sentence]
                before = starts[token.sentence] + _letters(sentence[: token.char_start])
                number = bisect_right(piece_starts, before) - 1
                offset = _offset(prose[number], before - piece_starts[number])
                yield offset, (token.first.form, token.second.form), token.conjunction[0]
        done = starts[-1]


def _offset(piece: Piece, letters_before: int) -> int:
    ends = range(1, len(piece.text) + 1)
    return piece.offset + bisect_right(ends, letters_before, key=lambda n: _letters(piece.text[:n]))


def _letters(text: str) -> int:
    return sum(map(str.isalnum, normalise(text)))
