"""The counts under the model: a word's contexts or a context's words, associated both ways."""

from dataclasses import dataclass, replace

import numpy as np

from binolex.arrays import largest, row_keys
from binolex.counts.capitals import Capitals
from binolex.errors import RequestError, check_number, check_optional_number
from binolex.index.frames import Frame, frame_fillers, frame_totals, word_totals
from binolex.index.search import Search
from binolex.index.text import Lexicon, StoredText, stored_word
from binolex.store.read.words import types_of
from binolex.store.select.selection import Selectable, selection_of
from binolex.store.select.subcorpus import text_subcorpus
from binolex.text.spelling import fold
from binolex.usage.common_frames import known_totals
from binolex.usage.contexts import WIDEST, Window, frame_of
from binolex.usage.gap_mark import GAP
from binolex.usage.queries.typed import read_with_gap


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
    """For a word, its commonest contexts of this width. For a context, the words seen in it.

    The counts are of all the selected sentences, and need no model.
    """
    check_number("left", left, 0, WIDEST)
    check_number("right", right, 0, WIDEST)
    check_optional_number("limit", limit, 0)
    subcorpus = text_subcorpus(selection_of(store))
    if "*" in query and query.strip() != "*":
        raise RequestError("A context has one gap, and no wildcards.", see="concord()")
    with subcorpus.store.snapshot():
        text = StoredText(subcorpus)
        if GAP.search(query):
            found = _words_in(text, _typed_frame(text, query), limit)
        else:
            found = _contexts_of(text, stored_word(subcorpus, query), Window(left, right), limit)
    shown = Capitals(subcorpus.store, subcorpus.language).of_text
    return [replace(row, context=shown(row.context), word=shown(row.word)) for row in found]


def _typed_frame(text: StoredText, query: str) -> Frame:
    language = text.subcorpus.language
    typed = read_with_gap(lambda form: bool(types_of(text.store, fold(form, language))), query)
    # A capital does not mean the start of a sentence here, so that counts are those of `concord`.
    typed = replace(typed, starts_sentence="<s>" in query, ends_sentence="</s>" in query)
    frame = typed.frame(language)
    if (widest := max(map(len, frame))) > WIDEST:
        raise RequestError(
            f"A context has at most {WIDEST} tokens on each side of its gap, not {widest}. "
            "Shorten it, or search for it with * in the gap.",
            see="concord()",
        )
    return frame


def _words_in(text: StoredText, frame: Frame, limit: int | None) -> list[Association]:
    (fillers,) = frame_fillers(text, [frame])
    best, total = dict(fillers.most_common(limit or None)), fillers.total()
    totals = word_totals(text, best)
    return [
        Association(str(frame), word, count, count / total, count / totals[word])
        for word, count in best.items()
    ]


def _contexts_of(
    text: StoredText, word: str, window: Window, limit: int | None
) -> list[Association]:
    search, lexicon = Search.of_types(text, types_of(text.store, word)), Lexicon(text.store)
    parts = [spans.windows(window.left, window.right)[1] for spans in search.spans()]
    if not parts:
        return []
    in_reading_order = np.r_[window.left - 1 : -1 : -1, window.left : window.left + window.right]
    contexts = lexicon.numbers(np.vstack(parts)[:, in_reading_order])
    keys = row_keys(contexts)
    distinct, counts = np.unique(keys, return_counts=True)
    # Ties are all kept at first, so that the alphabet and not a hash decides between them.
    is_common = counts >= counts[largest(counts, limit)].min()
    shown = np.flatnonzero(np.isin(keys, distinct[is_common]))
    examples, words = contexts[shown[np.unique(keys[shown], return_index=True)[1]]], lexicon.words
    frames = (frame_of(words, context, window) for context in examples)
    count_of = dict(zip(frames, counts[is_common].tolist(), strict=True))
    best = sorted(count_of, key=lambda frame: (-count_of[frame], str(frame)))[: limit or None]
    totals = known_totals(text, best)
    others = [frame for frame in best if frame not in totals]
    totals.update(zip(others, frame_totals(text, others).tolist(), strict=True))
    return [
        Association(
            str(own), word, count_of[own], count_of[own] / totals[own], count_of[own] / len(keys)
        )
        for own in best
    ]
