"""TEI and the BNC's XML: running text, or words in <w> with their tags and lemmas."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from binolex.corpus.inputs.files import TextFile
from binolex.corpus.readers.items import Item, ReadOptions, check_sentence_size, make_document
from binolex.corpus.readers.xml_events import Event, root_name, xml_events
from binolex.errors import InputError
from binolex.text.annotation import Sentence
from binolex.text.sentences import passages
from binolex.text.spelling import normalise
from binolex.text.tagsets import universal_tags
from binolex.text.tokens import split_tokens

_DOCUMENTS = ("TEI", "TEI.2", "bncDoc")
_BLOCKS = {
    "s",
    "p",
    "ab",
    "u",
    "head",
    "lg",
    "item",
    "cell",
    "div",
    "sp",
    "speaker",
    "stage",
    "label",
    "text",
    "wtext",
    "stext",
}
_TOKENS = ("w", "pc", "c")
_NOT_TEXT = {"teiHeader", "del", "fw", "figDesc", "desc", "rdg", "facsimile", "standOff"}
_OTHER_READINGS = {"sic", "orig", "abbr"}  # inside <choice>
_HEADER_FIELDS = ("title", "author", "date", "creation")
_NOT_NAMES = {"affiliation", "email", "idno", "note"}
_JOIN = "\0"


class _Token(NamedTuple):
    form: str
    tag: str | None = None
    lemma: str | None = None
    join: str = "no"


def looks_like(file: TextFile) -> bool:
    return root_name(file) in (*_DOCUMENTS, "teiCorpus")


def read(file: TextFile, options: ReadOptions) -> Iterator[Item]:
    if not looks_like(file):
        raise InputError(
            f"it is XML with the root <{root_name(file)}>, not TEI, BNC or MediaWiki. "
            "Convert it, or choose a reader.",
            see="input_format",
        )
    reader = _Reader(file.name)
    for event in xml_events(file):
        yield from reader.take(event)


class _Reader:
    def __init__(self, name: str) -> None:
        self._name = name
        self._open: list[str] = []
        self._hidden_from: int | None = None
        self._fields: dict[str, str] | None = None  # of a document that has not been yielded
        self._name_parts: list[str] = []  # of the title or author that is being read
        self._held: list[str | _Token] = []
        self._outer: list[list[str | _Token]] = []  # what notes have interrupted
        self._word: tuple[int, dict[str, str], int] | None = None

    def take(self, event: Event) -> Iterator[Item]:
        name = event.value
        if event.kind == "start":
            in_choice = self._open[-1:] == ["choice"]
            self._open.append(name)
            if self._hidden_from is None and (
                name in _NOT_TEXT or (in_choice and name in _OTHER_READINGS)
            ):
                self._hidden_from = len(self._open)
        if self._hidden_from is not None:
            self._read_header(event)
        elif event.kind == "text":
            self._held += [name] if self._open[-1:] != ["choice"] else []
        elif event.kind == "start":
            yield from self._start(name, event.attributes)
        else:
            yield from self._end(name)
        if event.kind == "end":
            self._hidden_from = None if self._hidden_from == len(self._open) else self._hidden_from
            self._open.pop()

    def _read_header(self, event: Event) -> None:
        field = next((name for name in reversed(self._open) if name in _HEADER_FIELDS), None)
        if self._fields is None or field is None or "teiHeader" not in self._open:
            return
        text = event.value if event.kind == "text" else " ".join(event.attributes.values())
        if field in ("title", "author"):
            if event.kind == "text" and not _NOT_NAMES.intersection(self._open):
                self._name_parts.append(text)
            elif event.kind == "end" and event.value == field:
                if name := " ".join("".join(self._name_parts).split()):
                    self._fields.setdefault(field, name)
                self._name_parts.clear()
            elif event.value in ("forename", "surname") and event.kind == "start":
                self._name_parts.append(" ")
        elif {"sourceDesc", "creation"} & set(self._open) and (
            year := re.search(r"\b[12]\d{3}\b", text)
        ):
            self._fields.setdefault("year", year[0])  # the text's date, not the edition's

    def _start(self, name: str, attributes: dict[str, str]) -> Iterator[Item]:
        if name in _DOCUMENTS:
            self._fields = {"id": attributes.get("xml:id") or attributes.get("id") or self._name}
        elif name in _TOKENS and self._word is None:
            self._word = (len(self._open), attributes, len(self._held))
        elif name in _BLOCKS:
            yield from self._flush()
        elif name == "note" and self._word is None:
            self._outer.append(self._held)
            self._held = []
        elif name == "gap":
            self._held.append(" … ")  # the words on its two sides are not neighbours
        elif name in ("lb", "pb", "l"):
            self._held.append(_JOIN if attributes.get("break") == "no" else "\n")

    def _end(self, name: str) -> Iterator[Item]:
        if self._word and self._word[0] == len(self._open):
            _, given, start = self._word
            text = _running_text(self._held[start:])
            tag = given.get("c5") or given.get("pos") or given.get("type") if name == "w" else "."
            # In the BNC the space after a word is inside it.
            join = given.get("join") or (
                "right" if "c5" in given and text == text.rstrip() else "no"
            )
            token = _Token(" ".join(text.split()), tag, given.get("hw") or given.get("lemma"), join)
            self._held[start:], self._word = [token] if token.form else [" "], None
            check_sentence_size(self._held, None)
            if token.form in (".", "?", "!") and "s" not in self._open:
                yield from self._flush()
        elif self._word is None and (name in _BLOCKS or name in (*_DOCUMENTS, "note")):
            yield from self._flush()
            self._held = self._outer.pop() if name == "note" else []

    def _flush(self) -> Iterator[Item]:
        held, self._held = self._held, []
        in_tokens = any(isinstance(piece, _Token) for piece in held)
        if not in_tokens and not (text := _running_text(held)).strip():
            return
        if self._fields is not None:
            yield make_document(self._fields.items(), self._name)
            self._fields = None
        yield from [partial(_sentence, held)] if in_tokens else passages([text])


def _running_text(pieces: list[str | _Token]) -> str:
    text = "".join(piece for piece in pieces if isinstance(piece, str))
    return re.sub(rf"-?(?<!\s)\s*+{_JOIN}\s*", "", re.sub(r"\n\s+", "\n", text))


def _sentence(pieces: list[str | _Token]) -> Sentence:
    tokens: list[_Token] = []
    for piece in pieces:
        tokens += map(_Token, split_tokens(normalise(piece))) if isinstance(piece, str) else [piece]
    joins = [*(token.join for token in tokens), "no"]
    spaces = [a not in ("right", "both") and b not in ("left", "both") for a, b in pairwise(joins)]
    sentence = Sentence.of([token.form for token in tokens], spaces)
    if any(token.tag not in (None, ".") for token in tokens):
        sentence.tags = [(token.tag or "X").split(" ")[0] for token in tokens]
        sentence.pos = universal_tags(sentence.tags)
    sentence.lemmas = [token.lemma for token in tokens]
    return sentence
