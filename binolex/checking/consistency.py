"""One document, one order: a term that the draft has one way round, and here the other."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from binolex.checking.context import Candidate
from binolex.checking.meaning import may_be_meant, mentions
from binolex.checking.style import Strictness
from binolex.checking.verdict import Verdict
from binolex.counts.shares import Tally
from binolex.records import Words
from binolex.text.items import phrase_item

# A reader notices an order that the draft keeps to so many times for each stray one,
_LEAD_OF_A_TERM: dict[Strictness, int] = {"lenient": 5, "normal": 3, "strict": 1}
# or a single stray one within so many sentences of an order that the draft has twice.
_WITHIN = 2
_ONE_PAGE = 40  # sentences, all of which a reader has in view
# In a longer draft, many words meet in both orders by chance. A stray order matters there if
_UNUSUAL = 0.35  # it has less than this share of other writers' uses,
_TOGETHER = 0.6  # or the items have this share of their words' uses in the draft,
_CLEAR_LEAD = 5  # or the draft's own order has this lead.
# An order with this share of other writers' uses never strays: on one page, and in a longer draft.
_USUAL, _COMMONER = 0.75, 0.5

Orders = dict[Words, list[Candidate]]  # the uses of some lemmas, in each order that they have


def inconsistent(
    found: Iterable[Candidate],
    is_the_writers: Callable[[Candidate], bool],
    share_in_use: Callable[[Candidate], float | None],
    language: str,
    strictness: Strictness,
) -> Iterator[Verdict]:
    """Of two orders that are as common, the first is the draft's own. Verbs follow their events."""
    terms: dict[tuple[frozenset[str], str], Orders] = defaultdict(lambda: defaultdict(list))
    for own in found:
        lemmas = tuple(phrase_item(item, own.pos, language).lemma for item in own.items)
        if own.pos != "VERB" and len(set(lemmas)) == len(lemmas):
            terms[frozenset(lemmas), own.role][lemmas].append(own)
    for orders in terms.values():
        if len(orders) > 1:
            own_uses = {order: list(filter(is_the_writers, own)) for order, own in orders.items()}
            for stray in _strays(own_uses, language, strictness):
                if _matters(stray, share_in_use(stray.found), strictness):
                    yield stray


def _strays(orders: Orders, language: str, strictness: Strictness) -> Iterator[Verdict]:
    usual, *others = sorted(orders, key=lambda order: -len(orders[order]))
    kept, strays = orders[usual], sum(len(orders[order]) for order in others)
    if not 0 < strays <= len(kept) or _are_separate_names(kept[0], len(kept) + strays):
        return
    is_a_term = len(kept) >= _LEAD_OF_A_TERM[strictness] * strays
    is_one_page = len(kept[0].sentence.texts) <= _ONE_PAGE
    reach = _ONE_PAGE if is_one_page else _WITHIN
    is_single = strays == 1 and strictness != "lenient" and (is_one_page or len(kept) > 1)
    numbers = [own.sentence.number for own in kept]
    for order in others:
        tally = Tally(ab=len(orders[order]), ba=len(kept), documents_ba=1)
        for own in orders[order]:
            distance = _distance(own.sentence.number, numbers)
            is_noticed = is_a_term or (is_single and distance <= reach)
            # Both orders in one sentence are a figure of speech.
            if distance and is_noticed and not _is_called_for(own, language):
                places = tuple(map(order.index, usual))
                yield Verdict(own, "consistency", places, tally, precedent=kept[0])


def _matters(stray: Verdict, share_in_use: float | None, strictness: Strictness) -> bool:
    found, tally = stray.found, stray.tally
    if strictness == "strict" or len(found.sentence.texts) <= _ONE_PAGE:
        return share_in_use is None or share_in_use < _USUAL
    if share_in_use is not None and not _UNUSUAL <= share_in_use <= _COMMONER:
        return share_in_use < _UNUSUAL
    of_words = sum(map(found.sentence.prose.text.lower().count, found.items))
    is_a_term = len(found.items) * tally.total >= _TOGETHER * of_words
    return is_a_term or tally.ba >= _CLEAR_LEAD * tally.ab


def _distance(number: int, numbers: list[int]) -> int:
    place = bisect_left(numbers, number)
    return min(abs(other - number) for other in numbers[max(place - 1, 0) : place + 1])


def _are_separate_names(found: Candidate, uses: int) -> bool:
    """Two people may enter in any order. "Black and Scholes" never come alone, and are a term."""
    text = found.sentence.prose.text
    return found.pos == "PROPN" and any(text.count(name) > uses for name in found.written)


def _is_called_for(found: Candidate, language: str) -> bool:
    """A modifier may hold an item in its place. So may an earlier mention of the first alone."""
    context = found.context
    first, *others = mentions(found, language)
    is_in_focus = first.search(context.previous) and not any(
        other.search(context.previous) for other in others
    )
    return bool(
        found.has_modifier or is_in_focus or first.search(context.rest) or may_be_meant(found)
    )
