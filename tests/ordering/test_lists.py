"""Phrases, names and lists, from the question to the answer."""

import math
import random
from decimal import Decimal
from itertools import count, permutations

import numpy as np
import pytest

import binolex
from binolex.ordering.permutations import all_orders, from_pairs, order_number, with_counts
from binolex.text.typed_pairs import split_items

SERIAL = count()
FRUIT = ["fig", "pear", "plum", "lime", "date", "kiwi", "sloe", "apple", "lemon"]
WILL = "give/VB ,/, devise/VB and/CC bequeath/VB"
DOCUMENTS = [
    *[(1900, WILL)] * 3,
    (1950, "gave/VBD ,/, devised/VBD ,/, and/CC bequeathed/VBD"),
    (1950, "give/VB ,/, bequeath/VB and/CC devise/VB"),
    *[(1900, "ice/NN cream/NN and/CC cake/NN")] * 2,
    (1950, "cakes/NNS and/CC ice/NN cream/NN"),
    *[(1900, "Adam/NNP and/CC Eve/NNP")] * 3,
    (1900, "eve/NN and/CC adam/NN"),
    (1900, "the/DT Netherlands/NNP and/CC Belgium/NNP"),
    *[(1900, "Belgium/NNP and/CC the/DT Netherlands/NNP")] * 2,
    (1900, "Mr./NNP and/CC Mrs./NNP Lee/NNP"),
    (1900, "long-term/JJ and/CC short-term/JJ"),
    *[(1900, "north/NN and/CC south/NN"), (1900, "men/NNS and/CC women/NNS")] * 3,
    *[(1900, "big/JJ old/JJ car/NN"), (1900, "old/JJ red/JJ car/NN")] * 2,
]


@pytest.fixture
def corpus(add, store):
    lines = []
    for year, words in DOCUMENTS:
        tokens = [f"{next(SERIAL)}/CD", ":/:", *words.split()]
        rows = ["\t".join(token.rsplit("/", 1)) for token in tokens]
        lines += [f'<text year="{year}">', "<s>", *rows, "</s>", "</text>"]
    add("a.vrt", "\n".join(lines) + "\n")
    return store


def test_an_order_is_as_likely_as_its_pairs_together():
    # 012 has .9 × .8 × .6 = .432 and 210 has .1 × .2 × .4 = .008. The two circles, which are no
    # orders, would have .9 × .6 × .2 = .108 and .1 × .4 × .8 = .032, so the six sum to .86.
    before = np.array([[1, 0.9, 0.8], [0.1, 1, 0.6], [0.2, 0.4, 1]])
    chances = from_pairs(before, pair_weight=1)
    assert (chances[0], chances[-1]) == pytest.approx((0.432 / 0.86, 0.008 / 0.86))


def test_counts_take_over_from_the_pairs():
    # (3 + 2 × .25) / (4 + 2) and (1 + 2 × .75) / (4 + 2)
    found = with_counts(np.array([0.25, 0.75]), np.array([3.0, 1.0]), prior_uses=2)
    assert found == pytest.approx([3.5 / 6, 2.5 / 6])


def test_orders_are_numbered_as_they_are_listed():
    assert [order_number(tuple(order)) for order in all_orders(5).tolist()] == list(range(120))


def test_a_list_is_ordered_by_its_own_counts_in_any_inflection(corpus, cli):
    rows = cli("order", "Bequeath", "give", "devise", "--format", "json").rows
    assert [(row["ordered"], row["count"]) for row in rows[:2]] == [
        ("give, devise and Bequeath", 4),
        ("give, Bequeath and devise", 1),
    ]
    assert sum(row["probability"] for row in rows) == pytest.approx(1)
    spelled = cli("order", "give, devise, and bequeath", "--unit", "form", "--format", "json")
    assert [row["count"] for row in spelled.rows] == [3, 1, 0, 0, 0, 0]


def test_explain_gives_the_list_and_each_pair(corpus):
    whole, *pairs = binolex.explain_list(corpus, ["bequeath", "give", "devise"])
    assert (whole.detail, whole.pull > 0) == ("4 of its 5 uses", True)
    assert [reason.source for reason in pairs] == [
        *("give before devise", "give before bequeath", "devise before bequeath")
    ]


