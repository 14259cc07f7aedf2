"""The paper's question of how much text a person would need: accuracy by the size of the corpus."""

from contextlib import nullcontext
from dataclasses import dataclass

from binolex.counts.selecting import counts_of
from binolex.errors import RequestError, check_choice
from binolex.evaluation.gold import corpora_among, evidence_apart_from, load_gold
from binolex.evaluation.scoring import answers
from binolex.evaluation.trials import builder_like, trial_copy
from binolex.ordering.asking import Asked
from binolex.ordering.models.interface import COUNTING_MODELS
from binolex.ordering.models.loading import MODELS
from binolex.paths import StrPath
from binolex.records import Progress, no_progress
from binolex.store.select.selection import Selectable, selection_of

THOUSANDTHS = (3, 10, 30, 100, 300, 1000)


@dataclass(frozen=True)
class CurvePoint:
    """A model's accuracy after so much text."""

    model: str
    documents: int
    words: int
    seen: float  # percent of the gold pairs that the text has
    accuracy: float
    pairs: int


def learning_curve(
    store: Selectable, gold: StrPath, *, model: str = "backoff", progress: Progress = no_progress
) -> list[CurvePoint]:
    """Accuracy on ever more of the text. A model that needs a build is built for each size."""
    check_choice("model", model, MODELS)
    (source,) = load_gold(selection_of(store), gold)
    evidence = evidence_apart_from(selection_of(store), corpora_among([source]))
    pairs = [pair for pair, share in source.shares.items() if share != 0.5]
    if not pairs:
        raise RequestError("Every gold pair ties, so there is no majority to score against.")
    points, build_afresh = list[CurvePoint](), builder_like(evidence)
    with nullcontext(evidence) if model in COUNTING_MODELS else trial_copy(evidence) as trial:
        for size in THOUSANDTHS:
            progress(size, THOUSANDTHS[-1])
            part = trial.where(f"lot<{size}")
            try:
                text = counts_of(part).subcorpus.everything
                if points and len(text.ids) == points[-1].documents:
                    continue
                if model not in COUNTING_MODELS:
                    build_afresh(part)
            except RequestError:  # too little text yet
                if size == THOUSANDTHS[-1]:
                    raise
                continue
            found = answers(Asked.of(part, model), [source], pairs)
            right = sum(found[pair].favours_first == (source.shares[pair] > 0.5) for pair in pairs)
            seen = sum(answer.seen.own.total > 0 for answer in found.values())
            percentages = 100 * seen / len(pairs), 100 * right / len(pairs)
            points.append(CurvePoint(model, len(text.ids), text.words, *percentages, len(pairs)))
    return points
