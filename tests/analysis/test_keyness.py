import math

import numpy as np
import pytest

import binolex
from binolex.counts.association import log_likelihood, log_ratio
from tests.helpers import records


@pytest.fixture
def sides(add, store):
    """Each side has 40 sentences of four words."""
    law = ["terms and conditions"] * 18 + ["conditions and terms"] * 2 + ["men and women"] * 20
    talk = ["men and women"] * 20 + ["salt and pepper"] * 10 + ["term and condition"] * 10
    halves = [(law[:10], "law"), (law[10:], "law"), (talk, "talk")]
    add("a.vrt", records(*((phrases, {"genre": genre}) for phrases, genre in halves)))
    return store.where("genre=law"), store.where("genre=talk")


def test_the_measures_on_paper():
    # 2 (20 ln(20/15) + 10 ln(10/15)), and 2 * 10 ln(10/5).
    scores = log_likelihood(np.array([20, 0]), np.array([10, 10]), 1000, 1000)
    assert scores.tolist() == pytest.approx([3.398, 13.863], abs=1e-3)
    # 1.96 sqrt(1/20 + 1/10 - 2/1000) / ln 2 = 1.088.
    assert log_ratio(20, 10, 1000, 1000) == pytest.approx((1, -0.088, 2.088), abs=1e-3)
    assert log_ratio(0, 8, 1000, 500)[0] == -5
    # Half a use gives log2(22.5) = 4.492, and the margin is 1.96 · √2.49 / ln 2 = 4.462.
    assert log_ratio(0, 2, 100, 9000) == pytest.approx((0, 0, 8.954), abs=1e-3)
    assert log_ratio(0, 2, 100, 9000)[0] == log_ratio(2, 0, 9000, 100)[0] == 0


def test_both_orders_and_all_forms_count_together(sides):
    salt, terms, men = binolex.keyness(*sides)
    assert (salt.binomial, salt.typical_of, salt.first_count) == ("salt and pepper", "second", 0)
    assert (terms.binomial, terms.first_count, terms.second_count) == (
        "terms and conditions",
        20,
        10,
    )
    assert (terms.first_documents, terms.log_ratio, terms.first_per_million) == (2, 1, 125_000)
    assert terms.p == pytest.approx(math.erfc(math.sqrt(3.398 / 2)), rel=1e-3)
    assert (salt.q, terms.q) == pytest.approx((3 * salt.p, 1.5 * terms.p))
    assert (men.typical_of, men.log_likelihood, men.q) == (None, 0, 1)


def test_swapping_the_sides_turns_only_the_ratio(sides):
    for one, two in zip(binolex.keyness(*sides), binolex.keyness(*sides[::-1]), strict=True):
        assert (one.log_likelihood, one.low) == pytest.approx((two.log_likelihood, -two.high))


def test_choosing_rows_does_not_change_the_correction(sides):
    _, terms, _ = binolex.keyness(*sides)
    assert binolex.keyness(*sides, side="first") == [terms]
    assert binolex.keyness(*sides, min_documents=2) == [terms]


def test_a_part_is_set_against_the_rest_of_the_whole(sides, store):
    assert binolex.keyness(sides[0], store) == binolex.keyness(*sides)


def test_the_command_and_its_figure(sides, cli, tmp_path):
    result = cli("compare", "genre=law", "genre!=law", "--keyness", "--format=json", "--plot=a.svg")
    assert [row["log_ratio"] for row in result.rows] == [pytest.approx(-math.log2(20)), 1, 0]
    assert "20 : 10" in (figure := (tmp_path / "a.svg").read_text(encoding="utf-8"))
    assert "A: law. B: not law." in figure


def test_a_file_that_both_corpora_have_is_an_overlap(sides, store):
    binolex.ingest(store, "a.vrt", corpus="again")
    with pytest.raises(binolex.RequestError, match="share 320 words"):
        binolex.keyness(store.select("main"), store.select("again"))


def test_a_count_that_was_not_kept_is_no_zero(sides, store):
    binolex.ingest(store, "a.vrt", corpus="abridged")
    with store.writing() as connection:
        connection.execute("UPDATE sources SET holds = 5, digest = 'other' WHERE corpus_id = 2")
        connection.execute("DELETE FROM uses WHERE document_id = 6")
    found = binolex.keyness(store.select("main"), store.select("abridged"))
    assert {row.binomial for row in found} == {"terms and conditions", "men and women"}
