"""Gives each token a class, by its word and its context."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from binolex.corpus.parsing import parse_file
from binolex.corpus.readers.items import ReadOptions
from binolex.paths import StrPath
from binolex.store.select.selection import Selectable
from binolex.usage.model import usage_model


@dataclass(frozen=True)
class TaggedToken:
    """A token, with the class that it has in its context."""

    sentence: int  # counted from 1 through the file
    word: str
    word_class: int
    confidence: float


def tag(
    store: Selectable,
    path: StrPath,
    *,
    input_format: str | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
) -> Iterator[TaggedToken]:
    """Any tags that the file has are ignored."""
    model, sentences = usage_model(store), 0
    options = ReadOptions(input_format, encoding, text_column)
    for parsed in parse_file(Path(path), options, model.language):
        tokens = parsed.tokens
        classes, confidences = (
            column.tolist() for column in model.tag(tokens.forms, tokens.ids, tokens.ends)
        )
        forms = list(map(tokens.forms.__getitem__, tokens.ids.tolist()))
        for start, end in pairwise([0, *tokens.ends.tolist()]):
            sentences += 1
            for n in range(start, end):
                yield TaggedToken(sentences, forms[n], classes[n], round(confidences[n], 3))
