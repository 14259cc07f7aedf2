"""Syntactic word vectors for the detector: which words stand one and two places to each side."""

from collections import defaultdict
from itertools import count, islice
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import svds

from binolex.corpus.extraction.windows import vocabulary_key
from binolex.corpus.inputs.files import open_text
from binolex.corpus.parsing import group_items
from binolex.corpus.readers import jsonl
from binolex.corpus.readers.items import ReadOptions
from binolex.text.sentences import split_sentences
from binolex.text.tokens import tokenise

NEIGHBOURS = 2_000
DIMENSIONS = 160
OFFSETS = (-2, -1, 1, 2)


def read_words(folder: Path, step: int) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The words, the corpus as their numbers, and how often each is capitalised."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    ids, capitals = [], []
    for path in sorted(folder.glob("*.jsonl*")):
        with open_text(path) as file:
            for group in islice(group_items(jsonl.read(file, ReadOptions())), 0, None, step):
                texts = (item for item in group if isinstance(item, str))
                tokens = tokenise([s for text in texts for s in split_sentences(text, "en")])
                known = np.array([numbers[vocabulary_key(f)] for f in tokens.forms], np.int32)
                ids.append(known[tokens.ids])
                capitals.append(np.array([form[0].isupper() for form in tokens.forms])[tokens.ids])
    corpus = np.concatenate(ids)
    return (
        list(numbers),
        corpus,
        np.bincount(corpus[np.concatenate(capitals)], minlength=len(numbers)),
    )


def word_vectors(folder: Path, size: int = 50_000, step: int = 1) -> tuple[list[str], np.ndarray]:
    """From one part in `step` of the text. Row 0 is a sentence's edge, and 1 an unknown word."""
    words, corpus, capitals = read_words(folder, step)
    counts = np.bincount(corpus)
    kept = np.argsort(-counts, kind="stable")[:size]
    rank = np.full(len(words), size, np.int32)
    rank[kept] = np.arange(len(kept))
    corpus = rank[corpus]
    rows, columns, values = [], [], []
    for block, offset in enumerate(OFFSETS):
        near = np.roll(corpus, -offset)
        usable = (corpus < size) & (near < NEIGHBOURS)
        cells, together = np.unique(corpus[usable] * NEIGHBOURS + near[usable], return_counts=True)
        word, neighbour = np.divmod(cells, NEIGHBOURS)
        rows.append(word)
        columns.append(neighbour + block * NEIGHBOURS)
        # Square roots of shares keep the function words that tell parts of speech apart.
        damping = (np.bincount(neighbour, together)[neighbour] / together.sum()) ** 0.2
        values.append(np.sqrt(together / counts[kept][word]) / damping / abs(offset))
    matrix = csr_array((np.concatenate(values), (np.concatenate(rows), np.concatenate(columns))))
    left, strengths, _ = svds(matrix.astype(np.float32), DIMENSIONS, random_state=0)
    vectors = left * np.sqrt(strengths)
    vectors *= DIMENSIONS**0.5 / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)
    extras = [4 * capitals[kept] / counts[kept] - 1, np.log(counts[kept]) / 2 - 2]
    table = np.column_stack([vectors, *extras]).astype(np.float32)
    return ["<edge>", "<unknown>", *(words[n] for n in kept)], np.pad(table, ((2, 0), (0, 0)))
