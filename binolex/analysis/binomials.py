"""Lists a corpus's binomials, each with its counts in both orders."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from itertools import islice
from typing import Literal

from binolex.analysis.groups import Value, group_order, split_uses, values_by_document
from binolex.analysis.patterns import as_glob, has_wildcard
from binolex.counts.marks import Marks
from binolex.counts.ngrams import NgramCounts, counts_of
from binolex.counts.reversibility import Reversibility, reversibility
from binolex.counts.text import Counts, tally
from binolex.counts.witnesses import PairUses, uses_by_pair
from binolex.errors import RequestError
from binolex.store import pairs
from binolex.store.connection import Store
from binolex.store.corpora import document_words, scope_of
from binolex.store.judgements import marks
from binolex.store.pairs import Counted, Unit, Use, WordPair
from binolex.text.languages import conjunctions, joiner_for
from binolex.text.spelling import typed_word
from binolex.text.tagsets import named_pos

Sort = Literal["count", "documents", "fixedness", "balance", "dispersion", "alphabetical"]


@dataclass(frozen=True)
class Binomial:
    """A pair in its commoner order, so `a` is the word that more often comes first."""

    group: Value
    binomial: str  # in its commonest forms
    a: str
    b: str
    count_ab: int | None  # None only in n-grams: under the cutoff, or not loaded
    count_ba: int | None
    documents: int
    per_million: float | None
    dispersion: float | None  # 1 - Gries's DP: 1 if spread as the text is, near 0 if in one place
    ratio: float | None
    low: float  # the interval for the share of "a and b"
    high: float
    reversibility: Reversibility
    pos: str
    status: str | None  # the user's mark


_SORT_KEYS: dict[Sort, Callable[[Binomial], float | str]] = {
    "count": lambda row: -(row.count_ab or 0) - (row.count_ba or 0),
    "documents": lambda row: -row.documents,
    "fixedness": lambda row: -row.low,
    "balance": lambda row: -min(row.low, 1 - row.high),
    "dispersion": lambda row: -(row.dispersion or 0),
    "alphabetical": lambda row: row.binomial,
}


def binomials(
    store: Store,
    pattern: str | None = None,
    *,
    unit: Unit = "lemma",
    counted: Counted | None = None,
    min_count: int = 1,
    only: Reversibility | None = None,
    sort: Sort = "count",
    by: str | None = None,
    limit: int | None = None,
) -> list[Binomial]:
    """`pattern` is a word on either side, or a phrase such as "* and pepper" in that order.

    With `by`, a metadata key, each of its values has rows of its own, and `limit` is for each.
    """
    if sort not in _SORT_KEYS:
        raise RequestError(f"Cannot sort by {sort!r}. Choose from: {', '.join(_SORT_KEYS)}.")
    scope, counted = scope_of(store), counted or Counted()
    slots, role = _parse(pattern or "*", conjunctions(scope.language))
    tags = tuple(map(named_pos, counted.pos))
    names = counted.names or "PROPN" in tags
    counts = counts_of(
        store, replace(counted, conjunction=role or counted.conjunction, pos=tags, names=names)
    )
    words = document_words(scope)
    values = values_by_document(scope, by) if by else dict.fromkeys(words)
    groups: dict[Value, list[tuple[int, WordPair, PairUses]]] = {}
    for pair, all_uses in _matching(counts, slots, unit):
        for value, uses in split_uses(all_uses, values).items() if by else [(None, all_uses)]:
            if (total := sum(uses.counts)) >= min_count:
                groups.setdefault(value, []).append((-total, pair, uses))
    found: list[Binomial] = []
    for value in sorted(groups, key=group_order):
        describe = _Describer(
            counts, value, {n: size for n, size in words.items() if values[n] == value}
        )
        rows = (
            describe(pair, uses) for _, pair, uses in sorted(groups[value], key=lambda g: g[:2])
        )
        wanted = (row for row in rows if only in (None, row.reversibility))
        found += islice(
            wanted if sort == "count" else sorted(wanted, key=_SORT_KEYS[sort]), limit or None
        )
    return found


def _parse(pattern: str, roles: dict[str, str]) -> tuple[list[str], str | None]:
    parts = pattern.split()
    if len(parts) == 3 and (role := ({"&": "and"} | roles).get(typed_word(parts[1]))):
        return [parts[0], parts[2]], role
    if len(parts) not in (1, 2):
        raise RequestError(
            f'{pattern!r} is not a pattern. Give a word, or a phrase such as "* and pepper".'
        )
    return parts, None


def _matching(counts: Counts, slots: list[str], unit: Unit) -> Iterator[tuple[WordPair, PairUses]]:
    found = [_conjuncts(counts, slot, unit) for slot in slots]
    narrowest = min((side for side in found if side is not None), key=len, default=None)
    lemmas = None if narrowest is None else sorted({lemma for _, lemma in narrowest})

    def fits(use: Use) -> bool:
        sides = (use.first_form, use.first_word), (use.second_form, use.second_word)
        if len(found) == 1:
            return found[0] is None or not found[0].isdisjoint(sides)
        return all(slot is None or side in slot for slot, side in zip(found, sides, strict=True))

    grouped = uses_by_pair(counts.scope, counts.counted, unit, lemmas).items()
    return ((p, u) for p, u in grouped if lemmas is None or any(map(fits, u.forward + u.backward)))


def _conjuncts(counts: Counts, slot: str, unit: Unit) -> set[WordPair] | None:
    """The forms, with their lemmas, that a slot of the pattern allows. None allows all."""
    glob = as_glob(slot)
    if glob == "*":
        return None
    found = set(pairs.matching_conjuncts(counts.scope, glob))
    if unit == "form":
        return {(form, lemma) for form, lemma in found if fnmatchcase(form, glob)}
    if not has_wildcard(slot):
        found.update(
            pairs.matching_conjuncts(counts.scope, as_glob(counts.lemma(typed_word(slot))))
        )
    return found


class _Describer:
    def __init__(self, counts: Counts, group: Value, words: dict[int, int]) -> None:
        self._counts, self._group, self._words = counts, group, sum(words.values())
        self._joiner = joiner_for(counts.counted.conjunction, counts.scope.language)
        self._marks = Marks(marks(counts.scope.store), counts.scope.language)

    def __call__(self, pair: WordPair, uses: PairUses) -> Binomial:
        if uses.counts[1] > uses.counts[0]:
            pair, uses = (pair[1], pair[0]), PairUses(uses.backward, uses.forward)
        if isinstance(self._counts, NgramCounts):
            seen = self._counts.tally({pair}, pair)
        else:
            seen = tally(uses.forward, uses.backward, self._counts.documents)
        forms = PairUses(uses.forward, []).commonest_forms()
        tags: Counter[str] = Counter()
        for use in sorted(uses.forward):
            tags[use.pos] += use.times
        (ab, ba), total = seen.shown, sum(uses.counts)
        english = self._counts.scope.language == "en"
        return Binomial(
            self._group,
            self._joiner.join("I" if english and word == "i" else word for word in forms),
            *(*pair, ab, ba, seen.documents),
            1e6 * total / self._words if self._words else None,
            self._dispersion(uses.forward + uses.backward, total),
            ba / ab if ab and ba is not None and not seen.lone else None,
            *(*seen.interval, reversibility(*seen.interval), max(tags, key=tags.__getitem__)),
            self._marks.status(pair, forms),
        )

    def _dispersion(self, uses: list[Use], total: int) -> float | None:
        by_document: Counter[tuple[int, int]] = Counter()
        for use in uses:
            by_document[use.document, use.document_words] += use.times
        shares = (min(n / total, words / self._words) for (_, words), n in by_document.items())
        return sum(shares) if self._words else None
