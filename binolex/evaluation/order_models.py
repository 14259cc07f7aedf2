"""The order models side by side, and what each source of evidence adds."""

from dataclasses import dataclass, replace

import numpy as np

from binolex.arrays import Flags, Floats
from binolex.counts.selecting import counts_of
from binolex.counts.shares import FROZEN_SHARE
from binolex.evaluation.gold import corpora_among, evidence_apart_from, load_gold
from binolex.evaluation.metrics import accuracy_of, area_under_curve, mcnemar, spearman
from binolex.evaluation.scoring import Answer, answers, fitted_on, refitted
from binolex.ordering.asking import Asked, spread
from binolex.ordering.models.loading import MODELS, available_models, load_model
from binolex.ordering.models.mixture import Mixture
from binolex.paths import StrPath
from binolex.records import ADJECTIVES, Unit
from binolex.sheets.gold import Gold
from binolex.store.select.selection import Counted, Selectable, selection_of


@dataclass(frozen=True)
class ModelScore:
    """One order model's figures on some of the gold pairs."""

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
    """The gold pairs whose p_ab lies in one tenth, from `p_from` up."""

    model: str
    p_from: float
    n: int
    mean_p: float
    mean_share: float


@dataclass(frozen=True)
class Ablation:
    """The figures of `combined`, refitted without some of its sources."""

    without: str
    accuracy: float
    spearman: float | None
    log_loss: float


@dataclass(frozen=True)
class ModelComparison:
    """All the order models on one gold source."""

    corpora: list[str]
    cross_validated: bool
    scores: list[ModelScore]
    calibration: list[CalibrationBin]
    ablation: list[Ablation]


def evaluate_models(
    store: Selectable,
    gold: StrPath,
    *,
    unit: Unit | None = None,
    counted: Counted | None = None,
    ablate: bool = False,
) -> ModelComparison:
    """Score every order model. `ablate` cross-validates `combined`, less each source in turn."""
    selection = selection_of(store, unit, counted)
    (source,) = load_gold(selection, gold)
    counts = counts_of(evidence_apart_from(selection, corpora_among([source])))
    names = MODELS if ablate else available_models(counts)
    models = {name: Asked(counts, load_model(name, counts)) for name in names}
    pairs, shares = list(source.shares), np.array(list(source.shares.values()))
    found = {name: list(answers(asked, [source], pairs).values()) for name, asked in models.items()}
    seen = np.array([any(row.seen.by_form.shown) for row in found["backoff"]])
    right = {name: _right(rows, shares) for name, rows in found.items()}
    best = max(reversed(names), key=lambda name: right[name][shares != 0.5].sum())
    scores = [
        _score(group, name, rows, shares, chosen, right[best] if name != best else None)
        for group, chosen in (("all", seen | ~seen), ("seen", seen), ("unseen", ~seen))
        for name, rows in found.items()
        if (chosen & (shares != 0.5)).any()
    ]
    last, p_ab = models[names[-1]], np.array([row.prediction.p_ab for row in found[names[-1]]])
    return ModelComparison(
        corpora=counts.subcorpus.names,
        cross_validated=bool(fitted_on(last, source)),
        scores=scores,
        calibration=_calibration(names[-1], p_ab, shares),
        ablation=_ablations(last.model, source)
        if ablate and isinstance(last.model, Mixture)
        else [],
    )


def _right(rows: list[Answer], shares: Floats) -> Flags:
    right: Flags = np.array([row.favours_first for row in rows]) == (shares > 0.5)
    return right


def _score(
    group: str, name: str, rows: list[Answer], shares: Floats, chosen: Flags, best: Flags | None
) -> ModelScore:
    decided = chosen & (shares != 0.5)
    right, truth = _right(rows, shares)[decided], shares[chosen]
    figures = [(row.prediction.p_ab, *spread(row.prediction, row.seen.own)) for row in rows]
    p_ab, low, high, p_frozen = np.array(figures)[chosen].T
    return ModelScore(
        pairs=group,
        model=name,
        n=len(right),
        **accuracy_of(right.tolist()),
        p_vs_best=None if best is None else mcnemar(right, best[decided]),
        spearman=spearman(p_ab, truth),
        mean_error=float(np.abs(p_ab - truth).mean()),
        auc_frozen=area_under_curve(p_frozen, np.minimum(truth, 1 - truth) < FROZEN_SHARE),
        covered=float(100 * ((low <= truth) & (truth <= high)).mean()),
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


def _ablations(model: Mixture, gold: Gold) -> list[Ablation]:
    is_of_adjectives = model.counts.role == ADJECTIVES
    weighed = [own for own in model.sources if is_of_adjectives or own.is_for_coordinations]
    kept = {
        "nothing": model.sources,
        "all uses of the pair": [source for source in model.sources if not source.reads_own_uses],
        **{out.name: [s for s in model.sources if s is not out] for out in weighed},
        "all likeness": [source for source in model.sources if source.reads_own_uses],
    }
    shares, rows = np.array(list(gold.shares.values())), []
    for name, sources in kept.items():
        without = replace(model, sources=sources)
        p_ab = refitted(without, gold, [source.name for source in sources]).clip(1e-9, 1 - 1e-9)
        right = ((p_ab >= 0.5) == (shares > 0.5))[shares != 0.5]
        loss = -(shares * np.log(p_ab) + (1 - shares) * np.log(1 - p_ab)).mean()
        rows.append(Ablation(name, float(100 * right.mean()), spearman(p_ab, shares), float(loss)))
    return rows
