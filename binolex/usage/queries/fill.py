"""What fits a gap, and the contexts that the answer rests on."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from binolex.arrays import largest
from binolex.counts.capitals import Capitals
from binolex.errors import check_optional_number
from binolex.index.whole_text import whole_text
from binolex.store.select.selection import Selectable, selection_of, store_of
from binolex.store.select.subcorpus import text_subcorpus
from binolex.usage.blocking import QUERY_EFFORT, nearest
from binolex.usage.contexts import ANY, as_pattern, contexts_at, spell
from binolex.usage.model import UNKNOWN_LABEL, usage_model
from binolex.usage.queries.typed import Typed, read_gap, read_with_gap

_CONTEXTS_SHOWN = 2


@dataclass(frozen=True)
class Filler:
    """A word that fits a gap."""

    word: str
    probability: float
    seen: (
        int  # in exactly this context, as far as the model's window goes, in all the selected text
    )
    contexts: str  # the nearest in which the word was seen


def fill(store: Selectable, sentence: str, *, limit: int | None = 10) -> list[Filler]:
    """The likeliest fillers. Over all of them the probabilities sum to 1."""
    check_optional_number("limit", limit, 0)
    model = usage_model(store)
    gap = read_gap(model, sentence)
    chances = model.probabilities(gap)
    query = gap.context(model.window.offsets)
    found = nearest(model.index, query, effort=QUERY_EFFORT)
    fillers = model.index.text.words[found.positions]
    exact = exact_fillers(store, read_with_gap(model.knows, sentence))
    contexts = np.where(
        query.words == ANY, ANY, contexts_at(model.index.text.words, found.positions, model.window)
    )
    rows, capitals = [], Capitals(store_of(store), model.language)
    for word in (largest(chances[1:], limit) + 1).tolist():
        if word == len(chances) - 1:
            rows.append(Filler(UNKNOWN_LABEL, float(chances[word]), 0, ""))
            continue
        near = dict.fromkeys(
            spell(model.words, c, model.window) for c in contexts[fillers == word][:20]
        )
        shown = capitals.of_text(" | ".join(list(near)[:_CONTEXTS_SHOWN]))
        spelled = model.words[word]
        rows.append(Filler(capitals.of(spelled), float(chances[word]), exact[spelled], shown))
    return rows


def exact_fillers(store: Selectable, typed: Typed) -> Counter[str]:
    subcorpus, window = text_subcorpus(selection_of(store)), usage_model(store).window
    text = whole_text(subcorpus)
    gaps = text.gaps(as_pattern(typed.context_in(text, subcorpus.language, window), window))
    words, counts = (column.tolist() for column in np.unique(text.take(gaps), return_counts=True))
    return Counter(dict(zip(map(text.words.__getitem__, words), counts, strict=True)))
