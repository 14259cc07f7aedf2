"""Turns what a reader yields into batches for the store. This is a worker's whole job."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from binolex.corpus.extraction.annotated import annotated_binomials, prenominal_adjectives
from binolex.corpus.extraction.annotated_items import annotated_coordinations
from binolex.corpus.extraction.detector import detect
from binolex.corpus.extraction.spacy_parser import default_model, load_model, parse
from binolex.corpus.extraction.tags import set_aside_unknown_tags
from binolex.corpus.inputs.files import open_text
from binolex.corpus.readers.formats import format_of
from binolex.corpus.readers.items import Item, MarkedUp, ReadOptions
from binolex.errors import InputError, RequestError
from binolex.records import ADJECTIVES, Batch, Document, Found, Holds, Part
from binolex.text.annotation import Sentence
from binolex.text.languages import ENGLISH, conjunctions, lacks_english, other_language
from binolex.text.sentences import split_sentences
from binolex.text.tokens import Tokens, number_tokens, tokenise

BATCH_CHARACTERS = 6_000_000
_MARKUP_COST = 4
_CHARACTERS_PER_ITEM = 400  # what a document or an annotated sentence is taken to weigh


class OtherLanguageError(InputError):
    """Text that was taken for English, and is plainly not."""


@dataclass(frozen=True)
class Extractor:
    """How binomials are found in text that has neither tags nor a tree."""

    language: str = ENGLISH
    parser: str = "detector"
    spacy_model: str | None = None
    only_binomials: bool = False  # keep no sentence that has none
    assumed: bool = False  # whether nobody said what the language is

    def check(self) -> None:
        conjunctions(self.language)
        if self.parser == "spacy":
            load_model(self.spacy_model or default_model(self.language), self.language)
        elif self.parser != "detector":
            raise RequestError(f"Unknown parser {self.parser!r}. Use detector or spacy.")
        elif self.spacy_model:
            raise RequestError("A spaCy model has no effect unless spaCy parses.", see="parser")

    def __call__(self, tokens: Tokens) -> Found:
        if self.parser == "spacy":
            model = self.spacy_model or default_model(self.language)
            found = parse(tokens.texts, model, self.language)
            if self.language == ENGLISH:  # spaCy reads only the sentences with a conjunction
                detected = detect(tokens).binomials
                found.binomials.extend(b for b in detected if b.conjunction[1] == ADJECTIVES)
            return found
        return detect(tokens) if self.language == ENGLISH else Found([], [])

    def check_language(self, tokens: Tokens) -> None:
        """The English detector and lemmas must never silently run on another language."""
        sample = tokens.ids[:: len(tokens.ids) // 5000 + 1].tolist()
        words = [tokens.words[n] for n in sample if self.assumed and self.language == ENGLISH]
        if (other := other_language(words)) or lacks_english(words):
            guess = f", perhaps {other!r}" if other else ""
            raise OtherLanguageError(
                f"it does not look like English. Give its language{guess} "
                "(raw text then needs spaCy for its binomials), or insist on 'en'. "
                "Some files also need their encoding named.",
                see="language or encoding",
            )


def group_items(items: Iterable[Item]) -> Iterator[list[Item]]:
    """Groups of a batch's size. None mixes raw text with sentences in tokens."""
    group: list[Item] = []
    size = 0
    raw: bool | None = None
    for item in items:
        is_raw = raw if isinstance(item, Document) else not callable(item)
        if size >= BATCH_CHARACTERS or (raw is not None and is_raw != raw):
            yield group
            group, size = [], 0
        group.append(item)
        raw = is_raw
        size += _MARKUP_COST * len(item.source) if isinstance(item, MarkedUp) else 0
        size += len(item) if isinstance(item, str) else _CHARACTERS_PER_ITEM
    if group:
        yield group


class Parsed(NamedTuple):
    documents: list[Document | None]  # None continues the last group's
    starts: list[int]  # each document's first sentence
    annotated: list[Sentence]  # empty for raw text
    tokens: Tokens


def parse_items(items: list[Item], language: str) -> Parsed:
    raw: list[str] = []
    annotated: list[Sentence] = []
    documents: list[Document | None] = [] if isinstance(items[0], Document) else [None]
    starts = [0] * len(documents)
    for item in items:
        if isinstance(item, Document):
            documents.append(item)
            starts.append(len(raw) + len(annotated))
        elif isinstance(item, str):
            raw += split_sentences(item, language)
        elif isinstance(item, MarkedUp):
            raw += split_sentences(item.as_prose(item.source), language)
        elif (sentence := item()).forms:
            annotated.append(sentence)
    tokens = tokenise(raw) if raw else number_tokens(annotated)
    return Parsed(documents, starts, annotated, replace(tokens, language=language))


