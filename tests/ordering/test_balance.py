"""Genres and periods are kept apart, and a store can be abridged."""

import math
from dataclasses import replace

import numpy as np
import pytest

import binolex
from binolex.counts.selecting import counts_of
from binolex.counts.strata import Balance, balanced
from binolex.evaluation.trials import builder_like
from binolex.ordering.models.guards import Guards
from binolex.usage.learning import sample
from tests.helpers import records
from training.abridging import Cutoffs, abridge

STRATA = {"balance": "genre", "older": "period=older"}


def documents(phrases, number, **metadata):
    return [(phrases, metadata)] * number


@pytest.fixture
def mixed(add, store):
    modern = {"period": "modern"}
    add(
        "a.vrt",
        records(
            *documents(["pepper and salt"], 60, genre="book", period="older", year=1850),
            *documents(["salt and pepper"], 4, genre="talk", **modern),
            *documents(["pepper and salt"], 1, genre="talk", **modern),
            *documents(["jugs and cups"], 50, genre="law", **modern),
            *documents(["cups and jugs"] * 2, 6, genre="talk", **modern),
            *documents(
                ["cups and jugs", "cup and jug", "jugs and cups"], 2, genre="news", **modern
            ),
            *documents(["cups and jugs"], 19, genre="news", **modern),
            *documents(["cups and jugs"], 9, genre="blog", **modern),
            *documents(["Ann and Bo NNP", "tea or cake"], 6, genre="talk", **modern),
            *documents(["pots and pans"], 2, genre="talk", **modern),
        ),
    )
    return store


def test_a_groups_uses_are_damped_and_older_ones_set_aside(mixed):
    (pair,) = counts_of(mixed.select()).pairs([("salt", "pepper")])
    (found,) = balanced(mixed, Balance("genre", "period=older"), [pair.own])
    assert (found.present, found.older, found.weights) == ((4, 1), (0, 60), (4, 1))
    (pair,) = counts_of(mixed.where("genre=law")).pairs([("jugs", "cups")])
    (found,) = balanced(mixed, Balance("genre"), [pair.own])
    assert found.present.ab == pytest.approx(5 * (1 + math.log(50 / 5)))


def test_neither_old_text_nor_one_genre_decides(mixed):
    pairs = [("salt", "pepper"), ("cups", "jugs")]
    binolex.build_order(mixed)
    assert max(binolex.preferences(mixed, pairs)) < 0.5
    binolex.build_order(mixed, **STRATA)
    assert min(binolex.preferences(mixed, pairs)) > 0.5
    reasons = binolex.explain(mixed, "salt", "pepper")
    assert {reason.source: reason.pull for reason in reasons}["older text"] < 0


@pytest.mark.parametrize(
    ("present_day", "unanimous", "log_odds", "of_older_text", "expected"),
    [
        (1, 0, -1.0, -1.5, 0.08),  # the older text turned it
        (1, 0, -1.0, -0.5, -1.0),  # other evidence did
        (0, 0, -1.0, -1.5, -1.0),
        (0, -1, 2.0, 0.0, -0.4),
        (1, 1, 3.0, 0.0, 3.0),
    ],
)
def test_the_guards(present_day, unanimous, log_odds, of_older_text, expected):
    guards = Guards(np.array([present_day]), np.array([unanimous]))
    assert guards.applied(np.array([log_odds]), np.array([of_older_text])) == [expected]


def test_three_uses_that_agree_outweigh_any_table(add, store, write):
    add("a.vrt", records(*documents(["cups and jugs"], 3), *documents(["pots and pans"], 2)))
    table = write("rates.tsv", "first\tsecond\trate\njugs\tcups\t9000\npans\tpots\t9000\n")
    binolex.build_order(store, reference=table)
    three, two = binolex.preferences(store, [("cups", "jugs"), ("pots", "pans")])
    assert three > 0.5 > two
    reasons = binolex.explain(store, "cups", "jugs")
    assert sum(reason.pull or 0 for reason in reasons) == pytest.approx(0.4, abs=1e-5)
    with pytest.raises(binolex.InputError, match="line 2: 'many' is not a rate"):
        binolex.build_order(store, reference=write("bad.csv", "a,b,n\njugs,cups,many\n"))


