"""Benor and Levy's constraints that can be computed: frequency, length, lapse and final stress."""

from binolex.arrays import Floats
from binolex.ordering.evidence.source import Pairs, Source
from binolex.ordering.knowledge.constraints import (
    Constraints,
    constraints_of,
)
from binolex.ordering.models.interface import Reason
from binolex.text.stress import compared_lengths, stress_pattern


class Regression(Source):
    """Its weights were fitted on the corpus's own types of binomial."""

    name = "constraints"
    kind = "constraints"

    def log_odds(self, pairs: Pairs) -> Floats:
        total: Floats = pairs.constraints.sum(axis=1)
        return total

    def explain(self, pair: Pairs, weight: float) -> list[Reason]:
        (a, b), lexicon = pair.words[0], pair.learned.lexicon
        stress = {word: stress_pattern(word) for word in (a, b)}
        beats = {w: s.translate(str.maketrans("012", "wSS")) for w, s in stress.items()}
        counts = {
            word: pair.described.counts.item(row)
            if word in lexicon.numbers
            else pair.frequencies.count(word)
            for row, word in enumerate((a, b))
        }
        details = {
            "frequency": ", ".join(
                f"{w} {'not known' if n is None else f'{n:,}'}" for w, n in counts.items()
            ),
            "length": compared_lengths((a, b), lexicon.language),
            "lapse": f"strong and weak syllables: {a} {beats[a]}, {b} {beats[b]}",
            "final_stress": ", ".join(
                f"{w} {'ends' if s[-1] == '1' else 'does not end'} in its stress"
                for w, s in stress.items()
            ),
        }
        contributions = zip(Constraints._fields, pair.constraints[0].tolist(), strict=True)
        return [
            Reason(name, weight * contribution + 0.0, details[name])
            for name, contribution in contributions
            if name in constraints_of(lexicon.language)
        ]
