"""A list that reads only the pairs it shows is the start of the list that reads them all."""

import math
import random
from typing import get_args

import pytest

import binolex
from binolex.counts.selecting import counts_of
from binolex.records import Sort
from tests.helpers import records, tagged

NOUNS = ["cat", "cats", "dog", "dogs", "cup", "cups", "pot", "hat", "bag", "pen", "tin-can", "rug"]
NOUNS += ["mat", "bed", "jug", "fan"]


@pytest.fixture
def corpus(add, store):
    rng = random.Random(0)

    def phrase():
        a, b = rng.choices(NOUNS, [1 / n for n in range(1, len(NOUNS) + 1)], k=2)
        tag = rng.choice(["NNS", "NNS", "NNS", "NNP", "JJ"])
        return f"{a} {rng.choice(['and', 'and', 'or'])} {b} {tag}"

    documents = [
        ([phrase() for _ in range(rng.randint(1, 40))], {"genre": n % 3}) for n in range(70)
    ]
    add("a.vrt", records(*documents))
    add("b.vrt", records(*documents[:5]), corpus="other")
    return store


def test_a_short_list_starts_the_whole_one(corpus):
    for selection in (corpus.select(), corpus.where("genre=1").counting("form")):
        for sort in get_args(Sort):
            whole = [row.binomial for row in binolex.binomials(selection, sort=sort)]
            short = binolex.binomials(selection, sort=sort, limit=7)
            assert len(whole) > 32
            assert [row.binomial for row in short] == whole[:7], sort


@pytest.mark.parametrize("sort", ["count", "documents", "dispersion", "mi", "log_dice"])
def test_no_row_comes_before_a_better_one(sort, corpus):
    scores = [getattr(row, sort) for row in binolex.binomials(corpus, sort=sort)]
    assert scores == sorted(scores, reverse=True)


def test_the_arrays_count_what_the_views_do(corpus):
    kinds = [{}, {"names": True}, {"hyphenated": True}, {"pos": ["adj"]}, {"conjunction": "or"}]
    for kind in kinds:
        for selection in (corpus.select("main"), corpus.select("other").where("genre!=1")):
            selection = selection.counting(counted=binolex.Counted(**kind))
            slow = {pair: sum(own.counts) for pair, own in counts_of(selection).phrases().items()}
            rows = binolex.binomials(selection)
            assert {tuple(sorted((row.a, row.b))): row.count for row in rows} == slow != {}
            assert binolex.info(selection)[0].binomials == sum(slow.values())


def test_two_threads_count_what_the_index_does(corpus, monkeypatch):
    def answers():
        selections = corpus.select("main"), corpus.where("genre=1")
        return [(binolex.binomials(own, by="genre"), binolex.info(own)) for own in selections]

    by_index = answers()
    monkeypatch.setattr("binolex.store.read.totals._INDEXED_WORDS", 0)
    monkeypatch.setattr("binolex.store.read.totals._INDEXED_TYPES", 0)
    assert answers() == by_index


def test_association_on_paper(add, store):
    text = tagged(*["cats and dogs"] * 3, "dog and cat", tag="NNS") + "dogs/NNS bark/VB\n" * 4
    add("a.tagged", text, fields={"genre": "pets"})
    add("b.tagged", "cats/NNS purr/VB\n" * 4)
    # 4 uses in 32 words, which have "cat" or "cats" 8 times, and "dog" or "dogs" 8 times.
    (row,) = binolex.binomials(store)
    assert (row.frequency_a, row.frequency_b, row.mi, row.log_dice) == (8, 8, 1, 13)
    (row,) = binolex.binomials(store.where("genre=pets"), sort="mi", limit=1)
    assert (row.frequency_a, row.mi) == (4, pytest.approx(math.log2(4 * 24 / (4 * 8))))
    assert row.log_dice == pytest.approx(14 + math.log2(8 / 12))
