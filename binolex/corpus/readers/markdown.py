"""Markdown: its prose, without code, addresses or markup.

Markup is masked in place rather than parsed away. Every word so keeps its line and column, and a
book is read as fast as plain text.
"""

import html
import re
from collections.abc import Iterable, Iterator

from binolex.corpus.inputs.files import TextFile
from binolex.corpus.readers.items import Item, ReadOptions, make_document
from binolex.corpus.readers.text import line_passages

NOTHING = "\u200b"  # normalising drops it
BREAK = "\u2029"  # ends a sentence

_FRONT_MATTER = re.compile(
    r"---[ \t]*\n((?:[\w-]+:.*\n(?:[ \t-].*\n|\n)*?)+)(?:---|\.\.\.)[ \t]*(?:\n|\Z)"
)
_FIELD = re.compile(r"(?m)^([\w-]+):[ \t]*[\"']?(.*?)[\"']?[ \t]*$")
_QUOTE_MARKS = re.compile(r"(?: {0,3}> ?)+")
_ITEM = re.compile(r"\s*(?:[-*+]|\d{1,3}[.)])\s+(?:\[[ xX]\]\s)?|\[\^[^\]]+\]:")
_FENCE = re.compile(r"\s*(`{3,}(?!.*`)|~{3,})")
_HEADING = re.compile(r" {0,3}#{1,6}(?:\s|$)")
_NO_PROSE = re.compile(r"[\s|:=*_-]+| {0,3}\[[^\]^]+\]:\s*\S+(?:\s+[\"'(].*)?\s*")
_HIDDEN_BLOCK = re.compile(r"(?i)\s*<(!--|pre\b|script\b|style\b)")
_INLINE = re.compile(
    r"""(?P<code>(?<!`)(?P<ticks>`{1,3}+)(?!`).{1,2000}?(?<!`)(?P=ticks)(?!`)
        | <code>.{0,2000}?</code> | <https?:[^>\s]*+> | !\[[^\[\]]*+\]\([^()]*+\))
    | (?P<cell>\||</?(?:p|div|li|td|th|h[1-6])\b[^<>]*+>) | (?P<space><br\s*/?>)
    | (?P<entity>&\#?\w{2,8};)
    | \[\^[^\[\]]*+\] | \](?:\((?:[^()]|\([^()]*+\))*+\)|\[[^\[\]]*+\])
    | \[(?=[^\[\]]*+(?:\][(\[]|$))
    | <!--.{0,2000}?--> | </?[a-zA-Z][^<>]*+> | ~~ | \\(?=[^\w\s]|$)""",
    re.VERBOSE,
)
_HAS_INLINE = re.compile(r"[`<\[\]|&~\\]")


def read(file: TextFile, options: ReadOptions) -> Iterator[Item]:
    front = _FRONT_MATTER.match(file.head)
    yield make_document(_FIELD.findall(front[1]) if front else [], file.name)
    yield from line_passages(f"{line}\n" for line in prose_lines(file))


def prose_lines(file: TextFile, indented_code: bool = True) -> Iterator[str]:
    """One line for each of the file's, with each word in the column where it stood."""
    front = _FRONT_MATTER.match(file.head)
    hidden = front[0].rstrip("\n").count("\n") + 1 if front else 0
    return _mask_blocks(
        ("" if n < hidden else line for n, line in enumerate(file.lines())), indented_code
    )


def _mask_blocks(lines: Iterable[str], indented_code: bool) -> Iterator[str]:
    closing: re.Pattern[str] | None = None  # what ends the code or comment that is open
    in_paragraph = in_list = False
    for line in lines:
        if quoted := _QUOTE_MARKS.match(line):
            line = line[quoted.end() :]
        margin = NOTHING * quoted.end() if quoted else ""
        item = _ITEM.match(line)
        indented = indented_code and line.startswith(("    ", "\t"))
        prose = ""
        if closing:
            closing = None if closing.search(line) else closing
        elif indented and not (in_paragraph or in_list):
            pass
        elif fence := _FENCE.match(line, item.end() if item else 0):
            closing = re.compile(rf"^\s*{fence[1]}{fence[1][0]}*\s*$")
        elif (block := _HIDDEN_BLOCK.match(line)) and not _end_of(block[1]).search(line):
            closing = _end_of(block[1])
        elif line and not _NO_PROSE.fullmatch(line):
            in_list = bool(item) or (in_list and (in_paragraph or line[0] in " \t"))
            prose = margin + _mask_line(line, item)
        in_paragraph = bool(prose) and not prose.endswith(BREAK)
        yield prose


def _end_of(opening: str) -> re.Pattern[str]:
    return re.compile("-->" if opening == "!--" else f"(?i)</{opening}>")


def _mask_line(line: str, item: re.Match[str] | None) -> str:
    heading = _HEADING.match(line)
    if marker := heading or item:
        line = BREAK.ljust(marker.end(), NOTHING) + line[marker.end() :]
    if _HAS_INLINE.search(line):
        line = _INLINE.sub(_mask_inline, line)
    return line.rstrip("# ") + BREAK if heading else line


def _mask_inline(match: re.Match[str]) -> str:
    # Code leaves a mark, so that the words on its two sides do not become neighbours.
    marks = {"code": "…", "cell": BREAK, "space": " ", "entity": html.unescape(match[0])}
    return marks.get(match.lastgroup or "", "").ljust(len(match[0]), NOTHING)