@pytest.mark.parametrize(
    ("typed", "ordered", "counts"),
    [
        (["cake", "ice cream"], "ice cream and cake", (1, 2)),
        (["cake and ice cream"], "ice cream and cake", (1, 2)),
        (["cake", "and", "ice", "cream"], "ice cream and cake", (1, 2)),
        (["Eve", "Adam"], "Adam and Eve", (1, 3)),
        (["eve", "adam"], "eve and adam", (1, 0)),  # as `binomials` lists it
        (["South", "North"], "North and South", (0, 3)),
        (["the Netherlands", "Belgium"], "Belgium and the Netherlands", (1, 2)),
        (["netherlands", "belgium"], "belgium and netherlands", (1, 2)),
        (["Mrs.", "Mr."], "Mr. and Mrs.", (0, 1)),
        (["short-term", "long-term"], "long-term and short-term", (0, 1)),
    ],
)
def test_every_command_takes_items_without_a_flag(typed, ordered, counts, corpus, cli):
    (row,) = cli("order", *typed, "--format", "json").rows
    assert (row["ordered"], (row["count_ab"], row["count_ba"])) == (ordered, counts)
    periods = cli("trend", *typed, "--format", "json").rows
    assert tuple(sum(p[f"count_{side}"] for p in periods) for side in ("ab", "ba")) == counts
    lines = cli("concord", row["a"], row["b"], "--format", "json").rows
    assert len([line for line in lines if line["method"]]) == sum(counts)


def test_a_list_has_one_count_everywhere(corpus, cli):
    items = ["give", "devise", "bequeath"]
    (listed,) = binolex.binomials(corpus, counted=binolex.Counted(items="lists"))
    assert (listed.binomial, listed.count_ab, listed.count_ba) == (
        "give, devise and bequeath",
        4,
        1,
    )
    periods = binolex.trend(corpus, *items)
    assert [(p.group, p.count_ab, p.count_ba) for p in periods] == [(1900, 3, 0), (1950, 1, 1)]
    assert len(list(binolex.concord(corpus, *items))) == 5
    assert len(list(binolex.concord(corpus, "give, devise and bequeath"))) == 4
    sql = "SELECT count FROM coordination_counts WHERE shape = 'list' ORDER BY 1"
    assert corpus.column(sql) == [1, 4]
    by_year = cli("order", *items, "--by", "year", "--format", "json").rows
    assert [row["count_ab"] for row in by_year] == [3, 1]


@pytest.mark.parametrize(
    ("option", "pattern", "rows"),
    [
        ("--phrases", "cream", 1),
        ("--phrases", "* and cake", 1),
        ("--phrases", "crea", 0),
        ("--lists", "dev*", 1),
        ("--lists", "give, * and *", 1),
        ("--lists", "devise, * and *", 0),
    ],
)
def test_phrases_and_lists_are_found_by_pattern(option, pattern, rows, corpus, cli):
    assert len(cli("binomials", option, pattern, "--format", "json").rows) == rows


def test_the_tails_of_lists_are_shown_and_filtered(corpus):
    (row,) = binolex.binomials(corpus, "devise")
    assert (row.count_ab + row.count_ba, row.in_lists, row.irreversibility) == (4, 4, 75)
    assert binolex.binomials(corpus, list_share=(0.5, 1)) == [row]
    assert row not in binolex.binomials(corpus, list_share=(0, 0.5))


@pytest.mark.parametrize(
    ("first", "second", "source"),
    [
        ("young men", "young women", "heads"),
        ("north pole", "south pole", "modifiers"),
        ("tea", "chocolate biscuits", "length"),
    ],
)
def test_an_unseen_phrase_goes_by_its_parts(first, second, source, corpus):
    answer, turned = binolex.order(corpus, second, first), binolex.order(corpus, first, second)
    assert (answer.preferred, answer.evidence, answer.count_ab) == (first, "parts", 0)
    assert answer.p_ab == pytest.approx(1 - turned.p_ab)
    reasons = binolex.explain(corpus, first, second)
    assert max(reasons, key=lambda reason: reason.pull).source == source
    total = sum(reason.pull for reason in reasons)
    assert total == pytest.approx(math.log(turned.p_ab / answer.p_ab))


