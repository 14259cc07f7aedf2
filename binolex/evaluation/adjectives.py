"""How often two adjectives keep their order before a noun when "and" joins them."""

from dataclasses import dataclass

from binolex.counts.intervals import jeffreys_interval
from binolex.counts.witnesses import uses_by_pair
from binolex.errors import RequestError
from binolex.store.connection import Store
from binolex.store.corpora import scope_of
from binolex.store.pairs import ADJECTIVES, Counted

_LEAST_COUNTS = (1, 2, 5)


@dataclass(frozen=True)
class AdjectiveAgreement:
    least_count: int  # in each construction
    pairs: int
    agree: float  # percentages
    low: float
    high: float


def evaluate_adjectives(store: Store) -> list[AdjectiveAgreement]:
    scope = scope_of(store)
    before_nouns = uses_by_pair(scope, Counted(ADJECTIVES), "lemma")
    joined = uses_by_pair(scope, Counted(pos=("ADJ",)), "lemma")
    both = [
        (uses.counts, joined[pair].counts) for pair, uses in before_nouns.items() if pair in joined
    ]
    rows = []
    for least in _LEAST_COUNTS:
        same = [
            (a > b) == (c > d)
            for (a, b), (c, d) in both
            if a != b and c != d and min(a + b, c + d) >= least
        ]
        if same:
            low, high = jeffreys_interval(sum(same), len(same) - sum(same), 0.95)
            rows.append(
                AdjectiveAgreement(
                    least, len(same), 100 * sum(same) / len(same), 100 * low, 100 * high
                )
            )
    if not rows:
        raise RequestError(
            "No two adjectives occur both before a noun and joined. Ingest tagged text."
        )
    return rows
