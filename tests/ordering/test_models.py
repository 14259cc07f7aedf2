"""One suite for every order model, and the mathematics under the learned ones."""

import math
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import binolex
from binolex.arrays import sigmoid
from binolex.ordering.knowledge.constraints import constraint_values, prosody
from binolex.ordering.knowledge.network import HIDDEN, Network
from binolex.ordering.knowledge.pair_table import PairTable, PairTables
from binolex.ordering.learning.logistic import fit_logistic
from binolex.ordering.models.loading import MODELS
from binolex.text.stress import stress_pattern
from tests import grammar
from tests.helpers import ROOT, tagged, varied

WORDS = st.sampled_from(
    ["salt", "Pepper", "cups", "cup", "wine", "men", "x-ray", "café", "qzx", "ice cream"]
)


@pytest.fixture(scope="module")
def starter():
    with binolex.open_starter() as store:
        yield store


@pytest.mark.parametrize("model", MODELS)
@given(st.lists(WORDS, min_size=2, max_size=2, unique=True))
def test_swapping_the_words_mirrors_the_answer(starter, model, pair):
    one, two = binolex.order_pairs(starter, [pair, pair[::-1]], model=model)
    assert (one.p_ab, one.low) == pytest.approx((1 - two.p_ab, 1 - two.high), abs=1e-5)
    assert (one.preferred, one.evidence, one.reversibility) == (
        two.preferred,
        two.evidence,
        two.reversibility,
    )
    assert 0 <= one.low <= one.p_ab <= one.high <= 1


@pytest.mark.parametrize("model", MODELS)
def test_no_evidence_is_one_half(starter, model):
    found = binolex.order(starter, "zvork", "blurx", model=model)
    assert (found.p_ab, found.evidence, found.preferred) == (0.5, "alphabetical", "blurx")
    assert found.reversibility == "undetermined"


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("pair", [("cake", "coffee"), ("women", "men"), ("blackcurrant", "rum")])
def test_the_explanation_adds_up_to_the_answer(starter, model, pair):
    pulls = sum(reason.pull or 0 for reason in binolex.explain(starter, *pair, model=model))
    assert 1 / (1 + math.exp(-pulls)) == pytest.approx(
        binolex.order(starter, *pair, model=model).p_ab, abs=1e-5
    )


def test_analogy_orders_a_pair_that_was_never_seen(add, store):
    lines = grammar.as_tagged(1500).splitlines(keepends=True)
    add("a.tagged", "".join(line for line in lines if not ("cheese" in line and "rice" in line)))
    binolex.build_order(store)
    found = binolex.order(store, "rice", "cheese")
    assert (found.preferred, found.model, found.documents) == ("cheese", "combined", 0)
    assert found.headline == "a guess"
    analogues = [
        r.detail for r in binolex.explain(store, "cheese", "rice") if r.source == "analogue"
    ]
    assert any("(for" in detail for detail in analogues)
    assert not any("cheese and rice" in detail for detail in analogues)


def test_a_rebuild_with_the_same_seed_gives_the_same_answers(learned):
    pairs = [("salt", "cat"), ("rice", "bread")]
    before = binolex.preferences(learned, pairs)
    binolex.build_order(learned)
    assert binolex.preferences(learned, pairs) == before


def test_counts_that_come_after_the_build_still_tell(learned, write):
    binolex.ingest(learned, write("new.tagged", varied(*["zebra and ant"] * 12)))
    assert binolex.order(learned, "ant", "zebra").p_ab < 0.25


def test_the_smallest_corpus_can_be_built(add, store):
    add("a.tagged", tagged("salt and pepper"))
    binolex.build_order(store)
    assert binolex.order(store, "pepper", "salt").preferred == "salt"


def test_norms_leave_the_pairs_own_counts_out(starter):
    (row,) = binolex.norms(starter, [("odds", "ends")])
    assert 0.5 + abs(row.p_ab_without_counts - 0.5) < row.p_ab
    assert row.frequency == pytest.approx(math.log((row.frequency_a + 1) / (row.frequency_b + 1)))


def test_a_sheet_may_be_a_workbook_of_phrases(cli):
    openpyxl = pytest.importorskip("openpyxl")
    book = openpyxl.Workbook()
    for row in (["My items"], [], ["Item", "Phrase"], [1, "women and men"], [2, None]):
        book.active.append(row)
    book.save("items.xlsx")
    rows = cli("order", "--pairs", "items.xlsx", "--format", "json").rows
    assert [(row["Item"], row["preferred"]) for row in rows] == [("1", "men"), ("2", None)]


def test_adjectives_before_a_noun(learned, write):
    before_noun = binolex.Counted("adjectives")
    assert binolex.order(learned, "red", "big", counted=before_noun).preferred == "big"
    assert binolex.order(learned, "red", "big").count_ba == 0
    binolex.ingest(learned, write("a.tagged", tagged("big and red", "brown and old", tag="JJ")))
    assert binolex.evaluate_adjectives(learned)[0].agree == 50


