"""Items on a scale go in its order, unless the text has made a fixed phrase of another."""

import math

from binolex.counts.interface import Counts
from binolex.ordering.knowledge.fitted import FITTED
from binolex.ordering.models.interface import Prediction, Reason
from binolex.records import ADJECTIVES, WordPair, Words
from binolex.text.chains import Chain, chain_of
from binolex.text.values import Scale, scale_of

ON_A_SCALE = 0.98  # the probability of its order. It is a convention, and not fitted
LEAST_USES = 4  # damped ones, for the text's own order to count against a scale's
_STRENGTH = 20.0  # in observations
_AS_PUBLISHED = ("backoff", "constraints", "analogy")  # these order words as their papers do


class Scales:
    def __init__(self, counts: Counts, model: str, are_wanted: bool) -> None:
        self._language, self._apply = counts.language, are_wanted and counts.role != ADJECTIVES
        are_words = counts.selection.counted.items == "words"
        self._takes_pairs = not (are_words and model in _AS_PUBLISHED)
        self._is_combined = model == "combined"

    def of_list(self, items: Words) -> Scale | None:
        return scale_of(items, self._language) if self._apply else None

    def chain(self, items: Words) -> Chain:
        """The chains are from other text, which a model of counts alone does not draw on."""
        is_wanted = self._apply and self._is_combined and len(items) > 2
        return chain_of(items, self._language) if is_wanted else Chain({}, len(items))

    def applied(self, pair: WordPair, found: Prediction) -> Prediction:
        if scale := self._deciding(pair, found):
            p_ab = 1 - ON_A_SCALE if scale.order[0] else ON_A_SCALE
            return Prediction(p_ab, "scale", _STRENGTH, uses=found.uses)
        return found

    def reasons(self, pair: WordPair, found: Prediction) -> list[Reason]:
        """There are none if no scale decides the pair."""
        scale = self._deciding(pair, found)
        return [scale_reason(scale, -1 if scale.order[0] else 1)] if scale else []

    def _deciding(self, pair: WordPair, found: Prediction) -> Scale | None:
        is_counted = found.uses.total >= LEAST_USES if self._is_combined else found.uses.total
        is_open = self._apply and self._takes_pairs and not is_counted
        return scale_of(pair, self._language) if is_open else None


def scale_reason(scale: Scale, side: int = 1) -> Reason:
    return Reason("scale", side * math.log(ON_A_SCALE / (1 - ON_A_SCALE)), scale.name)


def chain_log_odds(witnesses: int) -> float:
    """For two items of a chain. It takes the place of the pair's own."""
    weights: dict[str, float] = FITTED["chains"]
    return weights["least"] + weights["by_witnesses"] * math.log(witnesses)
