"""Scores extraction from raw text, or from tags, against a treebank's trees."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path
from typing import Literal, get_args

from binolex.corpus.extraction.annotated import annotated_binomials
from binolex.corpus.ingest.batches import Extractor, parse_file
from binolex.corpus.inputs.paths import StrPath, as_paths
from binolex.corpus.readers.items import ReadOptions
from binolex.errors import InputError, check_choice
from binolex.records import BinomialToken
from binolex.text.annotation import Sentence
from binolex.text.languages import ENGLISH
from binolex.text.sentences import split_sentences
from binolex.text.tokens import tokenise

Method = Literal["detector", "spacy", "tags"]


@dataclass(frozen=True)
class ExtractionScore:
    """How well the binomials found agree with a treebank's own."""

    treebank: str
    method: str
    gold: int
    found: int
    correct: int
    precision: float
    recall: float
    f1: float

    @classmethod
    def of(
        cls, treebank: str, method: str, gold: int, found: int, correct: int
    ) -> "ExtractionScore":
        rates = correct / (found or 1), correct / (gold or 1), 2 * correct / (gold + found or 1)
        return cls(treebank, method, gold, found, correct, *rates)


def evaluate_extraction(
    treebanks: StrPath | Iterable[StrPath],
    *,
    parser: Method = "detector",
    spacy_model: str | None = None,
    language: str = ENGLISH,
) -> list[ExtractionScore]:
    """A row for each treebank and, if there are several, one for all of them together."""
    check_choice("parser", parser, get_args(Method))
    extractor = Extractor(language, parser, spacy_model)
    if parser != "tags":
        extractor.check()
    rows = []
    for path in as_paths(treebanks):
        sentences = read_treebank(path)
        gold = tree_places(sentences, language)
        if parser == "tags":
            found = tree_places([replace(s, joins=None) for s in sentences], language)
        else:
            found = raw_places(sentences, extractor)
        rows.append(ExtractionScore.of(path.name, parser, len(gold), len(found), len(gold & found)))
    if len(rows) > 1:
        totals = (sum(getattr(row, name) for row in rows) for name in ("gold", "found", "correct"))
        rows.append(ExtractionScore.of("all", parser, *totals))
    return rows


def read_treebank(path: Path) -> list[Sentence]:
    groups = parse_file(path, ReadOptions(), ENGLISH)
    parsed = [s for group in groups for s in group.annotated if s.joins is not None]
    if not parsed:
        raise InputError("it has no trees. Give a CoNLL-U or C&C file.", file=str(path))
    return parsed


def tree_places(sentences: list[Sentence], language: str) -> set[int]:
    found = (b for n, s in enumerate(sentences) for b in annotated_binomials(s, n, language))
    return set(_places([sentence.text for sentence in sentences], found))


def raw_places(sentences: list[Sentence], extractor: Extractor) -> set[int]:
    """Runs the path that ingest takes, with each of the treebank's sentences as a paragraph."""
    text = "\n\n".join(sentence.text for sentence in sentences)
    tokens = tokenise(split_sentences(text, extractor.language))
    return set(_places(tokens.texts, extractor(tokens)))


def _places(texts: list[str], binomials: Iterable[BinomialToken]) -> Iterator[int]:
    """Where each of the paper's binomials starts, in characters that are not spaces."""
    before = list(accumulate((len("".join(text.split())) for text in texts), initial=0))
    for found in binomials:
        if found.is_counted:
            yield before[found.sentence] + len(
                "".join(texts[found.sentence][: found.char_start].split())
            )
