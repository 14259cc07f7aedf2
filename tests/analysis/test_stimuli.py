import random
from collections import Counter

import pytest

import binolex
from tests.helpers import varied

BANDS = ["p_ab=0.5..0.7,0.85.."]


@pytest.fixture
def rows(add, store):
    """Forty pairs, of which every other one is never reversed. The last two share a word."""
    rng, phrases = random.Random(0), []
    for number in range(40):
        stem = "bcdfg"[number % 5] + "a" + "klmnprtv"[number // 5]
        a, b = "pin" if number > 37 else f"{stem}o", stem + rng.choice(["", "ito"])
        uses = rng.choice([6, 8, 12])
        turned = uses // 2 * (number % 2)
        phrases += [f"{a} and {b}"] * (uses - turned) + [f"{b} and {a}"] * turned
    add("a.tagged", varied(*phrases))
    return binolex.binomials(store)


def test_a_band_keeps_both_its_ends(rows):
    chosen = binolex.stimuli(rows, ["count>=6", "count=..8", "Syllables >= 4"])
    wanted = [r.binomial for r in rows if r.count < 12 and r.syllables_a + r.syllables_b > 3]
    assert [row.binomial for row in chosen] == wanted != []


def test_matched_items_are_alike_and_share_no_word(rows):
    chosen = binolex.stimuli(rows, BANDS, match=["count", "syllables"])
    free, fixed = (
        [r for r in chosen if r.group == name] for name in ("p_ab=0.5..0.7", "p_ab=0.85..")
    )
    assert len(free) > 8
    for one, two in zip(free, fixed, strict=True):
        assert (one.item, one.count, one.count_ba > 0, two.count_ba) == (
            two.item,
            two.count,
            True,
            0,
        )
        assert one.syllables_a + one.syllables_b == two.syllables_a + two.syllables_b
    assert max(Counter(word for row in chosen for word in (row.a, row.b)).values()) == 1


@pytest.mark.parametrize("match", [[], ["count"]])
def test_a_draw_depends_only_on_its_seed(match, rows):
    def drawn(given, seed):
        return binolex.stimuli(given, BANDS, match=match, size=4, seed=seed)

    assert len(drawn(rows, 1)) == 8
    assert drawn(rows, 1) == drawn(rows[::-1], 1) != drawn(rows, 2)


@pytest.mark.parametrize(
    ("bands", "match", "message"),
    [
        (["cuont=1..5"], [], "Did you mean 'count'"),
        (["count=lots"], [], "not a band"),
        (["count=1..9,5..20"], [], "overlap"),
        (["count=1..9"], ["syllables"], "two sets"),
    ],
)
def test_a_bad_design_is_refused(bands, match, message, rows):
    with pytest.raises(binolex.RequestError, match=message):
        binolex.stimuli(rows, bands, match=match)


def test_the_command_chooses_the_same_and_says_when_it_falls_short(rows, cli):
    rate = rows[0].per_million
    bands = [*BANDS, f"per_million={rate - 1}..{rate + 1}"]
    options = [f"--band={band}" for band in bands]
    result = cli("binomials", *options, "--match=syllables", "--sample=30", "--format=json")
    chosen = binolex.stimuli(rows, bands, match=["syllables"], size=30)
    assert [(r["set"], r["binomial"]) for r in result.rows] == [
        (r.group, r.binomial) for r in chosen
    ]
    assert f"Only {len(chosen)} of 60" in result.err
    assert chosen


def test_norms_have_syllables_and_the_pairs_rate(rows, store):
    (norms,) = binolex.norms(store, [(rows[0].b, rows[0].a)])
    assert (norms.syllables_b, norms.per_million) == (rows[0].syllables_a, rows[0].per_million)


def test_a_saved_list_gets_the_norms_of_the_forms_that_it_shows(add, cli, write):
    add("a.tagged", varied("bits and pieces", tag="NNS"))
    write("items.csv", cli("binomials", "--sample=1", "--format=csv").out)
    (row,) = cli("order", "--pairs=items.csv", "--format=json").rows
    assert (row["ordered"], row["form_count_ab"], row["syllables_b"]) == ("bits and pieces", 1, 2)
