"""COCA, COHA and their kin: running text, and `wlp`, which has a word, lemma and tag a line."""

import re
from collections.abc import Iterator
from functools import partial

from binolex.corpus.inputs.files import TextFile
from binolex.corpus.readers.items import (
    OMISSION,
    Item,
    ReadOptions,
    check_sentence_size,
    make_document,
)
from binolex.corpus.readers.text import line_passages
from binolex.errors import InputError
from binolex.records import Document
from binolex.text.annotation import Sentence
from binolex.text.tagsets import universal_tags

_OPENING = re.compile(r"(?:@@|##)(\d+)(?!\S)")
_BLANKS = re.compile(r"(?<!\S)@(?:\s+@)*(?!\S)")  # words taken out, for copyright's sake
# Paragraphs and headings, and a transcript's speakers and stage directions.
_BREAK = re.compile(
    r"</?[ph]>|(?<!\S)(?:@\([^()]{0,200}\)|\S*@[!(]\S*(?: :)?|##?|voice-over)(?!\S)"
)
_LONGEST_DIRECTION = 12  # tokens
_GENRES = "acad|blog|fic|mag|news|nf|spok|tvm|web"
_NAME = re.compile(rf"(?i)(?:^|_)({_GENRES})(?=[_.])|(?:^|_)(1[89]\d\d|20\d\d)(?=[_.])")
_LABEL = re.compile(r"(?:^|(?<=[.?!] ))(?:[A-Z][A-Z.'-]+ ){1,4}(?:, [^:.?!]{1,60} )?: ")
_FIRST_MARK = re.compile(r'"?(?:@@\d+|##\d{3,})(?![^\s,;"])')


def looks_like_text(file: TextFile) -> bool:
    return any(_FIRST_MARK.match(line) for line in file.first_lines(3)[:2])


def looks_like_wlp(file: TextFile) -> bool:
    rows = [line.rstrip().split("\t") for line in file.first_lines()]
    tokens = [row for row in rows if 3 <= len(row) <= 5 and " " not in row[-3] and not _marker(row)]
    has_ids = all(len(row) > 3 and row[0].isdigit() for row in tokens[1:])
    if len(tokens) < 3 or not (has_ids or any(map(_marker, rows)) or "wlp" in file.name.lower()):
        return False
    tagged = sum(pos != "X" for pos in universal_tags([row[-1] for row in tokens]))
    alike = sum(word[:2].lower() == lemma[:2].lower() for *_, word, lemma, _ in tokens)
    return tagged > len(rows) / 2 and alike > len(rows) / 3


def read_text(file: TextFile, options: ReadOptions) -> Iterator[Item]:
    start = file.first_lines()
    if len(start) > 5 and sum(" " in line for line in start) < len(start) / 10:
        raise InputError(
            "it has COCA's marks and a token a line, but its columns are not word, lemma and tag "
            "with tabs between. Save it so."
        )
    lines: list[str] = []
    has_document, is_spoken = False, "spok" in file.name.lower()
    for line in file.lines():
        if opening := _OPENING.match(line):
            yield from line_passages(lines) if has_document else ()
            yield _document(opening[1], file.name)
            lines, has_document, line = [], True, line[opening.end() :]
        line = _BREAK.sub("\n\n", _BLANKS.sub(OMISSION, line))
        lines.append((_LABEL.sub("\n\n", line) if is_spoken else line) + "\n")
    yield from () if has_document else [_document(file.name, file.name)]
    yield from line_passages(lines)


def read_wlp(file: TextFile, options: ReadOptions) -> Iterator[Item]:
    """Some editions put the text's id, or that and the token's, before the three columns."""
    rows: list[list[str]] = []
    name, in_direction = None, 0
    for number, line in enumerate(file.lines(), 1):
        cells = line.replace("\0", "").rstrip().split("\t")
        if not line.strip() or cells[0].lower() == "textid" or set(line) <= set("-\t "):
            continue
        marker = _marker(cells)
        own = marker or (cells[0] if len(cells) > 3 else name or file.name)
        row = cells[-3:]
        is_break = _BREAK.fullmatch(row[0]) is not None
        if rows and (own != name or is_break or rows[-1][0] in (".", "?", "!")):
            yield partial(_sentence, rows)
            rows = []
        if own != name:
            yield _document(name := own, file.name)
        # A stage direction runs from @( to ), unless blanks have cut it off.
        in_direction = _LONGEST_DIRECTION if row[0] == "@(" else max(in_direction - 1, 0)
        if marker or is_break or in_direction:
            if marker or row[0] == ")":
                in_direction = 0
            continue
        if len(row) < 3:
            raise InputError("the row lacks its word, lemma or tag, between tabs. Mend it.", number)
        if row[0] not in ("@", ""):
            rows.append(row)
        elif row[0] and not (rows and rows[-1][0] == OMISSION.strip()):
            rows.append([OMISSION.strip(), "", "y"])
        check_sentence_size(rows, number)
    yield partial(_sentence, rows)


def _marker(cells: list[str]) -> str | None:
    return next((found[1] for cell in cells[:3] if (found := _OPENING.fullmatch(cell))), None)


def _document(name: str, file_name: str) -> Document:
    """The files are named for their genre and year, as w_fic_2012.txt is."""
    fields = [("genre", a) if a else ("year", b) for a, b in _NAME.findall(file_name)]
    return make_document([*reversed(fields), ("id", name)], file_name)


def _sentence(rows: list[list[str]]) -> Sentence:
    sentence = Sentence.of([word for word, _, _ in rows])
    sentence.lemmas = [lemma or None for _, lemma, _ in rows]
    sentence.set_tags([tag or "X" for *_, tag in rows])
    return sentence
