"""The C&C parser's grammatical relations, which the paper reads."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from binolex.corpus.inputs.files import TextFile
from binolex.corpus.readers.items import Item, ReadOptions, check_sentence_size
from binolex.errors import InputError
from binolex.records import Document
from binolex.text.annotation import Sentence
from binolex.text.tagsets import universal_tags

_RELATION = re.compile(r"\([a-z_]+\d? .*\S_\d+( \S+)?\)")
_CONJ = re.compile(r"\(conj \S+_(\d{1,9}) \S+_(\d{1,9})\)")


def looks_like(file: TextFile) -> bool:
    lines = [line.strip() for line in file.first_lines() if not line.startswith("#")]
    return bool(lines) and (
        lines[0].startswith("<c> ") or _RELATION.fullmatch(lines[0]) is not None
    )


def read(file: TextFile, options: ReadOptions) -> Iterator[Item]:
    yield Document(file.name)
    relations: list[str] = []
    for number, line in enumerate(map(str.strip, file.lines()), 1):
        if line.startswith("<c>"):
            yield partial(_parse, relations, line, number)
            relations = []
        elif line.startswith("(") and line.endswith(")"):
            relations.append(line)
            check_sentence_size(relations, number)
        elif line and not line.startswith("#"):
            raise InputError("the line is neither a (relation ...) nor <c> words. Mend it.", number)
        elif relations:
            raise _no_words(number - len(relations))
    if relations:
        raise _no_words(number - len(relations) + 1)


def _no_words(line: int) -> InputError:
    return InputError("these relations have no <c> line after them. Is the file cut short?", line)


def _parse(relations: list[str], words: str, line: int) -> Sentence:
    tokens = [token.split("|") for token in words[3:].split()]
    width = min(map(len, tokens), default=3)
    if width < 2 or 2 * sum(len(token) == width for token in tokens) < len(tokens):
        short = next("|".join(token) for token in tokens if len(token) == width)
        raise InputError(f"{short[:60]!r} lacks fields of word|lemma|POS|... Mend it.", line)
    # Extra bars are inside the word and its lemma. Without lemmas the fields are word|POS|supertag.
    has_lemmas = width > 3 or (width == 3 and "X" not in universal_tags([t[-1] for t in tokens]))
    has_lemmas = has_lemmas and (width > 3 or "X" in universal_tags([t[-2] for t in tokens]))
    tags = [token[len(token) - width + 1 + has_lemmas] for token in tokens]
    sizes = [1 + (len(token) - width) // (1 + has_lemmas) for token in tokens]
    sentence = Sentence.of(
        ["|".join(t[:size]) or "|" for t, size in zip(tokens, sizes, strict=True)]
    )
    sentence.set_tags(tags)
    if has_lemmas:
        sentence.lemmas = [token[1] if len(token) == width else None for token in tokens]
    if relations:  # a sentence that the parser gave up on has only its tags
        sentence.joins = _joins(relations, len(tokens), line - len(relations))
    return sentence


def _joins(relations: list[str], words: int, first_line: int) -> dict[int, list[int]]:
    joined = defaultdict(set)
    for line, relation in enumerate(relations, first_line):
        if not relation.startswith("(conj "):
            continue
        match = _CONJ.fullmatch(relation)
        if match is None or max(int(match[1]), int(match[2])) >= words:
            raise InputError(
                f"{relation[:80]} must name two of the sentence's {words} words as form_index, "
                "counted from 0. Mend it.",
                line,
            )
        joined[int(match[1])].add(int(match[2]))
    return {conjunction: sorted(conjuncts) for conjunction, conjuncts in joined.items()}
