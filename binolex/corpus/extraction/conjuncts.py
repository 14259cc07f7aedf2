"""The paper's rule for what counts as a binomial, once two words are known to be joined."""

import re

from binolex.records import Coordination, Item, Span
from binolex.text.items import TITLES, pair_spans, pair_type, word_item
from binolex.text.languages import ENGLISH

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


def word_pair(
    sentence: int,
    span: Span,
    items: tuple[Item, Item],
    conjunction: tuple[str, str],
    method: str,
    score: float | None = None,
    in_list: bool = False,
) -> Coordination:
    spans = pair_spans(*span, items[0].form, items[1].form)
    return Coordination(sentence, spans, pair_type(*items, conjunction), method, score, in_list)


def title_pair(one: str, two: str) -> tuple[Item, Item] | None:
    """As in "Mr. and Mrs.", which is a pair of names whatever follows it."""
    if not (one[0].isupper() and two[0].isupper()):
        return None
    first, second = (form.lower().removesuffix(".") for form in (one, two))
    if first in TITLES and second in TITLES:
        return word_item(first, "PROPN", None, ENGLISH), word_item(second, "PROPN", None, ENGLISH)
    return None
