"""COCA, COHA and their kin: running text, and `wlp`, which has a word, lemma and tag a line."""

import re
from collections.abc import Iterator
from functools import partial

from binolex.corpus.inputs.files import TextFile
from binolex.corpus.readers.items import GAP, Item, ReadOptions, check_sentence_size, make_document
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
_GENRES = "acad|blog|fic|mag|news|nf|spok|tvm|web"
_NAME = re.compile(rf"(?i)(?:^|_)({_GENRES})(?=[_.])|(?:^|_)(1[89]\d\d|20\d\d)(?=[_.])")
_CLAWS_TAG = re.compile(r"[a-z]{1,5}[0-9]{0,3}[a-z]?[@%]?(?:_\S+)?|\W+")


def looks_like_text(file: TextFile) -> bool:
    return any(_OPENING.match(line) for line in file.first_lines(3)[:2])


def looks_like_wlp(file: TextFile) -> bool:
    rows = [line.rstrip().split("\t") for line in file.first_lines()]
    tokens = [row for row in rows if len(row) >= 3 and not _marker(row)]
    is_marked = any(map(_marker, rows)) or all(row[0].isdigit() for row in tokens[1:])
    tagged = sum(len(row) <= 5 and bool(_CLAWS_TAG.fullmatch(row[-1])) for row in tokens)
    return (is_marked or "wlp" in file.name.lower()) and tagged > max(len(rows) / 2, 2)


def read_text(file: TextFile, options: ReadOptions) -> Iterator[Item]:
    lines: list[str] = []
    has_document = False
    for line in file.lines():
        if opening := _OPENING.match(line):
            yield from line_passages(lines) if has_document else ()
            yield _document(opening[1], file.name)
            lines, has_document, line = [], True, line[opening.end() :]
        lines.append(_BREAK.sub("\n\n", _BLANKS.sub(GAP, line)) + "\n")
    yield from () if has_document else [_document(file.name, file.name)]
    yield from line_passages(lines)


def read_wlp(file: TextFile, options: ReadOptions) -> Iterator[Item]:
    """Some editions put the text's id, or that and the token's, before the three columns."""
    rows: list[list[str]] = []
    name = None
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
        if marker or is_break:
            continue
        if len(row) < 3:
            raise InputError("the row lacks its word, lemma or tag, between tabs. Mend it.", number)
        if row[0] not in ("@", ""):
            rows.append(row)
        elif row[0] and not (rows and rows[-1][0] == GAP.strip()):
            rows.append([GAP.strip(), "", "y"])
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
    sentence.tags = [tag or "X" for *_, tag in rows]
    sentence.pos = universal_tags(sentence.tags)
    return sentence
