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
from binolex.ordering.learning.weights import overlaps, sketch
from binolex.usage.contexts import PADDING
from binolex.usage.learning import learn
from binolex.usage.learning.expert_weights import fit_weights
from binolex.usage.model import usage_model
from binolex.usage.queries.gap_files import GapRow, encode_gaps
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
    for a, b, votes in zip(read.a.numbers, read.b.numbers, read.votes.T, strict=True):
        has_met = [(min(a, b), max(a, b)) in examples for examples in met]
        assert sum(has_met) == FOLDS - 1
        assert votes.tolist() == [not seen for seen in has_met]


def test_the_experts_weights_are_fitted_on_text_that_their_index_lacks(add, store, monkeypatch):
    # Every sentence has a number of its own, by which it is found again.
    lines = grammar.as_tokens(2600).splitlines()
    add("a.tokens", "".join(f"{number} {line}\n" for number, line in enumerate(lines)))
    fit, in_index = learn.fit_weights, []

    def watched(experts, gaps, rng):
        for text in (experts.memory.index, experts.memory.text):
            in_index.extend(len(text.places_of(gap.sentence.words[PADDING])) for gap in gaps)
        return fit(experts, gaps, rng)

    monkeypatch.setattr(learn, "fit_weights", watched)
    binolex.build_classes(store, word_classes=9, rounds=1)
    assert len(in_index) >= 50
    assert not any(in_index)


def test_the_experts_weights_are_fitted_to_the_corpus(learned, write):
    rows = [[word for word, _ in sentence] for sentence in grammar.sentences(150, seed=1)]
    cut = [(" ".join(row[:n]), row[n], " ".join(row[n + 1 :])) for row in rows for n in (1, 4)]
    gaps = write("gaps.tsv", "left\tword\tright\n" + "".join("\t".join(g) + "\n" for g in cut))
    model = usage_model(learned)
    assert not np.allclose(model.weights, model.panel.starting_weights, atol=0.01)
    model.weights = model.panel.starting_weights = model.panel.starting_weights / 4
    (unfitted,) = binolex.evaluate_gaps(learned, gaps, baselines=False)
    others = [GapRow(*row, {}) for row in cut[1::2]]
    model.weights = fit_weights(model.panel, encode_gaps(model, others), np.random.default_rng(0))
    (fitted,) = binolex.evaluate_gaps(learned, gaps, baselines=False)
    assert fitted.entropy < unfitted.entropy - 0.1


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
    assert len(FITTED["fitted_on"]) == len(sketch(pairs))
    assert not overlaps(None, pairs)
    assert overlaps(sketch(pairs), pairs[::10])
    assert overlaps([], pairs)
