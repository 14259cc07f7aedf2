"""The models `constraints`, `analogy` and `combined`: weighted sums of evidence, in log odds."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from binolex.arrays import Floats
from binolex.counts.text import UNSEEN, Counts, PairCounts
from binolex.ordering.knowledge.constraints import Constraints
from binolex.ordering.knowledge.learned import (
    COUNTS,
    FEATURES,
    LIKENESS,
    SIGHTINGS,
    Evidence,
    Learned,
)
from binolex.ordering.learning.logistic import sigmoid
from binolex.ordering.models.interface import Prediction, Reason
from binolex.store.pairs import Unit, WordPair
from binolex.store.sentences import word_count
from binolex.text.languages import joiner_for
from binolex.text.stress import stress_pattern

USES = {
    "constraints": Constraints._fields,
    "analogy": LIKENESS,
    "combined": (*COUNTS, *SIGHTINGS, *LIKENESS),
}
# Fitted to Google Books' shares of 3,745 pairs, as docs/order.md says.
WEIGHTS = {
    "analogy": dict(zip(USES["analogy"], (0.77, 0.61, 0.69), strict=True)),
    "combined": dict(zip(USES["combined"], (0, 0.28, 0.35, 0.27, 0.53, 0.46, 0.63), strict=True)),
}
WEIGHTS_FITTED_ON = "2ab1a87e27813dcc"  # Gold.fingerprint
# True shares scatter around a prediction as if it rested on this many observations. Each use of the
# pair adds only a part of one, since another body of text would have other shares.
STRENGTH = {"constraints": 2.6, "analogy": 3.0, "combined": 3.3}
_STRENGTH_OF_A_USE = 0.3
# At this many independent uses, a pair's own share weighs as much as all the rest.
_EVEN_USES = 30
_ANALOGUES_SHOWN = 4
_CONSTRAINTS = np.isin(FEATURES, Constraints._fields)
_OWN = np.isin(FEATURES, (*COUNTS, *SIGHTINGS))


def _trust(evidence: Evidence) -> Floats:
    uses: Floats = evidence.counted["counts"].sum(axis=0)
    trust: Floats = uses / (uses + _EVEN_USES)
    return trust


def design(name: str, evidence: Evidence, own_counts: bool = True) -> tuple[Floats, Floats]:
    """The columns that a model weighs, and the part of its log odds that no weight touches."""
    columns = evidence.features[:, [FEATURES.index(feature) for feature in USES[name]]]
    ab, ba = evidence.counted["counts"]
    trust = _trust(evidence) * (name == "combined" and own_counts)
    return columns * (1 - trust[:, None]), trust * (np.log(ab + 0.5) - np.log(ba + 0.5))


class Mixed:
    def __init__(
        self,
        name: str,
        learned: Learned,
        counts: Counts,
        unit: Unit,
        weights: dict[str, dict[str, float]],
    ) -> None:
        self.name, self.learned, self._counts, self._unit = name, learned, counts, unit
        self._weights = weights | {
            "constraints": dict(zip(Constraints._fields, learned.constraint_weights, strict=True))
        }

    def evidence(self, pairs: Sequence[WordPair], seen: Sequence[PairCounts]) -> Evidence:
        tallies = [(counts.by(self._unit), counts.by_form) for counts in seen]
        return self.learned.evidence(pairs, tallies, partial(word_count, self._counts.scope))

    def _pulls(self, name: str, evidence: Evidence) -> Floats:
        """A column for each of FEATURES."""
        columns, fixed = design(name, evidence)
        pulls = np.zeros(evidence.features.shape)
        weights = [self._weights[name][feature] for feature in USES[name]]
        pulls[:, [FEATURES.index(feature) for feature in USES[name]]] = columns * weights
        pulls[:, 0] += fixed
        if name == "combined":
            # The network reads the constraints' facts too. Their part of its pull is shown apart.
            share = self._weights[name]["like words"] * (1 - _trust(evidence))
            pulls[:, _CONSTRAINTS] = (
                evidence.features[:, _CONSTRAINTS]
                * self.learned.constraint_weights
                * share[:, None]
            )
            pulls[:, FEATURES.index("like words")] -= pulls[:, _CONSTRAINTS].sum(axis=1)
        return pulls

    def predict(
        self, pairs: Sequence[WordPair], seen: Sequence[PairCounts], own_counts: bool = True
    ) -> list[Prediction]:
        evidence = self.evidence(pairs, seen if own_counts else [UNSEEN] * len(pairs))
        pulls = self._pulls(self.name, evidence) * (own_counts | ~_OWN)
        log_odds = pulls.sum(axis=1).round(6)
        groups = [
            pulls[:, np.isin(FEATURES, names)].sum(axis=1)
            for names in ((*COUNTS, *SIGHTINGS), LIKENESS, Constraints._fields)
        ]
        support = np.column_stack(groups) * np.sign(log_odds)[:, None]
        # Counts that point the same way are named first, as the plainest kind of evidence.
        agrees = np.sign(evidence.features[:, 0]) == np.sign(log_odds)
        support[:, 0] = np.where(agrees & (self.name == "combined"), np.inf, support[:, 0])
        uses = evidence.counted["counts"].sum(axis=0) * (self.name == "combined")
        worth = _STRENGTH_OF_A_USE + (1 - _STRENGTH_OF_A_USE) * _trust(evidence)
        strengths = STRENGTH[self.name] + uses * worth
        return [
            Prediction(
                p,
                ("observed", "analogy", "constraints")[kind] if p != 0.5 else "alphabetical",
                strength,
            )
            for p, kind, strength in zip(
                sigmoid(log_odds).tolist(),
                support.argmax(axis=1).tolist(),
                strengths.tolist(),
                strict=True,
            )
        ]

    def explain(self, pair: WordPair, seen: PairCounts) -> list[Reason]:
        evidence = self.evidence([pair], [seen])
        pulls = dict(zip(FEATURES, self._pulls(self.name, evidence)[0].tolist(), strict=True))
        details = self._details(pair, seen, evidence)
        reasons = []
        for feature in FEATURES if self.name == "combined" else USES[self.name]:
            if pulls[feature] or feature not in SIGHTINGS:
                reasons.append(Reason(feature, pulls[feature] + 0.0, details[feature]))
            if feature == "analogy":
                reasons += self._analogues(evidence)
        return reasons

    def _details(self, pair: WordPair, seen: PairCounts, evidence: Evidence) -> dict[str, str]:
        (a, b), lexicon = pair, self.learned.lexicon
        sounds = [stress_pattern(word, lexicon.language) for word in pair]
        marks = ["".join({"0": "w"}.get(digit, "S") for digit in sound) for sound in sounds]
        weights = {
            name: f"{ab[0]:.1f} to {ba[0]:.1f}" for name, (ab, ba) in evidence.counted.items()
        }
        stand_ins = [
            f"; {word} is "
            + (f"read as {lexicon.words[side.proxies[0]]}" if side.proxies[0] else "unknown")
            for word, side in zip(pair, (evidence.a, evidence.b), strict=True)
            if not side.numbers[0]
        ]
        ends = [
            f"{w} {'ends' if s[-1] == '1' else 'does not end'} in its stress"
            for w, s in zip(pair, sounds, strict=True)
        ]
        return {
            "counts": f"{seen.by(self._unit).ab:,} to {seen.by(self._unit).ba:,}",
            "side by side": f"{weights['side by side']}, weighted, whether or not as a binomial",
            "related forms": f"{weights['related forms']}, weighted, with words of their stems",
            "in lists": f"{weights['in lists']}, weighted, with a comma between",
            "analogy": "known pairs of similar words" + "".join(stand_ins),
            "like words": "how words of such use and shape are ordered in general",
            "the words themselves": "how they, and their beginnings and endings, lean elsewhere",
            "frequency": f"{a} {evidence.a.counts[0]:,}, {b} {evidence.b.counts[0]:,}",
            "length": f"syllables: {a} {len(sounds[0])}, {b} {len(sounds[1])}",
            "lapse": f"strong and weak syllables: {a} {marks[0]}, {b} {marks[1]}",
            "final_stress": ", ".join(ends),
        }

    def _analogues(self, evidence: Evidence) -> list[Reason]:
        found = self.learned.analogy.analogues(evidence.a, evidence.b)
        words, pulls = self.learned.lexicon.words, found.pulls[0]
        joiner = joiner_for(self._counts.counted.conjunction, self._counts.scope.language)
        # A known pair may match both ways round, as "bread and butter" does any two foods.
        net: dict[frozenset[str], tuple[float, list[str]]] = {}
        for x, y in sorted(
            zip(*np.nonzero(pulls), strict=True), key=lambda cell: -abs(pulls[cell])
        ):
            known = [words[found.firsts[0, x]], words[found.seconds[0, y]]]
            pull, shown = net.get(frozenset(known), (0.0, known[:: 1 if pulls[x, y] > 0 else -1]))
            net[frozenset(known)] = pull + float(pulls[x, y]), shown
        sides = ("against", "for")
        total = sum(abs(pull) for pull, _ in net.values())
        strongest = sorted(net.values(), key=lambda item: -abs(item[0]))[:_ANALOGUES_SHOWN]
        return [
            Reason(
                "analogue",
                None,
                f"{joiner.join(pair)} ({sides[pull > 0]}, {abs(pull) / total:.0%})",
            )
            for pull, pair in strongest
            if pull
        ]
