"""Scores extraction from raw text, or from tags, against a treebank's trees."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path
from typing import Literal, get_args

from binolex.corpus.extraction.extractor import Extractor, found_in_annotated
from binolex.corpus.inputs.paths import as_paths
from binolex.corpus.parsing import parse_file
from binolex.corpus.readers.items import ReadOptions
from binolex.corpus.readers.pieces import letters_in
from binolex.errors import InputError, RequestError, check_choice
from binolex.paths import StrPath
from binolex.records import ADJECTIVES, Coordination, Shape, Span
from binolex.text.annotation import Sentence
from binolex.text.languages import ENGLISH
from binolex.text.sentences import split_sentences
from binolex.text.tokens import tokenise

Method = Literal["detector", "spacy", "tags"]
Extracted = Literal["words", "phrases", "lists", "adjectives"]
Place = tuple[int, ...]


@dataclass(frozen=True)
class ExtractionScore:
    """How well the tokens found agree with a treebank's own."""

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
    kind: Extracted = "words",
) -> list[ExtractionScore]:
    """A row for each treebank and, if there are several, one for all of them together.

    A phrase pair or a list is correct only if every one of its items has the right span.
    """
    check_choice("kind", kind, get_args(Extracted))
    check_choice("parser", parser, get_args(Method))
    if (parser, kind) == ("spacy", "adjectives"):
        raise RequestError("spaCy is never asked for adjectives. Score the detector, or the tags.")
    extractor = Extractor(language, parser, spacy_model)
    if parser != "tags":
        extractor.check()
    rows = []
    for path in as_paths(treebanks):
        sentences = read_treebank(path)
        gold = tree_places(sentences, language, kind)
        if parser == "tags":
            found = tree_places(
                [replace(s, joins=None, modified=None) for s in sentences], language, kind
            )
        else:
            found = raw_places(sentences, extractor, kind)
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


def tree_places(sentences: list[Sentence], language: str, kind: Extracted) -> set[Place]:
    found = found_in_annotated(enumerate(sentences), language)
    return _places([sentence.text for sentence in sentences], found, kind)


def raw_places(sentences: list[Sentence], extractor: Extractor, kind: Extracted) -> set[Place]:
    """Runs the path that ingest takes, with each of the treebank's sentences as a paragraph."""
    text = "\n\n".join(sentence.text for sentence in sentences)
    tokens = tokenise(split_sentences(text, extractor.language), extractor.language)
    return _places(tokens.texts, extractor(tokens), kind)


def _places(texts: list[str], found: list[Coordination], kind: Extracted) -> set[Place]:
    """Counted in letters and digits, on which the treebank's tokens and the raw ones agree."""
    before = list(accumulate(map(letters_in, texts), initial=0))
    return {
        tuple(before[number] + letters_in(texts[number][:edge]) for span in spans for edge in span)
        for number, spans in _spans(found, kind)
    }


def _spans(found: list[Coordination], kind: Extracted) -> Iterator[tuple[int, Sequence[Span]]]:
    for sentence, spans, own, *_ in found:
        role = own.conjunction[1]
        if not own.shape.is_bare:
            if kind == ("lists" if own.shape == Shape.LIST else "phrases"):
                yield sentence, spans
        elif (role == "and" and not own.kind) if kind == "words" else role == ADJECTIVES == kind:
            yield sentence, [(spans[0][0], spans[-1][1])]
