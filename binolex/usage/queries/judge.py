"""How well each word of a sentence fits its place."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from binolex.arrays import Floats, largest, normalised
from binolex.counts.capitals import Capitals
from binolex.errors import RequestError
from binolex.store.select.selection import Selectable, store_of
from binolex.usage.contexts import PADDING
from binolex.usage.experts import filler_probabilities
from binolex.usage.gap_mark import GAP
from binolex.usage.gaps import Gap
from binolex.usage.model import UsageModel, usage_model
from binolex.usage.queries.typed import read_sentence

# A word is odd when its place makes it about twenty times less likely than it is elsewhere.
ODD_FIT = -4.5
_LEAST_CLASS_SHARE = 0.1
_TYPICAL_WORDS = 3


@dataclass(frozen=True)
class Judgement:
    """How well one word fits its place in a sentence."""

    word: str
    known: bool  # seen at least twice
    probability: float
    fit: float  # log2 of how much likelier this place makes the word
    verdict: Literal["fine", "odd"]
    word_class: int
    like: str  # typical members of the classes that the word may be in here


def judge(store: Selectable, sentence: str) -> list[Judgement]:
    """A word that the model does not know takes its classes from its context and its spelling."""
    model = usage_model(store)
    if GAP.search(sentence):
        raise RequestError(
            "The sentence has a gap. Put a word in it, or have it filled.", see="fill()"
        )
    typed = read_sentence(model.knows, sentence)
    symbols, size = typed.symbols(model), len(typed.forms)
    tagged, _ = model.tag(typed.forms, np.arange(size), np.array([size]))
    capitals = Capitals(store_of(store), model.language)
    gaps = [Gap(symbols, PADDING + place) for place in range(size)]
    rows = zip(typed.forms, gaps, filler_probabilities(model, gaps), tagged.tolist(), strict=True)
    found = [_judge_word(model, *row, capitals) for row in rows]
    # A misfit drags its neighbours down with it, so only the worst of them is blamed.
    fits = [np.inf, *(judged.fit for judged in found), np.inf]
    return [
        replace(judged, verdict="odd")
        if judged.fit < ODD_FIT and judged.fit <= min(fits[n], fits[n + 2])
        else judged
        for n, judged in enumerate(found)
    ]


def _judge_word(
    model: UsageModel, form: str, gap: Gap, chances: Floats, tagged: int, capitals: Capitals
) -> Judgement:
    unigram = model.lifts.unigram
    word, unknown = gap.sentence.words[gap.position], len(chances) - 1
    if word < unknown:
        lift, shares = chances[word] / unigram[word], np.eye(tagged + 1)[tagged]
    else:  # how well the words that fit here agree with the classes that such a spelling has
        by_form, classes = model.classes_by_form([form])[0], model.lexicon.coarse[:unknown]
        here, usual = (np.bincount(classes, p[:-1], len(by_form)) for p in (chances, unigram))
        weights = by_form * normalised(here) / (normalised(usual) + 1e-9)
        lift, shares = weights.sum(), normalised(weights)
    probability, fit = float(chances[min(word, unknown)]), float(np.log2(lift))
    like = capitals.of_text(_describe(model, shares))
    return Judgement(
        form, bool(word < unknown), probability, fit, "fine", int(shares.argmax()), like
    )


def _describe(model: UsageModel, shares: Floats) -> str:
    best = [
        n for n in largest(shares, 3).tolist() if shares[n] >= min(_LEAST_CLASS_SHARE, shares.max())
    ]
    names = [" ".join(model.word_classes[n].members.split(" ")[:_TYPICAL_WORDS]) for n in best]
    if shares.max() == 1:
        return names[0]
    return " | ".join(f"{name} ({shares[n]:.0%})" for name, n in zip(names, best, strict=True))
