"""The text so far, as evidence: what is given comes first, and a writer keeps to an order."""

import math
import re
from functools import cache
from itertools import pairwise

from binolex.errors import RequestError
from binolex.ordering.knowledge.fitted import FITTED
from binolex.ordering.models.interface import Prediction, Reason
from binolex.records import WordPair
from binolex.text.items import DETERMINERS
from binolex.text.languages import ENGLISH, linking_words
from binolex.text.spelling import fold, normalise
from binolex.usage.gap_mark import before_gap

MOST_CHARACTERS = 20_000  # the last so many are read
_RECENT = 30  # words back, at which a mention has lost half of its recency
_MOST_BETWEEN = 6  # tokens between two items of one list
_TOKEN = re.compile(r"[^\W_]+|[^\w\s'’-]")


class TextSoFar:
    """If the text has a _ for the items' place, what follows that is not read."""

    def __init__(self, text: str, language: str) -> None:
        if not isinstance(text, str):
            raise RequestError(f"Give the text so far as one string, not {text!r:.60}.")
        before = before_gap(text)[-MOST_CHARACTERS:]
        self._language, self._joiners = language, {",", "&", "/", *linking_words(language)}
        self._tokens = _TOKEN.findall(fold(normalise(before), language))
        self._places = cache(self._places_of)

    def features(self, pair: WordPair) -> dict[str, float]:
        """A positive value favours "a and b"."""
        of_a, of_b = map(self._places, pair)
        of_a, of_b = _outside(of_a, of_b), _outside(of_b, of_a)
        orders = self._earlier_orders(of_a, of_b)
        ab, ba = orders.count(1), orders.count(-1)
        return {
            "mentioned": math.log1p(len(of_a)) - math.log1p(len(of_b)),
            "just mentioned": 0 if orders else self._recency(of_a) - self._recency(of_b),
            "ordered before": orders[-1] if orders else 0,
            "usually ordered": math.log1p(ab) - math.log1p(ba),
        }

    def log_odds(self, pair: WordPair) -> float:
        weights: dict[str, float] = FITTED["context"]
        return sum(weights[name] * value for name, value in self.features(pair).items()) + 0.0

    def applied(self, pair: WordPair, found: Prediction) -> Prediction:
        """Adds the text's log odds to a prediction, unless a scale has decided the order."""
        if found.evidence == "scale" or not (contribution := self.log_odds(pair)):
            return found
        odds = math.exp(contribution) * found.p_ab
        p_ab = odds / (odds + 1 - found.p_ab)
        # The text is credited if, by itself, it would be surer than all the other evidence.
        outweighs = 1 / (1 + math.exp(-abs(contribution))) >= max(found.p_ab, 1 - found.p_ab)
        return found._replace(p_ab=p_ab, evidence="context" if outweighs else found.evidence)

    def reason(self, pair: WordPair) -> Reason:
        facts = [f"{item} {len(self._places(item)):,} times" for item in pair]
        if last := self.features(pair)["ordered before"]:
            facts.append(f"last joined with {pair[last < 0]} first")
        return Reason("context", self.log_odds(pair), f"the text so far has {', '.join(facts)}")

    def _places_of(self, item: str) -> list[range]:
        """The tokens of each mention of an item. In English, singular and plural both count."""
        tokens, wanted = self._tokens, _TOKEN.findall(item)
        if not wanted:
            return []
        *modifiers, head = wanted
        heads = {head}
        if self._language == ENGLISH and len(head) > 2:
            heads |= {f"{head}s", f"{head}es", re.sub("y$", "ies", head), re.sub("ies$", "y", head)}
            heads |= {re.sub("(?<!s)s$", "", head), re.sub("(?<=[hosx])es$", "", head)}
        ends = (end for end, token in enumerate(tokens) if token in heads)
        spans = (range(max(end - len(modifiers), 0), end + 1) for end in ends)
        return [own for own in spans if tokens[own.start : own.stop - 1] == modifiers]

    def _recency(self, places: list[range]) -> float:
        return _RECENT / (_RECENT + len(self._tokens) - places[-1].stop) if places else 0

    def _earlier_orders(self, of_a: list[range], of_b: list[range]) -> list[int]:
        """1 or -1 for each time that the two were in one coordination."""
        marked = [(own.start, own.stop, 1) for own in of_a] + [
            (own.start, own.stop, -1) for own in of_b
        ]
        marked.sort()
        orders, used = [], -1
        for (start, stop, side), (next_start, _, other) in pairwise(marked):
            if side != other and start != used and self._joins(self._tokens[stop:next_start]):
                orders.append(side)
                used = next_start
        return orders

    def _joins(self, between: list[str]) -> bool:
        is_short = 0 < len(between) <= _MOST_BETWEEN and "." not in between
        ends_well = is_short and (between[-1] in self._joiners or between[-1] in DETERMINERS)
        return ends_well and between[0] in self._joiners


def _outside(places: list[range], others: list[range]) -> list[range]:
    """The "cream" of "ice cream" is no mention of cream."""
    taken = {place for own in others if len(own) > 1 for place in own}
    return [own for own in places if not taken.issuperset(own)]
