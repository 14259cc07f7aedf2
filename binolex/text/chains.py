"""Orders items by the runs that English lists keep: "egg, larva, pupa" and "larva, pupa, adult"."""

from typing import NamedTuple

from binolex.bundled import look_up
from binolex.records import Words
from binolex.text.languages import ENGLISH

_MOST_ITEMS = 40


class Chain(NamedTuple):
    """What the attested lists say of the order of some items, which are known by their places."""

    witnesses: dict[tuple[int, int], int]  # for (a, b), the documents that put a before b
    size: int

    @property
    def order(self) -> tuple[int, ...] | None:
        """The places of the items in order, or None unless every two items are ordered."""
        if not self.size or 2 * len(self.witnesses) < self.size * (self.size - 1):
            return None
        earlier = [second for _, second in self.witnesses]
        return tuple(sorted(range(self.size), key=earlier.count))


def chain_of(items: Words, language: str) -> Chain:
    """The best attested run of three is taken first. A later one may be turned round to fit."""
    chain = Chain({}, len(items))
    if language == ENGLISH and len(items) <= _MOST_ITEMS:
        for witnesses, *run in sorted(_runs(items), reverse=True):
            for a, b, c in (run, run[::-1]):
                if not any(pair in chain.witnesses for pair in ((b, a), (c, b), (c, a))):
                    _link(chain, a, b, witnesses)
                    _link(chain, b, c, witnesses)
                    break
    return chain


def _runs(items: Words) -> list[tuple[int, int, int, int]]:
    """Each attested run of three of the items: its number of documents, and their places."""
    return [
        (witnesses, a, b, c)
        for a, first in enumerate(items)
        if (after := look_up("chains", first))
        for b, second in enumerate(items)
        for c, third in enumerate(items)
        if (witnesses := after.get(f"{second},{third}"))
    ]


def _link(chain: Chain, first: int, second: int, witnesses: int) -> None:
    """Records that `first` precedes `second`, and all that follows from it by transitivity."""
    earlier = [first, *(a for a, b in chain.witnesses if b == first)]
    later = [second, *(b for a, b in chain.witnesses if a == second)]
    for pair in ((a, b) for a in earlier for b in later):
        chain.witnesses.setdefault(pair, witnesses)
