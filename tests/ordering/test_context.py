"""The text so far as evidence, and leaving items alone where no order is sure."""

import math

import pytest

import binolex
from binolex.ordering.context import TextSoFar
from binolex.ordering.knowledge.fitted import FITTED
from tests.helpers import varied

PAIR = ("cat", "dog")


def features(text, pair=PAIR):
    return list(TextSoFar(text, "en").features(pair).values())


def test_the_features_of_a_short_text():
    # "cat" has two mentions, the last with one token after it, and "dog" one, with five.
    assert features("Cats sleep. A dog saw the cat run") == pytest.approx(
        [math.log(3 / 2), 30 / 31 - 30 / 34, 0, 0]
    )
    assert features("Dogs and cats, the dog or the cat; a cat, a hen and a dog.") == pytest.approx(
        [0, 0, 1, math.log(2 / 3)]
    )


def test_what_is_no_mention():
    assert features("The category is dogma, before _ the cat.") == [0, 0, 0, 0]
    assert features("ice cream", ("ice cream", "cream"))[0] == pytest.approx(math.log(2))


@pytest.mark.parametrize("gap", ["_", "___", "__,", "(_)", '"_"'])
def test_nothing_after_a_gap_is_read(gap):
    assert features(f"We saw {gap} near the cat.") == [0, 0, 0, 0]


@pytest.mark.parametrize("emphasis", ["_Look_", "_Look._", '_"Look!"_', "__Look__"])
def test_emphasis_is_no_gap(emphasis):
    assert features(f"{emphasis} It is the cat.")[0] == pytest.approx(math.log(2))


def test_it_needs_no_model_and_adds_its_log_odds(add, store):
    add("a.tagged", varied("cat and dog", "cat and dog", "dog and cat"))
    text = "We keep dogs and cats."
    pull = FITTED["context"]["ordered before"] + FITTED["context"]["usually ordered"] * math.log(2)
    answer = binolex.order(store, *PAIR, context=text)
    assert answer.p_ab == pytest.approx(1 / (1 + 1.5 / 2.5 * math.exp(pull)))
    assert (answer.preferred, answer.evidence) == ("dog", "context")
    assert binolex.order(store, *PAIR[::-1], context=text).p_ab == pytest.approx(1 - answer.p_ab)
    assert binolex.explain(store, *PAIR, context=text)[-1].pull == pytest.approx(-pull)


def test_a_list_keeps_the_order_that_the_text_gave_it(cli):
    items = ["Oslo", "Lima", "Accra"]
    for order in (items, items[::-1]):
        text = "We flew to {}, {} and {}. ".format(*order) * 2
        assert binolex.arrange(sorted(items), context=text) == order
        assert cli("order", *items, "--context", text, "--format", "json").rows[0]["items"] == order


def test_one_slip_turns_neither_a_fixed_pair_nor_a_scale():
    assert binolex.arrange(["cons", "pros"], context="the cons and pros") == ["pros", "cons"]
    assert binolex.arrange(["3 kg", "5 g"], context="3 kg or 5 g, " * 9) == ["5 g", "3 kg"]


def test_items_stay_as_given_unless_an_order_is_likely_enough():
    for given in (["Lima", "Oslo", "Lima"], ["Oslo", "Lima"]):
        assert binolex.arrange(given, min_probability=0.9) == given
    assert binolex.arrange(["cons", "pros"], min_probability=0.9) == ["pros", "cons"]


@pytest.mark.parametrize("wrong", [{"min_probability": 90}, {"context": ["a", "b"]}])
def test_a_wrong_argument_is_an_error(wrong):
    with pytest.raises(binolex.RequestError):
        binolex.arrange(["salt", "pepper"], **wrong)


def test_a_lists_headline_is_of_the_order_that_the_context_gave():
    with binolex.open_starter() as starter:
        best, _ = binolex.order_list(starter, ["salt", "pepper"], context="pepper and salt. " * 20)
    assert (best.items[0], best.headline) == ("pepper", "either way")


def test_the_text_is_credited_if_it_outweighs_the_other_evidence(add, store, cli):
    add("a.tagged", varied("cat and dog", "cat and dog", "dog and cat"))
    # The counts give ln(2.5 / 1.5) = 0.5, an earlier order 1.4, and a mention 0.3.
    assert binolex.order(store, *PAIR, context="We keep cats and dogs.").evidence == "context"
    assert binolex.order(store, *PAIR, context="We keep cats.").evidence == "observed"
    shown = cli("order", *PAIR, "--context", "We keep cats and dogs.").out
    assert "(87% in this context)" in shown
