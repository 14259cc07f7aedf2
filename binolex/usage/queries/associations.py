"""The counts under the model: a word's contexts or a context's words, associated both ways."""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from binolex.arrays import Ints, largest
from binolex.counts.capitals import Capitals
from binolex.errors import RequestError, check_number, check_optional_number
from binolex.index.text import stored_word
from binolex.index.whole_text import WholeText, whole_text
from binolex.store.read.words import types_of
from binolex.store.select.selection import Selectable, selection_of
from binolex.store.select.subcorpus import Subcorpus, text_subcorpus
from binolex.text.spelling import fold
from binolex.usage.contexts import WIDEST, Window, as_pattern, context_keys, contexts_at, spell
from binolex.usage.queries.typed import GAP, read_with_gap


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
    if GAP.search(query):
        found = _words_in(subcorpus, query, limit)
    else:
        word, window = stored_word(subcorpus, query), Window(left, right)
        text = whole_text(subcorpus)
        found = _contexts_of(text, text.number_of(word), window, limit)
    shown = Capitals(subcorpus.store, subcorpus.language).of_text
    return [replace(row, context=shown(row.context), word=shown(row.word)) for row in found]


def _words_in(subcorpus: Subcorpus, query: str, limit: int | None) -> list[Association]:
    def knows(form: str) -> bool:
        return bool(types_of(subcorpus.store, fold(form, subcorpus.language)))

    typed, text, window = read_with_gap(knows, query), whole_text(subcorpus), Window(WIDEST, WIDEST)
    # A capital does not mean the start of a sentence here, so that counts are those of `concord`.
    typed = replace(typed, starts_sentence="<s>" in query, ends_sentence="</s>" in query)
    gap = typed.forms.index("_")
    sides = gap + typed.starts_sentence, len(typed.forms) - 1 - gap + typed.ends_sentence
    if max(sides) > WIDEST:
        raise RequestError(
            f"A context has at most {WIDEST} tokens on each side of its gap, not {max(sides)}. "
            "Shorten it, or search for it with * in the gap.",
            see="concord()",
        )
    context = typed.context_in(text, subcorpus.language, window)
    words, counts = np.unique(text.take(text.gaps(as_pattern(context, window))), return_counts=True)
    total = int(counts.sum())
    return [
        _association(text, spell(text.words, context, window), words[n], int(counts[n]), total)
        for n in largest(counts, limit)
    ]


def _contexts_of(
    text: WholeText, word: int, window: Window, limit: int | None
) -> list[Association]:
    places = text.places_of(word)
    keys = context_keys(text, places, window)
    distinct, counts = np.unique(keys, return_counts=True)
    # Ties are all kept at first, so that the alphabet and not a hash decides between them.
    is_common = counts >= counts[largest(counts, limit)].min(initial=len(places))
    shown = np.flatnonzero(np.isin(keys, distinct[is_common]))
    _, first = np.unique(keys[shown], return_index=True)
    examples, counts = places[shown[first]], counts[is_common]
    spelled = [
        spell(text.words, context, window) for context in contexts_at(text, examples, window)
    ]
    best = sorted(range(len(spelled)), key=lambda n: (-counts[n], spelled[n]))[: limit or None]
    totals = _context_counts(text, examples[best], window)
    return [
        _association(text, spelled[n], word, int(counts[n]), total)
        for n, total in zip(best, totals.tolist(), strict=True)
    ]


def _context_counts(text: WholeText, examples: Ints, window: Window) -> Ints:
    """How often each place's context occurs. Those with one rarest word are counted together."""
    patterns = [as_pattern(context, window) for context in contexts_at(text, examples, window)]
    rows: dict[tuple[tuple[int, int], ...], list[int]] = defaultdict(list)
    for row, pattern in enumerate(patterns):
        rows[tuple((at, pattern[at]) for at in text.rarest_first(pattern)[:1])].append(row)
    text.find(word for rarest in rows for _, word in rarest)
    totals, keys = np.zeros(len(examples), int), context_keys(text, examples, window)
    for rarest, own in rows.items():
        if len(own) == 1:
            totals[own] = len(text.gaps(patterns[own[0]]))
        else:
            found = np.sort(context_keys(text, text.gaps(dict(rarest)), window))
            totals[own] = np.searchsorted(found, keys[own], "right") - np.searchsorted(
                found, keys[own]
            )
    return totals


def _association(text: WholeText, context: str, word: int, count: int, total: int) -> Association:
    return Association(
        context, text.words[word], count, count / total, count / int(text.counts[word])
    )
