"""The order models side by side, and what each source of evidence adds."""

from dataclasses import dataclass

import numpy as np

from binolex.arrays import Flags, Floats
from binolex.corpus.inputs.paths import StrPath
from binolex.counts.intervals import jeffreys_interval
from binolex.counts.reversibility import FROZEN_SHARE
from binolex.evaluation.gold import evidence_apart_from, load_gold
from binolex.evaluation.metrics import area_under_curve, mcnemar, spearman
from binolex.evaluation.scoring import answers, refitted, was_fitted_on
from binolex.ordering.knowledge.learned import COUNTS, LIKENESS, SIGHTINGS
from binolex.ordering.models.loading import MODELS, order_record
from binolex.ordering.order import Asked, Order
from binolex.sheets.gold import Gold
from binolex.store.connection import Store
from binolex.store.pairs import Counted, Unit

_ABLATIONS = {
    "nothing": (),
    "the pair's counts and sightings": (*COUNTS, *SIGHTINGS),
    "counts": COUNTS,
    **{name: (name,) for name in (*SIGHTINGS, *LIKENESS)},
    "all likeness": LIKENESS,
}


@dataclass(frozen=True)
class ModelScore:
    pairs: str  # all, or whether the corpus ever joins these forms: seen, unseen
    model: str
    n: int
    accuracy: float  # percentages
    low: float
    high: float
    p_vs_best: float | None  # McNemar's exact test against the most accurate model
    spearman: float | None
    mean_error: float
    auc_frozen: float | None
    covered: float  # percent of gold shares inside the 90% interval


@dataclass(frozen=True)
class CalibrationBin:
    model: str
    p_from: float
    n: int
    mean_p: float
    mean_share: float


@dataclass(frozen=True)
class Ablation:
    without: str
    accuracy: float
    spearman: float | None
    log_loss: float


@dataclass(frozen=True)
class ModelComparison:
    corpora: list[str]
    cross_validated: bool
    scores: list[ModelScore]
    calibration: list[CalibrationBin]
    ablation: list[Ablation]


def evaluate_models(
    store: Store,
    gold: StrPath,
    *,
    unit: Unit = "lemma",
    counted: Counted | None = None,
    ablate: bool = False,
) -> ModelComparison:
    """`ablate` cross-validates `combined` on the gold pairs, less each source in turn."""
    (source,) = load_gold(store, gold, unit, counted)
    evidence = evidence_apart_from(store, [] if source.path else [source.name])
    plain = Asked.of(evidence, "backoff", unit, counted)
    names = MODELS if ablate or order_record(plain.counts) else MODELS[:1]
    models = [Asked.of(evidence, name, unit, counted) for name in names]
    pairs, shares = list(source.shares), np.array(list(source.shares.values()))
    found = {asked.model.name: list(answers(asked, [source], pairs).values()) for asked in models}
    seen = np.array([bool(row.form_count_ab or row.form_count_ba) for row in found["backoff"]])
    right = {name: _right(rows, shares) for name, rows in found.items()}
    best = max(reversed(names), key=lambda name: right[name][shares != 0.5].sum())
    scores = [
        _score(group, name, rows, shares, chosen, right[best] if name != best else None)
        for group, chosen in (("all", seen | ~seen), ("seen", seen), ("unseen", ~seen))
        for name, rows in found.items()
        if (chosen & (shares != 0.5)).any()
    ]
    calibration = _calibration(names[-1], np.array([row.p_ab for row in found[names[-1]]]), shares)
    ablation = [_ablation(models[-1], source, name) for name in _ABLATIONS if ablate]
    return ModelComparison(
        list(evidence.corpora), was_fitted_on(models[-1], source), scores, calibration, ablation
    )


def _right(rows: list[Order], shares: Floats) -> Flags:
    right: Flags = np.array([row.preferred == row.a for row in rows]) == (shares > 0.5)
    return right


def _score(
    group: str, name: str, rows: list[Order], shares: Floats, chosen: Flags, best: Flags | None
) -> ModelScore:
    decided = chosen & (shares != 0.5)
    right, truth = _right(rows, shares)[decided], shares[chosen]
    p_ab, low, high, p_frozen = np.array([(r.p_ab, r.low, r.high, r.p_frozen) for r in rows])[
        chosen
    ].T
    bounds = jeffreys_interval(int(right.sum()), int((~right).sum()), 0.95)
    return ModelScore(
        *(group, name, len(right), float(100 * right.mean()), 100 * bounds[0], 100 * bounds[1]),
        None if best is None else mcnemar(right, best[decided]),
        spearman(p_ab, truth),
        float(np.abs(p_ab - truth).mean()),
        area_under_curve(p_frozen, np.minimum(truth, 1 - truth) < FROZEN_SHARE),
        float(100 * ((low <= truth) & (truth <= high)).mean()),
    )


def _calibration(name: str, p_ab: Floats, shares: Floats) -> list[CalibrationBin]:
    tenths = np.minimum(p_ab * 10, 9).astype(int)
    bins = {tenth: tenths == tenth for tenth in np.unique(tenths).tolist()}
    return [
        CalibrationBin(
            name, t / 10, int(own.sum()), float(p_ab[own].mean()), float(shares[own].mean())
        )
        for t, own in bins.items()
    ]


def _ablation(asked: Asked, gold: Gold, name: str) -> Ablation:
    p_ab, shares = (
        refitted(asked, gold, _ABLATIONS[name]).clip(1e-9, 1 - 1e-9),
        np.array(list(gold.shares.values())),
    )
    right = ((p_ab >= 0.5) == (shares > 0.5))[shares != 0.5]
    loss = -(shares * np.log(p_ab) + (1 - shares) * np.log(1 - p_ab)).mean()
    return Ablation(name, float(100 * right.mean()), spearman(p_ab, shares), float(loss))
