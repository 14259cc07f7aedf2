"""Vertical text, as CWB, Sketch Engine and TreeTagger write it: a token a line."""

import html
import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from binolex.corpus.inputs.files import TextFile
from binolex.corpus.readers.items import Item, ReadOptions, check_sentence_size, make_document
from binolex.errors import InputError
from binolex.records import Document
from binolex.text.annotation import Sentence
from binolex.text.tagsets import universal_tags

_ELEMENT = re.compile(r"<(/?)([A-Za-z_][\w:.-]*)((?:\s[^\t]*?)?)/?>|<[?!][^\t]*>")
_ATTRIBUTE = re.compile(r"""(?<![\w:.-])([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_DOCUMENTS = {"doc", "document", "text", "story", "article", "file", "speech"}
_BOUNDARIES = {"s", "sentence", "p", "u", "head", "div", "l", "item", "chapter", *_DOCUMENTS}
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|#\w+);")
_LEMPOS = re.compile(r"(?<=.)-[a-z]$")
_GLUE, _GAP = "", "\t"
_COLUMN_NAMES = {
    "word": "word",
    "form": "word",
    "tag": "tag",
    "pos": "tag",
    "lemma": "lemma",
    "lempos": "lemma",
}


class Layout(NamedTuple):
    word: int
    tag: int | None
    lemma: int | None
    lempos: bool  # lemmas end in a letter for the part of speech, as in cup-n


def looks_like(file: TextFile) -> bool:
    rows = _sample(file)
    if len(rows) < 2 or sum(map(_has_prose, rows)) > len(rows) / 10:
        return False
    marked = any(line.strip() in ("<s>", "</s>") for line in file.first_lines())
    width = min(map(len, rows))
    return marked or (width > 1 and max(_tag_share(rows, column) for column in range(width)) > 0.6)


def read(file: TextFile, options: ReadOptions) -> Iterator[Item]:
    layout = _layout(_sample(file), options.columns)
    marks_sentences = re.search(r"(?m)^<(?:s|sentence)[ >]", file.head) is not None
    document: Document | None = Document(file.name)
    rows: list[tuple[int, str]] = []
    not_said = {"speaker", "gap"} if options.stage_directions else {"speaker", "gap", "stage"}
    if "<speech " in file.head:  # ParlaMint, whose notes and headings are the clerk's
        not_said |= {"note", "head"}
    is_hidden = False
    enclosing: dict[str, list[tuple[str, str]]] = {}  # the attributes of each open element
    for number, line in enumerate(map(str.rstrip, file.lines()), 1):
        element = _ELEMENT.fullmatch(line.lstrip()) if "<" in line else None
        name = (element[2] or "").lower() if element else ""
        if name in not_said and element and not line.endswith("/>"):
            # <speaker name="Al"> is around a turn, and a plain <speaker> around its label.
            is_hidden = not (element[1] or (name == "speaker" and element[3].strip()))
        if name in ("gap", "unclear") and element and not element[1]:
            rows.append((number, _GAP))
        elif not is_hidden and (name == "g" or (line and not element)):
            rows.append((number, _GLUE if element else line))
            check_sentence_size(rows, rows[0][0])
        stops = not marks_sentences and (not line or line.partition("\t")[0] in (".", "?", "!"))
        if rows and (name in _BOUNDARIES or stops):
            yield from [document] if document else ()
            yield partial(_parse, rows, layout)
            document, rows = None, []
        if element and name in _DOCUMENTS:
            enclosing.pop(name, None)
            if not element[1]:
                attributes = _ATTRIBUTE.finditer(line)
                enclosing[name] = [(m[1], html.unescape(m[2] or m[3] or "")) for m in attributes]
                document = _document(enclosing.values(), file.name)
    yield from [document] if document and rows else ()
    yield partial(_parse, rows, layout)


def _document(levels: Iterable[list[tuple[str, str]]], file_name: str) -> Document:
    document = Document(file_name)
    for fields in levels:
        dated = [("date", value) for key, value in fields if key == "from" and "-" in value]
        document = make_document([*document.metadata.items(), *dated, *fields], document.name)
    return document


def _has_prose(row: list[str]) -> bool:
    return " " in row[0] or any(cell.count(" ") > 2 and "=" not in cell for cell in row)


def _sample(file: TextFile) -> list[list[str]]:
    lines = (line.strip() for line in file.first_lines(500))
    return [line.split("\t") for line in lines if not _ELEMENT.fullmatch(line)]


def _tag_share(rows: list[list[str]], column: int) -> float:
    cells = [row[column] for row in rows if len(row) > column]
    # Tags are in capitals or not, but a text's words are never all in capitals.
    known = [
        pos != "X" or cell.isupper() for cell, pos in zip(cells, universal_tags(cells), strict=True)
    ]
    return sum(known) / max(len(cells), 1)


def _lemma_share(rows: list[list[str]], word: int, column: int) -> float:
    pairs = [(row[word], row[column]) for row in rows if len(row) > max(word, column)]
    alike = [b == "<unknown>" or a[:2].lower() == b[:2].lower() for a, b in pairs if a.isalpha()]
    return sum(alike) / max(len(alike), 1)


def _only_changes_case(rows: list[list[str]], column: int) -> bool:
    return all(row[0].lower() == row[column].lower() for row in rows if len(row) > column)


def _layout(rows: list[list[str]], stated: str | None) -> Layout:
    """Unless the user names the columns, the lemma is the one that resembles the word."""
    width = max(map(len, rows), default=1)
    if stated:
        names = [_COLUMN_NAMES.get(name.strip().lower()) for name in stated.split(",")]
        word, tag, lemma = (
            names.index(n) if n in names else None for n in ("word", "tag", "lemma")
        )
    else:
        word, others = 0, range(1, width)
        alike = [column for column in others if _lemma_share(rows, 0, column) > 0.5]
        lemma = min(alike, key=partial(_only_changes_case, rows), default=None)
        rest = [column for column in others if column not in alike]
        tag = max(rest, key=lambda column: _tag_share(rows, column) > 0.6, default=None)
    if word is None or _contradicts(rows, word, tag, lemma):
        raise InputError(
            f"its columns are not in the order {stated or 'word,tag,lemma'}: a row is "
            f"{' '.join(rows[0]) if rows else ''!r:.80}. Give their order.",
            see="columns",
        )
    lemmas = [row[lemma] for row in rows if lemma is not None and len(row) > lemma]
    return Layout(word, tag, lemma, sum(map(bool, map(_LEMPOS.search, lemmas))) > len(lemmas) / 2)


def _contradicts(rows: list[list[str]], word: int, tag: int | None, lemma: int | None) -> bool:
    if len(rows) > 2 and all(row[word].isdigit() for row in rows if len(row) > word):
        return True  # they number the tokens, as in CoNLL
    if tag is not None and (
        _lemma_share(rows, word, tag) > 0.5
        or _tag_share(rows, word) > max(0.9, _tag_share(rows, tag))
    ):
        return True
    return lemma is not None and len(rows) > 3 and _lemma_share(rows, word, lemma) < 0.3


def _parse(lines: list[tuple[int, str]], layout: Layout) -> Sentence:
    rows = []
    spaces: list[bool] = []
    needed = max(layout.word, layout.tag or 0, layout.lemma or 0) + 1
    for number, line in lines:
        if line == _GLUE:
            spaces[-1:] = [False] * bool(spaces)
            continue
        row = [
            _ENTITY.sub(lambda m: html.unescape(m[0]), cell.strip()) for cell in line.split("\t")
        ]
        if line == _GAP:
            row = ["…"] * needed
        if len(row) < needed or not row[layout.word]:
            raise InputError(
                f"the row has {len(row)} of the {needed} columns that the others have, "
                "separated by tabs. Mend it.",
                number,
            )
        rows.append(row)
        spaces.append(True)
    sentence = Sentence.of([row[layout.word] for row in rows], spaces)
    if layout.tag is not None:
        sentence.set_tags([row[layout.tag].partition(";")[0] or "X" for row in rows])
    if layout.lemma is not None:
        sentence.lemmas = [_lemma(row[layout.lemma], layout.lempos) for row in rows]
    return sentence


def _lemma(cell: str, lempos: bool) -> str | None:
    """TreeTagger writes <unknown>, placeholders such as @card@, and alternatives."""
    lemma = _LEMPOS.sub("", cell) if lempos else cell
    return None if lemma[:1] in "<@_" else re.split("[|;]", lemma)[0]
