"""The text that a model read, for the experiments that set something beside it."""

import numpy as np

from binolex.arrays import Ints
from binolex.usage.contexts import EDGE
from binolex.usage.learning.sample import WordList, sample_of
from binolex.usage.model import UsageModel

MOST_TOKENS = 12_000_000


def tokens_of(model: UsageModel) -> Ints:
    """All of it or an even sample, padded, with edges for the words that the model lacks."""
    with model.store.snapshot():
        listed = WordList.of(stored := model.text())
        text = sample_of(stored, listed, min(MOST_TOKENS / int(listed.counts.sum()), 1))
    return np.array([model.numbers.get(word, EDGE) for word in text.words], np.int32)[text.tokens]
