from pathlib import Path

import numpy as np
import pytest

import binolex
from binolex.counts import shares
from binolex.counts.clustered import jackknife, pool
from tests.helpers import records

PAIRS = [("men", "women"), ("boys", "girls")]


@pytest.fixture
def corpus(add, store):
    early = [(["men and women", "boys and girls"], {"year": 1801 + n % 9}) for n in range(20)]
    late = [(["men and women", "girls and boys"], {"year": 1901 + n % 9}) for n in range(20)]
    add("a.vrt", records(*early, *late, (["salt and pepper"], {"year": 1950})))
    return store


def tallies(ab, ba):
    """From two arrays with a row for each pair and a column for each author."""
    found = []
    for forward, backward in zip(ab.tolist(), ba.tolist(), strict=True):
        own = enumerate(zip(forward, backward, strict=True))
        given = [shares.DocumentWeights(n, n, x, y, 1) for n, (x, y) in own if x or y]
        x, y = sum(forward), sum(backward)
        found.append(shares.Tally(x, y, x, y, by_document=given))
    return [tally for tally in found if tally.total]


def test_the_jackknife_on_paper():
    # 15 of 20. Without each cluster in turn, the share is 6/10 and 9/10.
    assert jackknife(np.array([[9.0, 1], [6, 4]])) == pytest.approx((0.15**2 + 0.15**2) / 2)


@pytest.mark.parametrize(("pair_spread", "author_spread"), [(0, 0), (1.2, 0), (0, 1.2), (1, 1)])
def test_the_interval_holds_the_true_share(pair_spread, author_spread):
    rng, held = np.random.default_rng(0), []
    for _ in range(150):
        leanings = pair_spread * rng.normal(size=(12, 1)) + author_spread * rng.normal(size=15)
        uses = rng.poisson(6 / np.arange(1, 13)[:, None], leanings.shape)
        ab = rng.binomial(uses, 1 / (1 + np.exp(-leanings)))
        _, low, high = pool(tallies(ab, uses - ab))
        held.append(low < 0.5 < high)
    assert 0.85 <= np.mean(held) <= 0.99


def test_a_set_with_one_order_only_has_a_narrow_interval():
    rng = np.random.default_rng(0)
    for _ in range(30):
        ab = rng.uniform(0.5, 2, (4, 13))
        assert pool(tallies(ab, 0 * ab)).low > 0.9


def test_each_pair_has_the_rows_that_it_has_alone(corpus):
    found = binolex.set_trend(corpus, PAIRS, step=50)
    alone = [vars(row) for pair in PAIRS for row in binolex.trend(corpus, *pair, step=50)]
    assert [{name: vars(row)[name] for name in alone[0]} for row in found.each] == alone


def test_pairs_that_disagree_widen_the_pooled_interval(corpus):
    early, late, empty = binolex.set_trend(corpus, PAIRS, step=50).pooled
    assert (early.count_ab, early.pairs, early.witnesses, early.p_ab) == (40, 2, 20, 40.5 / 41)
    assert (late.count_ab, late.count_ba, late.p_ab) == (20, 20, 0.5)
    assert late.low < 0.05 < 0.95 < late.high
    assert (empty.group, empty.pairs, empty.p_ab, empty.low) == (1950, 0, None, None)


def test_a_pair_counts_once_and_in_one_order(corpus):
    found = binolex.set_by_group(corpus, [*PAIRS, ("Man", "woman"), ("tea", None)], "century")
    assert [row.count_ab for row in found.pooled] == [40, 20]
    assert [reason[:6] for reason in found.left_out] == ["pair 3", "pair 4"]
    with pytest.raises(binolex.RequestError, match="cancel out"):
        binolex.set_trend(corpus, [*PAIRS, ("women", "men")])


def test_both_commands_take_a_sheet(corpus, cli, write):
    write("set.csv", "Phrase\nmen and women\nboys and girls\n")
    by_order = cli("order", "--pairs=set.csv", "--by=decade", "--pooled", "--format=json").rows
    by_trend = cli("trend", "--pairs=set.csv", "--format=json", "--plot=a.svg").rows
    assert [row["binomial"] for row in by_trend[::3]] == [
        "men and women",
        "boys and girls",
        "(pooled)",
    ]
    assert [(r["decade"], r["low"]) for r in by_order] == [
        (r["year"], r["low"]) for r in by_trend[6:]
    ]
    assert "witness" not in Path("a.svg").read_text(encoding="utf-8")


def test_a_group_with_one_pair_of_the_set_has_no_certainty(corpus):
    *_, last = binolex.set_trend(corpus, [*PAIRS, ("salt", "pepper")], step=50).pooled
    assert (last.pairs, last.low, last.high) == (1, 0, 1)


def test_one_author_says_nothing_of_a_period_but_something_of_that_author(add, store):
    phrases = ["men and women", "boys and girls"]
    years = {"Ann": 1801, "Bea": 1901, "Cy": 1902, "Di": 1903}
    add("a.vrt", records(*((phrases, {"author": name, "year": y}) for name, y in years.items())))
    alone, several = binolex.set_trend(store, PAIRS, step=100).pooled
    assert (alone.witnesses, alone.low, alone.high) == (1, 0, 1)
    assert several.low > 0
    assert all(row.low > 0 for row in binolex.set_by_group(store, PAIRS, "author").pooled)
    assert binolex.set_trend(store.where("author=Ann"), PAIRS).pooled[0].low > 0
