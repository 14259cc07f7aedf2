"""What uses are worth as evidence, so that a refrain or a copied sentence is not taken for a habit.

docs/binomials.md has the formula, with a worked example.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from functools import lru_cache

from binolex.counts.shares import DocumentWeights, Tally, witnesses_in
from binolex.store.read.coordinations import Use
from binolex.store.select.conditions import compared

# Fewer documents than this, or longer ones, probably join many texts.
USUAL_DOCUMENTS = 20
USUAL_WORDS = 100_000
_NOBODY = frozenset({"anon", "anon.", "anonymous", "unknown", "various"})
_NO_DOCUMENT = DocumentWeights(0, None, 0, 0, 0)


def damped(uses: float, voices: float) -> float:
    """One author's n uses are worth 1 + ln n. `voices` is how many authors the uses may have."""
    return uses if uses <= voices else voices * (1 + math.log(uses / voices))


def worths(forward: Sequence[Use], backward: Sequence[Use], documents: int) -> list[float]:
    """The damped weight of each use, forward ones first.

    `documents` is how many are selected, with the pair or without it.
    """
    uses, fresh = [*forward, *backward], [*_fresh_uses(forward), *_fresh_uses(backward)]
    witnesses = [witness_of(use.author, use.document) for use in uses]
    totals: dict[object, float] = defaultdict(float)
    longest: dict[object, int] = {}
    for use, witness, times in zip(uses, witnesses, fresh, strict=True):
        totals[witness] += times
        if use.document_words > USUAL_WORDS:
            longest[witness] = max(longest.get(witness, 0), use.document_words)
    least_voices = max(1, USUAL_DOCUMENTS / documents) if uses else 1
    worth = {
        witness: damped(total, max(least_voices, longest.get(witness, 0) / USUAL_WORDS))
        for witness, total in totals.items()
        if total > 1  # a single use is never damped
    }
    return [
        use.weight / 10 if use.pooled else times * worth[w] / totals[w] if w in worth else times
        for use, w, times in zip(uses, witnesses, fresh, strict=True)
    ]


class _InDocument:
    """A phrase's uses in one document. Each list has the two orders."""

    __slots__ = ("again_in_phrase", "counts", "is_pooled", "most", "new", "weights", "witness")

    def __init__(self, use: Use) -> None:
        self.witness, self.is_pooled = witness_of(use.author, use.document), bool(use.pooled)
        self.counts, self.weights = [0, 0], [0.0, 0.0]
        # An abridged store pools many documents in one, and has a row for each spelling. `new`
        # counts the pooled documents that no earlier row of the order had. `most` is the most in
        # any one row, which is the better count when the earlier rows are not selected.
        self.new, self.most, self.again_in_phrase = [0, 0], [0, 0], 0

    def documents(self, in_both_orders: bool) -> int:
        return max(self.new[0] + self.new[1] - self.again_in_phrase * in_both_orders, *self.most)

    def witnesses(self) -> int:
        """In a pooled document the weight caps them, so that copies of a sentence are one."""
        ab, ba = self.weights
        return min(self.documents(bool(ab and ba)), math.ceil(ab + ba)) if self.is_pooled else 1


def tally(forward: Sequence[Use], backward: Sequence[Use], documents: int) -> Tally:
    weights, found = iter(worths(forward, backward, documents)), dict[int, _InDocument]()
    sentences, unknown = set(), 0
    for side, uses in enumerate((forward, backward)):
        for use, weight in zip(uses, weights, strict=False):
            if (own := found.get(use.document)) is None:
                own = found[use.document] = _InDocument(use)
            own.counts[side] += use.times
            own.weights[side] += weight
            own.most[side] = max(own.most[side], use.pooled or 1)
            if use.pooled:
                own.new[side] += use.pooled - use.again_in_order
                own.again_in_phrase += use.again_in_phrase
            if use.fingerprint is None:
                unknown += use.times
            else:
                sentences.add(use.fingerprint)
    by_document, in_order, in_any = [], [0, 0], 0
    for document, own in found.items():
        (ab, ba), (count_ab, count_ba) = own.weights, own.counts
        by_document.append(
            DocumentWeights(document, own.witness, ab, ba, own.witnesses(), count_ab, count_ba)
        )
        in_order[0] += max(own.new[0], own.most[0])
        in_order[1] += max(own.new[1], own.most[1])
        in_any += own.documents(bool(forward and backward))
    _, _, weights_ab, weights_ba, _, counts_ab, counts_ba = zip(
        _NO_DOCUMENT, *by_document, strict=True
    )
    return Tally(
        ab=sum(counts_ab),
        ba=sum(counts_ba),
        # Rounded, so that the order of a sum cannot break a tie.
        weight_ab=round(sum(weights_ab), 8),
        weight_ba=round(sum(weights_ba), 8),
        documents=in_any,
        documents_ab=in_order[0],
        documents_ba=in_order[1],
        witnesses=min(witnesses_in(by_document), len(sentences) + unknown),
        sentences=None if unknown else len(sentences),
        by_document=by_document,
    )


def witness_of(author: str | float | None, document: int) -> Hashable:
    """What makes uses independent of each other: the author or, if none is known, the document."""
    return document if author is None else _name_of(author) or document


@lru_cache(1 << 14)
def _name_of(author: str | float) -> Hashable:
    name = compared(str(author))
    return None if name in _NOBODY else (name,)


def _fresh_uses(uses: Sequence[Use]) -> list[float]:
    """The copies of a sentence share one use between them."""
    known = [use.fingerprint for use in uses if use.fingerprint is not None]
    copies = Counter(known) if known else {}
    return [use.times if use.fingerprint is None else 1 / copies[use.fingerprint] for use in uses]
