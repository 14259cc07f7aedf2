from itertools import combinations

import numpy as np
import pytest

import binolex
from binolex.evaluation.metrics import area_under_curve, mcnemar
from tests import grammar

PAIRS = list(combinations(grammar.FOODS, 2))


@pytest.fixture
def gold(write):
    return write(
        "gold.csv", "a,b,count_ab,count_ba\n" + "".join(f"{a},{b},95,5\n" for a, b in PAIRS)
    )


def test_metrics():
    assert area_under_curve(np.array([0.1, 0.4, 0.4, 0.8]), np.array([0, 0, 1, 1], bool)) == 0.875
    one, other = np.array([1] * 5 + [0, 1], bool), np.array([0] * 5 + [1, 1], bool)
    assert mcnemar(one, other) == pytest.approx(2 * (1 + 6) / 64)


def test_models_side_by_side(learned, gold):
    found = binolex.evaluate_models(learned, gold, ablate=True)
    accuracy = {score.model: score.accuracy for score in found.scores if score.pairs == "all"}
    assert accuracy["backoff"] == accuracy["combined"] == 100 > accuracy["constraints"]
    assert sum(tenth.n for tenth in found.calibration) == len(PAIRS)
    assert (found.ablation[0].without, found.cross_validated) == ("nothing", False)


def test_a_model_is_not_scored_on_a_corpus_that_it_read(learned, write):
    binolex.ingest(learned, write("b.tagged", grammar.as_tagged(30, seed=1)), corpus="other")
    with pytest.raises(binolex.RequestError, match="has read 'main'"):
        binolex.evaluate_order(learned, "main")


def test_tokens_of_held_out_text(learned, write):
    held = write("held.tagged", grammar.as_tagged(60, seed=1))
    scores = {(s.model, s.context): s for s in binolex.evaluate_tokens(learned, held)}
    assert len(scores) == 10
    assert scores["combined", False].accuracy > 80
    assert scores["combined", True].log_loss < 0.5


def test_with_no_held_out_text_the_models_are_built_in_a_copy(store, write, gold):
    for seed in range(12):
        write(f"in/{seed}.tagged", grammar.as_tagged(40, seed))
    binolex.ingest(store, "in")
    assert binolex.evaluate_tokens(store)[0].tokens < 40
    assert binolex.models(store) == []
    points = binolex.learning_curve(store, gold)
    assert points[0].seen < points[-1].seen
    assert points[-1].documents == 12


def test_constraints_are_fitted_on_the_users_own_codes(learned, write):
    codes = [(-1) ** number for number in range(len(PAIRS))]
    rows = (
        f"{a};{b};{50 + 40 * c};{50 - 40 * c};{c};0,{5 + c}\n"
        for (a, b), c in zip(PAIRS, codes, strict=True)
    )
    sheet = binolex.read_sheet(
        write("coded.csv", "a;b;count_ab;count_ba;Power;rating\n" + "".join(rows))
    )
    fit = binolex.fit_constraints(learned, sheet)
    assert [w.constraint for w in fit.weights] == [
        "power",
        "frequency",
        "length",
        "lapse",
        "final_stress",
    ]
    assert (fit.accuracy, fit.weights[0].agrees) == (100, 100)
