"""Whether the language has settled on another order than a draft's.

The evidence is a store's counts, a bundled table of set phrases, or a scale.
"""

from itertools import pairwise

from binolex.bundled import look_up
from binolex.checking.context import Candidate
from binolex.checking.style import Strictness
from binolex.checking.usage import Consultant, Usage
from binolex.checking.verdict import Verdict
from binolex.counts.association import log_dice
from binolex.counts.shares import Tally
from binolex.counts.strata import ENOUGH_USES, Balanced
from binolex.records import Words
from binolex.text.function_words import is_function_word, is_serial_verb
from binolex.text.quantities import valued_words
from binolex.text.values import Scale, scale_of

# The draft's order is a slip if its share is under this bound.
MOST_SHARE: dict[Strictness, float] = {"lenient": 0.04, "normal": 0.1, "strict": 0.2}
# Multiples of the bound. docs/checking.md has the table.
_PLAINLY, _IF_CLOSE, _IN_THESE_FORMS, _IF_A_CHANCE_LIST = 0.7, 1.2, 2, 0.1
_RAW_IF_UNANIMOUS = 0.3

# Uses of the other order.
_LEAST_OF_A_PHRASE = 6
USES_OF_A_SET_PHRASE = 15
_USES_IF_WELL_KNOWN = 25

_CLOSE = 5.7  # in logDice, as "thunder and lightning" are
# A list is an idiom if it has this share of its rarest word's uses: "beg, borrow or steal".
_SHARE_OF_AN_IDIOM = 0.002

_SETTLED = 0.55  # the least probability of the other order
_LEAST_GROUPS = 2  # with an order, for it to be more than one field's habit
# Writers really use an order that has this many damped uses, and this many in a million words.
_LEAST_USES, _LEAST_RATE = 10, 0.1
_LEAST_IN_A_GROUP = 3
_CYCLES = ("month", "weekday", "season", "time of day")


def against_usage(
    found: Candidate, usage: Usage, consultant: Consultant, strictness: Strictness
) -> Verdict | None:
    # Small words often stand together by chance ("a better and more useful plan"), and the counts
    # have only the pairs that were detected.
    has_small_word = any(is_function_word(item, consultant.language) for item in found.items)
    if not found.is_detected and (has_small_word or usage.tally.ba < USES_OF_A_SET_PHRASE):
        return None
    is_attested = usage.uses.weights.ba >= ENOUGH_USES and usage.tally.ba >= _LEAST_OF_A_PHRASE
    if not is_attested or usage.other_probability < _SETTLED:
        return None
    most = MOST_SHARE[strictness]
    if len(found.items) == 2:
        is_rare = _is_rare_pair(found, usage, consultant, most)
    elif _is_a_set_list(found, usage.tally.ba, consultant):
        is_rare = usage.share < most
    else:
        is_rare = usage.share < _IF_A_CHANCE_LIST * most
    is_slip = is_rare and _is_agreed(usage, strictness, consultant)
    return Verdict(found, "usage", usage.order, usage.tally) if is_slip else None


def _is_rare_pair(found: Candidate, usage: Usage, consultant: Consultant, most: float) -> bool:
    tally, spelled = usage.tally, usage.as_spelled.weights
    # "a visit and go out" is not "go and visit", which is one act.
    if is_serial_verb(found.items[1], found.items[0], "VERB"):
        return False
    # The lemmas may be settled while these forms are not: "functions and structures".
    if spelled.ab >= _LEAST_IN_A_GROUP and spelled.ab > _IN_THESE_FORMS * most * spelled.total:
        return False
    is_a_phrase = spelled.ba >= ENOUGH_USES and tally.ba >= USES_OF_A_SET_PHRASE
    is_unanimous = is_a_phrase and tally.undamped().share < _RAW_IF_UNANIMOUS * most
    if is_unanimous and usage.share < most:
        return True
    # Two people may enter in any order, and events are told as they happened.
    if found.pos == "PROPN" or (found.pos == "VERB" and found.items[0].endswith(("ed", "ing"))):
        return False
    # They may be no pair at all: "raw materials and parts".
    if found.pos == "VERB" or found.has_modifier or not found.is_detected:
        return is_a_phrase and usage.share < _PLAINLY * most
    is_established = tally.ba >= _USES_IF_WELL_KNOWN or not tally.ab
    if is_established and _association(found, usage, consultant) >= _CLOSE:
        return usage.share < _IF_CLOSE * most
    return usage.share < _PLAINLY * most


