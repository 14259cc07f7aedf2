"""One phrase has one row, and a lemma never joins different words."""

import pytest

import binolex
from binolex.records import Item
from binolex.store.write.lemmas import phrase_lemmas
from binolex.text.items import pair_type
from tests.helpers import counts, tagged, varied


def reading(forms, lemmas, pos, tokens):
    sides = zip(forms.split(), lemmas.split(), strict=True)
    return pair_type(*(Item(form, lemma, pos) for form, lemma in sides), ("and", "and")), tokens


@pytest.mark.parametrize(
    ("readings", "expected"),
    [
        (  # the commoner reading of a spelling wins, in both its orders
            [
                ("singing dancing", "sing dance", "VERB", 4),
                ("dancing singing", "dancing singing", "NOUN", 3),
                ("sang danced", "sing dance", "VERB", 1),
            ],
            {"singing dancing": "sing dance", "sang danced": "sing dance"},
        ),
        (  # the lemmas stay with the phrase that they spell, however rare it is
            [("ups downs", "up down", "NOUN", 38), ("up down", "up down", "ADP", 1)],
            {"ups downs": "ups downs", "up down": "up down"},
        ),
        (  # and otherwise go to the commoner phrase
            [("cuts bruises", "cut bruise", "NOUN", 9), ("cut bruised", "cut bruise", "VERB", 2)],
            {"cuts bruises": "cut bruise", "cut bruised": "cut bruised"},
        ),
        (  # they never spell another phrase
            [
                ("comings goings", "coming going", "NOUN", 9),
                ("coming going", "come go", "VERB", 2),
            ],
            {"comings goings": "comings goings", "coming going": "come go"},
        ),
        (  # names follow the plain words, and never move them
            [
                ("cups jugs", "cup jug", "NOUN", 1),
                ("cups jugs", "cups jugs", "PROPN", 9),
                ("cup jug", "cup jug", "PROPN", 9),
            ],
            {"cups jugs": "cup jug", "cup jug": "cup jug"},
        ),
    ],
)
def test_the_lemmas_of_each_spelling(readings, expected):
    found = phrase_lemmas(dict(reading(*row) for row in readings))
    for forms, lemmas in expected.items():
        assert [found[frozenset(forms.split())][form] for form in forms.split()] == lemmas.split()


def test_a_phrase_read_in_two_ways_has_one_row(add, store):
    add("a.tagged", varied(*["singing and dancing"] * 4, "dancing and singing", tag="VBG"))
    add("b.tagged", varied(*["singing and dancing"] * 3, "dancing and singing"))
    (row,) = binolex.binomials(store)
    found = binolex.order(store, "singing", "dancing")
    assert (row.count_ab, row.count_ba) == (found.count_ab, found.count_ba) == (7, 2)
    assert (
        len(list(binolex.concord(store, "singing", "dancing")))
        == binolex.info(store)[0].binomials
        == 9
    )
    assert counts(store) == {"sing and dance": 7, "dance and sing": 2}


def test_the_lemmas_follow_the_text_that_the_store_has_now(add, store):
    add("a.tagged", varied(*["rights and wrongs"] * 2, tag="NNS"))
    add("b.tagged", varied(*["right and wrong"] * 3, tag="JJ"), corpus="other")
    assert counts(store) == {"rights and wrongs": 2, "right and wrong": 3}
    assert binolex.order(store, "rights", "wrongs").count_ab == 2
    assert binolex.order(store.select("main"), "right", "wrong").count_ab == 0
    binolex.remove_corpus(store, "other")
    assert counts(store) == {"right and wrong": 2}


def test_an_unseen_form_joins_only_a_phrase_of_its_own_part_of_speech(add, store):
    add("a.tagged", tagged("up and down", tag="RB") + tagged("cup and jug"))
    assert binolex.order(store, "ups", "downs").count_ab == 0
    assert binolex.order(store, "cups", "jugs").count_ab == 1


def test_an_echo_is_in_no_count(add, store):
    outcome = add("a.tagged", tagged("miles and miles", "cups and jugs"))
    assert outcome.binomials == binolex.info(store)[0].binomials == 1
    assert len(list(binolex.concord(store, "miles", "miles"))) == 1


def test_the_starter_keeps_ups_and_downs_apart():
    with binolex.open_starter() as starter:
        nouns, adverbs = binolex.order_pairs(starter, [("ups", "downs"), ("up", "down")])
    assert nouns.count_ab == nouns.form_count_ab < adverbs.count_ab == adverbs.form_count_ab


def test_a_mark_means_the_same_everywhere(add, store, write):
    add("a.tagged", varied(*["knives and forks"] * 30, "knife and fork", "ups and downs"))
    add("b.tagged", varied("up and down", tag="RB"))
    draft = write("draft.txt", "She washed the forks and knives.")
    assert len(binolex.check(store, draft).findings) == 1
    binolex.mark_pairs(store, {("knife", "fork"): "both", ("ups", "downs"): "lexicalised"})
    assert binolex.check(store, draft).findings == []
    assert binolex.order(store, "forks", "knives").note == "marked as in both orders"
    assert {row.binomial: row.status for row in binolex.binomials(store, unit="form")} == {
        "knives and forks": "in both orders",
        "knife and fork": "in both orders",
        "ups and downs": "lexicalised",
        "up and down": None,
    }
    binolex.mark_pairs(store, {("forks", "knives"): None})
    assert [mark.phrase for mark in binolex.corrections(store)] == ["ups and downs"]


@pytest.mark.parametrize(
    ("held", "tag", "asked"),
    [("ups and downs", "NNS", "up down"), ("better and worse", "JJR", "good bad")],
)
def test_a_word_of_its_own_never_stands_for_its_lemma(held, tag, asked, add, store):
    add("a.tagged", tagged(held, tag=tag))
    assert binolex.order(store, *asked.split()).count_ab == 0
    assert counts(store) == {held: 1}
