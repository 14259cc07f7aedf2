"""ParlaMint's plain text: a speech a line, after its id and a tab."""

import re
from collections.abc import Iterator

from binolex.corpus.inputs.files import TextFile
from binolex.corpus.readers import delimited
from binolex.corpus.readers.items import Item, ReadOptions, make_document
from binolex.errors import InputError
from binolex.text.sentences import passages

_SPEECH = re.compile(r"(ParlaMint-[^\s_]+_(\d{4}-\d\d-\d\d)?\S*)\t")
_ID_CELL = re.compile(r'(?i)(?:^|\t)[ "]*ParlaMint[- ][^\s_]+_[^\s,;]+ *(?:[\t,;]|$)')
_COMMENT = re.compile(r"\[\[[^\[\]]*\]\]")


def looks_like(file: TextFile) -> bool:
    """Also one that has been rearranged, so that it is refused and not taken for prose."""
    has_ids = any(_ID_CELL.search(line[:100_000]) for line in file.first_lines(10))
    return has_ids and not delimited.looks_like(file)


def read(file: TextFile, options: ReadOptions) -> Iterator[Item]:
    for number, line in enumerate(file.lines(), 1):
        if not line.strip(" \t\x1a"):
            continue
        speech = _SPEECH.match(line)
        if speech is None or "\t" in line[speech.end() :].strip():
            raise InputError(
                "in ParlaMint's text a line is a speech's id, one tab and the speech. Mend it.",
                number,
            )
        yield make_document(zip(("id", "date"), speech.groups(), strict=True), file.name)
        yield from passages([_COMMENT.sub(" ", line[speech.end() :])])
