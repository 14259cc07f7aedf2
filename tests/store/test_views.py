"""The views, as a program without binolex sees them."""

import re
import sqlite3

import pytest

from tests.helpers import tagged


@pytest.fixture
def query(add, store):
    add("a.tagged", tagged("cups and jugs", "Cups and jugs", "jug and cup", "cups and pots"))
    add("b.tagged", tagged("cup and jug", "pots and cups"))
    plain = sqlite3.connect(store.path)
    yield lambda sql: plain.execute(sql).fetchall()
    plain.close()


def test_counts_by_lemma_and_by_form(query):
    assert query("SELECT * FROM binomial_counts WHERE second_word = 'jug'") == [
        ("main", "cup", "jug", "and", 3, 2)
    ]
    assert query("SELECT * FROM binomial_form_counts WHERE second_form = 'jugs'") == [
        ("main", "cups", "jugs", "and", 2, 1)
    ]
    assert query("SELECT * FROM word_counts WHERE word = 'cups'") == [("main", "cups", 4)]


def test_orders_have_a_ratio_and_no_preference_on_a_tie(query):
    assert query("SELECT * FROM binomial_orders") == [
        ("main", "cup", "jug", 3, 1, "cup", 1 / 3),
        ("main", "cup", "pot", 1, 1, None, 1.0),
    ]


def test_positional_counts(query):
    assert query("SELECT word, as_first, as_second FROM positional_counts") == [
        ("cup", 4, 2),
        ("jug", 1, 3),
        ("pot", 1, 1),
    ]


def test_contexts_stay_within_the_sentence(query):
    assert sorted(
        query("SELECT left_context, right_context FROM contexts WHERE word = 'pots'")
    ) == [
        ("the", "and cups ."),
        ("the cups and", "."),
    ]
    assert query("SELECT count(*) FROM contexts") == query("SELECT sum(count) FROM word_counts")


@pytest.mark.parametrize(
    ("view", "column"),
    [
        ("word_counts", "word"),
        ("binomial_tokens", "first_word"),
        ("binomial_tokens", "second_word"),
        ("binomial_tokens", "second_form"),
        ("binomial_counts", "first_word"),
        ("binomial_counts", "second_word"),
        ("binomial_form_counts", "first_form"),
        ("binomial_form_counts", "second_form"),
        ("binomial_orders", "a"),
        ("binomial_orders", "b"),
        ("positional_counts", "word"),
        ("contexts", "word"),
    ],
)
def test_a_look_up_by_word_scans_no_table(view, column, query):
    tables = {name for (name,) in query("SELECT name FROM sqlite_master WHERE type = 'view'")}
    for step in query(f"EXPLAIN QUERY PLAN SELECT * FROM {view} WHERE {column} = 'cup'"):
        scanned = re.match(r"SCAN (?:TABLE )?(\w+)", step[-1])
        assert not scanned or scanned[1] in {*tables, "SUBQUERY"} or "VIRTUAL TABLE" in step[-1]
        assert "AUTOMATIC" not in step[-1]
