"""The English words that the tagger and the detector know, and the features that they read."""

import re
import struct
import unicodedata
import zlib
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from binolex.bundled import DATA
from binolex.text.spelling import fold

if TYPE_CHECKING:
    from binolex.arrays import Ints

Result = TypeVar("Result")

CASES = DATA / "cases.txt"  # training/word_cases.py writes it
# The columns of `form_features`. In each, 0 stands for a sentence's edge.
FEATURES = ("word", "ending", "shape", "ending_2", "ending_4", "beginning")
UNKNOWN = 1  # the number of a word that is not in the vocabulary
AFFIXES = 4096  # beginnings and endings are hashed to so many numbers

_ROW = struct.Struct(f"{len(FEATURES)}i")
_MOST_FORMS_REMEMBERED = 800_000
_SHAPE = re.compile(
    r"""([a-z]+) | ([A-Z][a-z]+) | ([A-Z]) | ([A-Z]+) | ([A-Z][a-z]*-.*) | (\w+-.*)
    | ([A-Z].*['’]s) | (.*['’]s) | ([\d.,:/]+(?<=\d)) | (\D*\d.*) | ([A-Z].*) | (\W+)""",
    re.VERBOSE,
)
SHAPES = _SHAPE.groups + 2
# Treebanks and taggers spell these marks in their own ways.
_RESPELLED = {
    "and/or": "or",
    "``": '"',
    "''": '"',
    "—": "--",
    "–": "--",
    "…": "...",
    "-lrb-": "(",
    "-rrb-": ")",
}


@cache
def english_ranks() -> dict[str, int]:
    """Each word's number. The commonest come first."""
    words = (DATA / "vocabulary.txt").read_text(encoding="utf-8").split("\n")[:-1]
    return dict(zip(words, range(len(words)), strict=True))


class LowerCaseWords(NamedTuple):
    usually: frozenset[str]
    often: frozenset[str]  # which include the others


@cache
def lower_case_words() -> LowerCaseWords:
    usually, _, often = CASES.read_text(encoding="utf-8").partition("\n\n")
    return LowerCaseWords(frozenset(usually.split()), frozenset(usually.split() + often.split()))


def is_usually_lower_case(word: str) -> bool:
    return word in lower_case_words().usually


def vocabulary_key(form: str) -> str:
    word = fold(_without_marks(form))
    return _RESPELLED.get(word, word)


class FormCache(dict[str, Result]):
    """Remembers a function's result for each form. It is twice as quick as an LRU cache."""

    def __init__(self, compute: Callable[[str], Result], most_forms: int) -> None:
        self._compute, self._most_forms = compute, most_forms

    def __missing__(self, form: str) -> Result:
        if len(self) > self._most_forms:
            self.clear()
        result = self[form] = self._compute(form)
        return result


class PackedForms(FormCache[bytes]):
    """A row of bytes for each form, so that one join makes the array for a batch."""

    def __init__(self, row_of: Callable[[str], bytes]) -> None:
        super().__init__(row_of, _MOST_FORMS_REMEMBERED)
        self._latest: tuple[list[str], bytes] = [], b""

    def rows(self, forms: list[str]) -> bytes:
        """The forms' rows, joined.

        The tagger and each detector ask for the same batch's forms in turn, some with more forms at
        the end. So the latest answer is kept, and extended.
        """
        known, rows = self._latest
        if known and forms[: len(known)] == known:
            return rows + b"".join(map(self.__getitem__, forms[len(known) :]))
        rows = b"".join(map(self.__getitem__, forms))
        self._latest = forms.copy(), rows
        return rows


def form_features(forms: list[str]) -> "Ints":
    """A row for each form, and a last one for a sentence's edge."""
    import numpy as np

    packed = _KNOWN.rows(forms) + bytes(_ROW.size)
    return np.frombuffer(packed, np.intc).reshape(-1, len(FEATURES))


def _features(form: str) -> bytes:
    """A word that the vocabulary lacks may be a compound or possessive of one that it has."""
    word, known = vocabulary_key(form), english_ranks().get
    shape = _SHAPE.fullmatch(_without_marks(form))
    return _ROW.pack(
        known(word) or known(word.removesuffix("'s").rpartition("-")[2], UNKNOWN),
        _hashed(word[-3:]),
        (shape and shape.lastindex) or SHAPES - 1,
        _hashed(word[-2:]),
        _hashed(word[-4:]),
        _hashed(word[:3]),
    )


def _hashed(affix: str) -> int:
    return zlib.crc32(affix.encode()) % (AFFIXES - 1) + 1


def _without_marks(form: str) -> str:
    """English text spells "café" both ways.

    Unlike `spelling.unaccented`, this drops the marks of every script, as it did when the bundled
    weights were trained.
    """
    if form.isascii():
        return form
    return "".join(c for c in unicodedata.normalize("NFD", form) if not unicodedata.combining(c))


_KNOWN = PackedForms(_features)