def test_a_phrase_has_its_frequency(corpus):
    (row,) = binolex.norms(corpus, [("ice cream", "hot dog")])
    assert (row.frequency_a, row.frequency_b, row.length) == (3, 0, 0)


def test_a_sheet_may_mix_all_kinds_and_says_why_a_row_has_no_answer(corpus, cli, write):
    cells = ["cake and ice cream", "bequeath, give and devise", "Eve & Adam", "salt", "x, y and x"]
    cells.append(", ".join(FRUIT[1:]) + " and fig")
    sheet = write("a.csv", "\n".join(["phrase", *cells]))
    rows = cli("order", "--pairs", sheet, "--format", "json").rows
    assert [row["ordered"] for row in rows] == [
        *("ice cream and cake", "give, devise and bequeath", "Adam & Eve", None, None, None)
    ]
    assert (rows[1]["count_ab"], rows[1]["count_ba"]) == (0, 5)
    for row, cause in zip(rows[3:], ["one item", "twice", "at most 8"], strict=True):
        assert cause in row["note"]


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("lions and tigers and bears", "lions|tigers|bears"),
        ("Chad, and Trinidad and Tobago", "Chad|Trinidad and Tobago"),
        ("salt and pepper, oil or vinegar", "salt and pepper|oil|vinegar"),
        ("1,000 and 2,000", "1,000|2,000"),
        ("and so on", "and so on"),
    ],
)
def test_a_typed_phrase_is_split_into_its_items(text, items):
    assert "|".join(split_items(text)[0]) == items


@pytest.mark.parametrize(
    ("natural", "conjunction"),
    [
        (["give", "devise", "bequeath"], "and"),
        (["Adam", "Eve"], "and"),
        (["big", "old", "red"], "adjectives"),
        (["North", "north", "south"], "and"),
        (["qx", "qy", "qz"], "and"),
        ([-1, 2, Decimal("2.5"), 10], "and"),
        (["9", "10", "100"], "and"),
        (["only"], "and"),
        ([], "and"),
    ],
)
def test_arrange_gives_one_order_however_the_items_come(natural, conjunction, corpus):
    for items in permutations(natural):
        assert binolex.arrange(items, store=corpus, conjunction=conjunction) == natural


def test_arrange_takes_eight_items_from_the_starter():
    items = ["north", "south", "east", "west", "up", "down", "ice cream", 7]
    found = [binolex.arrange(random.Random(n).sample(items, 8)) for n in range(3)]
    assert found[0] == found[1] == found[2]
    assert sorted(map(str, found[0])) == sorted(map(str, items))
    assert found[0].index("up") < found[0].index("down")


@pytest.mark.parametrize(
    ("items", "message"),
    [
        (FRUIT, "from 2 to 8"),
        ("salt and pepper", "as a list"),
        (["salt", None], "not None"),
        (["salt", " "], "not ' '"),
        ([1, float("nan")], "not nan"),
    ],
)
def test_arrange_says_what_is_wrong(items, message, corpus):
    with pytest.raises(binolex.RequestError, match=message):
        binolex.arrange(items, store=corpus)


def test_lists_and_phrases_can_be_corrected(corpus, cli):
    line = next(binolex.concord(corpus, "give, devise and bequeath"))
    assert cli("correct", "reject", line.id).status == 0
    assert binolex.order_list(corpus, ["give", "devise", "bequeath"])[0].count == 3
    assert binolex.order(corpus, "devise", "bequeath").count_ab == 3  # its tail is judged apart
    with binolex.open_store("other.db", create=True) as other:
        binolex.merge(other, corpus)
        assert binolex.order_list(other, ["give", "devise", "bequeath"])[0].count == 3
    cli("correct", "undo", 1)
    assert binolex.order_list(corpus, ["give", "devise", "bequeath"])[0].count == 4
    cli("correct", "mark", "devise", "bequeath", "give")
    (row,) = binolex.binomials(corpus, counted=binolex.Counted(items="lists"))
    assert row.status == "lexicalised"


