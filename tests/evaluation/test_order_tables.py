import pytest

import binolex
from tests.helpers import conllu, tagged

GOLD = """a,b,count_ab,count_ba
cups,jugs,20000,100
cake,tea,900,100
jam,tea,400,1600
ant,zebra,5,0
left,right,7,7
"""


@pytest.fixture
def corpus(add, store, write):
    add("a.tagged", tagged("cup and jug", "tea and cake", "bread and jam"))
    write("gold.csv", GOLD)
    return store


def cells(result, gold="gold"):
    return {c.group: (c.n, c.accuracy) for c in result.cells if c.gold == gold and c.n}


def test_both_tables(corpus, write):
    fixed = write("fixed.csv", "phrase\nCup and jug\n")
    assert cells(binolex.evaluate_order(corpus, "gold.csv", lexicalised=fixed)) == {
        "overall": (4, 75),  # left/right ties, and cake/tea is wrong
        "observed": (2, 50),
        "positional": (1, 100),
        "alphabetical": (1, 100),
        "lexicalised": (1, 100),
        "not lexicalised": (3, pytest.approx(200 / 3)),
        "count 1 to 1,000": (2, 50),
        "count 1,001 to 10,000": (1, 100),
        "count above 10,000": (1, 100),
        "ratio 0": (1, 100),
        "ratio 0 to 0.1": (1, 100),
        "ratio 0.1 to 0.25": (2, 50),
    }


def test_a_gold_corpus_is_a_second_column_and_never_evidence(corpus, add):
    add("b.tagged", tagged(*["jugs and cups"] * 5), corpus="small")
    result = binolex.evaluate_order(corpus, ["gold.csv", "small"], group_by="small")
    assert result.corpora == ["main"]
    assert cells(result, "small")["overall"] == (1, 0)
    assert cells(result)["count 0"] == (3, pytest.approx(200 / 3))
    with pytest.raises(binolex.RequestError, match="cannot be evidence"):
        binolex.evaluate_order(corpus.select("small"), "small")


def test_evidence_may_not_share_a_file_with_gold(corpus):
    binolex.ingest(corpus, "a.tagged", corpus="copy")
    with pytest.raises(binolex.RequestError, match="holds too"):
        binolex.evaluate_order(corpus, "copy")


def test_a_gold_sheet_as_a_spreadsheet_saves_it(corpus, write):
    saved = "Counts;;;\r\n;;;\r\n" + GOLD.upper().replace(",", ";").replace("20000", "20.000")
    path = write("other/gold.csv", saved.replace("900", "900,0").encode("utf-16"))
    assert binolex.evaluate_order(corpus, path) == binolex.evaluate_order(corpus, "gold.csv")


def test_a_bad_count_names_its_line(corpus, write):
    with pytest.raises(binolex.InputError, match=r"bad\.csv, line 3: 'many' is not a count"):
        binolex.evaluate_order(corpus, write("bad.csv", GOLD.replace("900", "many")))


def test_extraction_is_scored_against_the_trees(write):
    def sentence(head):
        start = [
            "She _ PRON 2 nsubj",
            "washed _ VERB 0 root",
            "the _ DET 4 det",
            "cups _ NOUN 2 obj",
        ]
        return conllu(*start, "and _ CCONJ 6 cc", f"plates _ NOUN {head} conj", ". _ PUNCT 2 punct")

    (score,) = binolex.evaluate_extraction(write("a.conllu", sentence(4) + sentence(2)))
    assert (score.gold, score.found, score.precision, score.recall) == (1, 2, 0.5, 1)
    assert score.f1 == pytest.approx(2 / 3)
