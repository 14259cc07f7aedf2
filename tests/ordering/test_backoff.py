import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import betaincinv

import binolex
from binolex.counts.intervals import beta_quantile, jeffreys_interval
from binolex.counts.reversibility import independent_uses, reversibility
from binolex.ordering.models.backoff import positional_share
from tests.helpers import conllu, tagged


@pytest.fixture
def corpus(add, store):
    add("a.tagged", tagged(*["cups and jugs"] * 2, "jug and cup", "tea and cake", "pot and pan"))
    add("b.tagged", tagged("cup and jug", "tea and toast", "bread and jam", "pan and pot"))
    return store


def test_the_observed_order_decides_first(corpus):
    found = binolex.order(corpus, "Jugs", "cups")
    assert (found.a, found.preferred, found.evidence) == ("Jugs", "cups", "observed")
    assert (found.count_ab, found.count_ba, found.form_count_ab, found.form_count_ba) == (
        1,
        3,
        0,
        2,
    )
    assert found.documents == 2
    assert found.p_ab == pytest.approx((1 + 0.5) / (4 + 1))


def test_forms_alone_can_disagree_with_lemmas(corpus):
    assert binolex.order(corpus, "jug", "cup", unit="form").evidence != "observed"


def test_positional_counts_decide_an_unseen_pair(corpus):
    # C(tea and _) * C(_ and jam) = 2 * 1, against C(jam and _) * C(_ and tea) = 0.
    found = binolex.order(corpus, "jam", "teas")
    assert (found.preferred, found.evidence, found.documents) == ("teas", "positional", 0)
    assert found.p_ab == pytest.approx(0.5 - 2 / (2 * 3 * 2))


@pytest.mark.parametrize(("a", "b"), [("pot", "pan"), ("zebra", "Aardvark"), ("tea", "bread")])
def test_the_alphabet_decides_a_second_tie(a, b, corpus):
    found = binolex.order(corpus, a, b)
    assert (found.preferred, found.evidence, found.p_ab) == (b, "alphabetical", 0.5)


@pytest.mark.parametrize(("a", "b"), [("cup", "Cup"), ("cup", " ")])
def test_an_echo_or_a_missing_word_is_refused(a, b, corpus):
    with pytest.raises(binolex.RequestError, match="two different words"):
        binolex.order(corpus, a, b)


def test_a_pair_is_found_whichever_lemmatiser_made_the_corpus(add, store):
    add("a.conllu", conllu("odds odd NOUN 0 root", "and _ CCONJ 3 cc", "ends end NOUN 1 conj"))
    add("b.tagged", tagged("odds and ends"))
    assert binolex.order(store, "odds", "ends").count_ab == 2


def test_a_source_in_two_corpora_counts_once_when_they_are_pooled(add, store):
    add("a.tagged", tagged("cups and jugs"), corpus="one")
    add("a.tagged", tagged("cups and jugs"), corpus="two")
    add("b.tagged", tagged("cup and jug"), corpus="two")
    views = (store, store.select("one"), store.select("two"))
    assert [binolex.order(view, "cup", "jug").count_ab for view in views] == [2, 1, 2]


def test_one_long_file_can_show_a_frozen_pair(add, store):
    add("a.tagged", tagged(*["cups and jugs"] * 40))
    assert binolex.order(store, "cups", "jugs").reversibility == "frozen"


def test_a_refrain_counts_for_less_than_separate_documents(add, store):
    add("song.tagged", tagged(*["tea and cake"] * 40))
    for number in range(20):
        add(f"{number}.tagged", tagged("cups and jugs") + f"{number}/CD\n")
    assert binolex.order(store, "tea", "cake").reversibility == "undetermined"
    assert binolex.order(store, "cups", "jugs").reversibility == "frozen"


def test_repeats_are_damped():
    assert independent_uses(10, 5_000, 100) == pytest.approx(1 + math.log(10))
    assert independent_uses(10, 200_000, 100) == pytest.approx(2 * (1 + math.log(5)))
    assert independent_uses(10, 5_000, 1) == 10


@pytest.mark.parametrize(
    ("ab", "ba", "expected"),
    [
        (3, 0, "undetermined"),
        (0, 19, "frozen"),
        (200, 5, "frozen"),
        (6, 6, "reversible"),
        (0, 0, "undetermined"),
        (90, 10, "undetermined"),
    ],
)
def test_reversibility(ab, ba, expected):
    assert reversibility(*jeffreys_interval(ab, ba)) == expected


def test_the_quantile_of_the_arcsine_distribution():
    # Beta(1/2, 1/2) has the quantile sin²(πp/2).
    assert beta_quantile(0.05, 0.5, 0.5) == pytest.approx(math.sin(math.pi * 0.025) ** 2)


@given(st.floats(0.5, 1e7), st.floats(0.5, 1e7), st.sampled_from([0.025, 0.05, 0.95]))
def test_the_beta_quantile_agrees_with_scipy(a, b, probability):
    assert beta_quantile(probability, a, b) == pytest.approx(
        betaincinv(a, b, probability), abs=1e-7
    )


@given(*[st.tuples(st.integers(0, 9999), st.integers(0, 9999))] * 2)
def test_the_positional_share_follows_the_papers_rule(a, b):
    assert (positional_share(a, b) > 0.5) == (a[0] * b[1] > b[0] * a[1])
    assert positional_share(a, b) + positional_share(b, a) == pytest.approx(1)
