"""Analogy: "tea and biscuits" supports "coffee and cake", as far as their words are alike."""

from dataclasses import dataclass

import numpy as np

from binolex.arrays import Floats, Ints
from binolex.ordering.evidence.source import Pairs, Source
from binolex.ordering.knowledge.learned import Learned
from binolex.ordering.knowledge.lexicon import UNKNOWN, Words
from binolex.ordering.models.interface import Reason

_ANALOGUES_SHOWN = 4
_SHARPNESS = 8
_DOUBT = 0.4  # as if analogues of this weight went each way equally


@dataclass(frozen=True)
class _Analogues:
    """For each pair, every neighbour of its first word against every neighbour of its second."""

    firsts: Ints
    seconds: Ints
    pulls: Floats  # pair, first, second; they sum to the pair's score


class Analogy(Source):
    name = "analogy"
    kind = "analogy"

    def log_odds(self, pairs: Pairs) -> Floats:
        total: Floats = _analogues(pairs).pulls.sum(axis=(1, 2))
        return total

    def explain(self, pair: Pairs, weight: float) -> list[Reason]:
        detail, words = "known pairs of similar words", pair.learned.lexicon.words
        for word, side in zip(pair.words[0], (pair.a, pair.b), strict=True):
            if side.numbers.item() == UNKNOWN:
                proxy = words[side.proxies.item()]
                detail += f"; {word} is {f'read as {proxy}' if proxy else 'unknown'}"
        return [self.reason(pair, weight, detail), *_strongest(pair)]


def _analogues(pairs: Pairs) -> _Analogues:
    """The pair itself is left out, in all its forms: that is evidence of another kind."""
    learned, a, b = pairs.learned, pairs.a, pairs.b
    (firsts, like_a), (seconds, like_b) = _near(learned, a), _near(learned, b)
    ab = learned.in_any_text(firsts[:, :, None], seconds[:, None])
    ba = learned.in_any_text(seconds[:, None], firsts[:, :, None])
    row, x, y = cells = np.nonzero(ab + ba)
    lemma = learned.lexicon.lemmas
    own_a, own_b = lemma[a.numbers[row]], lemma[b.numbers[row]]
    one, two = lemma[firsts[row, x]], lemma[seconds[row, y]]
    itself = ((one == own_a) & (two == own_b)) | ((one == own_b) & (two == own_a))
    uses = (ab + ba)[cells].astype(np.float64)
    weights = like_a[row, x] * like_b[row, y] * np.sqrt(uses) * ~itself
    pulls = np.zeros(ab.shape)
    totals = np.bincount(row, weights, len(firsts)) + _DOUBT
    pulls[cells] = weights * (ab - ba)[cells] / uses / totals[row]
    return _Analogues(firsts, seconds, pulls)


def _near(learned: Learned, words: Words) -> tuple[Ints, Floats]:
    """Each word and its neighbours, with how like it they are."""
    distinct, slots = np.unique(words.proxies, return_inverse=True)
    near = np.column_stack([distinct, learned.neighbours[distinct]])
    near[distinct == UNKNOWN] = UNKNOWN
    vectors, stems = learned.lexicon.units(near), learned.lexicon.stems[near]
    cosines = np.einsum("wnd,wd->wn", vectors, vectors[:, 0])
    cosines = np.where(stems == stems[:, :1], np.maximum(cosines, 0.9), cosines)
    return near[slots], np.exp(_SHARPNESS * (cosines - 1))[slots]


def _strongest(pair: Pairs) -> list[Reason]:
    found, words = _analogues(pair), pair.learned.lexicon.words
    (firsts,), (seconds,), (pulls,) = found.firsts, found.seconds, found.pulls
    # A known pair may match both ways round, as "bread and butter" does any two foods.
    net: dict[frozenset[str], tuple[float, str]] = {}
    for x, y in sorted(zip(*np.nonzero(pulls), strict=True), key=lambda cell: -abs(pulls[cell])):
        known = [words[firsts[x]], words[seconds[y]]][:: 1 if pulls[x, y] > 0 else -1]
        pull, phrase = net.get(frozenset(known), (0.0, pair.joiner.join(known)))
        net[frozenset(known)] = pull + float(pulls[x, y]), phrase
    total = sum(abs(pull) for pull, _ in net.values())
    return [
        Reason(
            "analogue",
            None,
            f"{phrase} ({'for' if pull > 0 else 'against'}, {abs(pull) / total:.0%})",
        )
        for pull, phrase in sorted(net.values(), key=lambda item: -abs(item[0]))[:_ANALOGUES_SHOWN]
        if abs(pull) > total / 200
    ]
