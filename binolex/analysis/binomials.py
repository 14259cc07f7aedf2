"""Lists a corpus's binomials, each with its counts in both orders."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from itertools import islice
from typing import Literal

from binolex.analysis.patterns import as_glob, has_wildcard
from binolex.corpus.languages import conjunctions
from binolex.corpus.spelling import typed_word
from binolex.corpus.tagsets import UNIVERSAL, universal_tags
from binolex.errors import RequestError
from binolex.ordering.counts import Counts, tally
from binolex.ordering.reversibility import Reversibility, reversibility
from binolex.store import pairs
from binolex.store.connection import Store
from binolex.store.corpora import scope_of
from binolex.store.pairs import Counted, Unit, Use, WordPair

Sort = Literal["count", "documents", "fixedness", "balance", "alphabetical"]
_POS_NAMES = {"ADJECTIVE": "ADJ", "ADVERB": "ADV", "PRONOUN": "PRON", "PREPOSITION": "ADP"}


@dataclass(frozen=True)
class Binomial:
    """A pair in its commoner order, so `a` is the word that more often comes first."""

    binomial: str  # in its commonest forms
    a: str
    b: str
    count_ab: int
    count_ba: int
    documents: int
    ratio: float
    low: float  # the interval for the share of "a and b"
    high: float
    reversibility: Reversibility
    pos: str


_SORT_KEYS: dict[Sort, Callable[[Binomial], float | str]] = {
    "count": lambda row: -row.count_ab - row.count_ba,
    "documents": lambda row: -row.documents,
    "fixedness": lambda row: -row.low,
    "balance": lambda row: -min(row.low, 1 - row.high),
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
    limit: int | None = None,
) -> list[Binomial]:
    """`pattern` is a word on either side, or a phrase such as "* and pepper" in that order."""
    if sort not in _SORT_KEYS:
        raise RequestError(f"Cannot sort by {sort!r}. Choose from: {', '.join(_SORT_KEYS)}.")
    scope, counted = scope_of(store), counted or Counted()
    roles = conjunctions(scope.language)
    slots, role = _parse(pattern or "*", roles)
    counted = replace(counted, conjunction=role or counted.conjunction, pos=_tags(counted.pos))
    counts = Counts(scope, replace(counted, names=counted.names or "PROPN" in counted.pos))
    joiner = next(word for word in roles if roles[word] == counted.conjunction)
    groups = [
        (sum(use.times for use in uses), pair, uses)
        for pair, uses in _matching(counts, slots, unit)
    ]
    groups.sort(key=lambda group: (-group[0], group[1]))
    rows = (
        _describe(pair, uses, unit, joiner, counts.documents)
        for total, pair, uses in groups
        if total >= min_count
    )
    wanted = (row for row in rows if only in (None, row.reversibility))
    ordered = wanted if sort == "count" else sorted(wanted, key=_SORT_KEYS[sort])
    return list(islice(ordered, limit or None))


def _parse(pattern: str, roles: dict[str, str]) -> tuple[list[str], str | None]:
    parts = pattern.split()
    if len(parts) == 3 and (role := ({"&": "and"} | roles).get(typed_word(parts[1]))):
        return [parts[0], parts[2]], role
    if len(parts) != 1:
        raise RequestError(
            f'{pattern!r} is not a pattern. Give a word, or a phrase such as "* and pepper".'
        )
    return parts, None


def _tags(typed: tuple[str, ...]) -> tuple[str, ...]:
    tags = tuple(universal_tags([_POS_NAMES.get(tag.upper(), tag) for tag in typed]))
    for given, tag in zip(typed, tags, strict=True):
        if tag == "X" != given.upper():
            raise RequestError(f"Unknown part of speech {given!r}. Use: {', '.join(UNIVERSAL)}.")
    return tags


def _matching(counts: Counts, slots: list[str], unit: Unit) -> Iterator[tuple[WordPair, list[Use]]]:
    found = [_conjuncts(counts, slot, unit) for slot in slots]
    narrowest = min((side for side in found if side is not None), key=len, default=None)
    lemmas = None if narrowest is None else sorted({lemma for _, lemma in narrowest})
    grouped: dict[WordPair, list[Use]] = defaultdict(list)
    for use in pairs.all_uses(counts.scope, counts.counted, lemmas):
        first, second = use.pair(unit)
        grouped[(first, second) if first < second else (second, first)].append(use)

    def fits(use: Use) -> bool:
        sides = (use.first_form, use.first_word), (use.second_form, use.second_word)
        if len(found) == 1:
            return found[0] is None or not found[0].isdisjoint(sides)
        return all(slot is None or side in slot for slot, side in zip(found, sides, strict=True))

    return ((pair, uses) for pair, uses in grouped.items() if any(map(fits, uses)))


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


def _describe(pair: WordPair, uses: list[Use], unit: Unit, joiner: str, documents: int) -> Binomial:
    forward = [use for use in uses if use.pair(unit) == pair]
    backward = [use for use in uses if use.pair(unit) != pair]
    if sum(use.times for use in backward) > sum(use.times for use in forward):
        pair, forward, backward = (pair[1], pair[0]), backward, forward
    forms: Counter[WordPair] = Counter()
    tags: Counter[str] = Counter()
    for use in sorted(forward, key=lambda use: (use.pair("form"), use.pos)):
        forms[use.pair("form")] += use.times
        tags[use.pos] += use.times
    seen = tally(forward, backward, documents)
    return Binomial(
        f" {joiner} ".join("I" if w == "i" else w for w in max(forms, key=forms.__getitem__)),
        *(*pair, seen.ab, seen.ba, seen.documents, seen.ba / seen.ab),
        *(*seen.interval, reversibility(*seen.interval), max(tags, key=tags.__getitem__)),
    )
