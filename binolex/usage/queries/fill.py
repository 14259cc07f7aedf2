"""What fits a gap, and the contexts that the answer rests on."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from binolex.arrays import largest
from binolex.counts.capitals import Capitals
from binolex.errors import check_optional_number
from binolex.index.frames import Frame, frame_fillers
from binolex.index.text import StoredText
from binolex.store.select.selection import Selectable, selection_of, store_of
from binolex.store.select.subcorpus import text_subcorpus
from binolex.usage.blocking import nearest
from binolex.usage.contexts import Window, frame_of
from binolex.usage.experts import filler_probabilities
from binolex.usage.model import UNKNOWN_LABEL, usage_model
from binolex.usage.queries.typed import Typed, read_gap, read_with_gap

_CONTEXTS_SHOWN = 2


@dataclass(frozen=True)
class Filler:
    """A word that fits a gap."""

    word: str
    probability: float
    seen: int  # the word's count in exactly this context, as far as the model's window goes
    contexts: str  # the nearest in which the word was seen


def fill(store: Selectable, sentence: str, *, limit: int | None = 10) -> list[Filler]:
    """The likeliest fillers. Over all of them the probabilities sum to 1."""
    check_optional_number("limit", limit, 0)
    model = usage_model(store)
    gap = read_gap(model, sentence)
    (chances,) = filler_probabilities(model, [gap])
    found = nearest(model, gap.context(model.window.offsets))
    exact = _exact_fillers(store, read_with_gap(model.knows, sentence), model.window)
    rows, capitals = [], Capitals(store_of(store), model.language)
    for word in (largest(chances[1:], limit) + 1).tolist():
        if word == len(chances) - 1:
            rows.append(Filler(UNKNOWN_LABEL, float(chances[word]), 0, ""))
            continue
        near = found.contexts[np.unique(found.filled[found.fillers == word])[:_CONTEXTS_SHOWN]]
        shown = capitals.of_text(
            " | ".join(str(frame_of(model.words, c, model.window)) for c in near)
        )
        spelled = model.words[word]
        rows.append(Filler(capitals.of(spelled), float(chances[word]), exact[spelled], shown))
    return rows


def _exact_fillers(store: Selectable, typed: Typed, window: Window) -> Counter[str]:
    subcorpus = text_subcorpus(selection_of(store))
    left, right = typed.frame(subcorpus.language)
    frame = Frame(left[max(len(left) - window.left, 0) :], right[: window.right])
    with subcorpus.store.snapshot():
        return frame_fillers(StoredText(subcorpus), [frame])[0]
