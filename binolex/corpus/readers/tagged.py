"""word/TAG and word_TAG, as Brown, the Penn Treebank, CLAWS and Stanford write them."""

import re
from collections.abc import Iterator
from functools import partial

from binolex.corpus.inputs.files import TextFile
from binolex.corpus.readers.items import Item, ReadOptions, check_sentence_size
from binolex.errors import InputError
from binolex.records import Document
from binolex.text.annotation import Sentence
from binolex.text.tagsets import universal_tags

# Penn's chunk brackets and rules, CLAWS's fillers and sentence marks.
_NOT_A_TOKEN = re.compile(r"[\[\]^]|={5,}|-{5,}_\w+|</?\w+>|\*x\*.*")
_FINAL = re.compile(r"[.?!]+[/_]\S+")
_CLOSING = re.compile(r"\W+[/_]\S+")
_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}


def looks_like(file: TextFile) -> bool:
    start = file.head[:20_000]
    if start.count("/") + start.count("_") < len(start.split()) / 20:  # as in most prose
        return False
    separator = _separator(file)
    split = [token.rpartition(separator) for token in _sample(file)]
    tags = [tag for word, _, tag in split if word and tag]
    known = sum(pos != "X" for pos in universal_tags(tags))
    return len(tags) > max(1, 0.7 * len(split)) and (
        known > len(tags) / 2 or "".join(tags).isupper()
    )


def read(file: TextFile, options: ReadOptions) -> Iterator[Item]:
    separator = _separator(file)
    yield Document(file.name)
    if _sentences_span_lines(file.first_lines()):
        yield from _flowing(file, separator)
        return
    for number, line in enumerate(file.lines(), 1):
        if line.strip():
            yield partial(_parse_line, line, number, separator)


def _sample(file: TextFile) -> list[str]:
    return [token for line in file.first_lines(50) for token in _tokens(line[:2000])]


def _tokens(line: str) -> list[str]:
    if line.startswith("*x*"):  # Penn's copyright banner
        return []
    return [token for token in line.split() if not _NOT_A_TOKEN.fullmatch(token)]


def _separator(file: TextFile) -> str:
    sample = _sample(file)
    return max("/_", key=lambda separator: sum(separator in token[1:-1] for token in sample))


def _sentences_span_lines(lines: list[str]) -> bool:
    """True of Penn's chunked files, and of any whose lines were wrapped."""
    rows = [row for line in lines if (row := line.split())]
    if any(row[0] == "[" for row in rows):
        return True
    open_ended = sum(not _CLOSING.fullmatch(row[-1]) for row in rows[:-1])
    punctuated = any(_FINAL.fullmatch(token) for row in rows for token in row)
    return punctuated and open_ended > (len(rows) - 1) / 2


def _flowing(file: TextFile, separator: str) -> Iterator[Item]:
    chunked = any(line.startswith("[ ") for line in file.first_lines())
    held: list[str] = []
    numbers: list[int] = []
    for number, line in enumerate(file.lines(), 1):
        tokens = _tokens(line)
        boundary = line.startswith("=====") or not (chunked or line.strip())
        for token in [""] if boundary else tokens:
            ended = (
                held and _FINAL.fullmatch(held[-1]) and not token.startswith(("''", ")", "-RRB"))
            )
            if held and (boundary or ended):
                yield partial(_parse, held, numbers, separator)
                held, numbers = [], []
            if token:
                held.append(token)
                numbers.append(number)
        check_sentence_size(held, number)
    yield partial(_parse, held, numbers, separator)


def _parse_line(line: str, number: int, separator: str) -> Sentence:
    tokens = _tokens(line)
    return _parse(tokens, [number] * len(tokens), separator)


def _parse(tokens: list[str], lines: list[int], separator: str) -> Sentence:
    forms, tags = [], []
    for token, line in zip(tokens, lines, strict=True):
        form, _, tag = token.rpartition(separator)
        if not form or not tag:
            raise InputError(
                f"{token[:60]!r} is not word{separator}TAG. Tag it, or read it as plain text.",
                line,
                see="input_format",
            )
        forms.append(_ESCAPES.get(form) or form.replace("\\/", "/"))
        tags.append(tag)
    sentence = Sentence.of(forms)
    sentence.set_tags(tags)
    return sentence
