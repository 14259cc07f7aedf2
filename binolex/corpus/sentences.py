"""Cuts raw text into passages and sentences."""

import re
from collections.abc import Iterable, Iterator

import sentencex

from binolex.corpus import limits
from binolex.corpus.languages import conjunctions
from binolex.corpus.lemmas import is_known
from binolex.corpus.spelling import normalise
from binolex.errors import InputError

PASSAGE_CHARACTERS = 500_000
LONG_SENTENCE = 200
LONGEST_SENTENCE = 4_000

_BLANK_LINE = re.compile(r"\n\s*\n")
_LOOSE_BLANK_LINE = re.compile(r"\n[^\S\n]+(?=\n)")
_LINE_END_HYPHEN = re.compile(r"[-‐][ \t]*\n[ \t]*([^\W\d_]+)")
_LINE_END_SOFT_HYPHEN = re.compile(r"\u00ad[ \t]*\n[ \t]*(?=\w)")
_LAST_WORD = re.compile(r"[^\W\d_]+\Z")
_PLAIN_SENTENCE_END = re.compile(
    r"[.?!](?<=[ a-z][a-z]{2}.)(?<![A-Z][a-z]{3}.)[\"”’']? (?=[\"“‘']?[A-Z])"
)
_BREAKS = (("\r\n", "\n"), ("\r", "\n"), ("\x85", "\n"), ("\u2028", "\n"), ("\u2029", "\n\n"))


def passages(blocks: Iterable[str]) -> Iterator[str]:
    """Regroup a text into pieces of a workable size, cut where least is lost."""
    held, start = "", 0
    for block in blocks:
        held, start = held[start:] + block, 0
        while len(held) - start > 2 * PASSAGE_CHARACTERS:
            cut = _best_cut(held, start + PASSAGE_CHARACTERS, start + 2 * PASSAGE_CHARACTERS)
            yield held[start:cut]
            start = cut
    yield held[start:]


def _best_cut(text: str, start: int, stop: int) -> int:
    for pattern in (_BLANK_LINE, _PLAIN_SENTENCE_END, re.compile(r"[.?!,;]\s"), re.compile(r"\s")):
        if match := pattern.search(text, start, stop):
            return match.end()
    raise token_too_long()


def token_too_long() -> InputError:
    return InputError(
        f"it has over {limits.TOKEN_CHARACTERS:,} characters with no space between them, "
        "which is past the limit for a token. Remove that stretch, which is probably not text."
    )


def split_sentences(text: str, language: str) -> list[list[str]]:
    """Each sentence, as the stretches between its spaces. A single line break is a space."""
    for spelled, meant in _BREAKS:
        if spelled[0] in text:
            text = text.replace(spelled, meant)
    if "\u00ad" in text:
        text = _LINE_END_SOFT_HYPHEN.sub("", text)
    text = _LOOSE_BLANK_LINE.sub("\n", normalise(text))
    text = _LINE_END_HYPHEN.sub(lambda match: _rejoin(match, language), text)
    found: list[list[str]] = []
    for sentence in sentencex.segment(language, _unwrap(text)):
        if len(sentence) > LONG_SENTENCE:
            found += _split_long(sentence, language)
        elif chunks := sentence.split():
            found.append(chunks)
    return found


def _unwrap(text: str) -> str:
    """Join wrapped lines, so that sentences end in the same places however a text is wrapped."""
    return "\n\n".join([paragraph.replace("\n", " ") for paragraph in text.split("\n\n")])


def _rejoin(match: re.Match[str], language: str) -> str:
    """Mend a word that a line end broke. A compound keeps its hyphen."""
    start = _LAST_WORD.search(match.string, max(0, match.start() - 40), match.start())
    rest = match[1]
    if start and rest.islower() and is_known(start[0] + rest, language):
        return rest
    suspended = rest in conjunctions(language)  # "short-\nand long-term"
    return match[0] if suspended or not start else f"-{rest}"


def _split_long(sentence: str, language: str) -> Iterator[list[str]]:
    """sentencex keeps a quotation whole, which in a novel can be a page."""
    sentence, start = " ".join(sentence.split()), 0
    for end in (*(match.end() for match in _PLAIN_SENTENCE_END.finditer(sentence)), len(sentence)):
        chunks = sentence[start:end].split()
        if end - start > LONGEST_SENTENCE:
            yield from _split_unpunctuated(chunks, language)
        elif chunks:
            yield chunks
        start = end


def _split_unpunctuated(chunks: list[str], language: str) -> Iterator[list[str]]:
    """Bound a sentence that never ends, without cutting beside a conjunction."""
    joining, start = conjunctions(language), 0
    while start < len(chunks):
        end = start + 200
        while end < start + 400 and any(c.lower() in joining for c in chunks[end - 3 : end + 3]):
            end += 1
        yield chunks[start:end]
        start = end
