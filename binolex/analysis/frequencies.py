"""How often a pattern occurs: by its wordings, in all, and in each part of a corpus."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

import numpy as np

from binolex.arrays import Ints
from binolex.counts.clustered import rate_interval
from binolex.counts.dispersion import Dispersion, document_ranks
from binolex.counts.searching import counting_search
from binolex.counts.shares import per_million
from binolex.counts.wordings import Wordings
from binolex.counts.words import WordCounts
from binolex.errors import RequestError, check_choice, check_number, check_optional_number
from binolex.index.false_zeros import why_no_match
from binolex.index.search import Search
from binolex.records import Coverage, Strategy, TokenUnit, Value
from binolex.store.select.groups import Group
from binolex.store.select.selection import Selectable, selection_of

LONGEST_RUN = 20


@dataclass(frozen=True)
class Frequency:
    """One wording of a pattern. Text that has only counts knows neither of the last two."""

    match: str
    count: int
    per_million: float
    documents: int | None
    dispersion: float | None  # 1 if spread as the text is, near 0 if in one place


@dataclass(frozen=True)
class Total:
    """A pattern's matches in a selection of so many `words`."""

    count: int
    per_million: float | None
    words: int


@dataclass(frozen=True)
class Rate:
    """A pattern's matches in one group, with a 90% interval that allows for unlike documents."""

    group: Value | None
    count: int
    per_million: float | None
    low: float | None
    high: float | None
    documents: int  # that have a match
    words: int


def freq(
    store: Selectable,
    pattern: str | None = None,
    *,
    unit: TokenUnit = "form",
    slot: int | None = None,
    length: int | None = None,
    strategy: Strategy = "standard",
    min_count: int = 1,
    limit: int | None = None,
) -> list[Frequency]:
    """A row for each wording of a pattern, or for each filler of its `slot`, commonest first.

    With no pattern it is the word list, or that of the runs of `length` words. Slots are numbered
    from 1, or from the end with -1. With the unit lemma, a plain word stands for all its forms.
    """
    check_choice("unit", unit, get_args(TokenUnit))
    check_optional_number("length", length, 1, LONGEST_RUN)
    check_number("min_count", min_count, 0)
    check_optional_number("limit", limit, 0)
    selection = selection_of(store)
    with selection.store.snapshot():
        search = counting_search(selection, pattern, strategy, unit == "lemma", length)
        subcorpus, wordings = search.text.subcorpus, Wordings(search, unit, part_for(search, slot))
        keys, counts = wordings.totals(min_count, limit)
        spread, size = wordings.spread(keys), subcorpus.words
        documents: Sequence[int | None] = [None] * len(keys)
        evenness: Sequence[float | None] = [None] * len(keys)
        if wordings.has_text and len(keys):
            dispersion = Dispersion(subcorpus.everything, document_ranks(selection.store))
            documents, evenness = spread.document_counts.tolist(), dispersion.of_each(*spread[1:])
    rows = [
        Frequency(match or "", count, 1e6 * count / max(size, 1), own_documents, own_evenness)
        for match, count, own_documents, own_evenness in zip(
            spread.spellings, counts.tolist(), documents, evenness, strict=True
        )
    ]
    rows.sort(key=lambda row: (-row.count, row.match.lower()))
    return rows[: limit or None]


def part_for(search: Search, slot: int | None) -> int | None:
    """The number of the part of the pattern that a slot is, or that CQL's @ marks."""
    if slot is None:
        return search.pattern.labels.get("@")
    slots = search.pattern.slots
    if not (isinstance(slot, int) and 0 < abs(slot) <= len(slots)):
        raise RequestError(
            f"This pattern's slots run from 1 to {len(slots)}, so it has no slot {slot!r}. A group "
            "or a repeat is one slot."
        )
    return slots[slot - 1 if slot > 0 else slot]


def total(
    store: Selectable,
    pattern: str | None = None,
    *,
    unit: TokenUnit = "form",
    length: int | None = None,
    strategy: Strategy = "standard",
) -> Total:
    """How many matches a pattern has, as CQP counts them."""
    check_choice("unit", unit, get_args(TokenUnit))
    check_optional_number("length", length, 1, LONGEST_RUN)
    selection = selection_of(store)
    with selection.store.snapshot():
        search = counting_search(selection, pattern, strategy, unit == "lemma", length)
        subcorpus, table = search.text.subcorpus, search.only_table
        if table is None or subcorpus.all_hold(Coverage.SENTENCES):
            count = search.total()
        else:
            count = int(WordCounts(selection, subcorpus.needs).by_type(len(table))[table].sum())
        return Total(count, per_million(count, subcorpus.words), subcorpus.words)


def rates(
    store: Selectable,
    pattern: str,
    by: str,
    *,
    unit: TokenUnit = "form",
    strategy: Strategy = "standard",
) -> list[Rate]:
    """A pattern's rate for each value of a metadata key."""
    check_choice("unit", unit, get_args(TokenUnit))
    selection = selection_of(store)
    with selection.store.snapshot():
        search = counting_search(selection, pattern, strategy, unit == "lemma", needs_text=True)
        return rates_in(search.text.subcorpus.groups(by), by_document(search))


def by_document(search: Search) -> Ints:
    """The number of matches, by document id."""
    counts = np.zeros(search.text.subcorpus.everything.ids.max(initial=0) + 1, np.int64)
    for spans in search.spans():
        np.add.at(counts, search.text.documents_of(spans.sentences), 1)
    return counts


def rates_in(groups: list[Group], counts: Ints) -> list[Rate]:
    found = []
    for group in groups:
        own = counts[group.ids]
        count, (low, high) = int(own.sum()), rate_interval(own, group.lengths / 1e6)
        rate = per_million(count, group.words)
        found.append(Rate(group.value, count, rate, low, high, int((own > 0).sum()), group.words))
    return found


def unmatched_words(store: Selectable, pattern: str, *, unit: TokenUnit = "form") -> list[str]:
    """A sentence on each word of a pattern that no text of the store has."""
    selection = selection_of(store)
    return why_no_match(counting_search(selection, pattern, by_lemma=unit == "lemma"))
