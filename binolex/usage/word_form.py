"""What a word's spelling says of its class. The thesis does without, so this is a switch."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from binolex.arrays import Flags, Floats, Ints, normalised, softmax, table
from binolex.text.spelling import is_word
from binolex.usage.contexts import EDGE

SHAPES = 16
_LEAST_WORDS_PER_ENDING = 15
_DIGIT = re.compile(r"\d")
# The shape, then endings of one, two and three letters, which overlap and so count for less.
_WEIGHTS = (4.0, 1.5, 1.5, 1.5)
# Those weights must outvote many tokens. As probabilities they need to be this much flatter.
_OVERSTATEMENT = 4


def _ending(word: str, letters: int) -> str:
    return word[-letters:] if len(word) > letters + 1 else "?" * letters


def common_endings(words: list[str]) -> list[str]:
    by_tail = Counter(word[-5:] for word in words)
    counts: Counter[str] = Counter()
    for tail, count in by_tail.items():
        for letters in (1, 2, 3):
            counts[_ending(tail, letters)] += count
    return ["", *sorted(e for e, count in counts.items() if count >= _LEAST_WORDS_PER_ENDING)]


def form_features(words: list[str], capitalised: Flags, endings: list[str]) -> Ints:
    """For each word, its shape and the numbers of its three endings. 0 is a rare ending."""
    number = {ending: index for index, ending in enumerate(endings)}.get
    shapes = [
        0 if w.isalpha() else bool(_DIGIT.search(w)) + 2 * ("-" in w[1:-1]) + 4 * (not is_word(w))
        for w in words
    ]
    by_length = ([number(_ending(word, letters), 0) for word in words] for letters in (1, 2, 3))
    return np.column_stack([np.array(shapes) + 8 * capitalised, *by_length]).astype(np.int32)


@dataclass(frozen=True)
class FormModel:
    """Naive Bayes over word types, not tokens, so that rare words have their say."""

    log_sizes: Floats
    log_features: Floats  # feature, value, class

    @classmethod
    def fit(cls, features: Ints, classes: Ints, size: int) -> "FormModel":
        values = max(SHAPES, int(features.max()) + 1)
        counts = np.stack([table(column, classes, (values, size)) for column in features.T])
        counts += 2 * counts.sum(axis=2, keepdims=True) / len(classes) + 1e-6
        log_sizes = np.log(np.bincount(classes, minlength=size) + 0.1)
        return cls(log_sizes.astype(np.float32), np.log(normalised(counts, 1), dtype=np.float32))

    def scores(self, features: Ints) -> Floats:
        """For each word and class, the log of the class's prior and of the form's likelihood."""
        kinds, slots = np.unique(features @ (1 << 15) ** np.arange(4), return_inverse=True)
        scores = np.tile(self.log_sizes, (len(kinds), 1))
        for number, (weight, logs) in enumerate(zip(_WEIGHTS, self.log_features, strict=True)):
            scores += weight * logs.take(kinds >> 15 * number & 0x7FFF, axis=0, mode="clip")
        return scores.take(slots, axis=0)

    def probabilities(self, features: Ints) -> Floats:
        """For each word, the chance of each class, from its form alone."""
        scores = self.log_sizes + (self.scores(features) - self.log_sizes) / _OVERSTATEMENT
        scores[:, EDGE] = -np.inf
        return softmax(scores)
