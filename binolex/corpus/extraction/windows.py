"""The detector's input: the words around each "word and word"."""

import re
import struct
import unicodedata
import zlib
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from binolex.arrays import Ints
from binolex.corpus.extraction.form_facts import FormFacts, PackedForms
from binolex.records import AND_OR
from binolex.text.spelling import fold
from binolex.text.tokens import Tokens

REACH = 6
ENDINGS = 4096
OUTSIDE = -1  # stands for a place beyond the sentence

_ROW = struct.Struct("3H")
_SHAPE = re.compile(
    r"""([a-z]+) | ([A-Z][a-z]+) | ([A-Z]) | ([A-Z]+) | ([A-Z][a-z]*-.*) | (\w+-.*)
    | ([A-Z].*['’]s) | (.*['’]s) | ([\d.,:/]+(?<=\d)) | (\D*\d.*) | ([A-Z].*) | (\W+)""",
    re.VERBOSE,
)
SHAPES = _SHAPE.groups + 2
# Treebanks and taggers spell these marks in their own ways.
_RESPELLED = {
    AND_OR: "or",
    "``": '"',
    "''": '"',
    "—": "--",
    "–": "--",
    "…": "...",
    "-lrb-": "(",
    "-rrb-": ")",
}


@dataclass
class Windows:
    positions: NDArray[np.int64]  # of each conjunction, among the tokens
    sentences: NDArray[np.int64]
    ids: NDArray[np.int32]  # a row of 2 * REACH + 1 form numbers for each


def find_windows(tokens: Tokens, facts: FormFacts) -> Windows:
    joining, eligible = facts.is_linking, facts.can_be_conjunct
    positions = np.flatnonzero(joining.take(tokens.ids))
    sentences = np.searchsorted(tokens.ends, positions, side="right")
    places = positions[:, None] + np.arange(-REACH, REACH + 1)
    ids = ids_at(tokens, places, sentences)
    sides = ids[:, [REACH - 1, REACH + 1]]
    anchors = tokens.anchors(places[:, REACH - 1 : REACH + 2])
    spaced = (np.diff(anchors) > 0).all(axis=1)
    keep = eligible[sides].all(axis=1) & ~joining[sides].any(axis=1) & spaced
    return Windows(positions[keep], sentences[keep], ids[keep])


def ids_at(tokens: Tokens, places: Ints, sentences: Ints) -> NDArray[np.int32]:
    """`places` has a row of positions for each of `sentences`."""
    starts = np.where(sentences > 0, tokens.ends[sentences - 1], 0)
    inside = (places >= starts[:, None]) & (places < tokens.ends[sentences, None])
    return np.where(inside, tokens.ids.take(places, mode="clip"), np.int32(OUTSIDE))


class FormFeatures:
    """A word, an ending and a shape number for each form. 0 is an edge, and word 1 is unknown."""

    def __init__(self, vocabulary: dict[str, int]) -> None:
        self._vocabulary = vocabulary
        self._packed = PackedForms(self._pack)

    def of(self, forms: list[str]) -> NDArray[np.uint16]:
        """A row for each, and last, one for the sentence's edge."""
        packed = self._packed.rows(forms) + _ROW.pack(0, 0, 0)
        return np.frombuffer(packed, np.uint16).reshape(-1, 3)

    def of_windows(self, tokens: Tokens, windows: Windows) -> tuple[NDArray[np.uint16], Ints]:
        """The rows of the forms that are met, and the windows as numbers of those rows."""
        met = np.zeros(len(tokens.forms) + 1, dtype=bool)
        met[windows.ids] = met[OUTSIDE] = True
        forms = [tokens.forms[form] for form in np.flatnonzero(met[:OUTSIDE]).tolist()]
        return self.of(forms), (np.cumsum(met, dtype=np.int32) - 1)[windows.ids]

    def _pack(self, form: str) -> bytes:
        """A word that the vocabulary lacks may be a compound or possessive of one that it has."""
        word, ending, shape = _spelling(form)
        known = self._vocabulary.get
        number = known(word) or known(word.removesuffix("'s").rpartition("-")[2], 1)
        return _ROW.pack(number, ending, shape)


@lru_cache(maxsize=1 << 16)
def _spelling(form: str) -> tuple[str, int, int]:
    word = vocabulary_key(form)
    ending = zlib.crc32(word[-3:].encode()) % (ENDINGS - 1) + 1
    shape = _SHAPE.fullmatch(_unaccented(form))
    return word, ending, (shape and shape.lastindex) or SHAPES - 1


def vocabulary_key(form: str) -> str:
    word = fold(_unaccented(form))
    return _RESPELLED.get(word, word)


def _unaccented(form: str) -> str:
    """English text spells "café" both ways."""
    if form.isascii():
        return form
    return "".join(c for c in unicodedata.normalize("NFD", form) if not unicodedata.combining(c))
