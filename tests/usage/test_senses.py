"""Senses, and fillers that fit the meaning, in an invented language with two topics."""

import random

import numpy as np
import pytest

import binolex
from binolex.usage.learning.predictor_training import gradients
from binolex.usage.predictor import Predictor
from binolex.usage.senses import spherical_k_means

TOPICS = {
    name: (
        [f"{name}{letter}" for letter in "abcdefghijkl"],
        [f"{name}{one}{two}" for one in "abcdefgh" for two in "abcdefgh"],
    )
    for name in ("river", "money", "food", "war")
}


@pytest.fixture(scope="module")
def topical(tmp_path_factory):
    """The noun "bank" belongs to two topics."""
    rng, folder, lines = random.Random(0), tmp_path_factory.mktemp("topics"), []
    for _ in range(600):
        name = rng.choice(list(TOPICS))
        nouns, others = TOPICS[name]
        nouns = nouns + ["bank"] * (name in ("river", "money"))
        for _ in range(8):
            before, after = rng.sample(others, 2)
            lines.append(f"so it is that {before} was by the {rng.choice(nouns)} of all {after} .")
    (folder / "a.tokens").write_text("\n".join(lines))
    with binolex.open_store(folder / "a.db", create=True) as store:
        binolex.ingest(store, folder / "a.tokens")
        binolex.build_classes(store, word_classes=12, rounds=3)
        yield store


def topics_of(words):
    return {next(name for name in TOPICS if word.startswith(name)) for word in words}


def test_a_noun_has_a_sense_for_each_of_its_topics(topical):
    first, second = sorted(binolex.modes(topical, "Bank"), key=lambda mode: "money" in mode.like)
    assert (first.use, second.use) == (1, 1)
    assert topics_of([*first.like.split(), *first.near.split()]) == {"river"}
    assert topics_of([*second.like.split(), *second.near.split()]) == {"money"}
    assert all("money" in line for line in second.examples)
    assert first.low < 0.5 < first.high < first.low + 0.15
    assert len(binolex.modes(topical, "foodb")) == 1


@pytest.mark.parametrize(
    "typed", ["So it is that {0}aa was by the _ of all {0}bb.", "{0}aa was by the _"]
)
def test_fillers_fit_the_topic(typed, topical):
    for name in ("food", "war"):
        fillers = [row.word for row in binolex.fill(topical, typed.format(name), limit=8)]
        assert set(fillers) <= {*TOPICS[name][0], "bank"}


def test_a_small_group_is_shared_among_the_others():
    vectors = np.array([[1, 0, 0]] * 3 + [[0, 1, 0]] * 3 + [[0, 0.6, 0.8]], np.float32)
    assert spherical_k_means(vectors, vectors[[0, 3, 6]], 1).tolist() == [0, 0, 0, 1, 1, 1, 2]
    assert spherical_k_means(vectors, vectors[[0, 3, 6]], 2).tolist() == [0, 0, 0, 1, 1, 1, 1]


def test_the_predictors_gradients_are_the_slopes_of_its_loss():
    rng = np.random.default_rng(0)
    model = Predictor(*(rng.standard_normal(shape) for shape in ((4, 3), 3, (3, 2), (4, 2))))
    around, truths = rng.standard_normal((5, 4)), rng.standard_normal((5, 2))

    def loss():
        scores = model.vectors(around, model.hidden(around)) @ truths.T
        return np.mean(np.log(np.exp(scores).sum(axis=1)) - scores.diagonal())

    for array, slopes in zip(vars(model).values(), gradients(model, around, truths), strict=True):
        before = loss()
        array.flat[1] += 1e-6
        assert (loss() - before) / 1e-6 == pytest.approx(slopes.flat[1], abs=1e-4)
