"""What a word is like, by the words that would fit its places (thesis, 4.4).

A few tokens tell more in this way than by the counts of their neighbours.
"""

from collections.abc import Mapping

import numpy as np

from binolex.arrays import Floats
from binolex.index.text import Lexicon, StoredText
from binolex.text.languages import conjunctions
from binolex.usage.model import UsageModel
from binolex.usage.predictor import OFFSETS, REACH

_TOKENS_READ = 40  # of each word, about


def predicted_vectors(model: UsageModel, text: StoredText, counts: Mapping[str, int]) -> Floats:
    """For each of these words, the mean of the predictor's vectors for its gaps.

    A token beside a conjunction is left out, since it would give away the order of its pair.
    """
    rows, (words, word_of) = {w: n for n, w in enumerate(counts)}, text.attributes.numbering("word")
    row_of = np.array([rows.get(word, -1) for word in words], np.int32)[word_of]
    chance_of = np.array([*(_TOKENS_READ / n for n in counts.values()), 0], np.float32)[row_of]
    joiners = [model.numbers.get(word, -1) for word in conjunctions(model.language)]
    lexicon, rng = Lexicon(text.store, model.numbers), np.random.default_rng(0)
    sums, tokens = (
        np.zeros((len(rows), model.meanings.both.shape[1]), np.float32),
        np.zeros(len(rows)),
    )
    for run in text.runs():
        places = np.flatnonzero(chance_of.take(run.types) > rng.random(len(run.types), np.float32))
        windows = lexicon.numbers(run.types_at(places[:, None] + OFFSETS))
        is_free = ~np.isin(windows[:, [REACH - 1, REACH + 1]], joiners).any(axis=1)
        own = row_of[run.types[places[is_free]]]
        np.add.at(sums, own, model.predictor.predict(model.meanings, windows[is_free]))
        np.add.at(tokens, own, 1)
    means: Floats = sums / np.maximum(tokens, 1, dtype=np.float32)[:, None]
    return means
