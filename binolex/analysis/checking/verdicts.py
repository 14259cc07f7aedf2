"""Decides whether the order that a draft has is a slip. docs/checking.md gives the rule."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from binolex.analysis.checking.candidates import Candidate
from binolex.analysis.checking.style import Strictness, Style
from binolex.analysis.checking.usage import Consultant, Order, Question, Usage
from binolex.counts.intervals import beta_cdf
from binolex.counts.shares import Tally
from binolex.counts.strata import ENOUGH_USES, Weights
from binolex.text.items import as_items, item_stems
from binolex.text.typed_pairs import read_items, split_items

# The draft's order is a slip if its share is likely to be under this.
MOST_SHARE: dict[Strictness, float] = {"lenient": 0.07, "normal": 0.16, "strict": 0.3}
_LIKELY = 0.7
_LEAST_GROUPS = 2  # that prefer the usual order, for it to be more than one field's habit
_LEAST_FOLLOWING = 5  # damped uses of the draft's order, for a group to have made it its own


class Verdict(NamedTuple):
    order: Order
    tally: Tally  # "ab" is the draft's order
    is_required: bool = False


def is_slip(usage: Usage, strictness: Strictness, has_groups: bool) -> bool:
    most = MOST_SHARE[strictness]
    hits, misses = usage.share * usage.strength, (1 - usage.share) * usage.strength
    if usage.is_marked_free or usage.uses.weights.ba < ENOUGH_USES:
        return False
    if beta_cdf(most, max(hits, 1e-6), max(misses, 1e-6)) < _LIKELY:
        return False
    # The lemmas may be settled while these forms are not: "functions and structures".
    if _is_followed(usage.as_spelled.weights, most):
        return False
    preferring = sum(group.ba > group.ab for group in usage.uses.groups)
    following = sum(_is_followed(group, 2 * most) for group in usage.uses.groups)
    return not has_groups or (preferring >= _LEAST_GROUPS and following < _LEAST_GROUPS)


def _is_followed(uses: Weights, least_share: float) -> bool:
    return uses.ab >= _LEAST_FOLLOWING and uses.ab > least_share * uses.total


class _HouseOrders:
    """A phrase holds in any inflection, and with its own conjunction if it has one."""

    def __init__(self, phrases: Sequence[str], language: str) -> None:
        self._language = language
        self._orders: dict[tuple[frozenset[str], str | None], list[list[str]]] = {}
        for items, role in (split_items(phrase, language) for phrase in phrases):
            stems = list(item_stems(as_items(read_items(items, language).words), language))
            self._orders.setdefault((frozenset(stems), role), []).append(stems)

    def of(self, found: Candidate) -> list[Order]:
        stems = list(item_stems(found.items, self._language))
        roles = found.conjunction[1], None
        listed = (o for role in roles for o in self._orders.get((frozenset(stems), role), ()))
        return [tuple(map(stems.index, order)) for order in listed]


def verdicts(
    consultant: Consultant, found: list[Candidate], style: Style
) -> Iterator[tuple[Candidate, Verdict]]:
    allowed = _HouseOrders(style.allow, consultant.language)
    required = _HouseOrders(style.require, consultant.language)
    free = [candidate for candidate in found if candidate.is_free]
    questions = [
        Question.of(own) for candidate in free for own in (candidate, candidate.longer) if own
    ]
    usages = dict(zip(questions, consultant.usages(questions), strict=True))
    for candidate in free:
        usage, as_written = usages[Question.of(candidate)], tuple(range(len(candidate.items)))
        if as_written in (*allowed.of(candidate), *(orders := required.of(candidate))):
            continue
        if orders:
            is_same = usage is not None and usage.order == orders[0]
            yield candidate, Verdict(orders[0], usage.tally if usage and is_same else Tally(), True)
        elif usage and is_slip(usage, style.strictness, consultant.has_groups):
            # "black pepper and salt" is a phrase pair, and is judged as one if it is known.
            whole = candidate.longer and usages[Question.of(candidate.longer)]
            if not (whole and whole.tally.total):
                yield candidate, Verdict(usage.order, usage.tally)
