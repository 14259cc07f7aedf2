"""What a user gets straight after installing."""

import pytest

import binolex
from tests.helpers import schema_of
from training.abridging import UNUSED_INDEXES


@pytest.fixture(scope="module")
def starter():
    with binolex.open_starter() as store:
        yield store


@pytest.mark.parametrize(
    "natural",
    [
        "salt and pepper",
        "copy and paste",
        "drag and drop",
        "username and password",
        "sooner or later",
        "Adam and Eve",
        "Mr. and Mrs.",
        "short-term and long-term",
        "peanut butter and jelly",
        "bacon and eggs",
        "cats and dogs",
        "milk and cookies",
        "red, white and blue",
    ],
)
def test_it_gives_todays_order_with_its_counts(natural, cli):
    row = cli("order", natural, "--format", "json").rows[0]
    assert row["ordered"] == natural
    assert row.get("count_ab", row.get("count")) > 3


def test_it_orders_adjectives():
    assert binolex.arrange(["red", "big", "old"], conjunction="adjectives") == ["big", "old", "red"]


@pytest.mark.parametrize("natural", ["black leather", "white cotton", "blue silk", "crispy golden"])
def test_a_material_stands_next_to_its_noun(natural):
    assert binolex.arrange(natural.split()[::-1], conjunction="adjectives") == natural.split()


@pytest.mark.parametrize(("word", "kind"), [("armagnac", "brandy"), ("prosecco", "wine")])
def test_a_rare_word_is_read_as_its_kind(word, kind, starter):
    details = " ".join(reason.detail for reason in binolex.explain(starter, word, "peaches"))
    assert f"{word} is read as {kind}" in details


def test_old_books_can_still_be_asked(starter):
    assert binolex.order(starter.where("period=older"), "salt", "pepper").preferred == "pepper"
    assert min(period.group for period in binolex.trend(starter, "night", "day")) < 1800
    found = binolex.compare(starter.where("period=older"), starter.where("period=modern"))
    assert "salt and pepper" in [row.binomial for row in found.differences if row.q < 0.05]


def test_it_never_overrules_uses_that_all_agree(starter):
    rows = [
        row for row in binolex.binomials(starter, "s*") if not row.count_ba and row.documents >= 3
    ]
    assert len(rows) > 1000
    assert min(binolex.preferences(starter, [row.binomial.split(" and ") for row in rows])) > 0.5


def test_a_count_that_was_not_kept_is_not_called_zero(starter):
    answer = binolex.order(starter, "quince", "medlar")
    assert (answer.count_ab, answer.count_ba, "too rare" in answer.note) == (None, None, True)
    assert binolex.order(starter.where("period=older"), "copy", "paste").count_ab == 0
    with pytest.raises(binolex.RequestError, match="too rare"):
        binolex.trend(starter, "quince", "medlar")


def test_one_short_line_says_where_an_answer_is_from(cli, tmp_path):
    (line,) = cli("order", "pepper", "salt").err.splitlines()
    assert ("starter" in line, len(line) < 80) == (True, True)
    assert cli("order", "pepper", "salt", "--quiet").err == ""
    assert "Error" in cli("-q", "order", "salt").err
    assert cli("order", "pepper", "salt").err
    assert list(tmp_path.iterdir()) == []


def test_it_says_what_it_lacks(starter, cli):
    refusal = cli("binomials", "--framed").err
    assert "starter has been abridged." in refusal
    assert "binolex ingest" in refusal
    with pytest.raises(binolex.RequestError, match="bundled sample") as error:
        list(binolex.concord(starter, "salt"))
    assert error.value.see == "open_sample()"
    assert cli("build").status == cli("remove", "starter").status == 1


def test_it_is_small_has_no_sentences_and_carries_its_notice(starter):
    assert starter.path.stat().st_size <= 55_000_000
    assert starter.value("SELECT count(*) FROM sentences") == 0
    (record,) = (model for model in binolex.models(starter) if model.kind == "order")
    assert "Carnegie Mellon" in record.settings["notice"]


def test_it_has_the_tables_and_views_of_a_new_store(starter, store):
    wanted = {name: sql for name, sql in schema_of(store).items() if name not in UNUSED_INDEXES}
    assert schema_of(starter) == wanted


def test_figures_in_csv_are_rounded_but_a_querys_are_not(cli):
    _, row = cli("order", "pepper", "salt", "--format", "csv").out.splitlines()
    assert max(len(cell) for cell in row.split(",") if cell.startswith("0.")) <= 8
    assert "0.123456789" in cli("sql", "SELECT 0.123456789", "--format", "csv").out