def parse_file(path: Path, options: ReadOptions, language: str) -> Iterator[Parsed]:
    """A file's sentences, for a job that does not store them."""
    with open_text(path, options.encoding, language=language) as file:
        for items in group_items(format_of(file, options).read(file, options)):
            yield parse_items(items, language)


def make_batch(items: list[Item], extractor: Extractor) -> Batch:
    documents, starts, annotated, tokens = parse_items(items, extractor.language)
    extractor.check_language(tokens)
    note = set_aside_unknown_tags(annotated, extractor.language)
    found = _in_annotated(annotated, tokens, extractor) if annotated else extractor(tokens)
    bounds = np.array([*starts, len(tokens.texts)])
    sizes = np.diff(bounds).tolist(), np.diff(tokens.words_before(bounds)).tolist()
    parts = list(map(Part, documents, *sizes))
    batch = Batch(
        parts, tokens.texts, tokens.forms, tokens.words, tokens.ids, tokens.ends, found.binomials
    )
    batch.coordinations, batch.note = found.coordinations, note
    batch.holds = _holds(annotated, extractor) if tokens.texts else Holds.NOTHING
    return _only_with_binomials(batch) if extractor.only_binomials else batch


def _holds(annotated: list[Sentence], extractor: Extractor) -> Holds:
    holds = Holds.WORDS | Holds.RARE_PAIRS
    holds |= Holds.PAIR_SENTENCES if extractor.only_binomials else Holds.SENTENCES
    has_tags = any(sentence.pos for sentence in annotated)
    has_trees = any(sentence.joins is not None for sentence in annotated)
    has_extractor = extractor.language == ENGLISH or extractor.parser == "spacy"
    if conjunctions(extractor.language) and (has_tags or has_trees or has_extractor):
        holds |= Holds.PAIRS | (Holds.PHRASES if has_tags or has_extractor else Holds.NOTHING)
    has_adjectives = has_tags or extractor.language == ENGLISH
    return holds | Holds.ADJECTIVE_PAIRS if has_adjectives else holds


def _only_with_binomials(batch: Batch) -> Batch:
    """The other sentences stay only as counts of their words."""
    kept = np.zeros(len(batch.texts), dtype=bool)
    kept[list(batch.quoted_sentences)] = True
    before, lengths = np.concatenate([[0], np.cumsum(kept)]), np.diff(batch.ends, prepend=0)
    sizes = np.diff(before[np.cumsum([0, *(part.sentences for part in batch.parts)])]).tolist()
    in_kept = np.repeat(kept, lengths)
    return replace(
        batch,
        parts=[
            part._replace(sentences=size) for part, size in zip(batch.parts, sizes, strict=True)
        ],
        texts=list(compress(batch.texts, kept)),
        tokens=batch.tokens[in_kept],
        ends=np.cumsum(lengths[kept]),
        binomials=[
            token._replace(sentence=int(before[token.sentence])) for token in batch.binomials
        ],
        coordinations=[
            token._replace(sentence=int(before[token.sentence])) for token in batch.coordinations
        ],
        unkept=np.bincount(batch.tokens[~in_kept], minlength=len(batch.forms)),
    )


def _in_annotated(sentences: list[Sentence], tokens: Tokens, extractor: Extractor) -> Found:
    """Sentences that have neither tags nor a tree are read as raw text."""
    bare = [sentence.pos is None and sentence.joins is None for sentence in sentences]
    annotated = ((number, s) for number, s in enumerate(sentences) if not bare[number])
    found = found_in_annotated(annotated, extractor.language)
    if any(bare):
        raw = extractor(tokens)
        found.binomials.extend(token for token in raw.binomials if bare[token.sentence])
        found.coordinations.extend(token for token in raw.coordinations if bare[token.sentence])
    return found


def found_in_annotated(sentences: Iterable[tuple[int, Sentence]], language: str) -> Found:
    found = Found([], [])
    for number, sentence in sentences:
        found.binomials.extend(annotated_binomials(sentence, number, language))
        found.binomials.extend(prenominal_adjectives(sentence, number, language))
        found.coordinations.extend(annotated_coordinations(sentence, number, language))
    return found
