"""What each conjunction of a sentence could join, by the letters alone.

The detector learned from natural orders, so it may pass over "fro and to", or cut "barrel, stock
and lock" in the wrong place. These readings are put to the store beside the detector's own.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from binolex.records import Span
from binolex.text.items import DETERMINERS, MOST_ITEM_WORDS
from binolex.text.languages import linking_words

SLASH = "/"  # in the place of a conjunction's role

_WORD = r"[^\W\d_][^\W_]*+(?:['’-][^\W_]++)*+"
_WORDS = rf"{_WORD}(?: {_WORD}){{0,{MOST_ITEM_WORDS - 1}}}"
_FRAMED_ITEM = re.compile(rf"(?P<frame>(?i:{'|'.join(sorted(DETERMINERS))}) )?(?P<item>{_WORDS})")
_LAST_WORDS = re.compile(rf"(?<![\w'’-]){_WORDS}\Z")
_LONGEST_ITEM = 60  # characters
_MOST_ITEMS = 12


class Joint(NamedTuple):
    role: str
    items: list[Span]  # the first and the last run on over all the words that could be theirs
    is_in_a_word: bool  # as in "drag-and-drop", "Q&A" and "men/women"
    is_bare: bool  # whether nothing but the conjunction parts the last two items
    least_items: int  # three where a comma has the conjunction's place or stands before it

    def readings(self, text: str, size: int, most_words: int) -> Iterator[tuple[Span, ...]]:
        """Of the last `size` items, with up to `most_words` words in the first and in the last."""
        (start, first_end), *middle, (last_start, end) = self.items[-size:]
        starts = [start, *(space + 1 for space in _spaces(text, start, first_end))]
        ends = [*_spaces(text, last_start, end), end]
        most = 1 if self.is_in_a_word else most_words
        for first, last in product(starts[-most:], ends[:most]):
            yield (first, first_end), *middle, (last_start, last)


def joints(text: str, language: str) -> Iterator[Joint]:
    roles = linking_words(language)
    for found in _joint_pattern(language).finditer(text) if roles else ():
        last = _FRAMED_ITEM.match(text, found.end())
        earlier = _items_before(text, found.start())
        is_in_a_word = " " not in found[0]
        if not (last and earlier) or (is_in_a_word and _is_in_an_address(text, found.start())):
            continue
        # With only commas, and no sentence around them, they are data or the answer to a quiz.
        if found[0] != ", " or " " in text[: earlier[0][1]]:
            sign = found[0].strip(", -").lower()
            role = roles.get(sign, SLASH if sign == SLASH else "and")
            has_comma = found[0].startswith(",")
            yield Joint(
                role,
                items=[*earlier, last.span("item")],
                is_in_a_word=is_in_a_word,
                is_bare=not (has_comma or last["frame"]),
                least_items=3 if has_comma else 2,
            )


@cache
def _joint_pattern(language: str) -> re.Pattern[str]:
    """A comma before a clause's last word may end a list too: "rock, paper, scissors"."""
    words = "|".join(map(re.escape, sorted(linking_words(language), key=len, reverse=True)))
    return re.compile(
        rf"(?i),? (?:{words}) |-(?:{words})-|(?<=\w)[&/](?=\w)|, (?={_WORD}(?:[.;:!?)]|$))"
    )


def _items_before(text: str, end: int) -> list[Span]:
    """Back over the commas, for as long as only an item stands between two of them."""
    items: list[Span] = []
    while len(items) < _MOST_ITEMS:
        reach = max(end - _LONGEST_ITEM, 0)
        comma = text.rfind(", ", reach, end)
        whole = _FRAMED_ITEM.fullmatch(text, comma + 2, end) if comma >= 0 else None
        if not whole:
            last_words = _LAST_WORDS.search(text, reach, end)
            return [last_words.span(), *items] if last_words else items
        items.insert(0, whole.span("item"))
        end = comma
    return items


def _is_in_an_address(text: str, place: int) -> bool:
    """Or in the name of a file, which must stay as it is."""
    before, after = text[:place].rpartition(" ")[2], text[place + 1 :].partition(" ")[0]
    return bool(re.search(r"[/\\_#=@]|\.\w", f"{before} {after}"))


def _spaces(text: str, start: int, end: int) -> list[int]:
    return [place for place in range(start, end) if text[place] == " "]
