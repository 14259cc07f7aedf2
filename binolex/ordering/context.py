"""How a sentence around a pair shifts its order, by the associative model."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from binolex.counts.interface import Counts
from binolex.ordering.knowledge.fitted import FITTED
from binolex.records import WordPair
from binolex.usage.contexts import ANY, PADDING
from binolex.usage.experts import filler_probabilities
from binolex.usage.gaps import Gap
from binolex.usage.model import UsageModel, usage_model
from binolex.usage.queries.typed import Typed, read_gap, read_sentence

# The two gaps are not independent evidence, so their log odds are scaled down.
CONTEXT_WEIGHT: float = FITTED["context_weight"]


class PairInSentence(NamedTuple):
    pair: WordPair
    sentence: Typed
    place: int  # of the one form that stands for the pair


def typed_pull(counts: Counts, pair: WordPair, context: str) -> float:
    model = usage_model(counts.selection)
    place = read_gap(model, context).position - PADDING
    (pull,) = pulls(counts, [PairInSentence(pair, read_sentence(model.knows, context), place)])
    return pull


def pulls(counts: Counts, cases: Sequence[PairInSentence]) -> Iterator[float]:
    """In log odds toward "a and b": how much better each word fits its side here than anywhere."""
    model, joiner = usage_model(counts.selection), counts.joiner.split()
    places = [(Typed(["_"], False, False), 0), *((own.sentence, own.place) for own in cases)]
    gaps = [gap for place in places for gap in _slots(model, joiner, *place)]
    chances = filler_probabilities(model, gaps)
    bare = next(chances), next(chances)
    for case in cases:
        a, b = (min(model.numbers.get(word, len(bare[0])), len(bare[0]) - 1) for word in case.pair)
        first, second = (next(chances)[[a, b]] / anywhere[[a, b]] for anywhere in bare)
        yield CONTEXT_WEIGHT * math.log(first[0] * second[1] / (first[1] * second[0]))


def _slots(model: UsageModel, joiner: list[str], sentence: Typed, place: int) -> list[Gap]:
    """Each of the pair's two places, while the other is left open."""
    forms = [*sentence.forms[:place], "_", *joiner, "_", *sentence.forms[place + 1 :]]
    symbols = Typed(forms, sentence.starts_sentence, sentence.ends_sentence).symbols(model)
    places = [PADDING + place, PADDING + place + len(joiner) + 1]
    for level in symbols.levels:
        level[places] = ANY
    return [Gap(symbols, own) for own in places]
