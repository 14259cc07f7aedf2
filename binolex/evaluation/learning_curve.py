"""The paper's question of how much text a person would need: accuracy by the size of the corpus."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass

from binolex.corpus.inputs.paths import StrPath
from binolex.errors import RequestError
from binolex.evaluation.gold import evidence_apart_from, load_gold
from binolex.evaluation.scoring import answers
from binolex.evaluation.trials import build_afresh, trial_store
from binolex.ordering.order import Asked
from binolex.store.connection import Store
from binolex.store.corpora import document_words, scope_of
from binolex.store.pairs import Counted

THOUSANDTHS = (3, 10, 30, 100, 300, 1000)


@dataclass(frozen=True)
class CurvePoint:
    model: str
    documents: int
    words: int
    seen: float  # percent of the gold pairs that the text has
    accuracy: float


def learning_curve(
    store: Store,
    gold: StrPath,
    *,
    model: str = "backoff",
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> list[CurvePoint]:
    """Each size holds the smaller ones' documents. A model other than backoff is built for each."""
    (source,) = load_gold(store, gold, "lemma", None)
    evidence = evidence_apart_from(store, [] if source.path else [source.name])
    pairs = [pair for pair, share in source.shares.items() if share != 0.5]
    if not pairs:
        raise RequestError("Every gold pair ties, so there is no majority to score against.")
    points: list[CurvePoint] = []
    with nullcontext(evidence) if model == "backoff" else trial_store(evidence) as trial:
        for size in THOUSANDTHS:
            progress(size, THOUSANDTHS[-1])
            part = trial.where(f"lot<{size}")
            try:
                words = document_words(scope_of(part))
                if points and len(words) == points[-1].documents:
                    continue
                if model != "backoff":
                    build_afresh(part, Counted())
            except RequestError:  # too little text yet
                if size == THOUSANDTHS[-1]:
                    raise
                continue
            found = answers(Asked.of(part, model, "lemma", None), [source], pairs)
            right = sum(
                (row.preferred == row.a) == (source.shares[p] > 0.5) for p, row in found.items()
            )
            seen = sum(row.documents > 0 for row in found.values())
            points.append(
                CurvePoint(
                    model,
                    len(words),
                    sum(words.values()),
                    100 * seen / len(pairs),
                    100 * right / len(pairs),
                )
            )
    return points
