import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from binolex.evaluation.metrics import many_to_one, spearman, v_measure
from binolex.evaluation.ngram_baselines import Baselines, History, NgramLevels, three_discounts
from binolex.usage.context_classes import ContextClasses
from binolex.usage.contexts import ANY, Window, padded
from binolex.usage.divergence import jensen_shannon, kullback_leibler
from binolex.usage.experts import EXPERTS
from binolex.usage.gaps import count_fillers, smoothed
from binolex.usage.learning.describe import typical_words
from binolex.usage.learning.exchange import View, exchange
from binolex.usage.learning.hierarchy import Tree, independent_classes
from binolex.usage.learning.projection_training import gradients
from binolex.usage.learning.vectors import reduced
from binolex.usage.measures import MEASURES, Symbols
from binolex.usage.mixer import Mixer, bundled_mixer
from binolex.usage.projection import Projection
from training import fit_experts

# Words 1 and 2 share a fine class, and word 3 shares only their class. The others are strangers.
LEXICON = Symbols(
    np.arange(12), np.array([0, 1, 1, *range(3, 12)]), np.array([0, 1, 1, 1, *range(4, 12)])
)
BASE = [4, 5, 1, 6, 7, 8]


def distance(name, one, other):
    query = LEXICON[np.array(one)]
    query.words[np.array(one) == ANY] = ANY
    return float(MEASURES[name](query, LEXICON[np.array([other])], Window())[0])


@pytest.mark.parametrize(
    ("name", "other", "expected"),
    [
        ("edit", [4, 5, 9, 6, 7, 8], 1 / 6),
        ("localised", [4, 5, 9, 6, 7, 8], 1 / 2.8),  # the weights sum to 2 * (1 + .3 + .1)
        ("localised", [9, 5, 1, 6, 7, 8], 0.1 / 2.8),
        ("localised", [4, 5, 1, 6, 9, 7], 0.7 * (0.3 + 0.1) / 2.8),  # 9 goes in, and 8 falls off
        ("class-aware", [4, 5, 2, 6, 7, 8], 0.35 / 2.8),
        ("class-aware", [4, 5, 3, 6, 7, 8], 0.55 / 2.8),
        ("jaccard", [5, 4, 9, 6, 7, 8], 1 - 5 / 7),
        ("dice", [5, 4, 9, 6, 7, 8], 1 - 10 / 12),
    ],
)
def test_structural_distances(name, other, expected):
    assert distance(name, BASE, other) == pytest.approx(expected)


def test_places_that_a_query_leaves_open_cost_nothing():
    assert distance("class-aware", [ANY, ANY, 1, 6, ANY, ANY], [9, 10, 1, 6, 11, 9]) == 0


contexts = st.lists(st.integers(0, 11), min_size=6, max_size=6)


@pytest.mark.parametrize("name", MEASURES)
@given(contexts, contexts)
def test_every_measure_is_symmetric_and_bounded(name, one, other):
    assert distance(name, one, one) == 0
    assert 0 <= distance(name, one, other) <= 1 + 1e-6
    assert distance(name, one, other) == pytest.approx(distance(name, other, one))


def test_divergences(monkeypatch):
    # The rows are (1/2, 1/2, 0), (1, 0, 0), (0, 0, 1) and (1/4, 3/4, 0).
    cells = (
        np.array([0, 0, 1, 2, 3, 3]),
        np.array([0, 1, 0, 2, 0, 1]),
        np.array([2.0, 2, 5, 1, 1, 3]),
    )
    mixed = -(0.75 * math.log2(0.75) + 0.25 * math.log2(0.25))
    assert jensen_shannon(0, *cells, rows=4)[:3] == pytest.approx([0, mixed - 0.5, 1])
    monkeypatch.setattr("binolex.usage.divergence.KL_SMOOTHING", 1e-9)
    unsmoothed = kullback_leibler(0, *cells, rows=4)
    assert unsmoothed[[0, 3]] == pytest.approx([0, 0.5 + 0.5 * math.log2(2 / 3)], abs=1e-6)


def test_smoothing_gives_the_discounted_mass_to_the_base():
    # 3 and 1 less 0.8 each leave 2.4 of 4 + 6, and the other 7.6 is spread evenly.
    found = smoothed(count_fillers(np.array([1, 2, 0, 1, 1])), np.full(4, 0.25), strength=6)
    assert found.chances == pytest.approx([0.19, 0.22 + 0.19, 0.02 + 0.19, 0.19])
    assert found.gains == pytest.approx(np.log(found.chances / 0.25))


def test_a_context_belongs_to_the_classes_whose_fillers_it_would_take():
    # The one unit is on, so the projection is (3/4, 1/4). The KL divergence to it is ln(4/3) from
    # (1, 0) and ln(4/3) / 2 from (1/2, 1/2), and each counts 7 times.
    inputs = np.full((1, 4, 1), 0.5, np.float32)
    projection = Projection(inputs, np.array([[math.log(3), 0]]), np.zeros(2), classes=1)
    classes = ContextClasses(projection, np.array([[1, 0], [0.5, 0.5]]))
    odds = (4 / 3) ** -3.5
    (found,) = classes.memberships(Symbols(*np.zeros((3, 1), int)))
    assert found == pytest.approx([odds / (1 + odds), 1 / (1 + odds)])
    assert classes.memberships_of(np.array([0.75, 0.25])) == pytest.approx(found)


def assert_slopes(loss, arrays, slopes):
    for array, own in zip(arrays, slopes, strict=True):
        before, place = loss(), np.abs(own).argmax()
        array.flat[place] += 1e-7
        assert (loss() - before) / 1e-7 == pytest.approx(own.flat[place], rel=1e-3)


