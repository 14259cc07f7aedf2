"""Nothing is scored by a model that has seen it. Each test fails if its guard is taken out."""

from itertools import combinations, product

import numpy as np
import pytest

import binolex
from binolex.ordering.asking import Asked
from binolex.ordering.knowledge.fitted import FITTED
from binolex.ordering.knowledge.learned import FOLDS
from binolex.ordering.learning import networks
from binolex.ordering.learning.logistic import cross_validate
from binolex.ordering.learning.weights import minhash, overlaps
from tests import grammar


def test_a_folds_predictions_do_not_depend_on_its_own_answers():
    rng = np.random.default_rng(0)
    features, shares, folds = rng.normal(size=(40, 3)), rng.random(40), np.arange(40) % 4
    before = cross_validate(features, shares, folds)
    after = cross_validate(features, np.where(folds == 0, 1 - shares, shares), folds)
    assert after[folds == 0] == pytest.approx(before[folds == 0])
    assert after[folds != 0] != pytest.approx(before[folds != 0])


def test_a_seen_pair_is_scored_by_a_network_that_never_met_it(learned, monkeypatch):
    met, train = [], networks._train

    def marked(words, keys, examples, rng):
        met.append(set(zip(examples.a.tolist(), examples.b.tolist(), strict=True)))
        return train(words, keys, examples[np.arange(0)], rng)

    monkeypatch.setattr(networks, "_train", marked)
    binolex.build_order(learned)
    asked = Asked.of(learned.select(), "combined")
    pairs = list(combinations(grammar.FOODS, 2))
    read = asked.model._read(pairs, asked.counts.pairs(pairs))
    numbers = read.described.numbers
    for a, b, votes in zip(numbers[read.a], numbers[read.b], read.votes.T, strict=True):
        has_met = [(min(a, b), max(a, b)) in examples for examples in met]
        assert sum(has_met) == FOLDS - 1
        assert votes.tolist() == [not seen for seen in has_met]


def _random_pairs(count):
    """No order is preferred, and each word is in one pair, so nothing can be learned."""
    rng = np.random.default_rng(0)
    words = [
        "".join(letters) + "ment" for letters in rng.choice(list("bcdfglmaeiou"), (2 * count, 6))
    ]
    return list(zip(words[::2], words[1::2], strict=True))


def test_a_model_is_unsure_where_the_corpus_teaches_nothing(add, store):
    pairs = _random_pairs(900)
    lines = [f"the/DET {a}/NOUN and/CCONJ {b}/NOUN fell/VERB ./PUNCT\n" for a, b in pairs]
    add("a.tagged", grammar.as_tagged(300).replace(" and/CC", " with/IN") + "".join(lines))
    weights = binolex.build_order(store).weights["analogy"]
    assert weights["like words"] < 0.4
    # The first word of one pair and the second of another have never met.
    crossed = [(a, b) for (a, _), (_, b) in zip(pairs[:100], pairs[100:200], strict=True)]
    assert np.mean([row.p_ab for row in binolex.order_pairs(store, crossed)]) < 0.65


def test_only_the_bundled_weights_are_refitted_on_their_sheet(learned, write, monkeypatch):
    pairs = list(combinations(grammar.FOODS + grammar.NOUNS, 2))
    gold = write(
        "gold.csv", "a,b,count_ab,count_ba\n" + "".join(f"{a},{b},9,1\n" for a, b in pairs)
    )
    monkeypatch.setitem(FITTED, "fitted_on", minhash(pairs))
    assert binolex.evaluate_order(learned, gold).cross_validated
    assert not binolex.evaluate_order(learned, gold, model="analogy").cross_validated


def test_a_sheet_that_was_fitted_on_is_cross_validated_though_it_is_edited(learned, write):
    def sheet(pairs):
        return write(
            "gold.csv", "a,b,count_ab,count_ba\n" + "".join(f"{a},{b},9,1\n" for a, b in pairs)
        )

    pairs = list(combinations(grammar.FOODS + grammar.NOUNS, 2))
    others = list(product(grammar.VERBS, grammar.NOUNS + grammar.FOODS))
    binolex.build_order(learned, gold=sheet(pairs))
    for edited in (pairs, pairs[1:], [("tea", "cake"), *pairs[1:]], pairs[:40], pairs + others):
        assert binolex.evaluate_order(learned, sheet(edited)).cross_validated
    assert not binolex.evaluate_order(learned, sheet(others)).cross_validated


def test_cross_validation_gives_no_credit_for_what_the_weights_learned_by_heart(learned, write):
    pairs = list(combinations(grammar.FOODS + grammar.NOUNS, 2))
    gold = write(
        "gold.csv", "a,b,count_ab,count_ba\n" + "".join(f"{a},{b},9,1\n" for a, b in pairs)
    )
    binolex.build_order(learned, gold=gold)
    fair = binolex.evaluate_order(learned, gold).cells[0]
    reverse = "UPDATE models SET settings = json_set(settings, '$.weights.combined.analogy', -99)"
    learned.connection.execute(reverse)
    assert binolex.evaluate_order(learned, gold).cells[0] == fair


def test_the_bundled_sheet_is_known_by_a_sketch_that_matches_no_other():
    pairs = [(f"a{number}", f"b{number}") for number in range(4000)]
    assert len(FITTED["fitted_on"]) == len(minhash(pairs))
    assert not overlaps(None, pairs)
    assert overlaps(minhash(pairs), pairs[::10])
    assert overlaps([], pairs)
