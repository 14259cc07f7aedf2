"""The classes as a Brown `paths` file, and the word vectors in word2vec's text format."""

import re
from collections.abc import Iterator

import numpy as np

from binolex.store.select.selection import Selectable
from binolex.usage.model import usage_model
from binolex.usage.queries.classes import class_tree

_SPACE = re.compile(r"\s")


def brown_paths(store: Selectable) -> Iterator[str]:
    """A line for each word, under its main class."""
    model = usage_model(store)
    paths = {branch.number: branch.path for branch in class_tree(store)}
    main = model.members.classes[:, 0].tolist()
    for word in sorted(range(1, len(main)), key=lambda word: paths[main[word]]):
        yield f"{paths[main[word]]}\t{_SPACE.sub('_', model.words[word])}\t{model.counts[word]}\n"


def word2vec_lines(store: Selectable) -> Iterator[str]:
    """The word vectors, in word2vec's text format."""
    model = usage_model(store)
    vectors = model.vectors[1:]
    yield f"{len(vectors)} {vectors.shape[1]}\n"
    row = " ".join(["%.4f"] * vectors.shape[1])
    for word, vector in zip(model.words[1:], np.asarray(vectors).tolist(), strict=False):
        yield f"{_SPACE.sub('_', word)} {row % tuple(vector)}\n"
