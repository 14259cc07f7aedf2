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
_compared = lru_cache(1 << 14)(compared)


def damped(uses: float, voices: float = 1) -> float:
    """One voice's n uses are worth 1 + ln n."""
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
        if total > 1  # which is never damped
    }
    return [
        use.weight / 10 if use.pooled else times * worth[w] / totals[w] if w in worth else times
        for use, w, times in zip(uses, witnesses, fresh, strict=True)
    ]


def tally(forward: Sequence[Use], backward: Sequence[Use], documents: int) -> Tally:
    uses = [*forward, *backward]
    by_document = _by_document(uses, worths(forward, backward, documents), len(forward))
    sentences = {use.fingerprint for use in uses} - {None}
    unknown = sum(use.times for use in uses if use.fingerprint is None)
    return Tally(
        ab=sum(use.times for use in forward),
        ba=sum(use.times for use in backward),
        # Rounded, so that the order of a sum cannot break a tie.
        weight_ab=round(sum(own.ab for own in by_document), 8),
        weight_ba=round(sum(own.ba for own in by_document), 8),
        documents=_documents(uses, in_both_orders=bool(forward and backward)),
        documents_ab=_documents(forward),
        documents_ba=_documents(backward),
        witnesses=min(witnesses_in(by_document), len(sentences) + unknown),
        sentences=None if unknown else len(sentences),
        by_document=by_document,
    )


def _by_document(uses: list[Use], weights: list[float], forward: int) -> list[DocumentWeights]:
    ab = dict.fromkeys((use.document for use in uses), 0.0)
    ba, authors = ab.copy(), {use.document: use.author for use in uses}
    for place, use in enumerate(uses):
        (ab if place < forward else ba)[use.document] += weights[place]
    pooled: dict[int, list[Use]] = defaultdict(list)
    for use in (use for use in uses if use.pooled):
        pooled[use.document].append(use)
    witnesses = {  # copies of a sentence have little weight, and are one witness
        n: min(_documents(own, in_both_orders=bool(ab[n] and ba[n])), math.ceil(ab[n] + ba[n]))
        for n, own in pooled.items()
    }
    return [
        DocumentWeights(n, witness_of(authors[n], n), ab[n], ba[n], witnesses.get(n, 1)) for n in ab
    ]


def _documents(uses: Sequence[Use], in_both_orders: bool = False) -> int:
    if not (pooled := [use for use in uses if use.pooled]):
        return len({use.document for use in uses})
    new: Counter[int] = Counter()
    most: Counter[int] = Counter()  # in one row, for when the earlier rows are not among these
    for use in pooled:
        again = use.again_in_order + use.again_in_phrase * in_both_orders
        new[use.document] += (use.pooled or 0) - again
        most[use.document] = max(most[use.document], use.pooled or 0)
    return (new | most).total() + len({use.document for use in uses if not use.pooled})


def witness_of(author: str | float | None, document: int) -> Hashable:
    """An author, or a document whose author is not known."""
    name = None if author is None else _compared(str(author))
    return document if name is None or name in _NOBODY else name


def _fresh_uses(uses: Sequence[Use]) -> list[float]:
    """The copies of a sentence share one use between them."""
    copies = Counter([use.fingerprint for use in uses])
    return [use.times if use.fingerprint is None else 1 / copies[use.fingerprint] for use in uses]
