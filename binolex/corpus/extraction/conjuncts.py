"""The paper's rule for what counts as a binomial, once two words are known to be joined."""

import re
from functools import lru_cache

from binolex.records import Conjunct, Kind
from binolex.text.items import TITLES
from binolex.text.languages import ENGLISH
from binolex.text.lemmas import lemmatise
from binolex.text.spelling import fold, normalise

HYPHENS = frozenset("-‐‑")

_UNITS = "one|two|three|four|five|six|seven|eight|nine"
_TENS = "(?:twen|thir|for|fif|six|seven|eigh|nine)t(?:y|ieth)"
_ORDINALS = "first|second|third|(?:four|fif|six|seven|eigh|nin|twelf)th"
_NUMERAL = re.compile(
    rf"""(?:hundred|thousand|million|score)\ and
        \ (?:(?:{_UNITS}|ten|eleven|twelve|\w+teen)(?:th)?|{_ORDINALS}|{_TENS}(?:-\w+)?)
    | (?:{_UNITS})\ and\ {_TENS}""",
    re.VERBOSE,
)


def is_one_numeral(words: list[str]) -> bool:
    """Whether the last three words spell one number: "hundred and ten", "five and twenty"."""
    return words[0] != "between" and _NUMERAL.fullmatch(" ".join(words[-3:])) is not None


@lru_cache(maxsize=1 << 18)
def conjunct(word: str, pos: str, given_lemma: str | None, language: str) -> Conjunct:
    kind = Kind.of(word, pos)
    if kind == Kind.HYPHENATED:
        lemma = word
    elif given_lemma:
        lemma = fold(normalise(given_lemma), language)
    else:
        lemma = lemmatise(word, pos, language)
    return Conjunct(word, lemma, pos, int(kind))


def distinguish(first: Conjunct, second: Conjunct) -> tuple[Conjunct, Conjunct]:
    """Two forms of one lemma, as in "better and best", count under their forms."""
    if first.lemma == second.lemma and first.form != second.form:
        return first._replace(lemma=first.form), second._replace(lemma=second.form)
    return first, second


def title_pair(one: str, two: str) -> tuple[Conjunct, Conjunct] | None:
    """As in "Mr. and Mrs.", which is a pair of names whatever follows it."""
    if not (one[0].isupper() and two[0].isupper()):
        return None
    first, second = (form.lower().removesuffix(".") for form in (one, two))
    if first in TITLES and second in TITLES:
        return conjunct(first, "PROPN", None, ENGLISH), conjunct(second, "PROPN", None, ENGLISH)
    return None
