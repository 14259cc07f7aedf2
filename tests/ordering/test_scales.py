"""Items that have values, and chains that lists keep."""

import calendar
import random

import pytest

import binolex
from binolex.text import chains
from binolex.text.quantities import quantities
from tests.helpers import varied

IN_ORDER = """S; M; L; XL
size XS; size M; size 2XL
January; March; June; December
November; December; January
Fri; Sat; Sun; Mon
1 1/2 cups; 2 cups; 1 gallon
half a cup; 1 cup; a pint
50 cents; $900; $5k; $2.5m; $1 billion
-5°C; 0°C; 20°C
under 18; 18-24; 25-34; 65+
0.5; 0.75; 1.25
3.8; 3.9; 3.10; 3.11
1.0a1; 1.0rc1; 1.0; 1.1
9am; noon; 3pm; midnight
March 3; April 1; Dec 25
01/02/2020; 13/02/2020; 05/03/2020
1.2.2020; 3.2.2020; 1.1.2021
500 BC; 44 BC; AD 30; 1066
fall 2023; spring 2024; summer 2024
Henry IV; Henry V; Henry VIII
two hundred; two hundred and five; a thousand; three million
480p; 720p; 1080p
A+; A; A-; B+; B
mm; cm; m; km
30 s; 5 min; 1h
5m; 200m; 1km
1 apple; 2 apples; 10 apples
one-way; two-way; three-way
¼; ½; 1½
very dissatisfied; somewhat dissatisfied; neutral; somewhat satisfied; very satisfied
not at all useful; slightly useful; very useful
0.05; 0.10; 0.2
4.25; 4.5; 4.60
pH 7.25; pH 7.5
section 1.2; section 1.12
3.25 stars; 3.5 stars
one quarter; one third; half; two thirds; two; two and a half
1D; 1W; 1M; 3M; 1Y
Q4 FY22; Q1 FY23; Q2 FY23
80s; 90s; 00s
10pm; midnight; 1am
6am; 7pm
9-10am; 11am-12pm; 1-2pm
5 ft 2 in; 5 ft 10 in; 6 ft
45 min; 1h; 1h 15m; 2 hrs
1 child; 2 children; 10 children
1e-5; 1e-3; 0.1; 1e3
S/M; M/L; L/XL
last week; this week; next week
free; $5; $10
v１; v２
Table 2; Table 10"""


@pytest.fixture
def corpus(add, store):
    add("a.tagged", varied("cups and plates"))
    return store


@pytest.mark.parametrize("line", IN_ORDER.splitlines())
def test_items_go_by_their_values_in_any_store(line, corpus):
    items = line.split("; ")
    shuffled = random.Random(0).sample(items, len(items))
    assert binolex.arrange(shuffled, store=corpus) == items
    assert binolex.arrange(items[::-1], store=corpus) == items


@pytest.mark.parametrize(
    "items",
    [["R", "G", "B"], ["may", "might"], ["10 kg", "5 miles", "2 h"], ["MD", "DC", "MI"]],
)
def test_what_shares_no_scale_is_not_put_on_one(items, corpus):
    assert binolex.order_list(corpus, items)[0].scale is None


def test_quantities_are_in_one_unit():
    assert quantities("1 1/2 km") == {"length": (1500, 0)}
    assert quantities("under 2 dozen") == {"number": (24, -1)}
    assert {name: size for name, (size, _) in quantities("5 m").items()} == {
        "length": 5,
        "period": 150,
        "time": 300,
        "number": 5e6,
    }


def test_a_scale_may_be_of_any_length(cli):
    months, days = calendar.month_name[1:], [f"day {number}" for number in range(1, 3000)]
    assert binolex.arrange(sorted(months)) == months
    assert binolex.arrange(sorted(days)) == days
    assert cli("order", *sorted(months), "--format", "json").rows[0]["items"] == months


def test_all_the_orders_of_a_scale_sum_to_one(corpus):
    orders = binolex.order_list(corpus, ["L", "S", "M"], limit=0)
    assert (len(orders), orders[0].scale) == (6, "clothing size")
    assert sum(own.probability for own in orders) == pytest.approx(1)


def test_a_fixed_phrase_wins():
    for natural in (["hours", "minutes", "seconds"], ["feet", "inches"], ["large", "small"]):
        assert binolex.arrange(natural[::-1]) == natural
    assert binolex.arrange(["days", "seconds", "weeks"]) == ["seconds", "days", "weeks"]


def test_a_pair_goes_by_its_scale_only_until_it_is_counted(add, corpus):
    answer = binolex.order(corpus, "june", "march")
    assert (answer.preferred, answer.evidence) == ("march", "scale")
    assert [reason.detail for reason in binolex.explain(corpus, "june", "march")] == ["month"]
    assert binolex.order(corpus, "june", "march", model="backoff").evidence == "alphabetical"
    add("b.tagged", varied("june and march"))
    assert binolex.order(corpus, "june", "march").preferred == "june"


def test_runs_of_three_join_into_a_chain_and_one_may_be_backwards(monkeypatch):
    table = {"a": {"b,c": 5}, "d": {"c,b": 3}, "c": {"a,d": 2}}
    monkeypatch.setattr(chains, "look_up", lambda _, word: table.get(word))
    assert chains.chain_of(("d", "b", "a", "c"), "en").order == (2, 1, 3, 0)
    assert chains.chain_of(("d", "b", "a", "c", "e"), "en").order is None


def test_the_starter_knows_chains_that_it_has_no_count_of():
    planets = [
        "Mercury",
        "Venus",
        "Earth",
        "Mars",
        "Jupiter",
        "Saturn",
        "Uranus",
        "Neptune",
        "Pluto",
    ]
    assert binolex.arrange(sorted(planets)) == planets
    assert binolex.arrange(["telophase", "prophase", "anaphase"])[::2] == ["prophase", "telophase"]


def test_a_draft_may_go_down_a_scale():
    text = "It comes in large, medium or small. They took the ninth and sixth."
    assert binolex.check_text(text).findings == []
