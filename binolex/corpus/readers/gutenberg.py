"""Leaves out Project Gutenberg's header, credits and licence."""

import re
from collections.abc import Iterable, Iterator

_NAME = r"(?:THE |THIS )?(?:COPYRIGHTED )?PROJECT GUTENBERG"
_START = re.compile(rf"(?im)^\s*(?:\*{{3}} ?START OF {_NAME}|\*END\*? ?THE SMALL PRINT)")
_END = re.compile(rf"(?i)\s*(?:\*{{3}} ?END OF {_NAME}|End of {_NAME}(?:['’]s| E-?(?:text|book)))")
_CREDIT = re.compile(r"(?i)\s*(?:Produced|E-?text prepared|Transcribed) (?:by|from)\b")
HEADER_FIELD = re.compile(r"(?m)^(Title|Author|Translator|Language): +(.+)")
# Footnote marks, page numbers and the places of pictures.
_NOTE_MARK = re.compile(r"(?<=\S)\[\d{1,4}\]|\[(?:P(?:age|g)\.? ?\w{1,6}|Illustration)\]")
_HEADER_CHARACTERS = 50_000


def header_fields(head: str) -> list[tuple[str, str]] | None:
    """The book's title and author, or None when the text is not from Project Gutenberg."""
    start = _START.search(re.sub(r"\n\s+", "\n", head[:_HEADER_CHARACTERS]))
    return HEADER_FIELD.findall(start.string[: start.start()]) if start else None


def book_lines(lines: Iterable[str]) -> Iterator[str]:
    """The lines between the markers, for each book if several were joined in one file."""
    inside = at_start = skipping = False
    for line in lines:
        if _START.match(line):
            inside = at_start = True
            skipping = line.lstrip().startswith("***") and not line.rstrip().endswith("*")
            yield "\n"
        elif inside and _END.match(line):
            inside = False
        elif inside and not line.strip():
            skipping = False
            yield "\n"
        elif inside and skipping:  # the rest of a wrapped marker, or of the credit
            skipping = not line.rstrip().endswith("***")
        elif inside:
            skipping = at_start and _CREDIT.match(line) is not None
            at_start = False
            if not skipping:
                yield f"{_NOTE_MARK.sub('', line) if '[' in line else line}\n"
