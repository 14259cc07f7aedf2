"""A pair's counts, and the one share and interval that follow from them."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from binolex.counts.intervals import jeffreys_interval

Reversibility = Literal["frozen", "reversible", "undetermined"]

# The paper, section 4.4: fixed phrases appear inverted up to a tenth of the time.
FROZEN_SHARE = 0.1

_LEAST_WITNESSES = 5
_LEAST_NGRAM_COUNT = 20


def reversibility(low: float, high: float) -> Reversibility:
    """From the interval for the share of either order."""
    if high < FROZEN_SHARE or low > 1 - FROZEN_SHARE:
        return "frozen"
    return "reversible" if low > FROZEN_SHARE and high < 1 - FROZEN_SHARE else "undetermined"


class DocumentWeights(NamedTuple):
    """The damped uses in one document."""

    document: int
    witness: Hashable
    ab: float
    ba: float
    stands_for: int  # witnesses, which are several in a pooled document
    count_ab: int = 0  # before damping
    count_ba: int = 0

    def turned(self) -> "DocumentWeights":
        return self._replace(ab=self.ba, ba=self.ab, count_ab=self.count_ba, count_ba=self.count_ab)


def per_million(count: int, words: int | None) -> float | None:
    """None if the size of the text is not known, as in n-grams, or is zero."""
    return 1e6 * count / words if words else None


def witnesses_in(by_document: Iterable[DocumentWeights]) -> int:
    return sum({own.witness: own.stands_for for own in by_document}.values())


@dataclass(frozen=True)
class Tally:
    """The uses of "a and b" and of "b and a": as counted, damped, and by document."""

    ab: int = 0
    ba: int = 0
    weight_ab: float = 0  # the counts after damping
    weight_ba: float = 0
    documents: int = 0
    documents_ab: int = 0
    documents_ba: int = 0
    witnesses: int = 0  # independent uses: authors, or documents where the author is not known
    sentences: int | None = 0  # distinct ones; None where the store does not know them
    # In n-gram files, how many more of each order may lie under the cutoff.
    hidden_ab: float = 0
    hidden_ba: float = 0
    # What is known of each order when the other's file was not loaded. No share follows from it.
    lone: tuple[int | None, int | None] | None = None
    caveat: str = ""  # why the counts of text are unknown, or may be short
    by_document: Sequence[DocumentWeights] = field(default=(), compare=False, repr=False)

    @property
    def total(self) -> int:
        return self.ab + self.ba

    @property
    def likely(self) -> tuple[float, float]:
        """The two weights, with a hidden count taken to lie halfway to the cutoff."""
        return self.weight_ab + self.hidden_ab / 2, self.weight_ba + self.hidden_ba / 2

    @property
    def posterior(self) -> tuple[float, float]:
        """The beta distribution of the share, from Jeffreys's prior."""
        ab, ba = self.likely
        return ab + 0.5, ba + 0.5

    @property
    def share(self) -> float:
        """Of "a and b": the mean of that distribution."""
        ab, ba = self.posterior
        return ab / (ab + ba)

    @property
    def interval(self) -> tuple[float, float]:
        low, _ = jeffreys_interval(self.weight_ab, self.weight_ba + self.hidden_ba)
        _, high = jeffreys_interval(self.weight_ab + self.hidden_ab, self.weight_ba)
        return low, high

    @property
    def estimate(self) -> tuple[float, float, float] | tuple[None, None, None]:
        """The share with its interval, as they are reported: empty if there is no use."""
        return (self.share, *self.interval) if self.total else (None, None, None)

    @property
    def reversibility(self) -> Reversibility:
        return reversibility(*self.interval)

    @property
    def is_thin(self) -> bool:
        """N-grams have no witnesses to count."""
        if self.witnesses:
            return self.witnesses < _LEAST_WITNESSES
        return self.total < _LEAST_NGRAM_COUNT

    @property
    def shown(self) -> tuple[int | None, int | None]:
        """The two counts, with None for one that is not known to be zero."""
        ab = self.ab or (None if self.hidden_ab else 0)
        ba = self.ba or (None if self.hidden_ba else 0)
        return self.lone or (ab, ba)

    @property
    def note(self) -> str:
        if self.caveat or self.lone:
            return self.caveat or "an order lies in a file that was not loaded"
        return "an empty count is under the cutoff" if None in self.shown else ""

    def turned(self) -> "Tally":
        """For the other order."""
        return replace(
            self,
            ab=self.ba,
            ba=self.ab,
            weight_ab=self.weight_ba,
            weight_ba=self.weight_ab,
            hidden_ab=self.hidden_ba,
            hidden_ba=self.hidden_ab,
            lone=self.lone and self.lone[::-1],
            documents_ab=self.documents_ba,
            documents_ba=self.documents_ab,
            by_document=[own.turned() for own in self.by_document],
        )

    def undamped(self) -> "Tally":
        return replace(self, weight_ab=self.ab, weight_ba=self.ba)
