import pytest
from hypothesis import given
from hypothesis import strategies as st

import binolex
from binolex.ordering.models.backoff import positional_share
from tests.helpers import conllu, tagged, varied


@pytest.fixture
def corpus(add, store):
    add("a.tagged", varied(*["cups and jugs"] * 2, "jug and cup", "tea and cake", "pot and pan"))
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


@given(*[st.tuples(st.integers(0, 9999), st.integers(0, 9999))] * 2)
def test_the_positional_share_follows_the_papers_rule(a, b):
    assert (positional_share(a, b) > 0.5) == (a[0] * b[1] > b[0] * a[1])
    assert positional_share(a, b) + positional_share(b, a) == pytest.approx(1)
