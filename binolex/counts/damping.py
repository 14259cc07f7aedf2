"""What uses are worth as evidence, so that a refrain or a copied sentence is not taken for a habit.

docs/binomials.md has the formula, with a worked example.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from binolex.counts.shares import Tally
from binolex.store.conditions import compared
from binolex.store.pairs import Use

# Fewer documents than this, or longer ones, probably join many texts.
USUAL_DOCUMENTS = 20
USUAL_WORDS = 100_000
_NOBODY = frozenset({"anon", "anon.", "anonymous", "unknown", "various"})


def damped(uses: float, voices: float = 1) -> float:
    """One voice's n uses are worth 1 + ln n."""
    return uses if uses <= voices else voices * (1 + math.log(uses / voices))


def tally(forward: Sequence[Use], backward: Sequence[Use], documents: int) -> Tally:
    """`documents` is how many are selected, with the pair or without it."""
    fresh: dict[object, list[float]] = defaultdict(lambda: [0.0, 0.0])
    longest: dict[object, int] = defaultdict(int)
    sentences: set[str] = set()
    spread, distinct, unknown = [], [], 0
    for side, uses in enumerate((forward, backward)):
        copies = Counter(" ".join(use.fingerprints or "" for use in uses).split())
        for use in uses:
            witness = _witness(use)
            fresh[witness][side] += _fresh_uses(use, copies)
            longest[witness] = max(longest[witness], use.document_words)
        untold = sum(use.times for use in uses if not use.fingerprints)
        spread.append(len({use.document for use in uses}))
        distinct.append(len(copies) + untold)
        sentences.update(copies)
        unknown += untold
    weight_ab = weight_ba = 0.0
    for witness, (ab, ba) in fresh.items():
        voices = max(1, USUAL_DOCUMENTS / documents, longest[witness] / USUAL_WORDS)
        worth = damped(ab + ba, voices) / (ab + ba)
        weight_ab, weight_ba = weight_ab + worth * ab, weight_ba + worth * ba
    return Tally(
        ab=sum(use.times for use in forward),
        ba=sum(use.times for use in backward),
        # Rounded, so that the order of a sum cannot break a tie.
        weight_ab=round(weight_ab, 8),
        weight_ba=round(weight_ba, 8),
        documents=len({use.document for use in (*forward, *backward)}),
        documents_ab=spread[0],
        documents_ba=spread[1],
        sentences_ab=distinct[0],
        witnesses=min(len(fresh), len(sentences) + unknown),
        sentences=None if unknown else len(sentences),
    )


def _witness(use: Use) -> object:
    """An author, or a document whose author is not known."""
    author = None if use.author is None else compared(str(use.author))
    return use.document if author is None or author in _NOBODY else author


def _fresh_uses(use: Use, copies: Counter[str]) -> float:
    """The copies of a sentence share one use between them."""
    if not use.fingerprints:
        return use.times
    return sum(1 / copies[sentence] for sentence in use.fingerprints.split())