def test_a_missed_list_is_added_and_follows_an_edit(add, store):
    text = "hot/X dogs/X ,/X the/X tea/X and/X a/X bun/X here/X ./.\n"
    add("a.tagged", text.replace("/X", "/DT"))
    (line,) = binolex.concord(store, "hot dogs , the tea and a bun", literal=True)
    assert binolex.judge_tokens(store, "added", [line.id]) == [(1, "hot dogs, tea and bun")]
    add("a.tagged", "Now/RB " + text.replace("/X", "/DT"))
    (line,) = binolex.concord(store, "bun", "tea", "hot dog")
    assert (line.match, line.method) == ("hot dogs , the tea and a bun", "user")
    binolex.undo_judgements(store, [1])
    assert store.value("SELECT count(*) FROM uses") == 0


def test_an_export_without_text_quotes_no_rare_long_list(corpus, add, tmp_path):
    add("b.tagged", "Jo/NNP Qxsecret/NNP ,/, Al/NNP Lee/NNP and/CC Bo/NNP ./.\n" * 2)
    line = next(binolex.concord(corpus, "Jo Qxsecret", "Al Lee", "Bo"))
    binolex.judge_tokens(corpus, "rejected", [line.id])
    binolex.export(corpus, "counts.db", counts_only=True)
    assert b"jo qxsecret" not in (tmp_path / "counts.db").read_bytes().lower()
    with binolex.open_store("counts.db") as shared:
        for items in (["give", "devise", "bequeath"], ["ice cream", "cake"]):
            assert binolex.order_list(shared, items) == binolex.order_list(corpus, items)
        assert "may lack" in binolex.order(shared, "Al Lee", "Bo Lee").note


def test_held_out_lists_are_scored_beside_the_baselines(corpus, write):
    path = write("held.tagged", f"we/PRP {WILL}\nred/JJ ,/, white/JJ and/CC blue/JJ\n")
    scores = binolex.evaluate_tokens(corpus, path, counted=binolex.Counted(items="lists"))
    accuracy = {score.model: score.accuracy for score in scores if score.items == "all"}
    # "give, devise, bequeath" grows in length, and "red, white, blue" does not.
    assert accuracy == pytest.approx(
        {"chance": 100 / 6, "shorter first": 50, "backoff": 50, "damped": 50}
    )


@pytest.mark.parametrize(
    ("pattern", "counts"),
    [
        ("bequeath, give and devise", (4, 1)),
        ("give, * and bequeath", (4, 1)),
        ("ice cream and cake", (2, 1)),
        ("Adam and Eve", (3, 1)),
        ("Mr. and Mrs.", (1, 0)),
    ],
)
def test_a_pattern_may_spell_out_a_list_a_phrase_or_names(pattern, counts, corpus):
    (row,) = binolex.binomials(corpus, pattern)
    assert (row.count_ab, row.count_ba) == counts


@pytest.mark.parametrize(
    "items", [["1st", "2nd", "10th"], ["Python 3.9", "Python 3.10"], ["1.25 m", "1.5 m"]]
)
def test_ordinals_versions_and_measures_ascend(items):
    assert binolex.arrange(items[::-1]) == items


def test_a_name_keeps_its_ampersand(corpus, cli, write):
    assert cli("order", "Eve & Adam", "--format", "json").rows[0]["ordered"] == "Adam & Eve"
    sheet = write("a.csv", "phrase\nEve & Adam\nsalt\n")
    names, lone = cli("order", "--pairs", sheet, "--format", "json").rows
    assert (names["ordered"], "one item" in lone["note"]) == ("Adam & Eve", True)


def test_a_guess_is_called_one(corpus, cli):
    assert "Nothing favours" in cli("order", "tea", "rum", "gin").out
    assert "rests on its parts" in cli("order", "big", "old", "red", "--adjectives").out
    assert "rests on" not in cli("order", "give", "devise", "bequeath").out


def test_words_that_only_stand_side_by_side_are_pointed_to(add, cli):
    add("a.tagged", "The/DT state/NN and/CC local/JJ taxes/NNS rose/VBD ./.")
    assert '"state and local" is in this text, but not' in cli("order", "local", "state").err


def test_the_starter_does_not_pass_bare_words_off_as_framed():
    with binolex.open_starter() as starter:
        assert "without articles" in binolex.order(starter, "the sun", "the moon").note
