import pytest

import binolex
from tests.helpers import tagged, varied


@pytest.fixture
def corpus(add, store):
    nouns = ["salt and pepper"] * 30 + ["days and nights"] * 8 + ["night and day"] * 6
    add("a.tagged", varied(*nouns, "peppers and onions", "tea or coffee"))
    add("b.tagged", tagged("exciting and interesting", tag="JJ") + tagged("Ann and Bo", tag="NNP"))
    return store


def listed(store, *arguments, **options):
    return [row.binomial for row in binolex.binomials(store, *arguments, **options)]


def test_a_pair_is_shown_in_its_commoner_order_and_forms(corpus):
    row = binolex.binomials(corpus)[1]
    assert (row.binomial, row.a, row.count_ab, row.count_ba) == ("days and nights", "day", 8, 6)
    assert (row.ratio, row.reversibility, row.pos) == (0.75, "reversible", "NOUN")


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("* and pepper", ["salt and pepper"]),
        ("Pepper and *", ["peppers and onions"]),
        ("peppers", ["salt and pepper", "peppers and onions"]),
        ("*ing and ?nteresting", ["exciting and interesting"]),
        ("* or *", ["tea or coffee"]),
        ("z*", []),
    ],
)
def test_patterns(pattern, expected, corpus):
    assert listed(corpus, pattern) == expected


def test_filters_and_sorting(corpus):
    assert listed(corpus, only="frozen") == ["salt and pepper"]
    assert listed(corpus, min_count=14, sort="balance") == ["days and nights", "salt and pepper"]
    assert listed(corpus, counted=binolex.Counted(pos=("adjective",))) == [
        "exciting and interesting"
    ]
    assert listed(corpus, "day*", unit="form") == ["days and nights", "night and day"]
    assert listed(corpus, "bo") == []
    assert listed(corpus, "bo", counted=binolex.Counted(names=True)) == ["Ann and Bo"]


def test_a_corpus_that_has_lost_its_files_has_no_pairs(corpus):
    binolex.remove_sources(corpus, "main", ["a.tagged", "b.tagged"])
    assert listed(corpus) == []
