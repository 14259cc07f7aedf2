"""SubRip, WebVTT and SubStation subtitles: what is said, running on from cue to cue."""

import html
import re
from collections.abc import Iterator

from binolex.corpus.inputs.files import TextFile
from binolex.corpus.readers.items import Item, ReadOptions
from binolex.corpus.readers.text import line_passages
from binolex.errors import InputError
from binolex.records import Document

_START = re.compile(r"\s*(?:WEBVTT|\[Script Info\]|(?:\d+\s+)?[\d:]+[,.]\d+ *--> *[\d:]+)")
_SOUND = re.compile(r"\[[^\[\]]*\]|\([^()]*\)|[♪♫]")
_NEW_SPEAKER = re.compile(r"(?m)^ *(?:(?:[-–]|>>) *(?:[A-Z][A-Z .'-]+:)?|[A-Z][A-Z\d .'-]+:)")
_VTT_BLOCK = re.compile(r"(?m)^(?:NOTE|STYLE|REGION)\b.*(?:\n.+)*|(?<=\n\n).+\n(?=.*-->)")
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
    end, shown = 0, list[str]()
    for cue in (cue for cue in cues if cue.is_text):
        lines = html.unescape(cue.plaintext).splitlines()
        # Rolling captions show each line again in the next cue, with no pause between.
        is_rolling = cue.start <= end and lines[:1] == shown[-1:]
        text = "\n".join(filter(str.strip, lines[is_rolling:]))
        text = _NEW_SPEAKER.sub("\n\n", text if with_sounds else _SOUND.sub(" ", text))
        yield "\n\n" * (cue.start - end > _PAUSE_MILLISECONDS) + (
            f"{text}\n" if text.strip() else ""
        )
        end, shown = cue.end, list(filter(str.strip, lines))
