"""Norms for experiments: all that is known of each pair, and the preference without its counts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from binolex.counts.interface import Counts
from binolex.counts.shares import per_million
from binolex.counts.words import WordCounts
from binolex.ordering.asking import Order
from binolex.ordering.knowledge.constraints import (
    Constraints,
    constraint_values,
    constraints_of,
    prosody,
)
from binolex.ordering.routing import Reply, Router
from binolex.records import Unit, WordPair
from binolex.store.select.selection import Counted, Selectable, selection_of
from binolex.text.stress import syllables


@dataclass(frozen=True)
class Norms(Order):
    """An `Order`, with each word's frequency and each constraint. What is unknown is None."""

    p_ab_without_counts: float | None = None
    frequency_a: int | None = None
    frequency_b: int | None = None
    per_million_a: float | None = None
    per_million_b: float | None = None
    frequency: float | None = None
    length: int | None = None
    lapse: int | None = None
    final_stress: int | None = None
    syllables_a: int | None = None
    syllables_b: int | None = None
    per_million: float | None = None  # the pair's rate, in both orders together


def norms(
    store: Selectable,
    pairs: Iterable[WordPair],
    *,
    model: str | None = None,
    unit: Unit | None = None,
    counted: Counted | None = None,
) -> Iterator[Norms]:
    """What `order_pairs` gives, with the columns that a sheet of experimental items needs."""
    selection = selection_of(store, unit, counted)
    rows = Router(selection, model).each(pairs, also_without_counts=True)
    frequencies = WordCounts(selection)
    return (
        _norms(row, frequencies)
        if isinstance(row, Reply)
        else Norms(*row.typed, note=row.problem or "")
        for row in rows
    )


def pair_constraints(pair: WordPair, frequencies: WordCounts, language: str) -> Constraints:
    """A word that has no count is taken to be rarer than any that has."""
    (a, b), count = pair, frequencies.count
    return constraint_values(
        prosody(a, language), prosody(b, language), count(a) or 0, count(b) or 0
    )


def known_constraints(pair: WordPair, frequencies: WordCounts, language: str) -> dict[str, Any]:
    """The constraints by name, with None for each that cannot be computed for this pair."""
    known = set(constraints_of(language))
    if None in map(frequencies.count, pair):
        known.remove("frequency")
    values = pair_constraints(pair, frequencies, language)._asdict()
    return {name: value if name in known else None for name, value in values.items()}


def _rate_of(answer: Order, counts: Counts) -> float | None:
    """The pair's uses per million words of the text that was searched for such pairs."""
    if answer.count_ab is None or answer.count_ba is None:
        return None
    return per_million(answer.count_ab + answer.count_ba, counts.subcorpus.words)


def _norms(reply: Reply, frequencies: WordCounts) -> Norms:
    answer, pair, language = reply.as_order(), reply.question.words, reply.asked.counts.language
    (a, b), count = pair, frequencies.count
    absent = [repr(word) for word in pair if count(word) == 0]
    if absent and not (answer.note or answer.documents):
        answer = replace(answer, note=f"not in the selected text: {', '.join(absent)}")
    return Norms(
        **vars(answer),
        p_ab_without_counts=reply.without_counts.p_ab if reply.without_counts else None,
        frequency_a=count(a),
        frequency_b=count(b),
        per_million_a=frequencies.per_million(a),
        per_million_b=frequencies.per_million(b),
        **known_constraints(pair, frequencies, language),
        syllables_a=syllables(a, language),
        syllables_b=syllables(b, language),
        per_million=_rate_of(answer, reply.asked.counts),
    )
