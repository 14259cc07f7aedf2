"""How often two adjectives keep their order before a noun when "and" joins them."""

from dataclasses import dataclass

from binolex.counts.selecting import counts_of
from binolex.errors import RequestError
from binolex.evaluation.metrics import accuracy_of
from binolex.records import ADJECTIVES
from binolex.store.select.selection import Counted, Selectable, selection_of

_LEAST_COUNTS = (1, 2, 5)


@dataclass(frozen=True)
class AdjectiveAgreement:
    """Of the pairs with `least_count` uses each way, the percentage that keep their order."""

    least_count: int  # in each construction
    pairs: int
    agree: float  # percentages
    low: float
    high: float


def evaluate_adjectives(store: Selectable) -> list[AdjectiveAgreement]:
    """How often two adjectives have the same majority order before a noun and joined by "and"."""
    before_nouns = counts_of(selection_of(store, counted=Counted(ADJECTIVES)))
    joined = counts_of(selection_of(store, counted=Counted(pos=("ADJ",))))
    own = list(before_nouns.phrases().values())
    others = joined.find([phrase.commonest_forms() for phrase in own])
    both = [(one.counts, other.counts) for one, other in zip(own, others, strict=True)]
    rows = []
    for least in _LEAST_COUNTS:
        same = [
            (a > b) == (c > d)
            for (a, b), (c, d) in both
            if a != b and c != d and min(a + b, c + d) >= least
        ]
        if same:
            found = accuracy_of(same)
            rows.append(
                AdjectiveAgreement(least, len(same), found["accuracy"], found["low"], found["high"])
            )
    if not rows:
        raise RequestError(
            "No two adjectives occur both before a noun and joined. Ingest more text."
        )
    return rows