def test_the_projections_gradients_are_the_slopes_of_its_loss():
    rng = np.random.default_rng(0)
    model = Projection(*(rng.standard_normal(shape) for shape in ((2, 6, 4), (4, 3), 3)), classes=2)
    one_hot, truths = model.one_hot(rng.integers(6, size=(9, 2, 2))), rng.integers(3, size=9)
    assert_slopes(
        lambda: -np.log(model.chances(model.hidden(one_hot))[np.arange(9), truths]).sum(),
        [model.inputs, model.outputs, model.bias],
        gradients(model, one_hot, truths),
    )


def test_the_mixers_gradients_are_the_slopes_of_its_loss():
    rng = np.random.default_rng(0)
    mixer = Mixer(*(rng.standard_normal(shape) for shape in (3, (4, 3), 4, 4, 4)))
    examples = fit_experts.Examples(*(rng.standard_normal(own) for own in ((5, 6, 3), (5, 6), 5)))
    assert_slopes(
        lambda: -fit_experts.log_chances(mixer, examples)[:, 0].sum(),
        vars(mixer).values(),
        fit_experts.gradients(mixer, examples),
    )


def test_the_bundled_mixers_have_a_weight_for_each_expert():
    assert len(bundled_mixer(True).direct) == len(EXPERTS)
    assert len(bundled_mixer(False).direct) == sum(not own.needs_structure for own in EXPERTS)


def test_many_rare_nouns_come_before_one_comma():
    # The nouns have 30 tokens, and so seats at 30, 15 and 10. The comma has 20.
    counts = csr_array(np.array([[20.0, 11, 10, 9]]))
    words = typical_words(counts, np.full(4, 100), np.array([0, 1, 1, 1]), [",", "a", "b", "c"])
    assert list(words) == ["a , b c"]


def test_reduced_vectors_are_those_of_the_full_svd():
    rng = np.random.default_rng(0)
    matrix = (rng.random((60, 5)) @ rng.random((5, 40))).astype(np.float32)
    left, strengths, _ = np.linalg.svd(matrix)
    found = reduced(csr_array(matrix), 3, rng)
    assert np.abs(found) == pytest.approx(np.abs(left[:, :3]) * strengths[:3] ** 0.5, abs=1e-3)


def test_exchange_moves_a_word_to_its_like_and_empties_no_class():
    counts = csr_array(np.array([[0, 0], [9, 0], [0, 9], [9, 0], [0, 8]], dtype=np.float32))
    moving = np.array([False, False, False, True, False])
    assert exchange([View(counts)], np.array([0, 1, 2, 2, 2]), 3, None, moving).tolist() == [
        0,
        1,
        2,
        1,
        2,
    ]
    moved = exchange([View(counts)], np.array([0, 1, 2, 3, 2]), 4, None, np.ones(5, bool))
    assert set(moved) == {0, 1, 2, 3}


def test_the_tree_joins_like_rows_first():
    tree = Tree.over(np.array([[9.0, 0, 1], [0, 9, 0], [8, 0, 2], [0, 9, 3]]))
    assert tree.leaf_numbers.tolist() == [1, 3, 2, 4]
    assert tree.parents() == {1: 5, 2: 5, 3: 6, 4: 6, 5: 7, 6: 7}


def test_a_class_that_blends_two_others_is_the_one_dropped():
    joint = np.zeros((4, 3, 3))
    joint[0, 0, 0] = joint[2, 1, 1] = joint[3, 2, 2] = 100
    joint[1] = joint[0] + joint[2]
    assert independent_classes(joint, 3).tolist() == [True, False, True, True]


def test_agreement_measures():
    assert many_to_one(np.array([[3, 1], [0, 4], [2, 0]])) == 0.9
    assert v_measure(np.array([[1, 0], [1, 0], [0, 1], [0, 1]])) == pytest.approx(2 * 1 / (2 + 1))
    assert v_measure(np.ones((2, 2))) == 0
    assert spearman(np.array([1, 2, 3, 4]), np.array([1, 30, 20, 40])) == pytest.approx(0.8)


TEXT, _ = padded(np.array([1, 2, 3, 1, 2, 4, 1, 3, 2, 2, 3]), np.array([3, 6, 8, 11]))


def test_maximum_likelihood_is_the_share_of_the_history():
    baselines = Baselines(TEXT, np.eye(5))
    found = baselines.maximum_likelihood(History(NgramLevels(TEXT, 6), (0, 0, 1, np.arange(6))))
    assert found == pytest.approx([0, 0, 2 / 3, 1 / 3, 0, 0])


@pytest.mark.parametrize("history", [(0, 0, 0), (0, 1, 2), (4, 4, 2), (3, 3, 5)])
def test_every_smoothed_baseline_sums_to_one(history):
    baselines = Baselines(TEXT, np.random.default_rng(0).random((5, 3)) / 3)
    for name, (estimate, _) in list(baselines.estimators.items())[1:]:
        total = estimate(History(NgramLevels(TEXT, 6), (*history, np.arange(6)))).sum()
        assert total == pytest.approx(1), name


def test_chen_and_goodmans_discounts():
    # With one added to each, n1 to n4 are 12, 6, 3 and 2, so Y is a half.
    counts = np.repeat([0, 1, 2, 3, 4, 9], [7, 11, 5, 2, 1, 4])
    assert three_discounts(counts) == pytest.approx([0, 1 - 6 / 12, 2 - 1.5 * 3 / 6, 3 - 2 * 2 / 3])
