"""The probability of every order of a list, from those of its pairs and from its own counts."""

from functools import cache
from itertools import permutations

import numpy as np

from binolex.arrays import Floats, Ints, softmax


@cache
def all_orders(size: int) -> Ints:
    """A row for each, in lexicographic order."""
    return np.array(list(permutations(range(size))), dtype=np.int8)


def order_number(order: tuple[int, ...]) -> int:
    """Its row in `all_orders`."""
    number = 0
    for place, item in enumerate(order):
        number = number * (len(order) - place) + sum(later < item for later in order[place + 1 :])
    return number


def from_pairs(before: Floats, pair_weight: float) -> Floats:
    """Babington Smith's model: an order is as likely as all its pairs together.

    `before[i, j]` is the chance that i comes before j. Pairs that share an item are not
    independent, so each counts for `pair_weight` in a list of three, and for less in a longer one.
    """
    size = len(before)
    logs = np.log(np.maximum(before, 1e-9)).take(_cells(size)).sum(axis=1)
    return softmax(logs * (pair_weight * (3 / size) ** 0.5 if size > 2 else 1))


@cache
def _cells(size: int) -> Ints:
    """For each order, the places of its pairs in a square table."""
    orders, (earlier, later) = all_orders(size), np.triu_indices(size, 1)
    cells: Ints = orders[:, earlier] * size + orders[:, later]
    return cells


def with_counts(prior: Floats, uses: Floats, prior_uses: float) -> Floats:
    """The mean of a Dirichlet posterior, in which `prior` weighs as `prior_uses` uses."""
    posterior: Floats = (uses + prior_uses * prior) / (uses.sum() + prior_uses)
    return posterior
