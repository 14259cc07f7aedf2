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
_NEW_SPEAKER = re.compile(r"(?m)^ *(?:[-–]|>>) *")
_VTT_BLOCK = re.compile(r"(?<=\n\n)(?:(?:NOTE|STYLE|REGION)\b.*(?:\n.+)*|.+\n(?=.*-->))|<[\d:.]+>")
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

    def unlabelled(found: re.Match[str]) -> str:
        return "\n\n" if found[1][-2:].isupper() or labels[found[1]] > 1 else found[0]

    end = 0
    for cue, text in zip(spoken, _unrolled(texts), strict=True):
        text = _LABEL.sub(unlabelled, text if with_sounds else _SOUND.sub(" ", text))
        yield "\n\n" * (cue.start - end > _PAUSE_MILLISECONDS)
        yield _NEW_SPEAKER.sub("\n\n", text).rstrip() + "\n" * bool(text.strip())
        end = cue.end


def _unrolled(texts: list[str]) -> list[str]:
    """Rolling captions show each line again at the top of the next cue."""
    cues = [[line.strip() for line in text.splitlines() if line.strip()] for text in texts]
    repeats = [bool(cue) and cue[:1] == last[-1:] for last, cue in pairwise([[], *cues])]
    is_rolling = sum(repeats) >= len(cues) / 2 and any(len(cue) > 1 for cue in cues)
    return [
        "\n".join(cue[is_rolling and again :]) for cue, again in zip(cues, repeats, strict=True)
    ]
