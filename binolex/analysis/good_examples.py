"""How good an example a line is, after GDEX (Kilgarriff and others 2008). See docs/sketches.md."""

import math
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from binolex.counts.capitals import WITH_CAPITAL_NOUNS
from binolex.counts.words import WordCounts
from binolex.store.select.subcorpus import Subcorpus, pooled
from binolex.text.languages import ENGLISH, conjunctions
from binolex.text.spelling import fold
from binolex.text.vocabulary import english_ranks

MOST_EXAMPLES_READ = 10_000
SHORTEST, LONGEST = 7, 16  # words of a sentence that loses nothing for its length

_WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")
_WHOLE = re.compile(r"[¿¡]?[^\W\d_][^a-z]?.*[^\W\d_][.?!。]")
_ODD_SIGN = re.compile(r"""[^\w\s,.?!'’¿¡-]|[\d_]|--|\.\.|(?<!\w)['’]|['’](?!\w)(?<!s.)""")
_POINTING_BACK = "this that these those such so then thus there which also yet but"
_PRONOUN_I = ("I", "I'", "I’")
_COMMON_RANK = 3000  # among English words
_COMMON_RATE = 30e-6  # in another language
# What each fault costs. A sentence that is not whole loses to nearly any that is.
_NOT_WHOLE, _ODD, _NAME, _COMMA, _POINTING, _WORD_BEYOND, _NOT_ALONE = 8, 2, 1.5, 0.4, 1, 0.3, 1


class Line(Protocol):
    """A sentence, cut around a match."""

    @property
    def left(self) -> str: ...
    @property
    def match(self) -> str: ...
    @property
    def right(self) -> str: ...


class Candidate(NamedTuple):
    left: str
    match: str
    right: str

    @classmethod
    def of(cls, sentence: str, start: int, end: int) -> "Candidate":
        return cls(sentence[:start], sentence[start:end], sentence[end:])


def fault_measure(subcorpus: Subcorpus, lines: Sequence[Line]) -> Callable[[Line], float]:
    """0 is a perfect example. A sentence that an earlier line has goes to the end."""
    language = subcorpus.language
    words = {word for line in lines for word in _WORD.findall(fold(_sentence(line), language))}
    rarity = _rarities(subcorpus, sorted(words))
    capitals_are_names = language not in WITH_CAPITAL_NOUNS
    pointing = {*conjunctions(language), *(_POINTING_BACK.split() if language == ENGLISH else ())}
    first_with = {fold(_sentence(line)): line for line in reversed(lines)}

    def faults(line: Line) -> float:
        text = _sentence(line)
        every, others = _WORD.findall(text), _WORD.findall(f"{line.left} {line.right}")
        if first_with[fold(text)] is not line or not every:
            return math.inf
        inner = [own for own in others[bool(line.left.strip()) :] if own[:2] not in _PRONOUN_I]
        beyond = max(2 * (SHORTEST - len(every)), len(every) - LONGEST, 0)
        return (
            _NOT_WHOLE * (text[0].islower() or not _WHOLE.fullmatch(text))
            + _WORD_BEYOND * beyond
            + _ODD * len(_ODD_SIGN.findall(text))
            + _NAME * capitals_are_names * sum(word[0].isupper() for word in inner)
            + _COMMA * text.count(",")
            + _POINTING * (every[0].lower() in pointing)
            + _NOT_ALONE * (fold(text).count(fold(line.match)) > 1)
            + sum(rarity.get(fold(word, language), 0) for word in others)
        )

    return faults


def _sentence(line: Line) -> str:
    return line.left + line.match + line.right


def _rarities(subcorpus: Subcorpus, words: list[str]) -> dict[str, float]:
    """Half a point for each halving of frequency, by a list for English and else by the store."""
    if subcorpus.language == ENGLISH:
        ranks = english_ranks()
        times_rarer = [ranks.get(word, len(ranks)) / _COMMON_RANK for word in words]
    else:
        whole = subcorpus.selection.whole().select(*subcorpus.names)
        common = max(_COMMON_RATE * pooled(whole).words, 3)
        times_rarer = [
            common / max(count, 1) for count in WordCounts(whole).of_values("word", words)
        ]
    return {word: math.log2(max(own, 1)) / 2 for word, own in zip(words, times_rarer, strict=True)}
