"""How a sentence around a pair shifts its order, by the associative model."""

import math

from binolex.arrays import Floats
from binolex.counts.interface import Counts
from binolex.ordering.knowledge.fitted import FITTED
from binolex.records import WordPair
from binolex.usage.contexts import ANY, PADDING
from binolex.usage.experts import filler_probabilities
from binolex.usage.gaps import Gap
from binolex.usage.model import usage_model
from binolex.usage.queries.typed import Typed, read_gap, read_sentence

# The two gaps are not independent evidence, so their log odds are scaled down.
CONTEXT_WEIGHT: float = FITTED["context_weight"]


class ContextScorer:
    """Asks which word fits better next to each side of the context, beyond how it fits anywhere."""

    def __init__(self, counts: Counts) -> None:
        self._model = usage_model(counts.selection)
        self._joiner = counts.joiner.split()
        self._bare = self._slots(Typed(["_"], False, False), 0)

    def pull(self, pair: WordPair, context: str) -> float:
        """In log odds toward "a and b", for a typed context."""
        place = read_gap(self._model, context).position - PADDING
        return self.pull_at(pair, read_sentence(self._model.knows, context), place)

    def pull_at(self, pair: WordPair, sentence: Typed, place: int) -> float:
        first, second = self._slots(sentence, place)
        a, b = (min(self._model.numbers.get(word, len(first)), len(first) - 1) for word in pair)
        lift_first, lift_second = (
            first[[a, b]] / self._bare[0][[a, b]],
            second[[a, b]] / self._bare[1][[a, b]],
        )
        return CONTEXT_WEIGHT * math.log(
            lift_first[0] * lift_second[1] / (lift_first[1] * lift_second[0])
        )

    def _slots(self, sentence: Typed, place: int) -> list[Floats]:
        """What fits each of the pair's two places while the other is left open."""
        forms = [*sentence.forms[:place], "_", *self._joiner, "_", *sentence.forms[place + 1 :]]
        symbols = Typed(forms, sentence.starts_sentence, sentence.ends_sentence).symbols(
            self._model
        )
        places = [PADDING + place, PADDING + place + len(self._joiner) + 1]
        for level in symbols.levels:
            level[places] = ANY
        return list(filler_probabilities(self._model, [Gap(symbols, own) for own in places]))
