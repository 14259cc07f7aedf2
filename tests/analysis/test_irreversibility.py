from pathlib import Path

import pytest

import binolex
from tests.helpers import varied

USES = {
    ("salt", "pepper"): (20, 0),
    ("bread", "butter"): (19, 1),
    ("women", "men"): (3, 9),
    ("apples", "pears"): (6, 4),
    ("cats", "dogs"): (5, 5),
    ("tea", "cake"): (2, 0),
}


@pytest.fixture
def corpus(add, store):
    phrases = [[f"{a} and {b}"] * ab + [f"{b} and {a}"] * ba for (a, b), (ab, ba) in USES.items()]
    add("a.tagged", varied(*sum(phrases, [])))  # noqa: RUF017
    return store


def test_scores_and_their_distribution(corpus):
    found = binolex.irreversibility(corpus, min_count=10)
    scores = {pair.binomial: pair.irreversibility for pair in found.pairs}
    assert scores == {
        "bread and butter": 95,
        "salt and pepper": 100,
        "men and women": 75,
        "apples and pears": 60,
        "cats and dogs": 50,
    }
    filled = {band.band: band.percent for band in found.distribution if band.pairs}
    assert filled == dict.fromkeys(["50 to <55", "60 to <65", "75 to <80", "95 to <100", "100"], 20)
    assert len(binolex.irreversibility(corpus, top=2, min_count=1).pairs) == 2


def test_a_constraint_is_scored_on_the_pairs_that_it_applies_to(corpus):
    effects = {e.constraint: e for e in binolex.irreversibility(corpus, min_count=10).constraints}
    length = effects["length"]  # only "apples and pears" has the longer word first
    assert (length.applies, length.obeyed, length.percent) == (4, 3, 75)
    assert (length.score_obeyed, length.score_broken) == (90, 60)
    assert length.percent_p == 10 / 16
    assert (effects["frequency"].applies, effects["frequency"].weight) == (0, None)


def test_a_sheets_codes_turn_with_the_pair(corpus, write):
    write(
        "coded.csv",
        "a,b,power\nwomen,men,-1\npepper,salt,1\nman,woman,1\nbread,butter,0\ntea,cake,1\n",
    )
    found = binolex.irreversibility(corpus, binolex.read_sheet("coded.csv"), min_count=10)
    codes = {pair.binomial: pair.codes["power"] for pair in found.pairs}
    assert codes == {"bread and butter": 0, "salt and pepper": -1, "men and women": 1}
    assert found.left_out == [
        "line 4: 'man and woman' is already counted, as 'women and men'",
        "line 6: 'tea and cake' has a count of 2, which is under 10",
    ]


def test_each_table_is_data_of_its_own(corpus, cli):
    def first_row(*options):
        return cli("irreversibility", "--min-count=10", "--format=json", *options).rows[0]

    assert first_row()["length"] == 1
    assert first_row("--table=distribution", "--plot=a.svg")["pairs"] == 1
    assert first_row("--table=constraints")["constraint"] == "frequency"
    assert "Binomials (n = 5)" in Path("a.svg").read_text(encoding="utf-8")


def test_its_table_leaves_the_regression_on_constraints_as_it_is(cli, write):
    def weights(name, rows):
        fitted = cli("evaluate", "constraints", write(name, "\n".join(rows)), "--format", "json")
        return {row["constraint"]: row["weight"] for row in fitted.rows}

    rows = [
        row.split(",")
        for row in cli("irreversibility", "--top", 80, "--format", "csv").out.splitlines()
    ]
    assert rows[0][6:] == ["frequency", "length", "lapse", "final_stress", "alphabet"]
    with_codes = weights("a.csv", (",".join(row[:10]) for row in rows))
    assert with_codes == pytest.approx(
        weights("b.csv", (",".join(row[:3]) for row in rows)), abs=1e-3
    )


def test_a_frequency_that_is_not_known_is_not_zero(cli):
    with binolex.open_starter() as starter:
        found = binolex.irreversibility(starter.where("genre=law"), top=30)
    assert {pair.codes["frequency"] for pair in found.pairs} == {None}
    assert "no counts of its words" in found.constraints[0].note
