"""The format `tokens`: a sentence a line, split at spaces only."""

from collections.abc import Iterator
from functools import partial

from binolex.corpus.inputs.files import TextFile
from binolex.corpus.readers.items import Item, ReadOptions
from binolex.records import Document
from binolex.text.annotation import Sentence


def read(file: TextFile, options: ReadOptions) -> Iterator[Item]:
    yield Document(file.name)
    for line in file.lines():
        if line.strip():
            yield partial(_parse, line)


def _parse(line: str) -> Sentence:
    return Sentence.of([form for form in line.strip().replace("\t", " ").split(" ") if form])
