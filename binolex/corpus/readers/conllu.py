"""CoNLL-U, from Universal Dependencies 1 or 2, and CoNLL-U Plus."""

import re
from collections.abc import Iterator
from functools import partial

from binolex.corpus.inputs.files import TextFile
from binolex.corpus.readers.items import Item, ReadOptions, line_groups, make_document
from binolex.errors import InputError
from binolex.text.annotation import Sentence, clean_forms, joins, modified
from binolex.text.tagsets import universal_tags

COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
_NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:[ _]id)?\s*=?\s*(.*)")
_METADATA = re.compile(r"#\s*meta::([^=]+)=(.*)")
_OWN_COLUMNS = re.compile(r"#\s*global\.columns\s*=(.*)")
_RANGE = re.compile(r"\d{1,9}-(\d{1,9})")
_EMPTY_NODE = re.compile(r"\d+\.\d+")


def looks_like(file: TextFile) -> bool:
    row = next((line for line in file.first_lines() if not line.startswith("#")), "")
    has_ten = re.match(r"(?:1|1-\d|0\.1)\t", row) is not None and row.count("\t") == 9
    return has_ten or _OWN_COLUMNS.match(file.head) is not None


def read(file: TextFile, options: ReadOptions) -> Iterator[Item]:
    own = _OWN_COLUMNS.match(file.head)
    columns = tuple(own[1].upper().split()) if own else COLUMNS
    if not {"ID", "FORM"} <= set(columns):
        raise InputError("global.columns must name the columns ID and FORM.", 1)
    comments: list[str] = []
    started = False
    for first_line, lines in line_groups(file):
        start = next((n for n, line in enumerate(lines) if not line.startswith("#")), len(lines))
        comments += lines[:start]
        if start == len(lines):
            continue
        # Metadata may come before or after `newdoc`, so the whole block is read first.
        names = [match[1] for line in comments if (match := _NEW_DOCUMENT.match(line))]
        if names or not started:
            fields = [(m[1], m[2]) for line in comments if (m := _METADATA.match(line))]
            yield make_document([*fields, *(("id", name) for name in names)], file.name)
        comments, started = [], True
        yield partial(_parse, lines[start:], first_line + start, columns)


def _parse(lines: list[str], first_line: int, columns: tuple[str, ...]) -> Sentence:
    rows: list[list[str]] = []
    numbers: list[int] = []
    surfaces: dict[int, list[str]] = {}  # multiword tokens, by the position of their first word
    for number, line in enumerate(lines, first_line):
        row = _fields(line, number, columns)
        if row[0] == str(len(rows) + 1):
            rows.append(row)
            numbers.append(number)
        elif _RANGE.fullmatch(row[0]):
            surfaces[len(rows)] = row
        elif not _EMPTY_NODE.fullmatch(row[0]):
            raise InputError(
                f"the ID is {row[0][:20]!r} where {len(rows) + 1} is due. "
                "Check for a lost row, or a lost blank line between sentences.",
                number,
            )
    sentence = _spell(rows, surfaces)
    sentence.lemmas = [None if row[2] == "_" else row[2] for row in rows]
    if any(row[3] != "_" or row[4] != "_" for row in rows):
        sentence.pos = universal_tags([_tag(row[3], row[4]) for row in rows])
        sentence.tags = [_tag(row[4], row[3]) for row in rows]
    if any(row[6] != "_" for row in rows) and any(row[7] != "_" for row in rows):
        heads = [_head(row[6], len(rows), line) for row, line in zip(rows, numbers, strict=True)]
        relations = [row[7] for row in rows]
        sentence.joins, sentence.modified = joins(heads, relations), modified(heads, relations)
    return sentence


def _fields(line: str, number: int, columns: tuple[str, ...]) -> list[str]:
    row = line.rstrip().split("\t")
    if len(row) != len(columns) or not all(row):
        raise InputError(
            f"the row has {sum(map(bool, row))} of the {len(columns)} fields that are due, "
            "separated by tabs. Mend the row; a token that is a line break can split one in two.",
            number,
        )
    if columns == COLUMNS:
        return row
    named = dict(zip(columns, row, strict=True))
    return [named.get(column, "_") for column in COLUMNS]


def _tag(preferred: str, other: str) -> str:
    return preferred if preferred != "_" else other if other != "_" else "X"


def _head(field: str, words: int, line: int) -> int:
    if not (field.isdecimal() and len(field) < 10 and int(field) <= words):
        raise InputError(
            f"the HEAD is {field[:20]!r}, but must be a number from 0 to {words}. Mend the row.",
            line,
        )
    return int(field) - 1


def _spell(rows: list[list[str]], surfaces: dict[int, list[str]]) -> Sentence:
    """The text as it was written, so "zum" and not its words "zu dem"."""
    forms = clean_forms([row[1] for row in rows])
    text = ""
    starts: list[int] = []
    while (position := len(starts)) < len(rows):
        row = surfaces.get(position, rows[position])
        last = int(row[0].rpartition("-")[2])
        words = forms[position : max(last, position + 1)]
        surface = clean_forms([row[1]])[0] if position in surfaces else words[0]
        divisible, offset = "".join(words) == surface, len(text)
        for word in words:
            starts.append(offset)
            offset += len(word) if divisible else 0
        text += surface if "SpaceAfter=No" in row[9].split("|") else f"{surface} "
    return Sentence(text.rstrip(" "), forms, starts)
