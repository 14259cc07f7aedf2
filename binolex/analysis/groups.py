"""A pair's counts in each part of a corpus: by author, by genre, by decade."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from binolex.counts.reversibility import Reversibility, reversibility
from binolex.counts.text import Counts
from binolex.counts.witnesses import PairUses, Witnesses
from binolex.errors import RequestError
from binolex.ordering.order import as_words
from binolex.store.connection import Store
from binolex.store.corpora import Scope, document_values, document_words, scope_of
from binolex.store.pairs import Counted, Unit, Use, WordPair

Value = str | int | float | None


@dataclass(frozen=True)
class GroupSize:
    group: Value
    documents: int
    words: int


@dataclass(frozen=True)
class GroupCounts:
    group: Value
    count_ab: int
    count_ba: int
    p_ab: float | None  # with each author's repeats damped
    low: float | None
    high: float | None
    reversibility: Reversibility
    witnesses: int  # authors, or documents where the author is not known
    per_million: float | None
    words: int | None


def group_order(value: Value) -> tuple[int, float, str]:
    """Numbers, then texts, then the documents that have no value."""
    return (
        (0, value, "") if isinstance(value, int | float) else (1 + (value is None), 0, value or "")
    )


def values_by_document(scope: Scope, key: str) -> dict[int, Value]:
    if scope.is_ngrams:
        raise RequestError(
            "N-grams have no metadata to group by. They have only years.", see="trend()"
        )
    return document_values(scope, key)


def sizes_of(scope: Scope, values: Mapping[int, Value]) -> list[GroupSize]:
    words: Counter[Value] = Counter()
    for document, size in document_words(scope).items():
        words[values[document]] += size
    documents = Counter(values.values())
    return [
        GroupSize(value, documents[value], words[value]) for value in sorted(words, key=group_order)
    ]


def group_sizes(store: Store, key: str) -> list[GroupSize]:
    scope = scope_of(store)
    return sizes_of(scope, values_by_document(scope, key))


def split_uses(uses: PairUses, values: Mapping[int, Value]) -> dict[Value, PairUses]:
    found: dict[Value, PairUses] = defaultdict(lambda: PairUses([], []))
    for use in uses.forward:
        found[values[use.document]].forward.append(use)
    for use in uses.backward:
        found[values[use.document]].backward.append(use)
    return found


def pair_by_group(
    counts: Counts, pair: WordPair, unit: Unit, values: Mapping[int, Value]
) -> list[GroupCounts]:
    forward, backward = counts.uses([pair])[0]
    if unit == "form":
        forward, backward = _spelled(forward, pair), _spelled(backward, pair[::-1])
    parts, witnesses = split_uses(PairUses(forward, backward), values), Witnesses(counts.scope)
    rows = []
    for size in sizes_of(counts.scope, values):
        seen = witnesses.tally(parts[size.group].forward, parts[size.group].backward)
        weight = seen.weight_ab + seen.weight_ba
        p_ab, low, high = (
            (seen.weight_ab / weight, *seen.interval) if weight else (None, None, None)
        )
        rate = 1e6 * (seen.ab + seen.ba) / size.words if size.words else None
        rows.append(
            GroupCounts(
                size.group,
                seen.ab,
                seen.ba,
                p_ab,
                low,
                high,
                reversibility(*seen.interval),
                seen.documents,
                rate,
                size.words,
            )
        )
    return rows


def _spelled(uses: Iterable[Use], forms: WordPair) -> list[Use]:
    return [use for use in uses if use.pair("form") == forms]


def order_by_group(
    store: Store, a: str, b: str, key: str, *, unit: Unit = "lemma", counted: Counted | None = None
) -> list[GroupCounts]:
    """A row for each value of a metadata key."""
    scope = scope_of(store)
    return pair_by_group(
        Counts(scope, counted), as_words(a, b), unit, values_by_document(scope, key)
    )
