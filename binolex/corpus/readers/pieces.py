"""Prose in pieces, each with its place in the source."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate
from typing import Literal, NamedTuple

import numpy as np

from binolex.records import Span
from binolex.text.spelling import normalise

_WORDS = re.compile(r"[^\W_]+|[\W_]+")
REACH = 5000  # characters of markup between two pieces of prose

# A label is a heading, a term or a table's cell: others find it by its words or by its place.
Setting = Literal["body", "label", "quotation"]


class Piece(NamedTuple):
    """Some prose, and where it starts in the source."""

    offset: int
    text: str
    setting: Setting = "body"


def set_as(setting: Setting, pieces: Iterable[Piece]) -> Iterator[Piece]:
    """A quotation stays one, whatever it lies in."""
    for piece in pieces:
        is_kept = setting == "body" or piece.setting == "quotation"
        yield piece if is_kept else piece._replace(setting=setting)


def located(text: str, source: str, cursor: int) -> Iterator[Piece]:
    """For a parser that gives no columns: each word is sought after the last.

    The last piece is empty, and stands where the search ended.
    """
    for word in _WORDS.findall(text):
        found = source.find(word, cursor, cursor + len(word) + REACH) if word.isalnum() else -1
        yield Piece(max(found, cursor), word)
        cursor = found + len(word) if found >= 0 else cursor
    yield Piece(cursor, "")


def line_starts(source: str) -> list[int]:
    return list(accumulate((len(line) + 1 for line in source.split("\n")), initial=0))


class Prose:
    """Places in it are counted in letters and digits, which splitting and mending never change."""

    def __init__(self, pieces: Iterable[Piece]) -> None:
        self.pieces = [piece for piece in pieces if piece.text]
        self._starts = list(accumulate((len(piece.text) for piece in self.pieces), initial=0))
        self.text = "".join(piece.text for piece in self.pieces)
        codes = np.frombuffer(self.text.encode("utf-32-le", "surrogatepass"), np.uint32)
        met = np.flatnonzero(np.bincount(codes, minlength=1))
        letters = np.zeros(met.max(initial=0) + 1, np.uint8)
        letters[met] = [_letters_in_character(chr(code)) for code in met.tolist()]
        self._letter_places = np.repeat(np.arange(len(codes), dtype=np.int32), letters[codes])

    def span(self, first_letter: int, end_letter: int) -> Span:
        """In the source."""
        return self._offset(first_letter), self._offset(end_letter - 1) + 1

    def setting(self, letter: int) -> Setting:
        return self.pieces[self._piece_number(self._place(letter))].setting

    def paragraph_before(self, letter: int) -> str:
        place = self._place(letter)
        return self.text[max(place - REACH, 0) : place].rpartition("\n\n")[2]

    def _place(self, letter: int) -> int:
        return int(self._letter_places.take(letter, mode="clip"))

    def _piece_number(self, place: int) -> int:
        return bisect_right(self._starts, place) - 1

    def _offset(self, letter: int) -> int:
        place = self._place(letter)
        number = self._piece_number(place)
        return self.pieces[number].offset + place - self._starts[number]


def letters_in(normalised: str) -> int:
    return sum(map(str.isalnum, normalised))


@cache
def _letters_in_character(character: str) -> int:
    return letters_in(normalise(character))
