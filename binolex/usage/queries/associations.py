"""The counts under the model: a word's contexts or a context's words, associated both ways."""

from dataclasses import dataclass

import numpy as np

from binolex.arrays import Ints, largest
from binolex.errors import check_optional_number
from binolex.store.selection import Selectable
from binolex.usage.contexts import ANY, Window, context_keys, contexts_at, spell
from binolex.usage.model import UsageModel, usage_model
from binolex.usage.queries.typed import GAP, read_gap


@dataclass(frozen=True)
class Association:
    """How often a word fills a context, and the chance of each given the other."""

    context: str
    word: str
    count: int
    p_word_given_context: float
    p_context_given_word: float


def associations(
    store: Selectable, query: str, *, left: int = 1, right: int = 1, limit: int | None = 15
) -> list[Association]:
    """For a word, its commonest contexts of this width. For a context, the words seen in it."""
    for name, number in {"left": left, "right": right, "limit": limit}.items():
        check_optional_number(name, number, 0)
    model = usage_model(store)
    index, offsets = model.index, np.array(model.window.offsets)
    if GAP.search(query):
        context = read_gap(model, query).context(model.window.offsets).words
        words, counts = np.unique(index.text.words[index.matching(context)], return_counts=True)
        return [
            _association(model, context, words[n], counts[n], counts.sum())
            for n in largest(counts, limit)
        ]
    word = model.number_of(query)
    window = Window(min(left, model.window.left), min(right, model.window.right))
    places = index.places_of(word)
    keys = context_keys(index.text.words, places, window)
    _, first, counts = np.unique(keys, return_index=True, return_counts=True)
    best = largest(counts, limit)
    contexts = contexts_at(index.text.words, places[first[best]], model.window)
    return [
        _association(model, context, word, count, len(index.matching(context)))
        for context, count in zip(
            np.where(np.isin(offsets, window.offsets), contexts, ANY), counts[best], strict=True
        )
    ]


def _association(
    model: UsageModel, context: Ints, word: int, count: int, total: int
) -> Association:
    shares = float(count / total), float(count / len(model.index.places_of(word)))
    return Association(
        spell(model.words, context, model.window), model.words[word], int(count), *shares
    )
