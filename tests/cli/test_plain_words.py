"""An answer that anyone can read, with figures that bear it out."""

import re
from collections import Counter
from itertools import pairwise

import pytest

import binolex
from binolex.ordering.headlines import headline
from tests.helpers import commands, varied


@pytest.mark.parametrize(
    ("figures", "said"),
    [
        ((0.95, 19, 20), "almost always"),
        ((0.95, 7, 10), "usually"),
        ((0.7, 19, 20), "usually"),
        ((0.8, 5, 10), "either way"),
        ((0.99, 2, 2), "a guess"),
    ],
)
def test_a_headline_needs_both_the_estimate_and_the_uses(figures, said):
    assert headline(*figures) == said


def test_the_first_lines_give_the_order_its_share_and_an_example(cli):
    first, second, *_ = cli("order", "pepper", "salt").out.splitlines()
    assert re.fullmatch(r"salt and pepper: almost always \(9\d%\)", first)
    assert "salt and pepper" in second.lower()
    assert "a guess" in cli("order", "sake", "grapefruit").out


def test_counts_that_lean_the_other_way_are_explained(cli):
    (row,) = cli("order", "mother", "father", "--format", "json").rows
    assert row["count_ab"] < row["count_ba"]
    today = f"{row['present_count_ab']} to {row['present_count_ba']}"
    assert f"Today's has this one, by {today}" in cli("order", "father", "mother").out


def test_an_example_is_the_best_sentence_in_that_order(add, store):
    add("a.txt", "(3) salt and pepper -- etc\n\nShe put the salt and pepper on the old table.")
    assert binolex.example(store, ["salt", "pepper"]).sentence.startswith("She put")
    assert binolex.example(store, ["pepper", "salt"]) is None


def test_the_evidence_is_the_source_that_adds_most():
    words = ["sake", "grapefruit", "otter", "mauve", "trombone", "zeal", "walnut", "piston"]
    kinds = dict.fromkeys(("frequency", "length", "lapse", "final_stress"), "constraints")
    found = set()
    with binolex.open_starter() as starter:
        for a, b in pairwise(words):
            answer, pulls = binolex.order(starter, a, b), Counter()
            for reason in binolex.explain(
                starter, answer.preferred, ({a, b} - {answer.preferred}).pop()
            ):
                pulls[kinds.get(reason.source, reason.source)] += reason.pull or 0
            assert answer.evidence == pulls.most_common(1)[0][0]
            found.add(answer.evidence)
    assert len(found) > 1


@pytest.mark.parametrize(
    "command",
    [
        "order father mother",
        "order red blue white",
        "order red blue white --by period",
        "binomials --lists --limit 3",
        "binomials tea --limit 3",
        "trend night day",
        "trend upon",
        "irreversibility --top 20",
        "compare period=older period=modern --keyness",
        "collocates tea",
        "tag a.tagged",
    ],
)
def test_a_table_has_no_name_that_the_data_lacks(command, cli, write):
    write("a.tagged", varied("cups and plates"))
    in_data = cli(*command.split(), "--format", "csv").out.splitlines()[0].split(",")
    header = next(
        line for line in cli(*command.split()).out.splitlines() if re.search(r"\w  +\w", line)
    )
    assert set(header.split()) <= set(in_data)


def test_help_has_no_types_of_python(cli):
    for name in ["", "build", *dict(commands())]:
        assert not re.search(r"<(bool|str|list|path|int)", cli(*name.split(), "--help").out), name


def test_a_licence_is_in_the_data_and_not_in_the_table(cli):
    assert "Carnegie" not in cli("info", "--models").out
    assert "Carnegie" in cli("info", "--models", "--format", "json").out


@pytest.mark.parametrize("model", ["constraints", "analogy"])
def test_a_model_that_ignores_the_counts_says_so_and_shows_no_weight(model, cli):
    shown = cli("order", "mother", "father", "--model", model).out
    assert "weight_ab" not in shown
    assert shown.endswith("This model does not use the pair's own counts.\n")
