"""SubRip, WebVTT and SubStation subtitles: what is said, running on from cue to cue."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from binolex.corpus.inputs.files import TextFile
from binolex.corpus.readers.items import Item, ReadOptions
from binolex.corpus.readers.text import line_passages
from binolex.errors import InputError
from binolex.records import Document
from binolex.text.spelling import normalise

_START = re.compile(r"\s*(?:WEBVTT|\[Script Info\]|(?:\d+\s+)?[\d:]+[,.]\d+ *--> *[\d:]+)")
_TIME = r"(\d+(?::\d+){1,2}(?:[,.]\d+)?)"
_TIMES = re.compile(rf"(?m)^(?:\d+ *\n)? *{_TIME} *--> *{_TIME}.*\n?")
_MARKUP = re.compile(r"(?s)<rt>.*?</rt>|</?[a-zA-Z\d][^<>]*>|\{\\[^{}]*\}")
_SOUND = re.compile(r"\[[^\[\]]*\]|\([^()]*\)|[♪♫]")
_VOICE_TAG = re.compile(r"<v(?:\.[^\s<>]*)?\s+([^<>]*)>")
_VOICE = re.compile("\ue000(.*?)\ue001")  # stands for a speaker's name until it is used
# At a cue's start, after a dash, or on a new line after the end of a sentence.
_LABEL = re.compile(
    r"(?m)(?:\A|^[-–>]+|(?<=[.?!]\n)) *([^\W\d][\w.'-]*(?: [\w#][\w.'-]*){0,3})"
    r"(?: ?\([^()]*\))? ?:(?![\d/])"
)
_NEW_SPEAKER = re.compile(r"(?m)^ *[-–](?!\d) *|>> *")
_LEAST_LABEL_SHARE = 0.3  # of the cues, for a label that is not in capitals to be one
_MOST_ROLLED_LINES = 15  # the rows of a screen, in CEA-608
_PAUSE_SECONDS = 5  # after which a sentence is taken to have ended


class _Cue(NamedTuple):
    start: float
    end: float
    text: str


def looks_like(file: TextFile) -> bool:
    return _START.match(file.head) is not None


def read(file: TextFile, options: ReadOptions) -> Iterator[Item]:
    yield Document(file.name)
    source = normalise(file.whole()).lstrip()
    is_timed = _TIMES.search(source) or source.startswith("WEBVTT") or not source
    cues = _timed_cues(source) if is_timed else _substation_cues(source)
    yield from line_passages(_said(cues, options.stage_directions))


def _timed_cues(source: str) -> list[_Cue]:
    """SubRip and WebVTT. pysubs2 would drop a line that is a number, or that has times in it."""
    _, *parts = _TIMES.split(source)
    cues = []
    for start, end, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        if source.startswith("WEBVTT"):  # where comments and names follow a blank line
            text = f"\n{text}".partition("\n\n")[0]
        text = _VOICE_TAG.sub("\ue000\\1\ue001", re.sub(r"(?i:<br\s*/?>)|\\N", "\n", text))
        cues.append(_Cue(_seconds(start), _seconds(end), html.unescape(_MARKUP.sub("", text))))
    return cues


def _seconds(time: str) -> float:
    parts = time.replace(",", ".").split(":")
    return sum(float(part) * 60.0**place for place, part in enumerate(reversed(parts)))


def _substation_cues(source: str) -> list[_Cue]:
    """SubStation's events may come in any order, and again on another layer."""
    import pysubs2

    try:
        events = [event for event in pysubs2.SSAFile.from_string(source, fps=25) if event.is_text]
    except (pysubs2.Pysubs2Error, ValueError) as error:
        raise InputError(
            "it is not subtitles in SubRip, WebVTT or SubStation. Choose a reader.",
            see="input_format",
        ) from error
    cues = (
        _Cue(e.start / 1000, e.end / 1000, f"\ue000{e.name}\ue001" * bool(e.name) + e.plaintext)
        for e in events
    )
    return sorted(dict.fromkeys(cues), key=lambda cue: cue.start)


def _said(cues: list[_Cue], with_sounds: bool) -> Iterator[str]:
    texts = _unrolled([cue.text for cue in cues])
    labels = Counter(label for text in texts for label in _LABEL.findall(text))
    names_speakers = labels.total() >= _LEAST_LABEL_SHARE * len(texts)
    end, speaker = 0.0, ""

    def without_name(found: re.Match[str]) -> str:
        nonlocal speaker
        before, speaker = speaker, found[1]
        return "\n\n" * (before != speaker)

    def without_label(found: re.Match[str]) -> str:
        is_name = found[1][1:].isupper() or (names_speakers and labels[found[1]] > 1)
        return without_name(found) if is_name else found[0]

    for cue, text in zip(cues, texts, strict=True):
        text = _LABEL.sub(without_label, _VOICE.sub(without_name, text))
        text = _NEW_SPEAKER.sub("\n\n", text if with_sounds else _SOUND.sub(" ", text)).rstrip()
        yield "\n\n" * (cue.start - end > _PAUSE_SECONDS)
        # A hyphen at a cue's end breaks off its sentence, and divides no word.
        yield text + "\n" * (bool(text) + text.endswith("-"))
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
