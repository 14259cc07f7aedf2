"""Decides whether the order that a draft has is a slip. docs/checking.md gives the rule."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from binolex.checking.candidates import Candidate
from binolex.checking.meaning import is_meant, is_plain
from binolex.checking.style import Strictness, Style
from binolex.checking.usage import Arrangement, Consultant, Question, Usage
from binolex.counts.intervals import beta_cdf
from binolex.counts.shares import Tally
from binolex.counts.strata import ENOUGH_USES, Balanced
from binolex.records import Words
from binolex.text.items import item_lemmas
from binolex.text.typed_pairs import read_items, split_items

# The draft's order is a slip if its share is likely to be under this.
MOST_SHARE: dict[Strictness, float] = {"lenient": 0.04, "normal": 0.1, "strict": 0.2}
_LIKELY = 0.75
_LEAST_GROUPS = 2  # with an order, for it to be more than one field's habit
# Writers really use an order that has this many damped uses, and this many in a million words.
_LEAST_USES, _LEAST_RATE = 10, 0.1
_LEAST_IN_A_GROUP = 3
_USES_OF_A_SET_PHRASE, _USES_OF_AN_IDIOM = 15, 100


class Verdict(NamedTuple):
    order: Arrangement
    tally: Tally  # "ab" is the draft's order
    is_required: bool = False
    is_plain: bool = False  # whether turning it round can change no meaning


def is_slip(usage: Usage, strictness: Strictness, words: int, has_groups: bool) -> bool:
    """`words` is the size of the text that was counted."""
    most, groups = MOST_SHARE[strictness], usage.uses.groups
    if usage.is_marked_free or usage.uses.weights.ba < ENOUGH_USES:
        return False
    hits, misses = (max(share * usage.strength, 1e-6) for share in (usage.share, 1 - usage.share))
    if beta_cdf(most, hits, misses) < _LIKELY:
        return False
    # The lemmas may be settled while these forms are not: "functions and structures".
    spelled = usage.as_spelled.weights
    if spelled.ab >= _LEAST_IN_A_GROUP and spelled.ab > most * spelled.total:
        return False
    least_groups = _LEAST_GROUPS if has_groups else 1
    # Older text may second one genre of today's, but never stands alone.
    is_spread = sum(group.ba > group.ab for group in (*groups, usage.uses.older)) >= least_groups
    return (is_spread or not has_groups) and not _is_in_use(
        usage.uses, most / 2, words, least_groups
    )


def _is_in_use(uses: Balanced, least_share: float, words: int, least_groups: int) -> bool:
    """By rates and shares, which more text does not raise, as it would a count."""
    times = sum(group.ab for group in uses.groups)
    following = sum(g.ab >= max(_LEAST_IN_A_GROUP, least_share * g.total) for g in uses.groups)
    is_common = times >= max(_LEAST_USES, _LEAST_RATE * words / 1e6)
    has_share = uses.present.ab >= least_share * uses.present.total
    return is_common and has_share and following >= least_groups


class _HouseOrders:
    """A phrase holds in any inflection, and with its own conjunction if it has one."""

    def __init__(self, phrases: Sequence[str], language: str) -> None:
        self._language = language
        self._orders = [
            (read_items(items, language).items, role)
            for items, role in (split_items(phrase, language) for phrase in phrases)
        ]
        self._by_lemma: dict[str, list[int]] = defaultdict(list)  # of the first item
        for number, (items, _) in enumerate(self._orders):
            for lemma in item_lemmas(items[0], language):
                self._by_lemma[lemma].append(number)

    def of(self, found: Candidate) -> list[Arrangement]:
        if not self._orders:
            return []
        lemmas = [item_lemmas(item, self._language) for item in found.items]
        near = {n for own in lemmas for lemma in own for n in self._by_lemma.get(lemma, ())}
        arrangements = []
        for items, role in sorted(
            map(self._orders.__getitem__, sorted(near)), key=lambda o: not o[1]
        ):
            places = tuple(self._place(item, found.items, lemmas) for item in items)
            if role in (None, found.conjunction[1]) and sorted(places) == list(range(len(lemmas))):
                arrangements.append(places)
        return arrangements

    def _place(self, item: str, forms: Words, lemmas: list[list[str]]) -> int:
        """Of the item among some others, or -1."""
        if item in forms:
            return forms.index(item)
        own = set(item_lemmas(item, self._language))
        return next((place for place, other in enumerate(lemmas) if own.intersection(other)), -1)


def verdicts(
    consultant: Consultant, found: list[Candidate], style: Style
) -> Iterator[tuple[Candidate, Verdict]]:
    language = consultant.language
    free = [candidate for candidate in found if candidate.is_free]
    questions = [
        Question.of(own) for candidate in free for own in (candidate, candidate.longer) if own
    ]
    usages = dict(zip(questions, consultant.usages(questions), strict=True))
    set_phrases = Counter(
        candidate.context.sentence
        for candidate in free
        if (usage := usages[Question.of(candidate)]) and usage.tally.total >= _USES_OF_A_SET_PHRASE
    )
    # The text may refer to a heading by its words.
    labels = {candidate.items for candidate in found if candidate.context.setting == "label"}
    for candidate, verdict in _unusual(consultant, free, usages, style):
        if not is_meant(candidate, language):
            is_idiom = not verdict.tally.ab and verdict.tally.ba >= _USES_OF_AN_IDIOM
            after = set_phrases[candidate.context.sentence + 1]
            plain = candidate.items not in labels and is_plain(candidate, language, after, is_idiom)
            yield candidate, verdict._replace(is_plain=plain)


def _unusual(
    consultant: Consultant,
    found: list[Candidate],
    usages: dict[Question, Usage | None],
    style: Style,
) -> Iterator[tuple[Candidate, Verdict]]:
    allowed = _HouseOrders(style.allow, consultant.language)
    required = _HouseOrders(style.require, consultant.language)
    for candidate in found:
        usage, as_written = usages[Question.of(candidate)], tuple(range(len(candidate.items)))
        if as_written in (*allowed.of(candidate), *(orders := required.of(candidate))):
            continue
        if orders:
            is_same = usage is not None and usage.order == orders[0]
            yield candidate, Verdict(orders[0], usage.tally if usage and is_same else Tally(), True)
        elif usage and is_slip(usage, style.strictness, consultant.words, consultant.has_groups):
            # "black pepper and salt" is a phrase pair, and is judged as one if it is known.
            whole = candidate.longer and usages[Question.of(candidate.longer)]
            if not (whole and whole.tally.total):
                yield candidate, Verdict(usage.order, usage.tally)
