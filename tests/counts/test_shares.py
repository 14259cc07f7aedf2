"""The damping, the share and the interval."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import betaincinv

import binolex
from binolex.counts.damping import damped
from binolex.counts.intervals import beta_interval, beta_quantile, jeffreys_interval
from binolex.counts.shares import reversibility
from tests.helpers import records, tagged, varied


def test_the_damping():
    assert damped(10, voices=1) == pytest.approx(1 + math.log(10))
    assert damped(10, voices=2) == pytest.approx(2 * (1 + math.log(5)))
    assert damped(10, voices=20) == 10


def test_every_command_gives_one_estimate(add, store, write):
    documents = [["uncle and aunt"]] * 19 + [["aunt and uncle"] * 25]
    add("a.vrt", records(*((phrases, {"year": 1900}) for phrases in documents)))
    # The 25 uses of one document are worth 1 + ln 25 = 4.22.
    against = 1 + math.log(25)
    expected = pytest.approx((19.5 / (20 + against), *jeffreys_interval(19, against)))
    found = binolex.order(store, "uncle", "aunt")
    assert (found.preferred, found.count_ab, found.count_ba) == ("uncle", 19, 25)
    assert "19.0 to 4.2" in found.note
    for row in (
        found,
        *binolex.order_by_group(store, "uncle", "aunt", "corpus"),
        *binolex.trend(store, "uncle", "aunt"),
    ):
        assert (row.p_ab, row.low, row.high) == expected
    (listed,) = binolex.binomials(store)
    assert (1 - listed.p_ab, 1 - listed.high, 1 - listed.low) == expected
    raw = binolex.order(store, "uncle", "aunt", model="backoff")
    assert (raw.preferred, raw.p_ab) == ("aunt", 19.5 / 45)
    assert (raw.low, raw.high) == jeffreys_interval(19, 25)
    assert (raw.observed_p_ab, raw.observed_low, raw.observed_high) == expected
    binolex.ingest(store, write("b.tagged", varied(*["uncle and aunt"] * 9)), corpus="other")
    (compared,) = binolex.compare(store.select("main"), store.select("other")).differences
    assert (compared.first_share, compared.first_low, compared.first_high) == expected


def test_copies_of_a_sentence_are_one_piece_of_evidence(store, write):
    for number in range(30):
        copy = tagged("terms and conditions")
        write(
            f"in/{number}.tagged", varied("cups and jugs") + (copy.upper() if number % 2 else copy)
        )
    binolex.ingest(store, "in")
    binolex.export(store, "counts.db", counts_only=True)
    with binolex.open_store("counts.db") as counted:
        for held in (store, counted):
            terms, cups = binolex.binomials(held)
            assert (cups.count_ab, cups.sentences, cups.reversibility) == (30, 30, "frozen")
            assert (terms.count_ab, terms.documents, terms.sentences) == (30, 30, 1)
            assert (terms.p_ab, terms.reversibility) == (0.75, "undetermined")

    # Without a secret key, two exports would have the same ones, and so could anyone with a guess.
    binolex.export(store, "again.db", counts_only=True)
    with binolex.open_store("counts.db") as counted, binolex.open_store("again.db") as again:
        sets = [set(own.column("SELECT fingerprint FROM uses")) for own in (store, counted, again)]
    assert len(set.union(*sets)) == 3 * 31


@pytest.mark.parametrize(
    ("authors", "weight"),
    [
        (["Poe", "POE"] * 15 + ["Eliot"], 2 + math.log(30)),
        (["Poe"] * 31, 31),  # the author tells no documents apart
        (["Anonymous"] * 30 + ["Eliot"], 31),
    ],
)
def test_an_author_is_one_witness(authors, weight, add, store):
    add("a.vrt", records(*((["cups and jugs"], {"author": name}) for name in authors)))
    assert binolex.order(store, "cups", "jugs").p_ab == pytest.approx((weight + 0.5) / (weight + 1))


def test_dispersion_tells_a_habit_among_many_short_documents(add, store):
    def phrases(number):
        everywhere, habit = number % 10 == 0, number < 100
        return ["odds and ends", *["cups and jugs"] * everywhere, *["tea and cake"] * habit][-2:]

    documents = [([*phrases(n), "odds and ends"][:2], {}) for n in range(1000)]
    add("a.vrt", records(*documents))
    (spread,), (clumped,) = binolex.binomials(store, "cup"), binolex.binomials(store, "tea")
    # Each is in 100 documents. One is in all 50 parts, and the other in the first 5.
    assert (spread.documents, clumped.documents) == (100, 100)
    assert (spread.dispersion, clumped.dispersion) == pytest.approx((1, 0.1))


def test_one_long_file_can_show_a_frozen_pair(add, store):
    add("a.tagged", varied(*["cups and jugs"] * 40))
    assert binolex.order(store, "cups", "jugs").reversibility == "frozen"


def test_a_refrain_counts_for_less_than_separate_documents(add, store):
    add("song.tagged", varied(*["tea and cake"] * 40))
    for number in range(20):
        add(f"{number}.tagged", varied("cups and jugs"))
    assert binolex.order(store, "tea", "cake").reversibility == "undetermined"
    assert binolex.order(store, "cups", "jugs").reversibility == "frozen"


@pytest.mark.parametrize(
    ("ab", "ba", "expected"),
    [
        (3, 0, "undetermined"),
        (0, 19, "frozen"),
        (200, 5, "frozen"),
        (6, 6, "reversible"),
        (0, 0, "undetermined"),
        (90, 10, "undetermined"),
    ],
)
def test_reversibility(ab, ba, expected):
    assert reversibility(*jeffreys_interval(ab, ba)) == expected


def test_the_quantile_of_the_arcsine_distribution():
    # Beta(1/2, 1/2) has the quantile sin²(πp/2).
    assert beta_quantile(0.05, 0.5, 0.5) == pytest.approx(math.sin(math.pi * 0.025) ** 2)


@given(st.floats(0.5, 1e7), st.floats(0.5, 1e7), st.sampled_from([0.025, 0.05, 0.95]))
def test_the_beta_quantile_agrees_with_scipy(a, b, probability):
    assert beta_quantile(probability, a, b) == pytest.approx(
        betaincinv(a, b, probability), abs=1e-7
    )


def test_an_all_but_certain_share_has_an_interval():
    assert beta_interval(2.5, 2.5e-6) == pytest.approx((1, 1))
