"""The words most like a word, and the contexts most like a context."""

from dataclasses import dataclass, replace

import numpy as np

from binolex.arrays import Floats, largest, normalised
from binolex.counts.capitals import Capitals
from binolex.errors import RequestError, check_optional_number
from binolex.index.frames import frame_fillers
from binolex.store.select.selection import Selectable, store_of
from binolex.usage.blocking import nearest
from binolex.usage.contexts import frame_of
from binolex.usage.divergence import jensen_shannon, kullback_leibler
from binolex.usage.experts import filler_probabilities
from binolex.usage.measures import MEASURES
from binolex.usage.model import UsageModel, usage_model
from binolex.usage.queries.typed import read_context, read_gap

_FILLERS_SHOWN = 5


@dataclass(frozen=True)
class SimilarWord:
    """A word that is used like the one asked about."""

    word: str
    distance: float
    count: int
    word_class: int | None


@dataclass(frozen=True)
class SimilarContext:
    """A context that is like the one asked about, with the words seen in it."""

    context: str
    distance: float
    count: int
    fillers: str


def similar_words(
    store: Selectable, word: str, *, measure: str = "cosine", limit: int | None = 15
) -> list[SimilarWord]:
    """`cosine` compares word vectors; `js` and `kl`, distributions over the context classes."""
    check_optional_number("limit", limit, 0)
    if measure in ("js", "kl") and (store_of(store).is_sample or store_of(store).is_starter):
        raise RequestError(
            f"The bundled classes keep too few of each word's contexts for {measure}. Compare by "
            "cosine, or build the classes on text of your own.",
            see="measure",
        )
    model = usage_model(store, vectors_suffice=measure == "cosine")
    number, known = model.number_of(word), len(model.vectors)
    if number >= known:
        raise RequestError(
            f"{model.words[number]!r} is too rare here to compare: it needs to be among the "
            f"{known - 1:,} commonest words. It can still be judged in a sentence.",
            see="judge()",
        )
    if measure == "cosine":
        distances = np.maximum(1 - model.vectors @ model.vectors[number], 0)
    elif measure in ("js", "kl"):
        compare = jensen_shannon if measure == "js" else kullback_leibler
        distances = compare(number, *model.uses, rows=known)
    else:
        raise RequestError(f"Words are compared by cosine, js or kl, not by {measure!r}.")
    # A word seen a few times is near everything by chance.
    least = min(model.counts[number], np.clip(model.counts.sum() ** 0.5 / 200, 2, 20))
    eligible = np.setdiff1d(np.flatnonzero(model.counts[:known] >= least), [number])
    capitals = Capitals(store_of(store), model.language)
    return [
        SimilarWord(
            capitals.of(model.words[n]),
            float(distances[n]),
            int(model.counts[n]),
            int(model.members.classes[n, 0]) if model.record.kind == "classes" else None,
        )
        for n in eligible[largest(-distances[eligible], limit)]
    ]


def similar_contexts(
    store: Selectable, context: str, *, measure: str = "class-aware", limit: int | None = 15
) -> list[SimilarContext]:
    """By a structural measure, or with `fillers` by the words that they take, however they look."""
    check_optional_number("limit", limit, 0)
    model = usage_model(store)
    if measure == "fillers":
        (chances,) = filler_probabilities(model, [read_gap(model, context)])
        found = _by_fillers(model, chances, limit)
    elif measure in MEASURES:
        found = _by_structure(model, context, measure, limit)
    else:
        raise RequestError(
            f"Contexts are compared by {', '.join(MEASURES)} or fillers, not by {measure!r}."
        )
    shown = Capitals(store_of(store), model.language).of_text
    return [replace(row, context=shown(row.context), fillers=shown(row.fillers)) for row in found]


def _by_structure(
    model: UsageModel, context: str, measure: str, limit: int | None
) -> list[SimilarContext]:
    found = nearest(model, read_context(model, context), MEASURES[measure])
    frames = [frame_of(model.words, own, model.window) for own in found.contexts[: limit or None]]
    with model.store.snapshot():
        fillers = frame_fillers(model.text(), frames)
    commonest = (" ".join(dict(own.most_common(_FILLERS_SHOWN))) for own in fillers)
    return [
        SimilarContext(str(frame), float(distance), own.total(), words)
        for frame, distance, own, words in zip(
            frames, found.distances, fillers, commonest, strict=False
        )
    ]


def _by_fillers(model: UsageModel, chances: Floats, limit: int | None) -> list[SimilarContext]:
    """The context classes whose fillers, read as fine classes, are nearest to the gap's own."""
    fine, size = model.lexicon.fine[: len(chances) - 1], len(model.lifts.fine_sizes)
    profiles = np.vstack([normalised(np.bincount(fine, chances[:-1], size)), model.fine_fillers])
    rows, columns = np.nonzero(profiles)
    distances = jensen_shannon(0, rows, columns, profiles[rows, columns], rows=len(profiles))
    nodes = [node for node in model.context_classes.values() if node.leaf]
    nodes.sort(key=lambda node: distances[node.number])
    return [
        SimilarContext(node.pattern, float(distances[node.number]), node.tokens, node.members)
        for node in nodes[: limit or None]
    ]
