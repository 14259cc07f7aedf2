"""Parts of speech for English, from a small network. docs/tagger.md describes it."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from binolex.arrays import Floats, softmax
from binolex.text.network import Embedding, read_weights
from binolex.text.tagsets import UNIVERSAL
from binolex.text.tokens import OUTSIDE, Tokens
from binolex.text.vocabulary import form_features

WEIGHTS = "tagger.npz"
REACH = 2  # tokens to each side
_STEPS = 128  # in one unit of the hidden layer, whose sums stay far under 256
_TOKENS_AT_ONCE = 4096  # so that the sums stay in the processor's cache
# A form that has one tag with this chance, whatever its context, is not looked at in context.
_CERTAIN = 0.99


class _Network(NamedTuple):
    embedding: Embedding
    places: Floats  # what a form's vector adds to the hidden layer, from each place of the window
    hidden_bias: Floats
    output: Floats
    output_bias: Floats
    alone: Floats  # from a form's vector to its tags out of context
    alone_bias: Floats


@cache
def _bundled() -> _Network:
    weights = read_weights(WEIGHTS)
    return _Network(Embedding(weights), *map(weights.__getitem__, _Network._fields[1:]))


def tag(tokens: Tokens) -> NDArray[np.uint8]:
    """For each token, the place of its tag in UNIVERSAL."""
    network, vectors = _bundled(), _vectors(tokens.forms)
    chances = _chances_alone(vectors)
    tags: NDArray[np.uint8] = chances.argmax(axis=1).astype(np.uint8).take(tokens.ids)
    is_doubtful = (chances.max(axis=1) < _CERTAIN).take(tokens.ids)
    # A table for each place makes a token cost five look-ups and one small product.
    tables = _tables(network, vectors)
    lengths = np.diff(tokens.ends, prepend=0)
    gaps = np.repeat(np.arange(len(lengths), dtype=np.int32) * REACH, lengths)
    starts = np.arange(len(tokens.ids), dtype=np.int32) + gaps  # of the windows, in `padded`
    padded = np.full(len(tokens.ids) + REACH * (len(lengths) + 1), OUTSIDE, np.intp)
    padded[starts + REACH] = tokens.ids
    doubtful = np.flatnonzero(is_doubtful)
    for first in range(0, len(doubtful), _TOKENS_AT_ONCE):
        positions = doubtful[first : first + _TOKENS_AT_ONCE]
        windows = starts.take(positions).astype(np.intp)
        hidden = tables[0].take(padded.take(windows), axis=0)
        for place in range(1, len(tables)):
            hidden += tables[place].take(padded[place:].take(windows), axis=0)
        scores = np.maximum(hidden, 0, out=hidden).astype(np.float32) @ network.output
        tags[positions] = (scores + _STEPS * network.output_bias).argmax(axis=1)
    return tags


def _tables(network: _Network, vectors: Floats) -> list[NDArray[np.int16]]:
    """In 16 bits, since the time goes to fetching their rows."""
    tables = [vectors @ (_STEPS * place) for place in network.places]
    tables[REACH] += _STEPS * network.hidden_bias
    return [table.astype(np.int16) for table in tables]


def tag_chances(forms: list[str], pos: str) -> Floats:
    """For each form out of context, the chance that it has this tag."""
    return _chances_alone(_vectors(forms))[:-1, UNIVERSAL.index(pos)]


def _vectors(forms: list[str]) -> Floats:
    vectors = _bundled().embedding.vectors(form_features(forms))
    return np.maximum(vectors, 0, out=vectors)


def _chances_alone(vectors: Floats) -> Floats:
    return softmax(vectors @ _bundled().alone + _bundled().alone_bias)
