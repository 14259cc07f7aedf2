"""TEI and the BNC's XML: running text, or words in <w> with their tags and lemmas."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from binolex.corpus.inputs.files import TextFile
from binolex.corpus.readers.items import (
    OMISSION,
    Item,
    ReadOptions,
    check_sentence_size,
    make_document,
)
from binolex.corpus.readers.tei_header import Header
from binolex.corpus.readers.xml_events import Event, root_name, xml_events
from binolex.errors import InputError
from binolex.text.annotation import Sentence
from binolex.text.sentences import passages
from binolex.text.spelling import is_word, normalise
from binolex.text.tokens import split_tokens

_DOCUMENTS = ("TEI", "TEI.2", "bncDoc")
_BLOCKS = {
    *("s", "p", "ab", "u", "head", "lg", "item", "cell", "div", "sp", "stage", "label"),
    *("salute", "signed", "dateline", "opener", "closer", "trailer", "byline", "epigraph"),
    *("text", "wtext", "stext"),
}
_TOKENS = ("w", "pc", "c")
_NOT_TEXT = {
    *("teiHeader", "standOff", "facsimile", "del", "fw", "figDesc", "desc", "rdg"),
    *("speaker", "castList", "titlePage", "gap", "trunc", "linkGrp"),
}
_OTHER_READINGS = {"sic", "orig", "abbr"}  # inside <choice>
_SPOKEN = {"sp", "prologue"}  # which may stand in the front matter
_TRANSCRIPTS = {"debateSection", "commentSection"}  # ParlaMint's, whose notes are the clerk's
_JOIN, _LOST, _MISSING = "\0", "\1", "\2"  # lost letters, and a loss of no stated size
# A word goes whole if any of its letters is lost. EarlyPrint writes a dot for each.
_DAMAGED_WORD = re.compile(rf"(?<!\w)\w*+(?:[{_LOST}●]\w*+)++|〈[◊…]+〉")
_UNIVERSAL_TAG = re.compile(r"UPosTag=(\w+)")


class _Token(NamedTuple):
    form: str
    tag: str | None = None
    lemma: str | None = None
    join: str = "no"


def looks_like(file: TextFile) -> bool:
    return root_name(file) in (*_DOCUMENTS, "teiCorpus")


def read(file: TextFile, options: ReadOptions) -> Iterator[Item]:
    if not looks_like(file):
        if "www.tei-c.org/ns" in file.head[:2000]:  # a list of speakers, or a taxonomy
            return
        raise InputError(
            f"it is XML with the root <{root_name(file)}>, not TEI, BNC or MediaWiki. "
            "Convert it, or choose a reader.",
            see="input_format",
        )
    reader = _Reader(file.name, options.stage_directions)
    for event in xml_events(file):
        yield from reader.take(event)


class _Reader:
    def __init__(self, name: str, stage_directions: bool) -> None:
        self._name = name
        self._not_text = _NOT_TEXT if stage_directions else {*_NOT_TEXT, "stage"}
        self._open: list[Event] = []
        self._depths: Counter[str] = Counter()  # of the open elements, by name and by type
        self._hidden_from: int | None = None
        self._header: Header | None = None  # of a document that has not been yielded
        self._held: list[str | _Token] = []
        self._outer: list[list[str | _Token]] = []  # what notes have interrupted
        self._word: tuple[int, dict[str, str], int] | None = None
        self._unclear_from = 0
        self._chosen: Event | None = None  # the latest <choice> that has had its reading

    def take(self, event: Event) -> Iterator[Item]:
        kind, value, attributes = event
        if kind == "start":
            if self._hidden_from is None and self._hides(value):
                self._hidden_from = len(self._open) + 1
                self._mark_loss(value, attributes)
            self._open.append(event)
            self._count(event, 1)
        if self._hidden_from is not None or self._is_front_matter():
            if self._header:
                self._header.take(event, self._open)
        elif kind == "text":
            self._held += [value] if self._open[-1].value != "choice" else []
        elif kind == "start":
            yield from self._start(value, attributes)
        else:
            yield from self._end(value)
        if kind == "end":
            self._hidden_from = None if self._hidden_from == len(self._open) else self._hidden_from
            self._count(self._open.pop(), -1)

    def _count(self, element: Event, step: int) -> None:
        self._depths[element.value] += step
        if element.value == "div":
            self._depths[element.attributes.get("type", "")] += step

    def _inside(self, names: set[str]) -> bool:
        return any(self._depths[name] for name in names)

    def _is_front_matter(self) -> bool:
        return self._depths["front"] > 0 and not self._inside(_SPOKEN)

    def _hides(self, name: str) -> bool:
        if self._open and self._open[-1].value == "choice":  # the first fit reading is the text
            is_other = name in _OTHER_READINGS or self._chosen is self._open[-1]
            self._chosen = self._chosen if is_other else self._open[-1]
            return is_other
        if name in ("note", "head"):
            return self._inside(_TRANSCRIPTS) or self._inside({"u", "sp"})
        return name in self._not_text

    def _mark_loss(self, name: str, attributes: dict[str, str]) -> None:
        extent = attributes.get("unit", "") + attributes.get("extent", "")
        if name == "gap" and re.search("letter|char", extent):
            self._held.append(_LOST)
        elif name in ("gap", "trunc"):
            self._held.append(OMISSION if extent or name == "trunc" else _MISSING)
        elif name == "stage":
            self._held.append(" ")

    def _start(self, name: str, attributes: dict[str, str]) -> Iterator[Item]:
        if name in _DOCUMENTS:
            self._header = Header(attributes.get("xml:id") or attributes.get("id") or self._name)
        elif name in _TOKENS and self._word is None:
            self._word = (len(self._open), attributes, len(self._held))
        elif name in _BLOCKS:
            yield from self._flush()
        elif name == "note" and self._word is None:
            self._outer.append(self._held)
            self._held = []
        elif name == "unclear":
            self._unclear_from = len(self._held)
        elif name in ("pause", "vocal", "kinesic", "incident", "bibl"):
            self._held.append(" ")
        elif name in ("lb", "pb", "l"):
            self._held.append(_JOIN if attributes.get("break") == "no" else "\n")

    def _end(self, name: str) -> Iterator[Item]:
        if self._word and self._word[0] == len(self._open):
            _, given, start = self._word
            token = _token(name, given, _running_text(self._held[start:]))
            self._held[start:], self._word = [token] if token.form else [" "], None
            check_sentence_size(self._held, None)
            if token.form in (".", "?", "!") and not self._depths["s"]:
                yield from self._flush()
        elif name == "unclear" and len(self._held) == self._unclear_from:
            self._held.append(_MISSING)
        elif self._word is None and (name in _BLOCKS or name in (*_DOCUMENTS, "note", "prologue")):
            yield from self._flush()
            self._held = self._outer.pop() if name == "note" else []

    def _flush(self) -> Iterator[Item]:
        held, self._held = self._held, []
        in_tokens = any(isinstance(piece, _Token) for piece in held)
        if not in_tokens and not (text := _running_text(held)).replace("…", "").strip():
            return
        if self._header:
            yield make_document(self._header.fields().items(), self._name)
            self._header = None
        yield from [partial(_sentence, held)] if in_tokens else passages([text])


def _token(element: str, given: dict[str, str], text: str) -> _Token:
    if OMISSION in text:
        return _Token(OMISSION.strip(), ".")
    universal = _UNIVERSAL_TAG.search(given.get("msd", ""))
    tag = universal[1] if universal else given.get("c5") or given.get("pos") or given.get("type")
    # In the BNC the space after a word is inside it.
    join = given.get("join") or ("right" if "c5" in given and text == text.rstrip() else "no")
    form, lemmas = " ".join(text.split()), (given.get("hw") or given.get("lemma") or "").split("|")
    # Of alternatives, as in "loved|love", the one that is not just the form again.
    lemma = min(lemmas, key=lambda lemma: lemma == form.lower()) or None
    return _Token(form, tag if element == "w" else ".", lemma, join)


def _running_text(pieces: list[str | _Token]) -> str:
    text = "".join(piece for piece in pieces if isinstance(piece, str))
    text = re.sub(rf"-?(?<!\s)\s*+{_JOIN}\s*", "", re.sub(r"\n\s+", "\n", text))
    if _MISSING in text:
        text = re.sub(rf"(?<=\w){_MISSING}(?=\w)", _LOST, text).replace(_MISSING, OMISSION)
    return (
        _DAMAGED_WORD.sub(OMISSION, text) if any(mark in text for mark in f"{_LOST}●〈") else text
    )


def _sentence(pieces: list[str | _Token]) -> Sentence:
    tokens: list[_Token] = []
    for piece in pieces:
        if not isinstance(piece, str):
            tokens.append(piece)
        elif piece.strip():
            forms = split_tokens(normalise(re.sub(f"[{_LOST}{_MISSING}]", OMISSION, piece)))
            tokens += (_Token(form, None if is_word(form) else ".") for form in forms)
    joins = [*(token.join for token in tokens), "no"]
    spaces = [a not in ("right", "both") and b not in ("left", "both") for a, b in pairwise(joins)]
    sentence = Sentence.of([token.form for token in tokens], spaces)
    if any(token.tag not in (None, ".") for token in tokens):
        sentence.set_tags([(token.tag or "X").split(" ")[0] for token in tokens])
    sentence.lemmas = [token.lemma for token in tokens]
    return sentence
