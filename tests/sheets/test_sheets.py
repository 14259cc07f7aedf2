import pytest

import binolex
from binolex.sheets.gold import read_gold
from binolex.sheets.rates import read_rates


@pytest.mark.parametrize("rows", ["the cat,the dog\nthe dog,the cat", "cat,dog\ndog,cat\ndog,cat"])
def test_a_phrase_that_is_listed_both_ways_is_marked_so(rows, write):
    assert binolex.read_marks(write("a.csv", f"a,b\n{rows}")) == {("dog", "cat"): "in both orders"}


def test_phrases_are_split_in_the_stores_language(write):
    gold = read_gold(
        write("a.csv", "phrase,count_ab,count_ba\nSalz und Pfeffer,9,1"), language="de"
    )
    assert gold.counts == {("pfeffer", "salz"): (1, 9)}


def test_a_sheets_words_are_spelled_as_the_stores_language_spells_them(write):
    pair = ("dağ", "ırmak")  # in Turkish, I is the capital of ı
    counts = write("a.csv", "phrase,count_ab,count_ba\nDAĞ VE IRMAK,3,1")
    assert read_gold(counts, language="tr").counts == {pair: (3, 1)}
    assert binolex.read_marks(counts, language="tr") == {pair: "lexicalised"}
    assert read_rates(write("b.csv", "phrase,rate\nDAĞ VE IRMAK,2"), "tr") == [(pair, 2)]


def test_a_rate_with_a_comma_is_read_only_where_its_meaning_is_plain(write):
    with pytest.raises(binolex.InputError, match="line 2: '1,234' may be thousands"):
        read_rates(write("a.csv", "a;b;rate\nx;y;1,234\ny;x;7"))
    assert read_rates(write("a.csv", "a;b;rate\nx;y;1,234\ny;x;0,5"))[0][1] == 1.234


def test_a_stray_cell_does_not_hide_a_column_of_codes(write, cli):
    rows = [f"x{'a' * n},y,3,1,{n % 3 - 1 if n else '?'}" for n in range(30)]
    write("a.csv", "\n".join(["a,b,count_ab,count_ba,power", *rows]))
    assert "line 2: '?' under power" in cli("evaluate", "constraints", "a.csv").err
