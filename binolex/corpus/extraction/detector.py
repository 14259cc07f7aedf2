"""Finds binomials in raw English text with a small network. docs/detector.md describes it."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from binolex.corpus.extraction.capitals import in_ordinary_capitals
from binolex.corpus.extraction.conjuncts import conjunct, distinguish, is_one_numeral
from binolex.corpus.extraction.windows import REACH, Windows, feature_rows, find_windows
from binolex.records import BinomialToken
from binolex.text.english_words import WEIGHTS, english_ranks
from binolex.text.languages import ENGLISH
from binolex.text.tagsets import UNIVERSAL
from binolex.text.tokens import Tokens

THRESHOLD = 0.5
# Places in the window whose likeness the network is shown: is the word before the conjunction
# more like the one after it, or like a later one?
COMPARED = ((REACH - 1, REACH + 1), (REACH - 1, REACH + 2), (REACH - 2, REACH + 1))
_ROWS_AT_ONCE = 1024

Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Detector:
    vocabulary: dict[str, int]
    tables: list[Floats]  # a vector for each word, ending and shape
    layers: list[tuple[Floats, Floats]]

    def outputs(self, tokens: Tokens, windows: Windows) -> Floats:
        """For each window, the logits of: a binomial, the end of a list, each part of speech."""
        rows, places = feature_rows(tokens, windows, self.vocabulary)
        words, endings, shapes = (table[rows[:, n]] for n, table in enumerate(self.tables))
        vectors = words + endings + shapes
        starts = range(0, max(len(places), 1), _ROWS_AT_ONCE)
        return np.concatenate(
            [self._forward(vectors, places[n : n + _ROWS_AT_ONCE]) for n in starts]
        )

    def _forward(self, vectors: Floats, places: NDArray[np.int32]) -> Floats:
        window = vectors.take(places, axis=0)
        flat = window.reshape(len(window), window.shape[1] * window.shape[2])
        values: Floats = np.hstack([flat, *(window[:, i] * window[:, j] for i, j in COMPARED)])
        for weights, bias in self.layers[:-1]:
            values = np.maximum(values @ weights + bias, 0)
        weights, bias = self.layers[-1]
        return values @ weights + bias


@cache
def bundled_detector() -> Detector:
    with np.load(WEIGHTS) as saved:
        arrays = {name: saved[name].astype(np.float32) for name in saved if name != "vocabulary"}
    return Detector(
        english_ranks(),
        [arrays["words"] * arrays["word_scale"], arrays["endings"], arrays["shapes"]],
        [(arrays[f"weights{n}"], arrays[f"bias{n}"]) for n in range(3)],
    )


def detect_binomials(tokens: Tokens) -> list[BinomialToken]:
    windows = find_windows(tokens)
    if not len(windows.positions):
        return []
    outputs = bundled_detector().outputs(*in_ordinary_capitals(tokens, windows))
    scores = 1 / (1 + np.exp(-outputs[:, 0].astype(np.float64).clip(-30, 30)))
    kept = np.flatnonzero(scores >= THRESHOLD)
    words = [*tokens.words, ""]  # the last stands for the sentence's edge
    found = []
    for sentence, (outer, one, joiner, two), (middle, last), pos, in_list, score in zip(
        windows.sentences[kept].tolist(),
        windows.ids[kept, REACH - 2 : REACH + 2].tolist(),
        tokens.anchors(windows.positions[kept, None] + np.arange(2)).tolist(),
        map(UNIVERSAL.__getitem__, outputs[kept, 2:].argmax(axis=1).tolist()),
        (outputs[kept, 1] > 0).tolist(),
        scores[kept].round(3).tolist(),
        strict=True,
    ):
        if pos == "NUM" and is_one_numeral([words[form] for form in (outer, one, joiner, two)]):
            continue
        text = tokens.texts[sentence]
        start = text.rfind(tokens.forms[one], 0, middle)
        end = text.find(tokens.forms[two], last) + len(tokens.forms[two])
        left, right = words[one], words[two]
        if "-" in text[start - 1 : start] + text[end : end + 1]:
            left = "-" * _lone_hyphen(text[max(start - 2, 0) : start][::-1]) + left
            right += "-" * _lone_hyphen(text[end : end + 2])
        pair = distinguish(conjunct(left, pos, None, ENGLISH), conjunct(right, pos, None, ENGLISH))
        conjunction, listed = (words[joiner], words[joiner]), in_list and words[outer] == ","
        found.append(
            BinomialToken(sentence, start, end, *pair, conjunction, listed, "detector", score)
        )
    return found


def _lone_hyphen(beyond: str) -> bool:
    """A hyphen that touches a word, as in "and post-", is part of it. Two hyphens are a dash."""
    return beyond[:1] == "-" != beyond[1:]
