"""Knows the annotated formats that have no reader, so that none is taken for prose."""

import re

from binolex.corpus.inputs.files import TextFile
from binolex.errors import InputError
from binolex.text.tagsets import universal_tags

_CONVERT = "Convert it to CoNLL-U, word/TAG or plain text"
_TREES = (".mrg", ".psd", ".ptb", ".tree")
_TREE = re.compile(r"\s*\((?:[A-Z][A-Z\d-]*)? *(?:\(|$)")
_BRACKETS = re.compile(r"\([A-Z][A-Z$.,:=\d-]* +(?:\(|[^\s()]+\))")
_KNOWN_BY_A_LINE = {
    re.compile(r"@(?:UTF8|Begin|Participants:.*)\s*"): (
        "a CHAT transcript, whose codes are not speech. Convert it to text with CLAN's FLO"
    ),
    re.compile(r'(?:File type = )?"ooTextFile"\s*'): "a Praat TextGrid. Export its tier as text",
    re.compile(r"#FORMAT=WebAnno.*|#BOS \d+ .*|#begin document .*"): (
        f"in a column format that has no reader. {_CONVERT}"
    ),
}


def refuse_unreadable(file: TextFile) -> None:
    if kind := _kind(file):
        raise InputError(f"it is {kind}, or choose a reader.", see="input_format")


def _kind(file: TextFile) -> str | None:
    lines = [line[:2000] for line in file.first_lines()]
    for pattern, kind in _KNOWN_BY_A_LINE.items():
        if any(map(pattern.fullmatch, lines[:20])):
            return kind
    start = " ".join(lines)
    brackets = len(_BRACKETS.findall(start))
    opens_a_tree = (
        any(_TREE.match(line) for line in lines[:30]) and brackets > len(start.split()) / 6
    )
    if opens_a_tree or (brackets and file.suffix in _TREES):
        return f"a treebank in Penn's brackets. {_CONVERT}"
    return f"in a column format that has no reader. {_CONVERT}" if _has_columns(lines) else None


def _has_columns(lines: list[str]) -> bool:
    """A token a line: the lines are of one width, and a column has tags or numbers the tokens."""
    rows = [
        line.split("\t" if "\t" in line else None)
        for line in lines
        if not line.startswith(("#", "<", "-DOCSTART-"))
    ]
    widths = [len(row) for row in rows]
    width = max(set(widths), key=widths.count, default=0)
    rows = [row for row in rows if len(row) == width]
    if width < 2 or len(rows) < max(4, 0.9 * len(widths)):
        return False
    first, *others = zip(*rows, strict=True)
    is_numbered = all(map(str.isdigit, first)) and any("_" in column for column in others)
    return is_numbered or max(map(_share_of_tags, others)) > 0.8


def _share_of_tags(cells: tuple[str, ...]) -> float:
    tags = [
        re.fullmatch("O|[BIES]-.+", cell)
        or (pos != "X" and not cell.islower() and not cell.istitle())
        for cell, pos in zip(cells, universal_tags(cells), strict=True)
    ]
    return sum(map(bool, tags)) / len(cells) * any(cell.isupper() for cell in cells)
