"""ParlaMint's plain text: a speech a line, after its id and a tab."""

import re
from collections.abc import Iterator

from binolex.corpus.inputs.files import TextFile
from binolex.corpus.readers.items import Item, ReadOptions, make_document
from binolex.text.sentences import passages

_SPEECH = re.compile(r"(ParlaMint-[^\s_]+_(\d{4}-\d\d-\d\d)?\S*)\t")
_COMMENT = re.compile(r"\[\[[^\[\]]*\]\]")


def looks_like(file: TextFile) -> bool:
    return _SPEECH.match(file.head) is not None


def read(file: TextFile, options: ReadOptions) -> Iterator[Item]:
    for line in filter(str.strip, file.lines()):
        speech = _SPEECH.match(line)
        fields = zip(("id", "date"), speech.groups(), strict=True) if speech else ()
        yield make_document(fields, file.name)
        yield from passages([_COMMENT.sub(" ", line[speech.end() if speech else 0 :])])
