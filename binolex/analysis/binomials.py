"""Lists a corpus's binomials, each with its counts in both orders."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from itertools import islice
from typing import Literal, get_args

from binolex.analysis.patterns import Sort, as_glob, has_wildcard, read_pattern
from binolex.counts.dispersion import Dispersion
from binolex.counts.interface import Counts, divide
from binolex.counts.marks import Marks
from binolex.counts.meaning import as_meant
from binolex.counts.phrases import Phrase
from binolex.counts.reversibility import Reversibility
from binolex.counts.selecting import counts_of
from binolex.errors import RequestError, check_choice, check_number, check_optional_number
from binolex.records import ADJECTIVES, Unit, Value, WordPair
from binolex.store.pairs import Use, commonest_lemmas, matching_conjuncts
from binolex.store.scope import Group, pooled
from binolex.store.selection import Counted, Selectable, Selection, selection_of
from binolex.text.items import as_items
from binolex.text.languages import ENGLISH
from binolex.text.spelling import typed_word
from binolex.text.typed_pairs import read_items, split_items, typed_item


@dataclass(frozen=True)
class Binomial:
    """A pair in its commoner order, so `a` is the word that more often comes first.

    For a list, `a` has all but the last item, and `count_ba` is of all its other orders.
    """

    group: Value | None
    binomial: str  # in its commonest forms
    a: str
    b: str
    count_ab: int | None  # None only in n-grams: under the cutoff, or not loaded
    count_ba: int | None
    documents: int
    per_million: float | None
    dispersion: float | None  # 1 if spread as the text is, near 0 if in one place
    ratio: float | None
    low: float
    high: float
    reversibility: Reversibility
    pos: str
    status: str | None  # the user's mark
    p_ab: float | None  # the share of this order, which `low` and `high` bound
    sentences: int | None  # distinct ones, where the store knows them
    in_lists: int | None  # how many of the uses are the tail of a list, where that is known
    irreversibility: float | None  # the percentage of the uses that have this order


_SORT_KEYS: dict[str, Callable[[Binomial], float | str]] = {
    "documents": lambda row: -row.documents,
    "sentences": lambda row: -(row.sentences or 0),
    "fixedness": lambda row: -max(row.low, 1 - row.high),
    "balance": lambda row: -min(row.low, 1 - row.high),
    "dispersion": lambda row: -(row.dispersion or 0),
    "alphabetical": lambda row: row.binomial,
}


def binomials(
    store: Selectable,
    pattern: str | None = None,
    *,
    unit: Unit | None = None,
    counted: Counted | None = None,
    min_count: int = 1,
    only: Reversibility | None = None,
    list_share: tuple[float, float] = (0, 1),
    sort: Sort = "count",
    by: str | None = None,
    limit: int | None = None,
) -> list[Binomial]:
    """`pattern` is a word on either side, or a phrase such as "* and pepper" in that order.

    With `by`, a metadata key, each of its values has rows of its own, and `limit` is for each.
    `list_share` has the least and the most of a pair's uses that may be the tail of a list.
    """
    check_choice("sort", sort, get_args(Sort))
    if only is not None:
        check_choice("only", only, get_args(Reversibility))
    if not (len(list_share) == 2 and 0 <= list_share[0] <= list_share[1] <= 1):
        raise RequestError(f"A share of uses in lists must run from 0 up to 1, not {list_share}.")
    check_number("min_count", min_count, 0)
    check_optional_number("limit", limit, 0)
    selection = selection_for(selection_of(store, unit, counted), pattern or "")
    slots, _ = read_pattern(pattern or "*", pooled(selection).language)
    is_of_words = selection.counted.items == "words"
    if is_of_words and len(slots) not in (1, 2):
        raise RequestError(
            f'{pattern!r} is not a pattern. Give a word, or a phrase such as "* and pepper".'
        )
    found: list[Binomial] = []
    with selection.store.snapshot():
        counts = counts_of(selection)
        marks = Marks(selection.store, counts.language)
        phrases = _matching(counts, slots) if is_of_words else _with_items(counts, pattern or "*")
        groups = counts.groups(by) if by else [counts.scope.everything]
        for group, part in zip(groups, divide(phrases, groups) if by else [phrases], strict=True):
            rows = _rows(counts, group, part, marks, min_count)
            wanted = (row for row in rows if only in (None, row.reversibility))
            wanted = (row for row in wanted if _has_list_share(row, *list_share))
            found += islice(
                wanted if sort == "count" else sorted(wanted, key=_SORT_KEYS[sort]), limit or None
            )
    return found


def selection_for(selection: Selection, pattern: str) -> Selection:
    """A pattern's conjunction outranks the selection's, and it may spell out names or phrases."""
    language = pooled(selection).language
    items, role = split_items(pattern, language)
    if role is None or len(items) < 2 or selection.counted.conjunction == ADJECTIVES:
        return selection
    selection = selection.joined_by(role)
    if selection.counted.items != "words":
        return selection
    if len(items) > 2 or " " in "".join(items):
        kind: Literal["lists", "phrases"] = "lists" if len(items) > 2 else "phrases"
        return selection.counting(counted=replace(selection.counted, items=kind))
    pair = read_items(items, language)
    is_marked = pair.has_capitals or "-" in pattern
    if is_marked and not (pair.problem or any(map(has_wildcard, items))):
        return as_meant(selection, items)[0]
    return selection


def _matching(counts: Counts, slots: list[str]) -> list[Phrase]:
    found = [_conjuncts(counts, slot) for slot in slots]
    narrowest = min((side for side in found if side is not None), key=len, default=None)
    if narrowest is None:
        return list(counts.phrases().values())

    def fits(use: Use) -> bool:
        sides = (use.first_form, use.first_word), (use.second_form, use.second_word)
        if len(found) == 1:
            return not narrowest.isdisjoint(sides)
        return all(slot is None or side in slot for slot, side in zip(found, sides, strict=True))

    touching = sorted({word for conjunct in narrowest for word in conjunct})
    return [phrase for phrase in counts.phrases(touching).values() if any(map(fits, phrase.uses))]


def _with_items(counts: Counts, pattern: str) -> list[Phrase]:
    """One word or phrase may be in any item. Several are the items; with wildcards, in order."""
    globs = [as_glob(item) for item in split_items(pattern, counts.language)[0] or ["*"]]
    if globs == ["*"]:
        return list(counts.phrases().values())

    def fits(items: list[str]) -> bool:
        if len(globs) == 1:
            return any(fnmatchcase(f" {item} ", f"* {globs[0]} *") for item in items)
        is_same_set = sorted(items) == sorted(globs)
        return is_same_set or (len(items) == len(globs) and all(map(fnmatchcase, items, globs)))

    def orders(phrase: Phrase) -> Iterator[list[str]]:
        is_list = counts.selection.counted.items == "lists"
        return (as_items(use.forms) for use in (phrase.forward if is_list else phrase.uses))

    found = counts.phrases([max(globs, key=len)]).values()
    return [phrase for phrase in found if any(map(fits, orders(phrase)))]


def _has_list_share(row: Binomial, least: float, most: float) -> bool:
    if (least, most) == (0, 1):
        return True
    if row.in_lists is None:
        raise RequestError(
            f"It is not known how often {row.binomial!r} ends a list, since this text came "
            "without its sentences. Select other text.",
            see="select()",
        )
    return least <= row.in_lists / ((row.count_ab or 0) + (row.count_ba or 0)) <= most


def _conjuncts(counts: Counts, slot: str) -> set[WordPair] | None:
    """The forms, with their lemmas, that a slot of the pattern allows. None allows all."""
    slot = slot if has_wildcard(slot) else typed_item(slot, counts.language)
    glob, store = as_glob(slot), counts.scope.store
    if glob == "*":
        return None
    found = set(matching_conjuncts(store, glob))
    if counts.selection.unit == "form":
        return {(form, lemma) for form, lemma in found if fnmatchcase(form, glob)}
    if not has_wildcard(slot):
        word = typed_word(slot)
        lemma = commonest_lemmas(counts.scope, [word]).get(word) or counts.finder.lemmas(word)[0]
        found.update(matching_conjuncts(store, as_glob(lemma)))
    return found


def _rows(
    counts: Counts, group: Group, phrases: list[Phrase], marks: Marks, min_count: int
) -> Iterator[Binomial]:
    """Commonest first, each worked out only when it is asked for."""
    dispersion = Dispersion(group, counts.scope.ranks)
    counted = [(counts.plain(phrase) or phrase.counts, phrase) for phrase in phrases]
    for (ab, ba), phrase in sorted(counted, key=lambda row: (-sum(row[0]), row[1].pair)):
        if ab + ba < min_count:
            return
        phrase = counts.commoner_first(phrase)
        tally, (a, b), forms = counts.tally(phrase, group), phrase.pair, phrase.commonest_forms()
        (count_ab, count_ba), (low, high) = tally.shown, tally.interval
        tails, tags = [use.in_lists for use in phrase.uses], Counter[str]()
        for use in phrase.uses:
            tags[use.pos] += use.times
        yield Binomial(
            group=group.value,
            binomial=counts.joiner.join(
                "I" if word == "i" and counts.language == ENGLISH else word for word in forms
            ),
            a=a,
            b=b,
            count_ab=count_ab,
            count_ba=count_ba,
            documents=tally.documents,
            per_million=1e6 * tally.total / group.words if group.words else None,
            dispersion=dispersion.of(phrase.uses) if group.words else None,
            ratio=tally.ba / tally.ab if tally.ab and count_ba is not None else None,
            low=low,
            high=high,
            reversibility=tally.reversibility,
            pos=max(sorted(tags), key=tags.__getitem__),
            status=marks.status(forms, phrase.pair),
            p_ab=tally.share if tally.total else None,
            sentences=tally.sentences,
            in_lists=None if None in tails else sum(filter(None, tails)),
            irreversibility=100 * tally.ab / tally.total
            if tally.total and count_ba is not None
            else None,
        )
