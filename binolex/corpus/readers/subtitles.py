"""SubRip, WebVTT and SubStation subtitles: what is said, running on from cue to cue."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from binolex.corpus.inputs.files import TextFile
from binolex.corpus.readers.items import Item, ReadOptions
from binolex.corpus.readers.text import line_passages
from binolex.errors import InputError
from binolex.records import Document

_START = re.compile(r"\s*(?:WEBVTT|\[Script Info\]|(?:\d+\s+)?[\d:]+[,.]\d+ *--> *[\d:]+)")
_SOUND = re.compile(r"\[[^\[\]]*\]|\([^()]*\)|[♪♫]")
_LABEL = re.compile(r"(?m)^[-–> ]*([A-Z][\w.'-]*(?: [A-Z\d][\w.'-]*)?):(?!\S)")
_NEW_SPEAKER = re.compile(r"(?m)^ *[-–] *|>> *")
_VOICE_TAG = re.compile(r"<v(?:\.[^\s<>]*)?\s+([^<>]*)>")
_VOICE = re.compile("\ue000(.*?)\ue001")  # which pysubs2 keeps, as it does not a tag
_VTT_BLOCK = re.compile(r"(?<=\n\n)(?:(?:NOTE|STYLE|REGION)\b.*(?:\n.+)*|.+\n(?=.*-->))|<[\d:.]+>")
_MOST_ROLLED_LINES = 15  # the rows of a screen, in CEA-608
_PAUSE_MILLISECONDS = 5000  # after which a sentence is taken to have ended


def looks_like(file: TextFile) -> bool:
    return _START.match(file.head) is not None


def read(file: TextFile, options: ReadOptions) -> Iterator[Item]:
    yield Document(file.name)
    yield from line_passages(_said(file.whole().lstrip(), options.stage_directions))


def _said(source: str, with_sounds: bool) -> Iterator[str]:
    import pysubs2

    if source.startswith("WEBVTT"):  # pysubs2 would take its comments and the names of its cues
        source = _VTT_BLOCK.sub("", source)
    source = _VOICE_TAG.sub("\ue000\\1\ue001", source)
    try:
        cues = pysubs2.SSAFile.from_string(source, fps=25) if source else []
    except (pysubs2.Pysubs2Error, ValueError) as error:
        raise InputError(
            "it is not subtitles in SubRip, WebVTT or SubStation. Choose a reader.",
            see="input_format",
        ) from error
    spoken = [cue for cue in cues if cue.is_text]
    texts = [html.unescape(cue.plaintext) for cue in spoken]
    labels = Counter(label for text in texts for label in _LABEL.findall(text))
    end, speaker = 0, ""

    def unlabelled(found: re.Match[str]) -> str:
        return "\n\n" if found[1][-2:].isupper() or labels[found[1]] > 1 else found[0]

    def voiced(found: re.Match[str]) -> str:
        nonlocal speaker
        before, speaker = speaker, found[1]
        return "\n\n" * (before != speaker)

    for cue, text in zip(spoken, _unrolled(texts), strict=True):
        text = _VOICE.sub(voiced, f"\ue000{cue.name}\ue001{text}" if cue.name else text)
        text = _LABEL.sub(unlabelled, text if with_sounds else _SOUND.sub(" ", text))
        yield "\n\n" * (cue.start - end > _PAUSE_MILLISECONDS)
        yield _NEW_SPEAKER.sub("\n\n", text).rstrip() + "\n" * bool(text.strip())
        end = cue.end


def _unrolled(texts: list[str]) -> list[str]:
    """Roll-up captions show the last lines again at the top of the next cue, and lines may grow."""
    cues = ["\n".join(filter(None, map(str.strip, text.splitlines()))) for text in texts]
    repeated = [_shown_again(last, cue) for last, cue in pairwise(["", *cues])]
    goes_on = any(0 < size < len(cue) for cue, size in zip(cues, repeated, strict=True))
    if not goes_on or sum(map(bool, repeated)) < len(cues) / 2:
        return cues
    return [cue[size:].strip() for cue, size in zip(cues, repeated, strict=True)]


def _shown_again(last: str, cue: str) -> int:
    """How many characters at a cue's start were the last lines of the one before."""
    lines = last.split("\n")[-_MOST_ROLLED_LINES:]
    endings = ("\n".join(lines[first:]) for first in range(len(lines)))
    return next((len(end) for end in endings if f"{cue} ".startswith((f"{end} ", f"{end}\n"))), 0)