def test_a_large_corpus_is_sampled_for_its_classes_but_not_for_order(learned, monkeypatch):
    before = binolex.build_order(learned)
    monkeypatch.setattr(sample, "MOST_WORDS_LEARNED", binolex.info(learned)[0].words // 2)
    built = binolex.build_classes(learned, word_classes=9, rounds=1)
    total = learned.value("SELECT sum(count) FROM word_counts")
    assert built.tokens == total
    assert binolex.class_tree(learned)[0].count == pytest.approx(total, abs=1)
    assert binolex.class_tree(learned, "context")[0].count == pytest.approx(total, rel=1e-3)
    assert built.share_read == pytest.approx(0.5, abs=0.01)
    assert binolex.build_order(learned).pairs == before.pairs


@pytest.fixture
def abridged(mixed):
    binolex.build_order(mixed, **STRATA)
    abridge(mixed, "small.db", "period", {"salt", "cups"}, Cutoffs(4, 4, 4, 4, 2))
    with binolex.open_store("small.db") as small:
        yield small


@pytest.mark.parametrize("conditions", [(), ("genre=news",), ("period=older",), ("year=1850",)])
def test_an_abridged_store_has_the_same_figures_for_what_it_keeps(conditions, mixed, abridged):
    def figures(store):
        rows = binolex.binomials(store.where(*conditions), min_count=3, counted=names)
        return {
            (row.binomial, row.count_ab, row.count_ba, row.documents, row.per_million): row.p_ab
            for row in rows
        }

    names = binolex.Counted(names=True)
    assert figures(abridged) == pytest.approx(figures(mixed), abs=0.002)
    assert len(figures(abridged)) == (1 if conditions else 3)


def test_its_views_and_sizes_count_the_documents_that_are_pooled(mixed, abridged):
    for view in ("binomial_counts", "binomial_form_counts"):
        sql = f"SELECT * FROM {view} WHERE count > 2 ORDER BY 2, 3"
        assert list(abridged.rows(sql)) == list(mixed.rows(sql))
    assert binolex.group_sizes(abridged, "genre") == binolex.group_sizes(mixed, "genre")
    assert binolex.info(abridged)[0].documents == 159
    assert binolex.order(abridged, "pots", "pans").count_ab is None
    (row,) = binolex.norms(abridged, [("cups", "jugs")])
    assert (row.frequency_a, row.frequency_b) == (94, None)


def test_it_can_be_merged_but_not_with_another_edition(mixed, abridged, add):
    with binolex.open_store("own.db", create=True) as own:
        for _ in range(2):
            binolex.merge(own, abridged)
        same = [replace(row, dispersion=None) for row in binolex.binomials(own)]
        assert same == [replace(row, dispersion=None) for row in binolex.binomials(abridged)]
        add("b.vrt", records((["ink and pen"], {"period": "modern"})))
        abridge(mixed, "later.db", "period", {"salt"}, Cutoffs(4, 4, 4, 4, 2))
        with (
            binolex.open_store("later.db") as later,
            pytest.raises(binolex.RequestError, match="count twice"),
        ):
            binolex.merge(own, later)


def test_an_author_may_write_in_both_periods(add, store):
    texts = [("apples and pears", 1900), ("pears and apples", 2000)]
    add("a.vrt", records(*[([p], {"author": a, "year": y}) for a in "xyz" for p, y in texts]))
    binolex.build_order(store, older="year<1950")
    there, back = binolex.preferences(store, [("pears", "apples"), ("apples", "pears")])
    assert (there > 0.5, there + back) == (True, pytest.approx(1))


def test_old_uses_of_one_spelling_do_not_overrule_the_present_day(add, store):
    old = documents(["goat and horse"], 3, year=1800)
    new = documents(["horses and goats NNS"], 20, year=2000)
    add("a.vrt", records(*old, *new, *documents(["goats and horses NNS"], 1, year=2000)))
    binolex.build_order(store, older="year<1950")
    assert "a guard" not in [reason.source for reason in binolex.explain(store, "goat", "horse")]


def test_an_export_never_weighs_its_text_otherwise(add, store):
    old = [(["plums and figs"], {"post_year": 1900 + n}) for n in range(10)]
    add("a.vrt", records(*old, *documents(["figs and plums"], 4, post_year=2000)))
    binolex.build_order(store, older="post_year<1950")
    with pytest.raises(binolex.RequestError, match="post_year"):
        binolex.export(store, "out.db", counts_only=True)
    binolex.export(store, "out.db", counts_only=True, keep=["post_year"])
    with binolex.open_store("out.db") as exported:
        assert binolex.order(exported, "plums", "figs").preferred == "figs"


def test_a_trial_model_weighs_the_text_as_the_stores_does(mixed, write):
    binolex.build_order(mixed, reference=write("r.csv", "a,b,n\npans,pots,50\n"), **STRATA)
    before = binolex.explain(mixed, "pans", "pots")
    build_afresh = builder_like(mixed.select())
    build_afresh(mixed.where("genre=law"))  # which must not lose the rates of words that it lacks
    build_afresh(mixed.select())
    assert binolex.explain(mixed, "pans", "pots") == before
    assert binolex.order(mixed, "pepper", "salt").preferred == "salt"


def test_a_long_selection_has_the_same_documents(mixed, monkeypatch):
    def sizes():
        return [binolex.info(mixed.where(test)) for test in ("genre=law", "genre!=law")]

    expected = sizes()
    monkeypatch.setattr("binolex.store.select.groups._LONG_LIST", 2)
    assert sizes() == expected