@pytest.mark.parametrize(
    ("word", "pattern"),
    [
        ("a", "0"),
        ("pepper", "10"),
        ("zywicki", "010"),
        ("blorfed", "1"),
        ("zorbation", "010"),
        ("glimple", "10"),
    ],
)
def test_stress_from_the_dictionary_and_by_rule(word, pattern):
    assert stress_pattern(word) == pattern


def test_constraint_values():
    # SALT and PEPper has one weak syllable between stresses, and PEPper and SALT has two.
    found = constraint_values(prosody("salt", "en"), prosody("pepper", "en"), 99, 9)
    assert found == pytest.approx((math.log(10), 1, 1, 1))


def test_logistic_regression_finds_the_log_odds():
    found = fit_logistic(np.array([[1.0, 0], [0, -2]]), np.array([0.75, 0.2]), ridge=1e-9)
    assert found == pytest.approx([math.log(3), math.log(4) / 2])


def test_the_networks_gradients_match_finite_differences():
    rng = np.random.default_rng(0)
    model = Network(*(rng.normal(0, 0.2, s) for s in ((3, 2 * HIDDEN), HIDDEN, HIDDEN, 3, 1)))
    a, b, shares = rng.normal(size=(4, 3)), rng.normal(size=(4, 3)), rng.random(4)

    def loss():
        chances = sigmoid(model.by_likeness(np.vstack([a, b]), np.arange(4), np.arange(4, 8)))
        return -np.mean(shares * np.log(chances) + (1 - shares) * np.log(1 - chances))

    for array, gradient in zip(
        vars(model).values(), model.gradients(a, b, shares, np.ones(4)), strict=False
    ):
        direction, before = rng.normal(size=array.shape), loss()
        array += 1e-7 * direction
        assert (loss() - before) / 1e-7 == pytest.approx((gradient * direction).sum(), rel=1e-3)


@pytest.mark.parametrize("asked", [300, 60_000])
def test_tables_together_find_what_each_has_with_the_filter_or_without(asked):
    rng = np.random.default_rng(0)
    tables = [PairTable.of(*rng.integers(300, size=(2, 9000)), rng.random(9000)) for _ in range(2)]
    first, second = rng.integers(300, size=(2, asked))
    places, weights = PairTables(tables).find(first, second)
    found = np.zeros((2, 2, asked))
    found[:, :, places[0]] = weights
    assert found.any()
    assert (found == [[own.get(first, second), own.get(second, first)] for own in tables]).all()


def test_a_pair_table_survives_packing():
    table = PairTable.of(
        np.array([2, 65535, 2, 3]), np.array([1, 7, 1, 3]), np.array([1, 200, 2.0, 9])
    )
    found = PairTable.unpacked(table.packed()).get(
        np.array([2, 1, 65535, 3]), np.array([1, 2, 7, 3])
    )
    assert found == pytest.approx([3, 0, 200, 0], rel=0.03)


def test_a_prediction_never_sets_the_reversibility(starter):
    found = binolex.order(starter, "quince", "medlar")
    assert (found.documents, found.reversibility, found.observed_p_ab) == (0, "undetermined", None)
    assert 0 < found.p_frozen < 0.5


@pytest.mark.parametrize("model", MODELS)
def test_only_a_pair_with_counts_is_called_observed(starter, model):
    pairs = [("adam", "eve"), ("9", "10"), ("drag", "drop"), ("fork", "knife"), ("rum", "ale")]
    for found in binolex.order_pairs(starter, pairs, model=model):
        own = found.observed_p_ab
        assert found.evidence != "observed" or (own > 0.5) == (found.preferred == found.a)


def test_no_note_calls_a_common_word_rare(cli):
    numbers, names = cli("order", "10", "9"), cli("order", "Adam", "Eve")
    assert numbers.out.startswith("9 and 10")
    assert ("'9'" in numbers.err, "'adam'" in names.err) == (False, False)


def test_an_answer_by_counts_does_without_numpy(add, store):
    add("a.tagged", tagged("cats and dogs"))
    code = "import sys; from binolex.cli.main import _run; _run(); print(*sys.modules)"
    asked = [sys.executable, "-c", code, "--db", store.path, "order", "cats", "dogs"]
    words = subprocess.run(asked, capture_output=True, check=True, cwd=ROOT).stdout.split()
    assert (b"cats" in words, b"numpy" in words) == (True, False)


def test_a_known_word_costs_no_heavy_import():
    code = "import binolex as b, sys; b.order(b.open_starter(), 'fork', 'tea'); print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True, cwd=ROOT)
    assert {b"scipy", b"simplemma", b"sqlite_utils"}.isdisjoint(run.stdout.split())
