"""Syntactic word vectors: which words stand one and two places to each side."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import svds

from binolex.corpus.inputs.files import open_text
from binolex.corpus.parsing import group_items
from binolex.corpus.readers import jsonl
from binolex.corpus.readers.items import ReadOptions
from binolex.text.sentences import split_sentences
from binolex.text.tokens import Tokens, tokenise
from binolex.text.vocabulary import UNKNOWN, english_ranks, vocabulary_key

NEIGHBOURS = 2_000
DIMENSIONS = 160
OFFSETS = (-2, -1, 1, 2)


def read_tokens(folder: Path, step: int) -> Iterator[Tokens]:
    """One part in `step` of a folder of JSON Lines."""
    for path in sorted(folder.glob("*.jsonl*")):
        with open_text(path) as file:
            for group in islice(group_items(jsonl.read(file, ReadOptions())), 0, None, step):
                texts = (item for item in group if isinstance(item, str))
                yield tokenise([s for text in texts for s in split_sentences(text, "en")])


def word_vectors(folder: Path, step: int = 1) -> np.ndarray:
    """A row for each word of the vocabulary."""
    ranks, ids, capitals = english_ranks(), [], []
    for tokens in read_tokens(folder, step):
        known = [ranks.get(vocabulary_key(form), UNKNOWN) for form in tokens.forms]
        ids.append(np.array(known, np.int32)[tokens.ids])
        capitals.append(np.array([form[0].isupper() for form in tokens.forms])[tokens.ids])
    corpus = np.concatenate(ids)
    return vectors_of(corpus, np.bincount(corpus[np.concatenate(capitals)], minlength=len(ranks)))


def vectors_of(corpus: np.ndarray, capitals: np.ndarray) -> np.ndarray:
    """`capitals` counts the tokens of each word that have one."""
    counts = np.maximum(np.bincount(corpus, minlength=len(capitals)), 1)
    rows, columns, values = [], [], []
    for block, offset in enumerate(OFFSETS):
        near = np.roll(corpus, -offset)
        usable = (corpus > UNKNOWN) & (near > UNKNOWN) & (near < NEIGHBOURS)
        cells, together = np.unique(corpus[usable] * NEIGHBOURS + near[usable], return_counts=True)
        word, neighbour = np.divmod(cells, NEIGHBOURS)
        rows.append(word)
        columns.append(neighbour + block * NEIGHBOURS)
        # Square roots of shares keep the function words that tell parts of speech apart.
        damping = (np.bincount(neighbour, together)[neighbour] / together.sum()) ** 0.2
        values.append(np.sqrt(together / counts[word]) / damping / abs(offset))
    cells = np.concatenate(values), (np.concatenate(rows), np.concatenate(columns))
    matrix = csr_array(cells, shape=(len(counts), len(OFFSETS) * NEIGHBOURS))
    left, strengths, _ = svds(matrix.astype(np.float32), DIMENSIONS, random_state=0)
    vectors = left * np.sqrt(strengths)
    vectors *= DIMENSIONS**0.5 / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)
    extras = [4 * capitals / counts - 1, np.log(counts) / 2 - 2]
    table = np.column_stack([vectors, *extras]).astype(np.float32)
    table[: UNKNOWN + 1] = 0
    return table
