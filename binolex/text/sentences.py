"""Cuts raw text into passages and sentences."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

import sentencex

from binolex import limits
from binolex.errors import InputError
from binolex.text.languages import ENGLISH, conjunctions
from binolex.text.lemmas import is_known
from binolex.text.spelling import normalise_knowing, unusual_characters
from binolex.text.vocabulary import english_ranks

PASSAGE_CHARACTERS = 500_000
LONG_SENTENCE = 200
LONGEST_SENTENCE = 4_000

_BLANK_LINE = re.compile(r"\n\s*\n")
_SPACES = re.compile("  +")
_FIRST_WORD = re.compile(r"[^\W\d_]+")
_LINE_END_SOFT_HYPHEN = re.compile(r"\u00ad[ \t]*\n[ \t]*(?=\w)")
_LAST_WORD = re.compile(r"[^\W_]+\Z")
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


def split_sentences(text: str, language: str) -> list[str]:
    """Normalised sentences, with single spaces. A single line break is a space."""
    unusual = unusual_characters(text)
    for spelled, meant in _BREAKS:
        if spelled[0] in unusual:
            text = text.replace(spelled, meant)
    if "\u00ad" in unusual:
        text = _LINE_END_SOFT_HYPHEN.sub("", text)
    text = normalise_knowing(text, unusual)
    for space in filter(str.isspace, unusual):
        text = text.replace(space, " ")
    found: list[str] = []
    for sentence in map(str.strip, sentencex.segment(language, _unwrap(text, language))):
        if len(sentence) > LONG_SENTENCE:
            found += _split_long(sentence, language)
        elif sentence:
            found.append(sentence)
    return found


def _unwrap(text: str, language: str) -> str:
    """Join wrapped lines, so that sentences end in the same places however a text is wrapped."""
    paragraphs: list[str] = []
    lines: list[str] = []
    for line in map(str.strip, f"{text}\n".split("\n")):
        if line and lines and lines[-1].endswith(("-", "‐")):
            lines[-1:] = _rejoin(lines[-1], line, language)
        elif line:
            lines.append(line)
        elif lines:
            paragraphs.append(" ".join(lines))
            lines = []
    text = "\n\n".join(paragraphs)
    return _SPACES.sub(" ", text)


def _rejoin(line: str, following: str, language: str) -> list[str]:
    """Mend a word that a line end broke. A compound keeps its hyphen."""
    start, rest = _LAST_WORD.search(line[-40:-1]), _FIRST_WORD.match(following)
    if not (start and rest):
        return [line, following]
    before, _, last = line.rpartition(" ")
    is_in_compound = "-" in last[:-1] and is_known(start[0], language)  # "day-to-\nday"
    if not is_in_compound and _is_one_word(start[0], rest[0], language):
        return [*filter(None, [before]), last[:-1] + following]
    suspended = following.partition(" ")[0] in conjunctions(language)  # "short-\nand long-term"
    return [line, following] if suspended else [*filter(None, [before]), last + following]


def _is_one_word(start: str, rest: str, language: str) -> bool:
    """Dictionaries have "wellknown" beside "well-known", so in English the commoner decides."""
    joined, compound = start + rest, f"{start}-{rest}"
    if not (joined.isalpha() and (rest.islower() or joined.isupper() or start == "Mc")):
        return False
    common = english_ranks() if language == ENGLISH else {}
    ranks = [common.get(word.lower(), len(common)) for word in (joined, compound)]
    if ranks[0] != ranks[1]:
        return ranks[0] < ranks[1]
    if is_known(joined, language):
        return not is_known(compound, language)
    is_part_known = is_known(start, language) or is_known(rest, language)
    return not (is_part_known or start.isupper() or rest in conjunctions(language))


def _split_long(sentence: str, language: str) -> list[str]:
    """sentencex keeps a quotation whole, which in a novel can be a page."""
    parts = [sentence]
    if sentence.find(".", 0, -3) >= 0 or "?" in sentence or "!" in sentence:
        cuts = [0, *(match.end() for match in _PLAIN_SENTENCE_END.finditer(sentence))]
        parts = [sentence[start:stop].rstrip() for start, stop in pairwise([*cuts, len(sentence)])]
    if len(sentence) <= LONGEST_SENTENCE:
        return parts
    return [piece for part in parts for piece in _split_unpunctuated(part, language)]


def _split_unpunctuated(sentence: str, language: str) -> Iterator[str]:
    """Bound a sentence that never ends, without cutting beside a conjunction."""
    chunks = sentence.split(" ") if len(sentence) > LONGEST_SENTENCE else [sentence]
    joining, start = conjunctions(language), 0
    while start < len(chunks):
        end = start + 200
        while end < start + 400 and any(c.lower() in joining for c in chunks[end - 3 : end + 3]):
            end += 1
        yield " ".join(chunks[start:end])
        start = end
