"""Finds the binomials of a draft that go against a frozen order."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate

from binolex.corpus.ingest.batches import Extractor
from binolex.corpus.inputs.files import open_text
from binolex.corpus.inputs.paths import StrPath, as_paths, find_files
from binolex.corpus.readers.markdown import prose_lines
from binolex.counts.ngrams import counts_of
from binolex.counts.reversibility import FROZEN_SHARE
from binolex.counts.text import Counts, PairCounts
from binolex.store.connection import Store
from binolex.store.judgements import marks
from binolex.store.pairs import WordPair
from binolex.text.sentences import passages, split_sentences
from binolex.text.spelling import normalise
from binolex.text.tokens import tokenise

# An order that this many different documents use is no mistake, however lopsided the ratio.
MANY_DOCUMENTS = 10
_PLAIN_SUFFIXES = (".txt", ".text")


@dataclass(frozen=True)
class Finding:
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
    binomials: int
    findings: list[Finding]


def check(
    store: Store, paths: StrPath | Iterable[StrPath], *, encoding: str | None = None
) -> Checked:
    """Markdown code is skipped. In a .txt file an indented line is not code. "-" is stdin."""
    counts = counts_of(store)
    language = counts.scope.language
    extractor = Extractor(language, "detector" if language == "en" else "spacy", assumed=True)
    either_way = {
        frozenset(pair) for pair, status in marks(store).items() if status == "in both orders"
    }
    total, findings = 0, []
    for path in find_files(as_paths(paths), leave_out=[]):
        with open_text(path, encoding) as file:
            lines = list(prose_lines(file, indented_code=file.suffix not in _PLAIN_SUFFIXES))
            found = list(_binomials(lines, extractor))
        total, name = total + len(found), "stdin" if str(path) == "-" else str(path)
        seen = counts.pairs([pair for _, pair, _ in found])
        for (place, pair, joiner), tallies in zip(found, seen, strict=True):
            if (
                frozenset(pair) not in either_way
                and (documents := _documents_against(counts, pair, tallies)) is not None
            ):
                phrases = f" {joiner} ".join(pair), f" {joiner} ".join(pair[::-1])
                findings.append(
                    Finding(
                        name, *place, *phrases, tallies.by_lemma.ba, tallies.by_lemma.ab, documents
                    )
                )
    return Checked(total, findings)


def _documents_against(counts: Counts, pair: WordPair, seen: PairCounts) -> int | None:
    """How many documents have the other order, if that one is frozen."""
    # The lemmas may be frozen while these forms are not: "mothers and fathers".
    if seen.by_lemma.interval[1] >= FROZEN_SHARE or seen.by_form.interval[0] > FROZEN_SHARE:
        return None
    own, other = (len({use.document for use in side}) for side in counts.uses([pair])[0])
    return other if own < MANY_DOCUMENTS else None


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
            if token.is_counted and token.first.form != token.second.form:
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
