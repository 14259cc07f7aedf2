"""Subcorpora, comparisons, trends and plots."""

import json
import math
from pathlib import Path

import pytest

import binolex
from binolex.analysis.differences import OVER_TIME, SIDE_BY_SIDE, chi_square_p, describe
from binolex.counts.shares import Tally

CUPS, PLATES = "Cook{0} washed the cups and plates. ", "Cook{0} washed the plates and cups. "
KNIVES = "Cook{0} laid the knives and forks. "


@pytest.fixture
def corpus(add, store):
    early = [
        {"author": f"E{n}", "year": 1800 + n, "genre": "Book", "text": (PLATES + KNIVES).format(n)}
        for n in range(10)
    ]
    late = [
        {
            "author": f"L{n}",
            "date": f"19{n}0-05-01",
            "genre": "it's",
            "text": (CUPS + KNIVES).format(n + 10),
        }
        for n in range(10)
    ]
    refrain = [{"author": "R", "year": 1850, "text": CUPS.format(n + 20)} for n in range(30)]
    add("a.jsonl", "\n".join(map(json.dumps, early + late + refrain)))
    return store


@pytest.mark.parametrize(
    ("conditions", "expected"),
    [
        (["genre=book"], (0, 10)),
        (["genre=it's"], (10, 0)),
        (["genre!=book"], (40, 0)),
        (["Year=1805..1900"], (31, 5)),
        (["year=1800-1801"], (0, 2)),
        (["year>1850", "author=L1, L2"], (2, 0)),
        (["decade=1800"], (0, 10)),
    ],
)
def test_conditions(conditions, expected, corpus):
    part = corpus.where(*conditions)
    found = binolex.order(part, "cups", "plates")
    assert (found.count_ab, found.count_ba) == expected
    assert len(list(binolex.concord(part, "cups"))) == sum(expected)


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("gnere=book", "Did you mean 'genre'"),
        ("genre", "not a condition"),
        ("genre=' OR 1 --", "No document"),
    ],
)
def test_bad_conditions(condition, message, corpus):
    with pytest.raises(binolex.RequestError, match=message):
        binolex.order(corpus.where(condition), "cups", "plates")


def test_rates_and_dispersion(corpus):
    (row,) = binolex.binomials(corpus, "knife")
    # Twenty documents of 12 words have it once each, and thirty of 6 words do not.
    assert row.per_million == pytest.approx(1e6 * 20 / 420)
    assert row.dispersion == pytest.approx(240 / 420)
    by_genre = binolex.binomials(corpus, "cup", by="genre")
    assert [(r.group, r.binomial) for r in by_genre] == [
        ("Book", "plates and cups"),
        ("it's", "cups and plates"),
        (None, "cups and plates"),
    ]


def test_one_author_is_not_many_witnesses(corpus):
    early, refrain = binolex.trend(corpus, "cups", "plates", step=50)[:2]
    assert (early.group, early.p_ab, early.witnesses, early.thin) == (1800, 0.5 / 11, 10, False)
    assert (refrain.count_ab, refrain.witnesses, refrain.thin) == (30, 1, True)
    assert refrain.high - refrain.low > early.high - early.low


def test_compare_and_changes_find_the_pair_that_turned(corpus):
    found = binolex.compare(corpus.where("year<1850"), corpus.where("year>1850"))
    assert [(row.pairs, row.of) for row in found.agreement[:2]] == [(0, 2), (1, 2)]
    assert [row.change for row in found.differences] == ["opposite", "alike"]
    turned, steady = binolex.changes(corpus, split=1840).differences
    assert (turned.change, turned.q < 0.001, steady.p) == ("reversed", True, 1)
    assert steady.change == "steady"


def test_a_split_tests_the_two_halves_of_a_list(add, cli):
    lists = {1800: "cups, plates and forks", 1900: "forks, cups and plates"}
    documents = [
        {"author": f"A{year}", "year": year, "text": f"Cook{year} washed the {lists[start]}."}
        for start in lists
        for year in range(start, start + 10)
    ]
    add("lists.jsonl", "\n".join(map(json.dumps, documents)))
    # 10.5 of 11, and then 0.5 of 11.
    assert (
        '"cups, plates and forks" has the share 0.95 before 1850 and 0.05 from then on: reversed'
        in cli("trend", "cups", "plates", "forks", "--split", 1850).err
    )


def test_the_tests():
    # (|10 * 10| - 10)² * 20 / 10⁴ = 16.2
    assert chi_square_p((10, 0), (0, 10)) == pytest.approx(math.erfc(math.sqrt(16.2 / 2)))
    assert chi_square_p((10, 0), (7, 0)) == 1


@pytest.mark.parametrize(
    ("suffix", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")]
)
def test_plots_keep_labels_as_text(suffix, start, corpus, cli):
    assert cli("trend", "$\\frac{", "b$", "--plot", f"plot.{suffix}").status == 0
    assert Path(f"plot.{suffix}").read_bytes().startswith(start)


def test_every_kind_of_plot(learned, cli, write):
    write("gold.csv", "a,b,count_ab,count_ba\nsalt,rice,9,1\n")
    for number, command in enumerate(
        ["classes", "evaluate sparsity", "evaluate models gold.csv", "evaluate curve gold.csv"]
    ):
        assert cli(*command.split(), "--plot", f"{number}.svg").status == 0
        assert "<path" in Path(f"{number}.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("first", "second", "q", "over_time", "side_by_side"),
    [
        ((77, 23), (87, 13), 1, "unclear", "unclear"),
        ((770, 230), (870, 130), 0.001, "shifted", "different"),
        ((70, 30), (200, 2), 0.001, "froze", "frozen in second"),
        ((70, 30), (200, 2), 0.2, "unclear", "unclear"),
        ((200, 2), (70, 30), 0.001, "thawed", "frozen in first"),
        ((1900, 100), (2000, 2), 0.001, "shifted", "different"),
        ((2, 200), (200, 2), 0.001, "reversed", "opposite"),
        ((50, 50), (52, 48), 1, "steady", "alike"),
    ],
)
def test_a_change_is_named_only_for_what_happened(first, second, q, over_time, side_by_side):
    one, two = Tally(*first).undamped(), Tally(*second).undamped()
    assert describe(one, two, q, OVER_TIME) == over_time
    assert describe(one, two, q, SIDE_BY_SIDE) == side_by_side
