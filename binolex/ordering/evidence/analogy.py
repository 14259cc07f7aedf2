"""Analogy: "tea and biscuits" supports "coffee and cake", as far as their words are alike."""

from typing import NamedTuple

import numpy as np

from binolex.arrays import Floats, Ints
from binolex.ordering.evidence.source import Pairs, Source
from binolex.ordering.knowledge.learned import IN_TEXT, Learned
from binolex.ordering.knowledge.lexicon import UNKNOWN
from binolex.ordering.models.interface import Reason

_ANALOGUES_SHOWN = 4
_SHARPNESS = 8
_OF_ONE_STEM = 0.9  # the least cosine
_DOUBT = 0.4  # as if analogues of this weight went each way equally


class _Analogues(NamedTuple):
    """Known pairs of a neighbour of some pair's first word and a neighbour of its second."""

    rows: Ints  # of that pair
    firsts: Ints
    seconds: Ints
    contributions: Floats  # those of one pair sum to its log odds


class Analogy(Source):
    name = "analogy"
    kind = "analogy"

    def log_odds(self, pairs: Pairs) -> Floats:
        found = _analogues(pairs)
        total: Floats = np.bincount(found.rows, found.contributions, len(pairs.words)).astype(float)
        return total

    def explain(self, pair: Pairs, weight: float) -> list[Reason]:
        detail, words = "known pairs of similar words", pair.learned.lexicon.words
        for word, proxy_number in zip(pair.words[0], pair.described.proxies, strict=True):
            if (proxy := words[proxy_number]) != word:
                detail += f"; {word} is {f'read as {proxy}' if proxy else 'unknown'}"
        return [self.reason(pair, weight, detail), *_strongest(pair)]


def _analogues(pairs: Pairs) -> _Analogues:
    """The pair itself is left out, in all its forms: that is evidence of another kind."""
    learned, described = pairs.learned, pairs.described
    (near, likeness), lemmas = _near(learned, described.proxies), learned.lexicon.lemmas
    (rows, x, y), found = learned.tables.find(near[pairs.a, :, None], near[pairs.b, None])
    (ab, ba), a, b = found[IN_TEXT].sum(axis=0, dtype=float), pairs.a[rows], pairs.b[rows]
    firsts, seconds, own = near[a, x], near[b, y], lemmas[described.numbers]
    one, two, own_a, own_b = lemmas[firsts], lemmas[seconds], own[a], own[b]
    itself = ((one == own_a) & (two == own_b)) | ((one == own_b) & (two == own_a))
    weights = likeness[a, x] * likeness[b, y] * np.sqrt(ab + ba) * ~itself
    totals = np.bincount(rows, weights, len(pairs.words)) + _DOUBT
    margins = (ab - ba) / np.maximum(ab + ba, 1e-9)
    return _Analogues(rows, firsts, seconds, weights * margins / totals[rows])


def _near(learned: Learned, words: Ints) -> tuple[Ints, Floats]:
    """Each word and its neighbours, with how like it they are."""
    near = np.column_stack([words, learned.neighbours[words]]) * (words != UNKNOWN)[:, None]
    vectors, stems = learned.lexicon.units(near), learned.lexicon.stems[near]
    least = np.where(stems == stems[:, :1], _OF_ONE_STEM, -1)
    cosines = np.maximum(np.vecdot(vectors, vectors[:, :1]), least)
    return near, np.exp(_SHARPNESS * (cosines - 1))


def _strongest(pair: Pairs) -> list[Reason]:
    """The known pairs that contribute most, each with its share of all the contributions."""
    (_, firsts, seconds, contributions), words = _analogues(pair), pair.learned.lexicon.words
    # A known pair may match both ways round, as "bread and butter" does any two foods.
    net: dict[frozenset[str], tuple[float, str]] = {}
    for cell in sorted(np.flatnonzero(contributions), key=lambda cell: -abs(contributions[cell])):
        known = [words[firsts[cell]], words[seconds[cell]]][:: 1 if contributions[cell] > 0 else -1]
        so_far, phrase = net.get(frozenset(known), (0.0, pair.joiner.join(known)))
        net[frozenset(known)] = so_far + float(contributions[cell]), phrase
    total, reasons = sum(abs(own) for own, _ in net.values()), []
    for own, phrase in sorted(net.values(), key=lambda item: -abs(item[0]))[:_ANALOGUES_SHOWN]:
        if abs(own) > total / 200:
            detail = f"{phrase} ({'for' if own > 0 else 'against'}, {abs(own) / total:.0%})"
            reasons.append(Reason("analogue", None, detail))
    return reasons
