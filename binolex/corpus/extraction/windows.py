"""The detector's input: the words around each "word and word"."""

import re
import unicodedata
import zlib
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from binolex.text.languages import ENGLISH, conjunctions
from binolex.text.spelling import can_be_conjunct, fold
from binolex.text.tokens import Tokens

REACH = 6
ENDINGS = 4096
EDGE = -1  # stands for a place beyond the sentence

_SHAPE = re.compile(
    r"""([a-z]+) | ([A-Z][a-z]+) | ([A-Z]) | ([A-Z]+) | ([A-Z][a-z]*-.*) | (\w+-.*)
    | ([A-Z].*['’]s) | (.*['’]s) | ([\d.,:/]+(?<=\d)) | (\D*\d.*) | ([A-Z].*) | (\W+)""",
    re.VERBOSE,
)
SHAPES = _SHAPE.groups + 2
# Treebanks and taggers spell these marks in their own ways.
_RESPELLED = {"``": '"', "''": '"', "—": "--", "–": "--", "…": "...", "-lrb-": "(", "-rrb-": ")"}


@dataclass
class Windows:
    positions: NDArray[np.int64]  # of each conjunction, among the tokens
    sentences: NDArray[np.int64]
    ids: NDArray[np.int32]  # a row of 2 * REACH + 1 form numbers for each


def find_windows(tokens: Tokens) -> Windows:
    roles = conjunctions(ENGLISH)
    joining = np.fromiter(map(roles.__contains__, tokens.words), bool, len(tokens.words))
    positions = np.flatnonzero(joining.take(tokens.ids))
    sentences = np.searchsorted(tokens.ends, positions, side="right")
    starts = np.concatenate([[0], tokens.ends])[sentences]
    places = positions[:, None] + np.arange(-REACH, REACH + 1)
    inside = (places >= starts[:, None]) & (places < tokens.ends[sentences, None])
    ids = np.where(inside, tokens.ids.take(places, mode="clip"), EDGE).astype(np.int32)
    sides = ids[:, [REACH - 1, REACH + 1]]
    eligible = np.zeros(len(tokens.words) + 1, dtype=bool)
    met = np.unique(sides[sides != EDGE])
    eligible[met] = [can_be_conjunct(tokens.words[form]) for form in met.tolist()]
    anchors = tokens.anchors(places[:, REACH - 1 : REACH + 2])
    spaced = (np.diff(anchors) > 0).all(axis=1)
    keep = eligible[sides].all(axis=1) & ~joining[sides].any(axis=1) & spaced
    return Windows(positions[keep], sentences[keep], ids[keep])


def feature_rows(
    tokens: Tokens, windows: Windows, vocabulary: dict[str, int]
) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """Word, ending and shape numbers for each form met, and the windows as rows of that array.

    Number 0 is the sentence's edge, and word number 1 an unknown word.
    """
    met = np.zeros(len(tokens.forms) + 1, dtype=bool)
    met[windows.ids] = True
    met[EDGE] = False
    rows = [(0, 0, 0)]
    for form in np.flatnonzero(met).tolist():
        whole, head, ending, shape = _features(tokens.forms[form])
        rows.append((vocabulary.get(whole) or vocabulary.get(head, 1), ending, shape))
    row_of_form = np.cumsum(met, dtype=np.int32) * met
    return np.array(rows, dtype=np.int32), row_of_form[windows.ids]


@lru_cache(maxsize=1 << 18)
def _features(form: str) -> tuple[str, str, int, int]:
    """A word that the vocabulary lacks may be a compound or possessive of one that it has."""
    word = vocabulary_key(form)
    head = word.removesuffix("'s").rpartition("-")[2]
    ending = zlib.crc32(word[-3:].encode()) % (ENDINGS - 1) + 1
    shape = _SHAPE.fullmatch(_unaccented(form))
    return word, head, ending, (shape and shape.lastindex) or SHAPES - 1


def vocabulary_key(form: str) -> str:
    word = fold(_unaccented(form))
    return _RESPELLED.get(word, word)


def _unaccented(form: str) -> str:
    """English text spells "café" both ways."""
    if form.isascii():
        return form
    return "".join(c for c in unicodedata.normalize("NFD", form) if not unicodedata.combining(c))