def _association(found: Candidate, usage: Usage, consultant: Consultant) -> float:
    """The logDice of the two words in these forms. One with no count is taken to be rare."""
    uses = max(usage.as_spelled.counts[1], 1)
    one, other = (consultant.frequency(item) or uses for item in found.items)
    return float(log_dice(uses, one, other))


def _is_a_set_list(found: Candidate, uses: int, consultant: Consultant) -> bool:
    """Common words meet in a few lists by chance: "products, services and processes"."""
    if uses >= _USES_IF_WELL_KNOWN:
        return True
    counts = filter(None, map(consultant.frequency, found.items))
    return uses >= _SHARE_OF_AN_IDIOM * min(counts, default=0)


def _is_agreed(usage: Usage, strictness: Strictness, consultant: Consultant) -> bool:
    """Whether several genres keep to the other order, and none really uses the draft's."""
    least_groups = _LEAST_GROUPS if consultant.has_groups else 1
    # Older text may second one genre of today's, but never stands alone.
    agreeing = sum(group.ba > group.ab for group in (*usage.uses.groups, usage.uses.older))
    is_spread = agreeing >= least_groups or not consultant.has_groups
    least_share = MOST_SHARE[strictness] / 2
    return is_spread and not _is_in_use(usage.uses, least_share, consultant.words, least_groups)


def _is_in_use(uses: Balanced, least_share: float, words: int, least_groups: int) -> bool:
    """By rates and shares, which more text does not raise, as it would a count."""
    times = sum(group.ab for group in uses.groups)
    following = sum(g.ab >= max(_LEAST_IN_A_GROUP, least_share * g.total) for g in uses.groups)
    is_common = times >= max(_LEAST_USES, _LEAST_RATE * words / 1e6)
    has_share = uses.present.ab >= least_share * uses.present.total
    return is_common and has_share and following >= least_groups


def wording_key(items: Words, role: str) -> str:
    """In the table of set phrases, where a list holds with any conjunction."""
    return " ".join([*sorted(items), role] if len(items) == 2 else sorted(items))


def wordings_of(found: Candidate) -> dict[str, list[int]] | None:
    """Each order's uses and documents, by the places of its items in the alphabet."""
    orders: dict[str, list[int]] | None = look_up("wordings", wording_key(found.items, found.role))
    return orders


def against_wording(
    found: Candidate, consultant: Consultant, strictness: Strictness
) -> Verdict | None:
    if not (orders := wordings_of(found)):
        return None
    alphabetical = sorted(found.items)
    own = "".join(str(alphabetical.index(item)) for item in found.items)
    usual = max(orders, key=lambda order: orders[order][1])
    (uses, documents), (other_uses, other_documents) = orders.get(own, (0, 0)), orders[usual]
    tally = Tally(uses, other_uses, documents, other_documents, documents_ba=other_documents)
    is_set = len(found.items) == 2 or _is_a_set_list(found, other_uses, consultant)
    if not is_set or tally.share >= MOST_SHARE[strictness]:
        return None
    order = tuple(found.items.index(alphabetical[int(place)]) for place in usual)
    return Verdict(found, "usage", order, tally)


def scale_in(found: Candidate, language: str) -> Scale | None:
    """Only a list of words has one. Figures, letters and number words are more often data."""
    words = " ".join(found.items).split()
    is_a_list = len(set(found.items)) == len(found.items) > 2
    if not is_a_list or not all(len(word) > 1 and word.isalpha() for word in words):
        return None
    scale = scale_of(found.items, language)
    if scale is None or scale.name == "Greek letter":
        return None
    return scale if valued_words().numbers.keys().isdisjoint(words) else None


def is_free_to_choose(scale: Scale) -> bool:
    """Sizes and units may go up or down. Times may be a phrase: "morning, noon and night"."""
    return _steps(scale) in ({1}, {-1}) and scale.name not in (*_CYCLES, "day")


def off_scale(found: Candidate, scale: Scale | None) -> Verdict | None:
    """The items go neither up nor down. A cycle may start anywhere."""
    if scale is None or (steps := _steps(scale)) in ({1}, {-1}):
        return None
    if found.items[-1] == "neutral":  # "good, bad or neutral"
        return None
    is_in_turn = scale.name in _CYCLES and len({step % len(scale.order) for step in steps}) == 1
    return None if is_in_turn else Verdict(found, "scale", scale.order)


def _steps(scale: Scale) -> set[int]:
    """By how many places on the scale the draft goes from each item to the next."""
    places = map(scale.order.index, range(len(scale.order)))
    return {later - earlier for earlier, later in pairwise(places)}
