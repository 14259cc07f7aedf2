"""What counts as a coordination, once a tree, tags or the detector has said what is joined.

Every method ends here, so all keep the same ones. Two bare words follow the paper's rule for a
binomial. Phrase pairs and lists arrive as chains: items that commas and a conjunction link.
"""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from binolex.records import Coordination, Item, Span
from binolex.text.items import DETERMINERS, TITLES, pair_spans, pair_type, word_item
from binolex.text.languages import ENGLISH
from binolex.text.spelling import can_be_conjunct

_UNITS = "one|two|three|four|five|six|seven|eight|nine"
_TENS = "(?:twen|thir|for|fif|six|seven|eigh|nine)t(?:y|ieth)"
_ORDINALS = "first|second|third|(?:four|fif|six|seven|eigh|nin|twelf)th"
_NUMERAL = re.compile(
    rf"""(?:hundred|thousand|million|score)\ and
        \ (?:(?:{_UNITS}|ten|eleven|twelve|\w+teen)(?:th)?|{_ORDINALS}|{_TENS}(?:-\w+)?)
    | (?:{_UNITS})\ and\ {_TENS}""",
    re.VERBOSE,
)

NOMINAL = ("NOUN", "PROPN")
ITEM_CLASSES = (*NOMINAL, "ADJ", "VERB", "ADV", "NUM")
# A preposition is a repeated one if it also stands among this many words before the gap.
REPEAT_REACH = 7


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


class Chain(NamedTuple):
    items: list[Span]  # in words
    conjunction: str
    has_last_comma: bool  # as in "red, white, and blue"
    pos: str
    score: float | None


def kept_chains(chains: Iterable[Chain], word_at: Callable[[int], str]) -> list[Chain]:
    """`chains` are in the order of their conjunctions. `word_at` is empty beyond the text."""
    whole: list[Chain] = []
    for chain in chains:
        if whole and _continues(whole[-1], chain):
            whole[-1] = _joined(whole[-1], chain)
        else:
            whole.append(chain)
    kept = (chain for chain in whole if len(chain.items) > 2 or _is_kept_pair(chain, word_at))
    return [chain for chain in kept if not _is_cut_short(chain, word_at)]


def _continues(last: Chain, chain: Chain) -> bool:
    """As in "lions and tigers and bears"."""
    has_commas = last.has_last_comma or chain.has_last_comma
    shares_item = (last.items[-1], last.conjunction) == (chain.items[0], chain.conjunction)
    return shares_item and not has_commas


def _joined(last: Chain, chain: Chain) -> Chain:
    return last._replace(
        items=[*last.items, *chain.items[1:]],
        pos="PROPN" if chain.pos == "PROPN" else last.pos,
        score=last.score and chain.score and min(last.score, chain.score),
    )


def _is_kept_pair(chain: Chain, word_at: Callable[[int], str]) -> bool:
    """Two bare words are left to the paper's rule. After a comma, a clause is more likely."""
    (start, left_end), (right_start, end) = chain.items
    first, second = (word_at(n).removesuffix(".") for n in (left_end - 1, right_start))
    if first in TITLES and second in TITLES:  # "Mr. and Mrs. Lee" is a pair of titles
        return False
    is_bare = end - start == 3 and can_be_conjunct(word_at(start) + word_at(end - 1))
    return not (is_bare or chain.has_last_comma)


def _is_cut_short(chain: Chain, word_at: Callable[[int], str]) -> bool:
    """In "death or the loss of a friend", the article shows that "of" is the last item's own."""
    (earlier, _), (start, end) = chain.items[-2:]
    has_own_article = word_at(end) == "of" and word_at(start - 1) in DETERMINERS
    return has_own_article and word_at(earlier - 1) not in DETERMINERS
