"""Turns what a reader yields into sentences and tokens, a batch at a time."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from binolex.corpus.inputs.files import open_text
from binolex.corpus.readers.formats import format_of
from binolex.corpus.readers.items import Item, MarkedUp, ReadOptions
from binolex.records import Document
from binolex.text.annotation import Sentence
from binolex.text.sentences import split_sentences
from binolex.text.tokens import Tokens, number_tokens, tokenise

BATCH_CHARACTERS = 6_000_000
_MARKUP_COST = 4
_CHARACTERS_PER_ITEM = 400  # what a document or an annotated sentence is taken to weigh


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
    tokens = tokenise(raw, language) if raw else number_tokens(annotated, language)
    return Parsed(documents, starts, annotated, tokens)


def parse_file(path: Path, options: ReadOptions, language: str) -> Iterator[Parsed]:
    """A file's sentences, for a job that does not store them."""
    with open_text(path, options.encoding, language=language) as file:
        for items in group_items(format_of(file, options).read(file, options)):
            yield parse_items(items, language)
